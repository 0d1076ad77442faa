/* The streams of language models, through an adapter and through a reply. */
#include <string.h>

#include "agent/transcript.h"

#define TEA "Tea is ready, 你好 🍵"

typedef struct {
  const char *file; /* its first word is its format */
  const char *states;
  const char *text;
} Fixture;

static const Fixture FIXTURES[] = {
  { "openai-chat-text.sse", "thinking speaking success", TEA },
  { "openai-chat-think.sse", "thinking speaking success", "Yes." },
  { "openai-chat-choices.sse", "thinking speaking success", "One" },
  { "openai-chat-tool.sse", "thinking speaking working/reading", "Looking." },
  { "openai-chat-refusal.sse", "thinking speaking idle", "I cannot." },
  { "openai-chat-cut.sse", "thinking speaking idle", "Tea is" },
  { "openai-chat-error.sse", "thinking speaking error", "Tea is" },
  { "openai-chat-whole.json", "thinking speaking success", TEA },
  { "openai-chat-denied.json", "error", "" },
  { "openai-responses-text.sse", "thinking working/searching thinking speaking success", TEA },
  { "openai-responses-tool.sse", "thinking working", "" },
  { "openai-responses-approval.sse", "thinking waiting_user", "" },
  { "openai-responses-refusal.sse", "thinking speaking idle", "I cannot." },
  { "openai-responses-limit.sse", "thinking speaking idle", "Tea is" },
  { "openai-responses-failed.sse", "thinking error", "" },
  { "openai-responses-whole.json", "thinking working/searching thinking speaking success", TEA },
  { "anthropic-text.sse", "thinking working/searching thinking speaking success", TEA },
  { "anthropic-tool.sse", "thinking speaking working/running", "Looking." },
  { "anthropic-pause.sse", "thinking speaking working", "Looking." },
  { "anthropic-refusal.sse", "thinking speaking idle", "Tea is" },
  { "anthropic-cut.sse", "thinking speaking idle", "Tea is" },
  { "anthropic-error.sse", "thinking speaking error", "Tea is" },
  { "anthropic-whole.json", "thinking speaking success", TEA },
  { "anthropic-denied.json", "error", "" },
  { "ollama-chat-text.jsonl", "thinking speaking success", TEA },
  { "ollama-chat-tool.jsonl", "thinking working", "" },
  { "ollama-chat-cut.jsonl", "thinking speaking idle", "Tea is" },
  { "ollama-chat-error.jsonl", "thinking speaking error", "Tea is" },
  { "ollama-chat-denied.json", "error", "" },
  { "ollama-generate-text.jsonl", "thinking speaking success", TEA },
  { "ollama-generate-whole.json", "thinking speaking success", TEA },
};

static char *
read_fixture(const char *file)
{
  g_autofree char *folder = support_source_path("tests/fixtures/replies");
  g_autofree char *path = g_build_filename(folder, file, NULL);
  char *body = NULL;

  assert_ok(g_file_get_contents(path, &body, NULL, &error));
  return body;
}

static char *
format_of(const Fixture *fixture)
{
  return g_strndup(fixture->file, strcspn(fixture->file, "-"));
}

static void
assert_states(const char *format, const char *body, const char *states)
{
  g_autoptr(Transcript) transcript = transcript_new(format, "report::change");

  mien_adapter_feed(transcript->adapter, body, -1);
  mien_adapter_finish(transcript->adapter);
  g_string_replace(transcript->log, "default:", "", 0);
  transcript_expect(transcript, states);
}

static void
assert_lines(const char *format, const char *lines, const char *states)
{
  g_autofree char *body = g_strdelimit(g_strdup(lines), "'", '"');

  assert_states(format, body, states);
}

Test(models, each_fixture_gives_its_states)
{
  for (gsize i = 0; i < G_N_ELEMENTS(FIXTURES); i++) {
    g_autofree char *format = format_of(&FIXTURES[i]);
    g_autofree char *body = read_fixture(FIXTURES[i].file);

    assert_states(format, body, FIXTURES[i].states);
  }
}

static void
keep_text(GString *shown, char *text)
{
  cr_assert(g_utf8_validate(text, -1, NULL));
  g_string_append(shown, text);
  g_free(text);
}

