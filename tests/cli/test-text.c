#include "cli/shell.h"

SHELL_SUITE(text);

Test(text, a_txt_file_holds_the_kaomoji)
{
  assert_prints("mien render --shape bear --state error -o a.txt; cat a.txt", "ʕ×~×ʔ⚠\n");
  assert_prints("mien render --series kaomoji --face eyes -o - --format txt", "(• •)\n");
  assert_prints("echo agent-43 | mien batch --keys - --format txt -o .; cat agent-43.txt",
                "⟨•ω•⟩\n");
}

Test(text, the_pixel_series_has_a_line_for_two_rows)
{
  assert_prints("mien render --series pixel --grid 16 -o - --format txt | wc -l", "8\n");
}

Test(text, what_cannot_be_honoured_is_refused)
{
  assert_refused("mien render --format txt -o a.png", 2, "txt");
  assert_refused("mien render --series pixel --variant glass -o a.png", 1,
                 "belongs to the vector series");
  assert_refused("mien render --grid 4 -o a.png", 1, "the grid");
}
