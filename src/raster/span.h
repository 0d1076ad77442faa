/* Blends runs of pixels, which are native words of premultiplied 0xAARRGGBB. */
#pragma once

#include "raster/coverage.h"

typedef struct {
  const guint32 *colors; /* one for each pixel, or NULL for `color` throughout */
  guint32 color;
  gboolean erases;
} MienSpanInk;

/* Every set of these gives the same pixels. */
typedef struct {
  /* Lays ink by the coverage that the cells sum to, and zeroes them. */
  void (*sweep)(guint32 *pixels, gint32 *cells, int count, const MienSpanInk *ink);
  /* Lays a layer by an opacity of up to 255, and zeroes it. */
  void (*compose)(guint32 *pixels, guint32 *layer, int count, guint32 opacity);
  const struct MienBrushKernels *brush; /* for meshes */
} MienSpanKernels;

const MienSpanKernels *mien_span_scalar_kernels(void);
const MienSpanKernels *mien_span_fastest_kernels(void);

/* Multiplies each channel by `factor` / 255, rounded. */
static inline guint32
mien_pixel_scale(guint32 pixel, guint32 factor)
{
  guint32 even = (pixel & 0x00ff00ff) * factor + 0x00800080;
  guint32 odd = (pixel >> 8 & 0x00ff00ff) * factor + 0x00800080;

  return ((even + (even >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff) |
         ((odd + (odd >> 8 & 0x00ff00ff)) & 0xff00ff00);
}
