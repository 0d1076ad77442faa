/* Finds where things attach to a shape, from its outline alone. */
#pragma once

#include "face/shape.h"

/* The unit of art that does not stretch with a shape, in the box's units. */
#define MIEN_SHAPE_ART_UNIT 0.85

/* Needs the shape's seat and limbs. Sets its rim, room, overhang, unit of art and anchors. */
void mien_shape_find_anchors(MienShape *shape);

/* Where a point of a round body, in the units of art, is on a shape. */
MienPoint mien_seat_locate(const MienSeat *seat, const MienRim *outline, double x, double y);
