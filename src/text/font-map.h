/* A Pango font map over faces in memory. Fontconfig has no part in it, so nothing that is
 * installed or configured can change its text, or print a warning. */
#pragma once

#include <hb.h>
#include <pango/pango.h>

/* Text is laid out at this one size and scaled down, so that its spacing is the same at all. */
#define MIEN_LAYOUT_EM (256 * PANGO_SCALE)

/* Takes an array of hb_face_t. A character comes from the first face that has it, trying those of
 * the weight that was asked for before the others. Emoji try color faces first, and all else tries
 * them last. */
PangoFontMap *mien_font_map_new(const GPtrArray *faces);

gboolean mien_face_has_table(hb_face_t *face, const char *name);
gboolean mien_face_has_colors(hb_face_t *face);
