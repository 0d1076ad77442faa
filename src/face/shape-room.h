/* How a body makes room for an effect in the top right corner, ears, leaves and hair included. */
#pragma once

#include "face/shape.h"

void mien_shape_find_rooms(MienShape *shape);

/* Where the body goes for an effect of this radius, and where the effect goes. As `tightness` goes
 * from 0 to 1, both grow to use up the margin of the box. */
MienPlacement mien_shape_room(const MienShape *shape, double radius, double tightness);
MienPlacement mien_effect_room(double radius, double tightness);
