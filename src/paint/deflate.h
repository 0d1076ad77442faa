/* An image's rows, unfiltered, as the zlib stream of a PNG file (RFC 1950 and 1951).
 *
 * zlib hashes every byte. This compares whole pixels, and only looks to the left, above, and where
 * a color was last seen, which packs flat art as well in a fraction of the time. */
#pragma once

#include "paint/image.h"

typedef void MienDeflateFunc(const guint8 *bytes, gsize length, gpointer data);

/* Hands the stream to `write` in pieces. */
void mien_deflate_image(const MienImage *image, MienDeflateFunc *write, gpointer data);
