/* What the name of a motion, an expression or a parameter suggests. */
#pragma once

#include "director/intent.h"

typedef struct {
  const char *name; /* of the state, gesture or emotion; NULL if the text suggests none */
  guint rank;       /* among texts that suggest the same one; the lowest is the best */
  gboolean is_weak; /* it counts only where nothing says more */
} MienHint;

MienHint mien_hint_find(MienIntentKind kind, const char *text);
/* The emotion that a parameter of this name shows by itself. */
MienHint mien_hint_find_for_parameter(const char *name);
/* Whether a text names clothes, a prop or a watermark. */
gboolean mien_hint_is_outfit(const char *text);

typedef enum {
  MIEN_SPEED_NORMAL,
  MIEN_SPEED_FAST,
  MIEN_SPEED_SLOW,
  MIEN_SPEED_COUNT,
} MienSpeed;

/* By the "_S" or "_W" that ends a file's stem. `family` gets the stem without it. */
MienSpeed mien_hint_speed(const char *path, char **family);
