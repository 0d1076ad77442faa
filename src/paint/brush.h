/* Samples textures, and tints, masks and blends what they give. Pixels are native words of
 * premultiplied 0xAARRGGBB, whose color may exceed their alpha where light was added. */
#pragma once

#include "paint/blend-mode.h"
#include "paint/triangle.h"

/* A kernel may read this many words past the end of a run, and write them back as they were. */
#define MIEN_BRUSH_OVERRUN 8

/* The target, the mask and any layer all have the pixel (x, y) at `origin + y * stride + x`. */
typedef struct {
  guint32 *target;
  const guint32 *mask; /* its alpha, or NULL for none */
  gssize origin, stride;
  MienArea area;            /* nothing outside it changes */
  guint32 mask_inversion;   /* 0 or 255 */
  guint32 opacity;          /* up to 255 */
  guint32 multiply, screen; /* with alphas of 255 and 0 */
  MienColorMode color_mode;
  MienAlphaMode alpha_mode;
} MienBrush;

/* Every set of these gives the same pixels. */
typedef struct MienBrushKernels {
  void (*draw)(const MienBrush *brush, const MienTriangle *triangles, guint count);
  /* Lays all of the brush's area of a layer. */
  void (*lay)(const MienBrush *brush, const guint32 *layer);
} MienBrushKernels;

extern const MienBrushKernels mien_brush_scalar_kernels;
#ifdef __SSE2__
extern const MienBrushKernels mien_brush_sse2_kernels;
#endif

static inline gboolean
mien_brush_tints(const MienBrush *brush)
{
  return brush->multiply != G_MAXUINT32 || brush->screen != 0;
}
