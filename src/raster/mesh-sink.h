/* Turns a scene's meshes into pixels, for every sink. Each thread keeps its own working memory. */
#pragma once

#include "raster/pixel-sink.h"
#include "raster/triangle.h"

/* Where a node's meshes go among pixels. */
typedef struct {
  const MienMeshFrame *frame;
  MienMatrix to_pixels;
  MienArea clip;
  int samples;       /* along each side of a pixel: 1, 2 or 4 */
  gboolean is_shown; /* and not only measured, so it tells which mipmaps are in use */
} MienMeshView;

/* For a scene that is enlarged by these factors, and cut off at its edges. */
MienMeshView mien_mesh_view(const MienMeshes *meshes, double scale_x, double scale_y);

/* Lays the meshes, by an opacity, on pixels whose first is the view's (left, top). No color that it
 * lays exceeds its alpha. Returns the area that it may have changed, in the view's pixels. */
MienArea mien_mesh_sink_draw(const MienMeshView *view, double opacity, MienPixels target, int left,
                             int top, const MienSpanKernels *kernels);

/* Draws an area of a view, which must not be empty, on new pixels without gaps. Their words are for
 * g_free(), or NULL if there is not the memory. */
MienPixels mien_mesh_sink_render(const MienMeshView *view, MienArea area);
