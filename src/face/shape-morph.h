/* Outlines as rings of points that correspond, so that any shape can flow into any other. */
#pragma once

#include "face/shape.h"

/* Needs the shape's seat. */
void mien_shape_find_ring(MienShape *shape);

/* Appends a smooth, closed curve through a ring. */
void mien_ring_add_path(MienPath *path, const MienPoint *ring, gboolean clockwise);
