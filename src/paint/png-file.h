/* PNG through libpng's simplified API, which neither jumps nor prints. */
#pragma once

#include "paint/image.h"

MienImage *mien_png_decode(GBytes *png, const char *source, GError **error);
GBytes *mien_png_encode(const MienImage *image, GError **error);
