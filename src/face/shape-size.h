#pragma once

#include "face/shape.h"

/* Centres a shape in the box and scales it to look as large as every other, whatever units it
 * was drawn in. Sets its bounds, hull and snout. Fails for an outline with no area. */
gboolean mien_shape_fit_box(MienShape *shape, MienMatrix *to_box);
