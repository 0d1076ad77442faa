/* Draws scenes straight into pixels. Each thread keeps its own working memory, so a steady frame
 * allocates nothing. */
#pragma once

#include "raster/image.h"
#include "raster/span.h"
#include "scene/scene.h"

/* Native words of premultiplied 0xAARRGGBB, as in Cairo's ARGB32. */
typedef struct {
  guint32 *words;
  int width, height;
  gsize stride; /* in words */
} MienPixels;

/* Replaces every pixel, with the scene stretched over them all. */
void mien_pixel_sink_draw(const MienScene *scene, MienPixels target,
                          const MienSpanKernels *kernels);

/* The pixels of a scene's first nodes, kept while they stay the same. A zeroed one is ready. */
typedef struct {
  guint32 *words;
  guint node_count;
} MienBackdrop;

void mien_backdrop_clear(MienBackdrop *backdrop);

/* Gives the same pixels as mien_pixel_sink_draw(), with less work. The backdrop must have seen each
 * frame of this scene that changed, and at this size. */
void mien_pixel_sink_redraw(const MienScene *scene, MienPixels target, MienBackdrop *backdrop);

/* An image at `scale` times a scene's size. */
MienImage *mien_pixel_sink_render(const MienScene *scene, double scale, GError **error);
