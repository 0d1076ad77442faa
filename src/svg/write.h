#pragma once

#include "svg/node.h"

/* A tidy tree as a shape file, with a part on each line. Its units are those of the page, in which
 * the canvas is `frame`. Fails if it is past the limits of a shape. */
GBytes *svg_write(const SvgNode *root, MienBox frame, const char *name, GError **error);
