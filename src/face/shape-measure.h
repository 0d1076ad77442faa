/* Measures a shape once: its size, where its face goes, and how it makes room for a badge. */
#pragma once

#include "face/shape.h"

/* Centres a shape in the box and scales it to look as large as every other, whatever units it
 * was drawn in. Sets its bounds, hull and snout. Fails for an outline with no area. */
gboolean mien_shape_fit_box(MienShape *shape, MienMatrix *to_box);

/* Where a side of a hull meets the next, given how far each lies from an origin. */
MienPoint mien_hull_corner(MienPoint origin, int side, double reach, double next_reach);

typedef struct {
  double x, y; /* in the box; NaN leaves one to be measured */
  double size;
} MienSeatHint;

/* Seats the face in the largest ellipse that is inside the outline and clear of the front parts.
 * Fails if that is too small for one. */
gboolean mien_shape_find_seat(MienShape *shape, MienSeatHint hint);

/* Finds how it makes room for a badge in the top right corner, ears, leaves and hair included. */
void mien_shape_find_rooms(MienShape *shape);

/* Where the body goes for an effect of this radius, and where the effect goes. As `tightness` goes
 * from 0 to 1, both grow to use up the margin of the box. */
MienPlacement mien_shape_room(const MienShape *shape, double radius, double tightness);
MienPlacement mien_effect_room(double radius, double tightness);
