/* Compresses a rectangle of pixels with libwebp. Each function gives a whole WebP file. */
#pragma once

#include "raster/area.h"
#include "raster/image.h"

GBytes *mien_webp_encode_exact(const MienImage *image, MienArea area, GError **error);
/* `quality` is libwebp's, from 0 to 100. */
GBytes *mien_webp_encode_lossy(const MienImage *image, MienArea area, int quality, GError **error);
