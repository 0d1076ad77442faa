/* The outlines of single glyphs. Each stands at the origin, on its baseline, with y downwards. */
#pragma once

#include <pango/pango.h>

#include "scene/path.h"

/* The room, in ems, that the sign of a missing character takes. */
#define MIEN_BOX_ADVANCE 0.72

/* The matrix starts from Pango's units. */
void mien_glyph_add_outline(MienPath *path, PangoFont *font, PangoGlyph glyph,
                            const MienMatrix *matrix);
/* The sign of a missing character. The matrix starts from ems. */
void mien_glyph_add_box(MienPath *path, const MienMatrix *matrix);

/* Whether a color font has no outline for a glyph, as with most emoji. */
gboolean mien_glyph_is_picture(PangoFont *font, PangoGlyph glyph);
