/* The usual kind of PNG, unpacked by libdeflate. libpng can only read through zlib, which takes
 * three times as long. */
#pragma once

#include "raster/image.h"

/* For a file of 8-bit RGBA that is not interlaced, and of this size. NULL if anything is wrong with
 * its data, or there is not the memory. */
MienImage *mien_png_inflate(GBytes *png, int width, int height);
