#pragma once

#include "face/shape.h"

/* Centres a shape in the box and scales it to look as large as every other, whatever units it
 * was drawn in. Sets its bounds, hull and snout. Fails for an outline with no area. */
gboolean mien_shape_fit_box(MienShape *shape, MienMatrix *to_box);

/* Where a side of a hull meets the next, given how far each lies from an origin. */
MienPoint mien_hull_corner(MienPoint origin, int side, double reach, double next_reach);
