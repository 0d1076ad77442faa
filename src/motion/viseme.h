/* The shapes of a speaking mouth, and a guess at them from text in any script. */
#pragma once

#include <glib.h>

typedef struct {
  double open;   /* 0 to 1 */
  double spread; /* from -1, rounded, to 1, wide */
} MienViseme;

/* By the fifteen names that speech engines commonly use, or by a vowel. */
gboolean mien_viseme_parse(const char *name, MienViseme *viseme, GError **error);

typedef struct {
  MienViseme viseme;
  double seconds;    /* at a speaking pace */
  gboolean is_quick; /* a consonant, too short to have a shape of its own */
} MienSound;

/* The most sounds that one character makes, as a Hangul syllable does. */
#define MIEN_MOST_SOUNDS 4

/* Returns how many there are, which is 0 for a symbol or an emoji. */
guint mien_sounds_of(gunichar character, MienSound *sounds);
