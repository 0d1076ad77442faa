#pragma once

#include <cairo.h>

#include "scene/scene.h"

/* Paints a node of meshes as an image, as fine as the context's target can show. */
void mien_cairo_draw_meshes(cairo_t *cr, const MienScene *scene, const MienNode *node);
