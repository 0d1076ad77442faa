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

/* Adds some nodes to a layer of any height, with the scene stretched over it, and returns the rows
 * that they reach. `is_blank` says that it holds none of the scene's earlier nodes. */
MienExtent mien_pixel_sink_draw_over(MienNodeRange nodes, const MienPixelLayer *layer, int height,
                                     gboolean is_blank);

/* An image at `scale` times a scene's size. */
MienImage *mien_pixel_sink_render(const MienScene *scene, double scale, GError **error);
