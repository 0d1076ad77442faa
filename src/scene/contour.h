#pragma once

#include "scene/path.h"

/* Appends polygons that run clockwise round what is at least half opaque in packed rows of RGBA,
 * through a matrix. The pixels at the border must be clear. */
void mien_path_add_contours(MienPath *path, const guint8 *rgba, int width, int height,
                            const MienMatrix *matrix);
