/* PNG files, in and out. */
#pragma once

#include "raster/area.h"
#include "raster/image.h"

/* Reads only the header. */
gboolean mien_png_read_size(GBytes *png, const char *source, int *width, int *height,
                            GError **error);
MienImage *mien_png_decode(GBytes *png, const char *source, GError **error);
/* With each side divided by `divisor`, and rounded up. */
MienImage *mien_png_decode_reduced(GBytes *png, int divisor, const char *source, GError **error);

/* Starts a file of 8-bit RGBA, or of the pixel format in the body of another's IHDR chunk. */
GByteArray *mien_png_begin(int width, int height, const guint8 *other_header);
void mien_png_add_chunk(GByteArray *png, const void *type, const void *body, gsize length);
/* Writes an area as it is before compression: each row is the number of no filter, and then its
 * pixels. Returns the length of a row. */
gsize mien_png_copy_rows(guint8 *rows, const MienImage *image, MienArea area);
