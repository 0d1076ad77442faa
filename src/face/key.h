/* The look of a key. The salts and the pools are frozen: a key keeps its look for ever. */
#pragma once

#include "face/color-spec.h"
#include "face/nose.h"

#define MIEN_KEY_COLOR_COUNT 11

/* Indices in the pools. That of the shape is also its index among the built-in shapes. */
typedef struct {
  guint shape, color, nose;
} MienPicks;

gboolean mien_key_check(const char *key, GError **error);

/* NULL, for no key, gives the defaults. */
MienPicks mien_key_picks(const char *key);
const char *mien_key_color_name(guint index);
const MienColorSpec *mien_picks_color(MienPicks picks);
const MienNose *mien_picks_nose(MienPicks picks);
