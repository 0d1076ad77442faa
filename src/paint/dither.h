/* Finds a palette's entry for a pixel. A color between two entries gets a pattern of both, which
 * is fixed to the picture: gradients do not band, and what holds still does not flicker. */
#pragma once

#include "paint/palette.h"

typedef struct MienDither MienDither;

/* Free it with g_free(). */
MienDither *mien_dither_new(const MienPalette *palette);

guint8 mien_dither_pick(MienDither *dither, guint32 color, int x, int y);
