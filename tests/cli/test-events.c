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
                "{\"emote\":\"bow\"}\n");
  write_text("in", "```\n a\n\n\n<!--emote:list-->\n```\n");
  assert_prints("mien events --from text < in",
                "{\"text\":\"```\\n a\\n\\n\\n<!--emote:list-->\\n```\"}\n");
}

/* For each format, an event that changes no state. */
static const char *const QUIET[][2] = {
  { "opencode", "{\"id\":\"1\",\"type\":\"file.edited\",\"properties\":{}}" },
  { "claude-code", "{\"hook_event_name\":\"SubagentStop\"}" },
  { "codex", "{\"type\":\"item.completed\",\"item\":{\"type\":\"todo_list\"}}" },
  { "acp", "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\"}" },
  { "ag-ui", "data: {\"type\":\"STATE_SNAPSHOT\"}" },
  { "gemini", "{\"hook_event_name\":\"PreCompress\"}" },
  { "claude-stream", "{\"type\":\"system\",\"session_id\":\"a\"}" },
  { "openai", "data: {\"choices\":[],\"usage\":{}}" },
  { "anthropic", "data: {\"type\":\"ping\"}" },
  { "ollama", "{\"created_at\":\"\",\"response\":\"\"}" },
};

Test(events, names_the_likely_format_of_another)
{
  for (gsize i = 0; i < G_N_ELEMENTS(QUIET); i++) {
    write_text("in", QUIET[i][1]);
    for (gsize j = 0; j < G_N_ELEMENTS(QUIET); j++) {
      g_autofree char *line = g_strdup_printf("mien events --from %s < in", QUIET[j][0]);
      g_autofree char *advice = g_strdup_printf("try --from %s", QUIET[i][0]);
      gboolean is_codex_hook =
          g_str_equal(QUIET[i][0], "claude-code") && g_str_equal(QUIET[j][0], "codex");

      if (i == j || is_codex_hook)
        assert_prints(line, "");
      else
        assert_refused(line, 1, advice);
    }
  }
}

Test(events, tells_gemini_from_claude_code_despite_a_shared_hook)
{
  write_text("in", "{\"hook_event_name\":\"SessionStart\",\"timestamp\":\"now\"}\n"
                   "{\"hook_event_name\":\"BeforeAgent\",\"timestamp\":\"now\"}\n");
  assert_refused("mien events --from claude-code < in > /dev/null", 1, "try --from gemini");
}

Test(events, gives_one_error_for_what_is_not_events)
{
  assert_refused("seq 500 | mien events --from acp", 1,
                 "nothing was understood as acp: line 1: expected a JSON object, not '1'");
  assert_refused("echo '{\"a\":1}' | mien events --from acp", 1, "no format that Mien knows");
  assert_prints("printf ': ping\\n\\n' | mien events --from opencode", "");
}

/* The writer holds the input open until the reader has had a line. */
Test(events, warns_of_another_format_before_the_input_ends)
{
  write_text("in", STOP);

  g_autofree char *warning =
      shell_read("mkfifo seen; { cat in; cat seen; } | timeout 60 mien events --from acp 2>&1 |"
                 "{ head -n 1; : > seen; }");
  assert_contains(warning, "try --from claude-code");
}

Test(events, a_failed_write_is_the_only_error)
{
  /* The reading stops within a line, which is no fault of that line. */
  write_text("in", STOP "{\"cut\":");
  assert_refused("mien events --from claude-code < in > /dev/full", 1, "standard output");
}

Test(events, refusals)
{
  assert_refused("mien events", 2, "--from FORMAT: opencode");
  assert_refused("mien events --from codx", 2, "did you mean 'codex'?");
  assert_refused("mien events --from codex < .", 1, "standard input: cannot read");
}
