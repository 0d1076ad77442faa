#include "cli/shell.h"

SHELL_SUITE(events);

#define STOP "{\"hook_event_name\":\"Stop\",\"session_id\":\"a\"}\n"
#define SUCCESS "{\"conversation\":\"a\",\"state\":\"success\"}\n"

Test(events, prints_each_change)
{
  write_text("in", "{\n  \"hook_event_name\": \"PreToolUse\",\n  \"session_id\": \"a\",\n"
                   "  \"tool_name\": \"Bash\"\n}\n" STOP STOP);
  assert_prints(
      "mien events --from claude-code < in",
      "{\"conversation\":\"a\",\"state\":\"working\",\"activity\":\"running\"}\n" SUCCESS);
  assert_prints("mien events --from acp < /dev/null", "");
}

Test(events, reports_a_bad_line_and_goes_on)
{
  write_text("in", "oops\n" STOP);

  g_auto(ShellResult) result = shell_try("mien events --from claude-code < in");
  cr_assert_eq(result.status, 0);
  cr_assert_str_eq(result.output, SUCCESS);
  cr_assert_str_eq(result.errors, "mien: line 1: expected a JSON object, not 'oops'\n");
}

/* The writer holds the input open until the reader has had a line. */
Test(events, prints_before_the_input_ends)
{
  write_text("in", STOP);
  assert_prints("mkfifo seen; { cat in; cat seen; } | timeout 60 mien events --from claude-code |"
                "{ head -n 1; : > seen; }",
                SUCCESS);
}

Test(events, filters_text)
{
  write_text("in", "<!--live2d:fun-->Say \"hi\"<!--emote:bow--> <!--mien:\n");
  assert_prints("mien events --from text < in",
                "{\"expression\":\"fun\",\"motion\":\"none\"}\n{\"text\":\"Say \\\"hi\\\"\"}\n"
                "{\"emote\":\"bow\"}\n{\"text\":\" <!--mien:\"}\n");
}

Test(events, refusals)
{
  write_text("in", STOP);
  assert_refused("mien events", 2, "--from FORMAT: opencode");
  assert_refused("mien events --from codx", 2, "did you mean 'codex'?");
  assert_refused("mien events --from codex < .", 1, "standard input: cannot read");
  assert_refused("mien events --from claude-code < in > /dev/full", 1, "standard output");
}
