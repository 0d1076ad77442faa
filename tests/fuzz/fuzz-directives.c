/* A model's reply, which must read the same however it is cut. */
#include "fuzz.h"

static void
log_text(MienDirectiveFilter *filter, const char *text, GString *log)
{
  g_assert_true(g_utf8_validate(text, -1, NULL));
  g_string_append(log, text);
}

static void
log_cue(MienDirectiveFilter *filter, const char *expression, const char *motion, GString *log)
{
  g_string_append_printf(log, "[%s %s]", expression, motion);
}

static void
log_emote(MienDirectiveFilter *filter, const char *word, GString *log)
{
  g_assert_true(g_utf8_validate(word, -1, NULL));
  g_string_append_printf(log, "[%s]", word);
}

static void
play_cue(MienCharacter *character, const char *expression, const char *motion)
{
  GError *error = NULL;

  mien_character_play_cue(character, expression, motion, &error);
  g_assert_no_error(error);
}

static void
play_emote(MienCharacter *character, const char *word)
{
  GError *error = NULL;

  mien_character_play_emote(character, word, 0, &error);
  fuzz_check_outcome(!error, &error);
}

/* `character` may be NULL. */
static char *
follow(GBytes *input, gsize chunk, MienCharacter *character)
{
  g_autoptr(MienDirectiveFilter) filter = mien_directive_filter_new();
  GString *log = g_string_new(NULL);
  gsize size;
  const char *data = g_bytes_get_data(input, &size);

  g_signal_connect(filter, "text", G_CALLBACK(log_text), log);
  g_signal_connect(filter, "cue", G_CALLBACK(log_cue), log);
  g_signal_connect(filter, "emote", G_CALLBACK(log_emote), log);
  if (character) {
    g_signal_connect_swapped(filter, "cue", G_CALLBACK(play_cue), character);
    g_signal_connect_swapped(filter, "emote", G_CALLBACK(play_emote), character);
  }
  for (gsize at = 0; at < size; at += chunk)
    mien_directive_filter_feed(filter, data + at, (gssize)MIN(chunk, size - at));
  mien_directive_filter_finish(filter);
  return g_string_free(log, FALSE);
}

static gboolean
run(GBytes *input)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autofree char *whole = follow(input, G_MAXSSIZE, character);
  g_autofree char *cut = follow(input, 1 + g_bytes_get_size(input) % 7, NULL);

  g_assert_cmpstr(cut, ==, whole);
  return mien_character_get_gesture(character) || mien_character_get_emotion(character);
}

const FuzzTarget fuzz_directives = { .name = "directives", .run = run };
