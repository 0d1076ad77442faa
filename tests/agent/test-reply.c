/* What a reply does to its character. */
#include "character/character.h"
#include "support/support.h"

#define WORDS "<!--mien:sad-->Here are some words to say."

static MienCharacter *character;
static GString *states;

static void
note_state(void)
{
  g_string_append_printf(states, "%s%s", states->len ? " " : "",
                         mien_character_get_state(character));
}

static void
set_up(void)
{
  character = mien_character_new(NULL);
  states = g_string_new(NULL);
  mien_character_advance(character, 0);
  g_signal_connect(character, "notify::state", note_state, NULL);
}

static void
tear_down(void)
{
  g_object_unref(character);
  g_string_free(states, TRUE);
}

TestSuite(reply, .init = set_up, .fini = tear_down);

static void
assert_states(const char *expected)
{
  cr_assert_str_eq(states->str, expected, "got '%s', not '%s'", states->str, expected);
  g_string_truncate(states, 0);
}

static MienReply *
speak(void)
{
  MienReply *reply = mien_reply_new(character, "text", NULL);

  g_free(mien_reply_feed_text(reply, WORDS));
  assert_states("thinking speaking");
  cr_assert(mien_character_is_saying(character));
  return reply;
}

static gboolean
has_cue(void)
{
  return mien_director_has_cue(mien_character_director(character));
}

static gint64
advance_to_deadline(void)
{
  gint64 deadline = mien_character_get_next_deadline(character);

  cr_assert_neq(deadline, MIEN_NEVER);
  mien_character_advance(character, deadline);
  return deadline;
}

Test(reply, succeeds_after_its_words_even_once_it_is_dropped)
{
  MienReply *reply = speak();

  g_free(mien_reply_finish(reply));
  g_object_unref(reply);
  assert_states("");

  gint64 said = advance_to_deadline();
  assert_states("success");
  cr_assert(said > SECOND / 4 && said < 2 * SECOND);
  cr_assert(!mien_character_is_saying(character) && has_cue());
  cr_assert_eq(advance_to_deadline(), said + 3 * SECOND);
  assert_states("idle");
  cr_assert(!has_cue());
}

Test(reply, ends_the_same_at_any_frame_rate)
{
  g_autoptr(MienCharacter) smooth = mien_character_new(NULL);
  g_autoptr(MienReply) reply = speak();

  mien_character_advance(smooth, 0);
  g_autoptr(MienReply) twin = mien_reply_new(smooth, "text", NULL);
  g_free(mien_reply_feed_text(twin, WORDS));
  g_free(mien_reply_finish(twin));
  g_free(mien_reply_finish(reply));
  for (gint64 time = 0; time <= 9 * SECOND / 2; time += SECOND / 50)
    mien_character_advance(smooth, time);
  mien_character_advance(character, 9 * SECOND / 2);

  g_autoptr(MienImage) expected = support_render(smooth, 64);
  g_autoptr(MienImage) actual = support_render(character, 64);
  assert_states("idle");
  cr_assert(support_images_match(expected, actual, 0));
}

Test(reply, cancelling_is_at_once_and_final)
{
  g_autoptr(MienReply) reply = speak();

  mien_reply_cancel(reply);
  g_autofree char *late = mien_reply_feed_text(reply, "More");
  g_free(mien_reply_finish(reply));
  cr_assert_str_empty(late);
  assert_states("idle");
  cr_assert(!mien_character_is_saying(character) && !has_cue());
}

Test(reply, dropping_one_early_cancels_it)
{
  g_object_unref(speak());
  assert_states("idle");
}

Test(reply, a_failure_shows_and_passes)
{
  g_autoptr(MienReply) reply = speak();

  mien_reply_fail(reply);
  assert_states("error");
  cr_assert(!mien_character_is_saying(character) && !has_cue());
  cr_assert_eq(advance_to_deadline(), 3 * SECOND);
  assert_states("idle");
}

Test(reply, a_body_of_another_kind_is_an_error)
{
  g_autoptr(MienReply) reply = mien_reply_new(character, "openai", NULL);

  g_free(mien_reply_feed_text(reply, "<h1>502 Bad Gateway</h1>"));
  g_free(mien_reply_finish(reply));
  assert_states("thinking error");
}

Test(reply, the_hosts_state_calls_the_ending_off)
{
  g_autoptr(MienReply) reply = speak();

  g_free(mien_reply_finish(reply));
  mien_character_set_state(character, "listening", NULL);
  mien_character_advance(character, 60 * SECOND);
  assert_states("listening");
  cr_assert(!has_cue());
}

Test(reply, a_newer_one_takes_the_character)
{
  MienReply *older = speak();
  g_autoptr(MienReply) newer = mien_reply_new(character, "text", NULL);
  g_autofree char *text = mien_reply_feed_text(older, "<!--mien:happy-->More");

  g_object_unref(older);
  cr_assert_str_eq(text, "More");
  cr_assert_str_empty(mien_reply_get_text(newer));
  assert_states("thinking");
  cr_assert(!mien_character_is_saying(character) && !has_cue());
}

Test(reply, a_tool_call_stays_until_the_host_acts)
{
  g_autoptr(MienReply) reply = mien_reply_new(character, "ollama", NULL);
  g_autofree char *text =
      mien_reply_feed_event(reply,
                            " {\"done\":true,\n\"message\":{\"content\":\"Wait.\","
                            "\"tool_calls\":[{\"function\":{\"name\":\"grep\"}}]}}\n",
                            NULL);

  cr_assert_str_eq(text, "Wait.");
  g_free(mien_reply_finish(reply));
  mien_character_advance(character, 3600 * SECOND);
  assert_states("thinking speaking searching");
  cr_assert_str_eq(mien_reply_get_state(reply), "working");
  mien_reply_cancel(reply);
  assert_states("idle");
}

static void
cancel_when_speaking(MienReply *reply)
{
  if (g_str_equal(mien_character_get_state(character), "speaking"))
    mien_reply_cancel(reply);
}

Test(reply, a_handler_may_cancel)
{
  g_autoptr(MienReply) reply = mien_reply_new(character, "text", NULL);

  g_signal_connect_object(character, "notify::state", G_CALLBACK(cancel_when_speaking), reply,
                          G_CONNECT_SWAPPED);
  g_free(mien_reply_feed_text(reply, WORDS));
  assert_states("thinking speaking idle");
  cr_assert(!mien_character_is_saying(character) && !has_cue());
}

Test(reply, refusals)
{
  assert_fails(mien_reply_new(character, "codex", &error), MIEN_ERROR_UNKNOWN_NAME, "codex");
  assert_states("");

  g_autoptr(MienReply) text = mien_reply_new(character, "text", NULL);
  g_autoptr(MienReply) events = mien_reply_new(character, "openai", NULL);
  assert_fails(mien_reply_feed_event(text, "{}", &error), MIEN_ERROR_INVALID_VALUE, "no events");
  assert_fails(mien_reply_feed_event(events, "Hi", &error), MIEN_ERROR_INVALID_DATA, "JSON object");
}
