/* The pixels of JPEG and WebP files, through gdk-pixbuf. */
#pragma once

#include "formats/image-header.h"
#include "raster/image.h"

/* As the file stores it, with each side divided by `divisor` and rounded up. */
MienImage *mien_pixbuf_decode(const MienImageHeader *header, int divisor, const char *source,
                              GError **error);
