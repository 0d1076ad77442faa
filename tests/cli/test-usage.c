#include "cli/shell.h"

SHELL_SUITE(usage);

static char **
list_commands(void)
{
  char **commands = shell_read_lines("mien --help | awk '/^  [a-z]/ { print $1 }'");

  cr_assert(g_strv_contains((const char *const *)commands, "hook"));
  return commands;
}

Test(usage, every_command_has_help)
{
  g_auto(GStrv) commands = list_commands();
  g_autofree char *overview = shell_read("mien --help");

  assert_prints("mien help", overview);
  for (char **command = commands; *command; command++) {
    g_autofree char *help = shell_read("mien %s --help", *command);
    g_autofree char *synopsis = g_strdup_printf("mien %s [OPTION", *command);
    g_autofree char *other_way = g_strdup_printf("mien help %s", *command);

    assert_contains(help, synopsis);
    assert_prints(other_way, help);
  }
}

Test(usage, help_leaves_out_an_option_that_the_command_refuses)
{
  assert_prints("for command in render animate stack batch; do"
                " mien $command --help | grep -o -e --key= -e --time= | xargs; done",
                "--key= --time=\n--key=\n--time=\n--time=\n");
}

Test(usage, version)
{
  g_autofree char *expected =
      g_strdup_printf("mien %s (art revision %d)\n", mien_get_version(), mien_get_art_revision());

  assert_prints("mien --version", expected);
}

Test(usage, wrong_usage_is_status_2)
{
  static const char *const cases[][2] = {
    { "mien", "give a command" },
    { "mien rendr", "did you mean 'render'?" },
    { "mien help rendr", "did you mean 'render'?" },
    { "mien render", "-o FILE" },
    { "mien render -o ''", "-o FILE" },
    { "mien render -o -", "needs --format" },
    { "mien render -o a.png --format svg", "does not match" },
    { "mien render -o a.png --colour red", "'--colour'; did you mean '--color'? (see 'mien" },
    { "mien render --key --sise -o a.png --ouptut=a", "'--ouptut'; did you mean '--output'?" },
    { "mien render -o a.png --banana", "--banana (see 'mien render --help')" },
    { "mien paint", "unknown command 'paint'; use 'render', " },
    { "mien render -o a.png --key", "--key" },
    { "mien render -o a.png agent-42", "unexpected word 'agent-42'" },
    { "mien batch -o out", "--keys FILE" },
    { "mien batch --keys - --key a -o out", "--keys FILE" },
    { "mien batch --keys -", "-o DIR" },
    { "mien batch --keys - -o -", "-o DIR" },
    { "mien batch --keys - -o ''", "-o DIR" },
    { "mien sheet -o a.png", "give a sheet" },
    { "mien sheet shapes shapes -o a.png", "only once" },
    { "mien sheet shapes --shape cat -o a.png", "only once" },
    { "mien list", "give a list" },
    { "mien list colours", "did you mean 'colors'?" },
    { "mien look", "either some keys or --keys" },
    { "mien look a --keys -", "either some keys or --keys" },
    { "mien diff a.png", "two PNG files" },
    { "mien diff a.png b.png -o -", "give -o a file" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(cases[i][0], 2, cases[i][1]);
}
