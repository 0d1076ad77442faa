/* Any bytes as one Pango paragraph, in which every character can be drawn. */
#pragma once

#include <pango/pango.h>

/* That of the first letter or direction mark in valid UTF-8. */
PangoDirection mien_text_layout_direction(const char *text);

/* Line breaks and other controls become spaces. A character that has no outline, together with
 * its accents or the rest of its emoji sequence, becomes the room for one box. */
PangoLayout *mien_text_layout_new(PangoFontMap *map, const char *text, gboolean is_bold);

gboolean mien_text_layout_is_box(PangoLayout *layout, const PangoGlyphItem *run, int glyph_index);
