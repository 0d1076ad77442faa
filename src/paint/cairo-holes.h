/* Cut-outs for PDF, PostScript and SVG surfaces.
 *
 * These have no DEST_OUT, and Cairo turns whatever uses it into a bitmap. A clip stays a vector. */
#pragma once

#include <cairo.h>

#include "scene/scene.h"

/* Clips away what some erasers cover inside a box, if the surface needs that and they are all
 * opaque. Returns whether it did. */
gboolean mien_cairo_clip_out_holes(cairo_t *cr, MienNodeRange erasers, MienBox box);
