/* Finds the broad areas of a drawing, which line art shows by their edges. */
#pragma once

#include "face/shape.h"

#define MIEN_MOST_CONTOURS 16

/* Gives those parts their `contour`. The drawing must be in the box, and have all its parts. */
void mien_shape_find_contours(MienShape *shape);