/* The first chunk has `first` bytes, and each other from 1 to `most`. */
static void
assert_plays(MienCharacter *character, const Fixture *fixture, const char *body, int first,
             int most)
{
  g_autofree char *format = format_of(fixture);
  g_autoptr(MienReply) reply = mien_reply_new(character, format, NULL);
  g_autoptr(GString) shown = g_string_new(NULL);
  g_autoptr(GRand) rand = g_rand_new_with_seed((guint32)most);
  const char *space = strrchr(fixture->states, ' ');
  int size = (int)strlen(body);

  for (int at = 0, n = first; at < size; at += n, n = g_rand_int_range(rand, 1, most + 1))
    keep_text(shown, mien_reply_feed(reply, body + at, MIN(n, size - at)));
  keep_text(shown, mien_reply_finish(reply));
  cr_assert_str_eq(shown->str, fixture->text, "%s: '%s'", fixture->file, shown->str);
  cr_assert_str_eq(mien_reply_get_text(reply), fixture->text);
  cr_assert(g_str_has_prefix(space ? space + 1 : fixture->states, mien_reply_get_state(reply)),
            "%s: %s", fixture->file, mien_reply_get_state(reply));
}

static void
assert_plays_however_cut(const Fixture *fixture, const char *body)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  for (int first = 0; body[first]; first++)
    assert_plays(character, fixture, body, first, 1 << 20);
  for (int most = 1; most <= 16; most++)
    assert_plays(character, fixture, body, 1, most);
}

Test(models, each_fixture_gives_its_text_however_it_is_cut)
{
  for (gsize i = 0; i < G_N_ELEMENTS(FIXTURES); i++) {
    g_autofree char *body = read_fixture(FIXTURES[i].file);

    assert_plays_however_cut(&FIXTURES[i], body);
  }
}

Test(models, only_a_leading_think_element_is_reasoning)
{
  static const char *const cases[][3] = {
    { " <think>a <</think</think>\n<!--mien:sad-->" TEA, TEA, "success" },
    { "<think>never closed</thi", "", "success" },
    { "<thin", "<thin", "success" },
    { "<thinker>", "<thinker>", "success" },
    { "Use <think>a</think>", "Use <think>a</think>", "success" },
    { "bad \xff \xe4\xbd", "bad \uFFFD \uFFFD", "success" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_plays_however_cut(&(Fixture){ "text", cases[i][2], cases[i][1] }, cases[i][0]);
}

Test(models, a_bad_escape_spoils_only_itself)
{
  assert_plays_however_cut(
      &(Fixture){ "ollama", "success", "a\uFFFD\n\uFFFD🍵\\ud83c\uFFFD" },
      "{\"response\":\"a\\u0000\\n\\ud83c\\ud83c\\udf75\\\\ud83c\\udf75\",\"done\":true}");
}

Test(models, chunks_after_the_end_do_not_start_another_reply)
{
  assert_lines("openai",
               "{'id':'','choices':[]}\n"
               "{'id':'a','choices':[{'delta':{'content':'Hi'},'finish_reason':''}]}\n"
               "{'id':'a','choices':[{'delta':{'content':'!'},'finish_reason':'stop'}]}\n"
               "{'id':'a','choices':[{'delta':{'role':'assistant','content':''}}]}\n"
               "{'id':'','choices':[{'index':0}]}\n"
               "{'id':'b','choices':[{'delta':{},'finish_reason':'stop'}],'usage':{}}\n",
               "thinking speaking success");
}

Test(models, the_reply_after_a_tool_call_takes_over)
{
  g_autofree char *call = read_fixture("anthropic-tool.sse");
  g_autofree char *answer = read_fixture("anthropic-whole.json");
  g_autofree char *both = g_strconcat(call, answer, NULL);

  assert_states("anthropic", both, "thinking speaking working/running thinking speaking success");
}

Test(models, a_call_that_is_cut_off_leaves_nothing_to_run)
{
  assert_lines("openai",
               "{'choices':[{'delta':{'tool_calls':[{'index':0}]},'finish_reason':'length'}]}",
               "thinking working idle");
}

Test(models, reads_the_events_of_a_stream_helper)
{
  assert_lines("openai",
               "{'type':'chunk','chunk':{'choices':[{'delta':{'reasoning':'Hm'}}]}}\n"
               "{'type':'content.delta','delta':'Hi'}\n",
               "thinking idle");
}
