/* Samples textures, and tints, masks and blends what they give. Pixels are native words of
 * premultiplied 0xAARRGGBB, whose color may exceed their alpha where light was added. */
#pragma once

#include "raster/triangle.h"
#include "scene/mesh.h"

/* A kernel may read this many words past the end of a run, and write them back as they were. */
#define MIEN_BRUSH_OVERRUN 8

/* The common modes are done in whole numbers. */
typedef enum {
  MIEN_BRUSH_OVER,
  MIEN_BRUSH_UNDER, /* the same from the front to the back, so what is hidden is not sampled */
  MIEN_BRUSH_ATOP,
  MIEN_BRUSH_OUT,
  MIEN_BRUSH_ADDITIVE,
  MIEN_BRUSH_MULTIPLICATIVE,
  MIEN_BRUSH_FLOATS,
} MienBrushMethod;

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
  MienBrushMethod method;
  gboolean needs_backdrop; /* it leaves an empty pixel empty */
} MienBrush;

/* A zeroed brush has the normal ones. */
void mien_brush_set_modes(MienBrush *brush, MienColorMode color_mode, MienAlphaMode alpha_mode);

/* Every set of these gives the same pixels. */
typedef struct MienBrushKernels {
  void (*draw)(const MienBrush *brush, const MienTriangles *triangles);
  /* Lays all of the brush's area of a layer. */
  void (*lay)(const MienBrush *brush, const guint32 *layer);
  /* Makes each alpha at least as high as its colors. It may do so to the overrun too. */
  void (*raise_alpha)(guint32 *pixels, int count);
} MienBrushKernels;

extern const MienBrushKernels mien_brush_scalar_kernels;

static inline gboolean
mien_brush_tints(const MienBrush *brush)
{
  return brush->multiply != G_MAXUINT32 || brush->screen != 0;
}
