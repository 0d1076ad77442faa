/* Single glyphs. Each stands at the origin, on its baseline, with y downwards. */
#pragma once

#include <pango/pango.h>

#include "text/lettering.h"

/* The room, in ems, that the sign of a missing character takes. */
#define MIEN_BOX_ADVANCE 0.72

/* The matrix starts from Pango's units. Returns FALSE, and adds nothing, for a broken bitmap. */
gboolean mien_glyph_add(MienLettering *lettering, PangoFont *font, PangoGlyph glyph,
                        const MienMatrix *matrix);
/* The sign of a missing character. The matrix starts from ems. */
void mien_glyph_add_box(MienPath *path, const MienMatrix *matrix);

/* Whether a color font has a glyph only in a form that is not drawn: SVG, or COLR version 1. */
gboolean mien_glyph_is_unsupported(PangoFont *font, PangoGlyph glyph);
