/* The "+N" that ends a stack. */
#pragma once

#include <mien/mien-enums.h>

#include "scene/scene.h"
#include "text/fonts.h"

typedef struct {
  guint count;
  MienTheme theme;
  MienFonts *fonts;
  double size; /* of the members beside it */
} MienOverflow;

/* Draws a disc, drawn out into a pill if the number needs it, as a scene that is as high as a
 * member. Returns a box round the number. */
MienBox mien_overflow_draw(const MienOverflow *overflow, MienScene *scene);
