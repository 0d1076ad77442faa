#pragma once

#include "face/shape.h"

typedef struct {
  double x, y; /* in the box; NaN leaves one to be measured */
  double size;
} MienSeatHint;

/* Seats the face in the largest ellipse that is inside the outline and clear of the front parts.
 * Fails if that is too small for one. */
gboolean mien_shape_find_seat(MienShape *shape, MienSeatHint hint);
