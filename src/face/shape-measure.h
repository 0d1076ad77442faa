/* Measures a shape once: its size, where its face goes, and how it makes room for a badge. */
#pragma once

#include "face/shape.h"

#define MIEN_LONGEST_SIDE 86.0
/* A smaller face is a speck. No built-in shape has one. */
#define MIEN_LEAST_EYE_RADIUS 4.2

/* The steps of a fit, which add themselves to `to_box`. The first centres some bounds and makes
 * them as long as they may be, or fails if they are a point. The second shrinks a stout shape. */
gboolean mien_shape_fit_side(MienShape *shape, MienBox bounds, MienMatrix *to_box);
void mien_shape_fit_area(MienShape *shape, double area, MienMatrix *to_box);

/* Centres a shape in the box and scales it to look as large as every other, whatever units it
 * was drawn in. Fails for an outline with no area. */
gboolean mien_shape_fit_box(MienShape *shape, MienMatrix *to_box);

/* Empty without one. */
MienBox mien_shape_snout(const MienShape *shape);
/* Sets its bounds, hull and snout. */
void mien_shape_find_bounds(MienShape *shape);

/* Where a side of a hull meets the next, given how far each lies from an origin. */
MienPoint mien_hull_corner(MienPoint origin, int side, double reach, double next_reach);
/* Sets the MIEN_HULL_POINTS corners round some edges. Returns how far those reach from the middle
 * of the box. */
double mien_edges_hull(const GArray *edges, MienPoint *hull);

typedef struct {
  double x, y; /* in the box; NaN leaves one to be measured */
  double size;
} MienSeatHint;

/* Seats the face in the largest ellipse that is inside the outline and clear of the front parts.
 * Fails if that face would be a speck, or if the hint's place has no room for one. */
gboolean mien_shape_find_seat(MienShape *shape, MienSeatHint hint);

/* Finds how it makes room for a badge in the top right corner, ears, leaves and hair included. */
void mien_shape_find_rooms(MienShape *shape);

/* Where the body goes for an effect of this radius, and where the effect goes. As `tightness` goes
 * from 0 to 1, both grow to use up the margin of the box. */
MienPlacement mien_shape_room(const MienShape *shape, double radius, double tightness);
MienPlacement mien_effect_room(double radius, double tightness);
