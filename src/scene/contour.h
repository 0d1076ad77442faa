#pragma once

#include "scene/path.h"

/* Appends polygons that run clockwise round what has at least an alpha in packed rows of RGBA,
 * through a matrix. They stray by `tolerance` pixels at most. The border must be clear. */
void mien_path_add_contours(MienPath *path, const guint8 *rgba, int width, int height,
                            int least_alpha, double tolerance, const MienMatrix *matrix);
