/* Compresses a rectangle of pixels with libwebp. */
#pragma once

#include "raster/area.h"
#include "raster/image.h"

/* Each gives a whole WebP file. */
GBytes *mien_webp_encode_exact(const MienImage *image, MienArea area, GError **error);
/* `loss` is that of MienFrames. */
GBytes *mien_webp_encode_lossy(const MienImage *image, MienArea area, double loss, GError **error);

/* libwebp's quality for a loss. */
static inline int
mien_webp_quality(double loss)
{
  return (int)(90 * (1 - loss));
}
