/* Blends runs of pixels, which are native words of premultiplied 0xAARRGGBB. */
#pragma once

#include "raster/coverage.h"
#include "raster/layer.h"
#include "raster/shader.h"

#ifdef __SSE2__
#define MIEN_HAS_X86_KERNELS
#elif defined(__AARCH64EL__) && defined(__ARM_NEON)
#define MIEN_HAS_NEON_KERNELS
#endif

/* A shader's colors, or else a layer's, or else one throughout. */
typedef struct {
  const MienShader *shader;
  const MienPixelLayer *layer;
  guint32 color;
  gboolean erases;
} MienSpanInk;

/* Every set of these gives the same pixels. Layers and coverage have one width. */
typedef struct MienSpanKernels {
  const char *name;
  MienAddLinesFunc *add_lines;
  /* Lays ink by the coverage that the cells sum to, and zeroes the cells and their blocks. */
  void (*sweep)(const MienPixelLayer *target, const MienCoverage *coverage, const MienSpanInk *ink);
  /* Lays a layer by an opacity of up to 255. */
  void (*merge)(const MienPixelLayer *target, const MienPixelLayer *layer, guint32 opacity);
  /* Lays a run by an opacity of up to 255, and zeroes it. */
  void (*compose)(guint32 *pixels, guint32 *run, int count, guint32 opacity);
  /* Finds some of a shader's shades, which lie between two stops. It may spoil later ones. */
  void (*ramp)(guint32 *shades, MienExtent range, const MienStop *stops, float opacity);
  /* As mien_pixels_straighten(), for a count of pixels. */
  void (*straighten)(guint8 *pixels, gsize count);
  const struct MienBrushKernels *brush; /* for meshes */
} MienSpanKernels;

#ifdef MIEN_HAS_X86_KERNELS
extern const MienSpanKernels mien_span_sse2_kernels;
extern const MienSpanKernels mien_span_avx2_kernels; /* not for every processor */
#endif
#ifdef MIEN_HAS_NEON_KERNELS
extern const MienSpanKernels mien_span_neon_kernels;
#endif

/* Those that this processor can run, from the fastest to the scalar ones, and then NULL. */
const MienSpanKernels *const *mien_span_list_kernels(void);
const MienSpanKernels *mien_span_scalar_kernels(void);

static inline const MienSpanKernels *
mien_span_fastest_kernels(void)
{
  return mien_span_list_kernels()[0];
}

/* Multiplies each channel by `factor` / 255, rounded. */
static inline guint32
mien_pixel_scale(guint32 pixel, guint32 factor)
{
  guint32 even = (pixel & 0x00ff00ff) * factor + 0x00800080;
  guint32 odd = (pixel >> 8 & 0x00ff00ff) * factor + 0x00800080;

  return ((even + (even >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff) |
         ((odd + (odd >> 8 & 0x00ff00ff)) & 0xff00ff00);
}

/* From 0xRRGGBBAA. */
static inline guint32
mien_pixel_premultiply(guint32 color, float opacity)
{
  return mien_pixel_scale(0xff000000 | color >> 8,
                          (guint32)((float)(color & 0xff) * opacity + 0.5F));
}
