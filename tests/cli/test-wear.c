#include "cli/shell.h"

#define WICK "--character '" SOURCE_ROOT "/demos/packages/wick' --size 48"

SHELL_SUITE(wear);

Test(wear, shows_in_every_kind_of_picture)
{
  for (const char *const *command =
           (const char *const[]){ "render --state error", "card --name Wick", "stack a b",
                                  "animate --duration 1 --fps 2 --format apng", NULL };
       *command; command++)
    shell_run("mien %s " WICK " -o a.png && mien %s " WICK " --wear none -o b.png && "
              "mien %s " WICK
              " --wear dim,glowing -o c.png && cmp a.png b.png && ! cmp -s a.png c.png",
              *command, *command, *command);
}

Test(wear, a_script_puts_on_and_takes_off)
{
  write_text("on.json", "[{\"at\": 0, \"wear\": [\"dim\"]}]");
  write_text("off.json", "[{\"at\": 0, \"wear\": [\"dim\"]}, {\"at\": 0.5, \"wear\": null}]");
  shell_run("a() { mien animate " WICK " --duration 2 --fps 2 \"$@\"; } && "
            "a --wear dim -o a.apng && a --script on.json -o b.apng && "
            "a --script off.json -o c.apng && cmp a.apng b.apng && ! cmp -s a.apng c.apng");
}

Test(wear, expressions_are_listed_and_drawn_on_a_sheet)
{
  assert_prints("mien list expressions --character '" SOURCE_ROOT "/demos/packages/wick'",
                "dim\nglowing\n");
  assert_prints("mien list expressions", "");
  shell_run("mien sheet expressions " WICK " -o a.png");
  assert_refused("mien sheet expressions -o b.png", 1, "no expressions");
}

Test(wear, bad_names_are_refused)
{
  write_text("typo.json", "[{\"at\": 0, \"wear\": [\"glowng\"]}]");
  write_text("number.json", "[{\"at\": 0, \"wear\": [1]}]");
  assert_refused("mien render " WICK " --wear dim,glowng -o a.png", 1, "did you mean 'glowing'");
  assert_refused("mien render --wear hat -o a.png", 1, "has none");
  assert_refused("mien animate " WICK " --script typo.json -o a.gif", 1, "did you mean 'glowing'");
  assert_refused("mien animate " WICK " --script number.json -o a.gif", 1, "wear[0]");
}
