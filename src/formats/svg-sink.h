#pragma once

#include "scene/scene.h"

/* Writes a scene as an SVG file of `scale` times its size.
 *
 * Only gradients have ids. One is a hash of what it names, after `id_prefix`, so files inlined in
 * one page can only share an id where they mean the same by it. */
GBytes *mien_svg_write(const MienScene *scene, double scale, const char *id_prefix);
