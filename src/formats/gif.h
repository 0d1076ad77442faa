#pragma once

#include "raster/image.h"

/* Whether the pixel at (x, y) is drawn, where each must be clear or opaque. An edge is cut where it
 * covers half a pixel, and an area that is less than half opaque gets the pattern. */
gboolean mien_gif_shows_pixel(const MienImage *image, const guint8 *pixel, int x, int y);
