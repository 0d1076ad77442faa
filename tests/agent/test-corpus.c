/* Recordings of real agents, which are not kept here. MIEN_CORPUS names a folder that has them as
 * agent-streams/FORMAT/NAME. */
#include <string.h>

#include "agent/transcript.h"

/* The states that each must give, less their activities. "2:" marks a second conversation. */
static const struct {
  const char *path, *states;
} RECORDINGS[] = {
  { "acp/claude-apierr.jsonl", "L T S error" },
  { "acp/claude-bgsub.jsonl", "L T W T S success W T S idle" },
  { "acp/claude-perm-reject.jsonl", "L T W U W T S success" },
  { "acp/claude-perm.jsonl", "L T W U W T S success" },
  { "acp/claude-slow-cancel.jsonl", "L T idle" },
  { "acp/claude-slowtool-cancel.jsonl", "L T W idle" },
  { "acp/claude-tool-load.jsonl", "L T S W T S success idle" },
  { "acp/gemini-apierr.jsonl", "L T error" },
  { "acp/gemini-perm-reject.jsonl", "L T W U W T S success" },
  { "acp/gemini-perm.jsonl", "L T W U W T S success" },
  { "acp/gemini-slow-cancel.jsonl", "L T idle" },
  { "acp/gemini-slowtool-cancel.jsonl", "L T W U W idle" },
  { "acp/gemini-tool-load.jsonl", "L T S W T S success idle" },
  { "acp/opencode-apierr.jsonl", "L T error" },
  { "acp/opencode-perm.jsonl", "L T W U W T S success" },
  { "acp/opencode-slow-cancel.jsonl", "L T idle" },
  { "acp/opencode-slowtool-cancel.jsonl", "L T W idle" },
  { "acp/opencode-sub.jsonl", "L T W T S success" },
  { "acp/opencode-tool-load.jsonl", "L T S W T S success idle" },
  { "ag-ui/cancelled.sse", "T S T idle" },
  { "ag-ui/error.sse", "T error" },
  { "ag-ui/interrupt.sse", "T W U" },
  { "ag-ui/pending.sse", "T W" },
  { "ag-ui/tool.sse", "T W T S T success" },
  { "claude-code/apierr-idle.jsonl", "idle L T error" },
  { "claude-code/ask.jsonl", "idle L T U T S success" },
  { "claude-code/bgperm.jsonl", "idle L T W U T S success" },
  { "claude-code/compact-esc.jsonl", "idle L T S success L T S W T S success W" },
  { "claude-code/compact.jsonl", "idle L T S success L T S W T S success W idle 2:idle" },
  { "claude-code/deny-2.1.328.jsonl", "idle L T W U" },
  { "claude-code/deny.jsonl", "idle L T W U idle" },
  { "claude-code/esc-thinking.jsonl", "idle L T idle" },
  { "claude-code/esc-tool.jsonl", "idle L T W idle" },
  { "claude-code/idle.jsonl", "idle L T S success idle" },
  { "claude-code/parallel.jsonl", "idle L T W T success" },
  { "claude-code/parperm.jsonl", "idle L T W U T W U T S success" },
  { "claude-code/plain-then-granted.jsonl", "idle L T S success L T W U T S success" },
  { "claude-code/retry.jsonl", "idle L T S success" },
  { "claude-code/sub.jsonl", "idle L T W T W S W T S success" },
  { "claude-code/toolerr.jsonl", "idle L T W U T S success" },
  { "codex/exec-apierr.jsonl", "idle T error" },
  { "codex/exec-bgsh.jsonl", "idle T W success" },
  { "codex/exec-drop.jsonl", "idle T S success" },
  { "codex/exec-parallel.jsonl", "idle T W T W T W T S success" },
  { "codex/exec-plain.jsonl", "idle T S success" },
  { "codex/exec-retry.jsonl", "idle T S success" },
  { "codex/exec-slowtool.jsonl", "idle T W idle" },
  { "codex/exec-sub.jsonl", "idle T W T S success" },
  { "codex/exec-tool.jsonl", "idle T S W T S success" },
  { "codex/exec-toolerr.jsonl", "idle T W T S success" },
  { "codex/hooks-err.jsonl", "idle L T L T W T W T success W idle" },
  { "codex/hooks-perm.jsonl", "idle L T W U T success L T W U idle L T idle" },
  { "codex/notify-perm.jsonl", "success" },
  { "opencode/apierr.jsonl", "T error" },
  { "opencode/ask.jsonl", "T W U W T S success" },
  { "opencode/big.jsonl", "T W T S T S success" },
  { "opencode/overflow.jsonl", "T S T S success" },
  { "opencode/perm-abort.jsonl", "T W U idle" },
  { "opencode/perm-reject.jsonl", "T W U W T idle" },
  { "opencode/perm.jsonl", "T W U W T S success" },
  { "opencode/plain-compact.jsonl", "T S success T S success" },
  { "opencode/plain-otherdir.global.jsonl", "T S success" },
  { "opencode/plain.jsonl", "T S success" },
  { "opencode/retry-abort.jsonl", "T idle" },
  { "opencode/retry.jsonl", "T S success" },
  { "opencode/slow-abort.jsonl", "T idle" },
  { "opencode/slowtool-abort.jsonl", "T W idle" },
  { "opencode/sub.jsonl", "T W 2:T 2:S 2:W 2:T 2:S 2:idle W T S success" },
  { "opencode/tool.jsonl", "T S W T S success" },
  { "opencode/toolerr.jsonl", "T W T S success" },
  { "unsupported/claude-stream-json.jsonl", "T S W T S success" },
  { "unsupported/gemini-hooks.jsonl", "idle L T success L T W U T success idle" },
};

