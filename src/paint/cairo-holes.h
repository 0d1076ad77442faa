/* Cut-outs for PDF, PostScript and SVG surfaces.
 *
 * These have no DEST_OUT, and Cairo turns whatever uses it into a bitmap. Clips and masks stay
 * vectors. Their one fault is that an outline which loops over itself leaves the loop uncut. */
#pragma once

#include <cairo.h>

#include "scene/scene.h"

/* Returns whether the surface is one of those. If so, it clips away what the opaque erasers cover
 * inside a box. */
gboolean mien_cairo_clip_out_holes(cairo_t *cr, MienNodeRange erasers, MienBox box);

/* Applies the other erasers to all that is drawn since cairo_push_group(). */
void mien_cairo_mask_out_holes(cairo_t *cr, MienNodeRange erasers, MienBox box);
