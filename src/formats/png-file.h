/* PNG files, in and out. */
#pragma once

#include "raster/image.h"

#define MIEN_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

/* Reads only the header. */
gboolean mien_png_count_pixels(GBytes *png, const char *source, gsize *count, GError **error);
MienImage *mien_png_decode(GBytes *png, const char *source, GError **error);
GBytes *mien_png_encode(const MienImage *image, GError **error);