/* The formats of those whose folder is not named for one. */
static const char *const FORMATS[][2] = {
  { "unsupported/claude-stream-json.jsonl", "claude-stream" },
  { "unsupported/gemini-hooks.jsonl", "gemini" },
};

static const char *const LETTERS[][2] = {
  { "listening", "L" },    { "thinking", "T" }, { "working", "W" },
  { "waiting_user", "U" }, { "speaking", "S" },
};

static const char *
look_up(const char *const (*pairs)[2], gsize count, const char *key, const char *fallback)
{
  for (gsize i = 0; i < count; i++) {
    if (g_str_equal(pairs[i][0], key))
      return pairs[i][1];
  }
  return fallback;
}

/* Drops repeats, but for those of an outcome, which a host would show again. */
static void
expect_states(const Transcript *transcript, const char *path, const char *expected)
{
  g_auto(GStrv) reports = g_strsplit(g_strchug(transcript->log->str), " ", -1);
  g_autoptr(GString) states = g_string_new(NULL);

  cr_assert_null(transcript->error, "%s: %s", path,
                 transcript->error ? transcript->error->message : "");
  for (char **report = reports; *report; report++) {
    char *state = strrchr(*report, ':');

    *state++ = '\0';
    state[strcspn(state, "/")] = '\0';

    g_autofree char *word =
        g_strconcat(g_str_equal(*report, reports[0]) ? " " : " 2:",
                    look_up(LETTERS, G_N_ELEMENTS(LETTERS), state, state), NULL);
    if (!g_str_has_suffix(states->str, word) || g_str_equal(state, "success"))
      g_string_append(states, word);
  }
  cr_expect_str_eq(g_strchug(states->str), expected, "%s gave '%s'", path, states->str);
}

Test(corpus, recordings_give_their_states_whole_and_in_outline)
{
  const char *corpus = g_getenv("MIEN_CORPUS");

  if (!corpus)
    cr_skip_test("MIEN_CORPUS is not set");
  for (gsize i = 0; i < G_N_ELEMENTS(RECORDINGS); i++) {
    const char *name = RECORDINGS[i].path;
    g_autofree char *path = g_build_filename(corpus, "agent-streams", name, NULL);
    g_autofree char *folder = g_path_get_dirname(name);
    const char *format = look_up(FORMATS, G_N_ELEMENTS(FORMATS), name, folder);
    g_autoptr(Transcript) whole = transcript_new(format, "report");
    g_autoptr(Transcript) outlined = transcript_new(format, "report");
    g_autofree char *text = NULL;
    gboolean has_hooks = FALSE;

    assert_ok(g_file_get_contents(path, &text, NULL, &error));
    mien_adapter_feed(whole->adapter, text, -1);
    mien_adapter_finish(whole->adapter);
    expect_states(whole, name, RECORDINGS[i].states);

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
      has_hooks |= transcript_feed_outline(outlined, *line);
    if (has_hooks)
      expect_states(outlined, name, RECORDINGS[i].states);
  }
}
