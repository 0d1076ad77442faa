/* A quick test for a path that does not cross itself, which then needs no boolean operation. */
#pragma once

#include "scene/path.h"

/* For one short, closed subpath that clearly does not cross itself, 1 if it runs clockwise and -1
 * if not. Otherwise 0. Segments that are far shorter than `tolerance` do not count. */
int mien_path_simple_way(MienPathView path, double tolerance);
