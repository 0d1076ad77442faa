/* --theme auto. test-viewers.c shows its files in a browser. */
#include "cli/shell.h"

SHELL_SUITE(theme);

/* To show the dark half in librsvg, a copy swaps which one the attribute hides. */
static void
assert_holds_both_themes(const char *command)
{
  shell_run("for theme in light dark auto; do mien %s --theme $theme -o $theme.svg; done;"
            "sed -E 's/ display=\"none\"//; s/(class=\"m[0-9a-z]{10}l\")/\\1 display=\"none\"/' "
            "auto.svg >swapped.svg;"
            "unset G_DEBUG; for name in light dark auto swapped; do rsvg-convert $name.svg -o "
            "$name.png; done;"
            "! cmp -s light.png dark.png && cmp light.png auto.png && cmp dark.png swapped.png",
            command);
}

Test(theme, every_command_writes_both_themes_and_librsvg_shows_the_light_one)
{
  shell_need("rsvg-convert");
  assert_holds_both_themes("render --color black --variant soft --gesture nod --time 0.4");
  assert_holds_both_themes("stack a b c --max 2 --color black --size 32");
  assert_holds_both_themes("card --name Ada --size 200");
  assert_holds_both_themes("sheet faces --size 24");
}

Test(theme, themes_that_draw_the_same_are_written_once)
{
  shell_run(
      "mien render --color '#f00' --face eyes -o light.svg;"
      "mien render --color '#f00' --face eyes --theme auto -o auto.svg; cmp light.svg auto.svg");
}

Test(theme, each_row_of_a_table_may_have_its_own)
{
  write_text("team.csv", "key,page\na,auto\nb,dark\n");
  shell_run("mien batch --keys team.csv --map theme=page --color black --format svg -o out;"
            "mien render --key a --color black --theme auto -o a.svg; cmp a.svg out/a.svg &&"
            "mien render --key b --color black --theme dark -o b.svg && cmp b.svg out/b.svg &&"
            "mien stack --keys team.csv --map theme=page --color black -o row.svg &&"
            "grep -q prefers-color-scheme row.svg");
  assert_refused("mien batch --keys team.csv --map theme=page -o pngs", 1, "png cannot follow");
}

Test(theme, two_files_share_no_name_in_their_styles)
{
  assert_prints("for key in a b; do mien render --key $key --color black --theme auto --id-prefix "
                "my- -o $key.svg; done;"
                "grep -ohE '(\\.|--)my-m[0-9a-z]+' a.svg | sort -u >names; wc -l <names; grep -cFf "
                "names b.svg || true",
                "4\n0\n");
}

Test(theme, what_cannot_follow_a_page_is_refused)
{
  assert_refused("mien render --theme auto -o a.png", 1, "png cannot follow a page's color scheme");
  assert_refused("mien render --theme auto -o a.txt", 1, "txt cannot follow");
  assert_refused("mien card --name Ada --theme auto -o a.pdf", 1, "pdf cannot follow");
  assert_refused("mien animate --theme auto -o a.gif", 1, "gif cannot follow");
  assert_refused("mien render --theme atuo -o a.svg", 1, "did you mean 'auto'");
}
