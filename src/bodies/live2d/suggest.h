/* A first profile for a model, from what the names of its motions and expressions say in English,
 * Chinese and Japanese. */
#pragma once

#include "bodies/live2d/model-files.h"
#include "director/intent.h"

typedef struct {
  const char *name; /* of the state, gesture or emotion; NULL if the text suggests none */
  guint rank;       /* among texts that suggest the same one; the lowest is the best */
  gboolean is_weak; /* it counts only where nothing says more */
} MienHint;

MienHint mien_hint_find(MienIntentKind kind, const char *text);

typedef enum {
  MIEN_SPEED_NORMAL,
  MIEN_SPEED_FAST,
  MIEN_SPEED_SLOW,
  MIEN_SPEED_COUNT,
} MienSpeed;

/* By the "_S" or "_W" that ends a file's stem. `family` gets the stem without it. */
MienSpeed mien_hint_speed(const char *path, char **family);

/* Adds the `states`, `gestures` and `emotions` that the names of its files suggest to an object. */
void mien_model_suggest_bindings(const MienAsset *asset, cJSON *object);
