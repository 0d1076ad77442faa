/* Users' pictures: PNG, JPEG and WebP files. */
#pragma once

#include "raster/image.h"

/* Upright, and the first frame of an animation. A picture is halved for as long as its shorter side
 * stays at `side` or over, so G_MAXINT keeps any whole. */
MienImage *mien_image_decode(GBytes *file, const char *source, int side, GError **error);
