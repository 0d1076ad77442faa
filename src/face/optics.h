/* How a face adapts to the size that it is drawn at. */
#pragma once

#include "face/shape.h"

typedef struct {
  double pixel;            /* in the box's units; no stroke is thinner */
  double smallness;        /* 0 from 48 px up, to 1 at 20 px */
  gboolean shows_detail;   /* blush, brows, the nose and fine parts */
  gboolean shows_features; /* false where a series draws its own */
  gboolean has_few_pixels; /* on the device, so that a lip needs half as many lines */
} MienOptics;

static inline MienOptics
mien_optics_new(double size)
{
  /* Under 8 px a pixel is wider than the features, and a floor would only blot them out. */
  return (MienOptics){ MIEN_BOX / mien_max(size, 8), mien_smoothstep(48, 20, size), size > 32, TRUE,
                       FALSE };
}

/* From the box as a body sees it, whose left may be the page's right. */
static inline MienMatrix
mien_box_mirror(gboolean is_mirrored, MienMatrix box_to_scene)
{
  const MienMatrix mirror = { .xx = -1, .yy = 1, .x0 = MIEN_BOX };

  return is_mirrored ? mien_matrix_then(mirror, box_to_scene) : box_to_scene;
}
