/* Cut-outs as geometry, for SVG and PDF, which cannot erase. */
#pragma once

#include "scene/scene.h"

/* One drawing of a group's children: by an opacity, everywhere but in the holes. */
typedef struct {
  MienPath *holes; /* which it winds round once, clockwise */
  MienBox box;     /* round the holes */
  double opacity;
  double tolerance;
} MienCutout;

/* Returns an array of MienCutout, whose drawings do not overlap and together make the group. The
 * first is opaque, and only translucent erasers add others, each fainter than the last. `box` is
 * round the children. */
GArray *mien_cutouts_new(MienNodeRange erasers, MienBox box);

/* Returns a path whose fill is what another covers in a style, but for the holes of a list of
 * MienCutout. Returns NULL if no hole touches it. */
MienPath *mien_cutouts_apply(const GSList *cutouts, MienPathView path, const MienStyle *style);

/* Returns a path whose fill, by either rule, is what another covers in a style. */
MienPath *mien_merge_fill_and_stroke(MienPathView path, const MienStyle *style);
