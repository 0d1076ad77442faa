#include "director/directive-grammar.h"

#include <string.h>

#include "base/name.h"
#include "director/cue.h"
#include "face/state.h"

#define CUSTOM "custom."
#define NO_MOTION "none"

gboolean
mien_directive_is_space(gunichar character)
{
  /* GLib leaves out the vertical tab, the next-line control and the byte order mark. */
  return g_unichar_isspace(character) || character == '\v' || character == 0x85 ||
         character == 0xfeff;
}

/* The text between a comment's marks, in lower case. NULL if it has a space within. */
static char *
dup_body(const char *comment)
{
  const char *start = comment + strlen(MIEN_COMMENT_OPEN);
  const char *end = comment + strlen(comment) - strlen(MIEN_COMMENT_CLOSE);

  while (start < end && mien_directive_is_space(g_utf8_get_char(start)))
    start = g_utf8_next_char(start);
  while (start < end && mien_directive_is_space(g_utf8_get_char(g_utf8_prev_char(end))))
    end = g_utf8_prev_char(end);

  for (const char *next = start; next < end; next = g_utf8_next_char(next)) {
    if (mien_directive_is_space(g_utf8_get_char(next)))
      return NULL;
  }
  return start < end ? g_ascii_strdown(start, end - start) : NULL;
}

/* The live2d prefix is another program's protocol, which forgives letter case and nothing else. */
static char *
dup_exact(const char *const *names, const char *word)
{
  return g_strv_contains(names, word) ? g_strdup(word) : NULL;
}

static char *
dup_canonical(const char *const *names, const char *word)
{
  int index = mien_name_index(names, word);

  return index < 0 ? NULL : g_strdup(names[index]);
}

static char *
dup_canonical_or_custom(const char *const *names, const char *word)
{
  if (g_str_has_prefix(word, CUSTOM) && mien_name_check(word + strlen(CUSTOM), NULL))
    return g_strdup(word);
  return dup_canonical(names, word);
}

static void
read_cue(const char *prefix, const char *expression, const char *motion, MienDirective *directive)
{
  if (g_str_equal(prefix, "live2d")) {
    directive->expression = g_ascii_strcasecmp(expression, "neutral") == 0
                                ? g_strdup("neutral")
                                : dup_exact(mien_cue_expression_names, expression);
    directive->motion = dup_exact(mien_cue_motion_names, motion);
  } else if (g_str_equal(prefix, "mien")) {
    directive->expression = dup_canonical_or_custom(mien_emotion_names, expression);
    directive->motion = dup_canonical_or_custom(mien_gesture_names, motion);
    if (!directive->motion)
      directive->motion = dup_canonical(mien_cue_motion_names, motion);
  }
}

gboolean
mien_directive_parse(const char *comment, MienDirective *directive)
{
  g_autofree char *body = dup_body(comment);
  g_auto(GStrv) words = g_strsplit(body ? body : "", ":", -1);
  guint count = g_strv_length(words);

  if (count == 2 && g_str_equal(words[0], "emote") && *words[1])
    directive->emote = g_strdup(words[1]);
  else if (count == 2 || count == 3)
    read_cue(words[0], words[1], count == 3 ? words[2] : NO_MOTION, directive);
  return directive->emote || (directive->expression && directive->motion);
}

void
mien_directive_clear(MienDirective *directive)
{
  g_clear_pointer(&directive->expression, g_free);
  g_clear_pointer(&directive->motion, g_free);
  g_clear_pointer(&directive->emote, g_free);
}
