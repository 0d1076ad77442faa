#include "svg/names.h"

#include <string.h>

#define LONGEST_WORD 16

static const struct {
  SvgMeaning meaning;
  const char *words;
} MEANINGS[] = {
  { { .role = "eyes" },
    " eye eyes pupil pupils brow brows eyebrow eyebrows eyelid eyelids eyelash eyelashes " },
  { { .role = "mouth" }, " mouth smile lips " },
  { { .role = "face" }, " face " },
  { { .role = "arm" }, " arm hand wing paw " },
  { { .role = "arm", .is_pair = TRUE }, " arms hands wings paws " },
  { { .role = "ear" }, " ear " },
  { { .role = "ear", .is_pair = TRUE }, " ears " },
  { { .role = "hat" }, " hat cap " },
  { { .is_background = TRUE }, " background backdrop bg " },
};

/* A letter outside ASCII belongs to its word, so that "éar" holds no "ar". */
static gboolean
is_letter(char byte)
{
  return g_ascii_isalpha(byte) || (guchar)byte >= 0x80;
}

/* "leftEye" and "LArm" have two words each, and "EYES" has one. */
static gsize
measure_word(const char *word)
{
  gsize length = 1;

  while (is_letter(word[length]) &&
         !(g_ascii_isupper(word[length]) &&
           (g_ascii_islower(word[length - 1]) || g_ascii_islower(word[length + 1]))))
    length++;
  return length;
}

static const SvgMeaning *
look_up(const char *word, gsize length)
{
  char spaced[LONGEST_WORD + 3] = " ";

  if (length > LONGEST_WORD)
    return NULL;
  for (gsize i = 0; i < length; i++)
    spaced[i + 1] = g_ascii_tolower(word[i]);
  spaced[length + 1] = ' ';
  for (gsize i = 0; i < G_N_ELEMENTS(MEANINGS); i++) {
    if (strstr(MEANINGS[i].words, spaced))
      return &MEANINGS[i].meaning;
  }
  return NULL;
}

/* Illustrator's escapes, such as "_x20_", need no decoding: they fall apart into no word. */
const SvgMeaning *
svg_name_meaning(const char *name)
{
  const SvgMeaning *last = NULL;

  while (*name) {
    gsize length = is_letter(*name) ? measure_word(name) : 1;
    const SvgMeaning *meaning = look_up(name, length);

    if (meaning)
      last = meaning;
    name += length;
  }
  return last;
}
