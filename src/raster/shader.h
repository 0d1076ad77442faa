/* The premultiplied colors of a gradient, pixel by pixel. */
#pragma once

#include "raster/rasterizer.h"

#define MIEN_LAST_SHADE 255

typedef struct {
  /* From start to end, with room for a kernel to overrun. */
  guint32 shades[MIEN_LAST_SHADE + 1 + MIEN_LEAST_BLOCK];
  gboolean is_radial;
  MienPoint origin;
  MienPoint across, down; /* a pixel's steps in the gradient's own space, in shades */
} MienShader;

struct MienSpanKernels;

void mien_shader_init(MienShader *shader, const MienPaint *paint, float opacity,
                      MienViewport viewport, const struct MienSpanKernels *kernels);

/* Where a row is in the gradient's own space, straight below or above the origin. */
static inline MienPoint
mien_shader_row_start(const MienShader *shader, int row)
{
  float down = (float)row + 0.5F - shader->origin.y;

  return (MienPoint){ down * shader->down.x, down * shader->down.y };
}
