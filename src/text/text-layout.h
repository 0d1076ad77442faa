/* Any bytes as one Pango paragraph, in which every character can be drawn. */
#pragma once

#include <pango/pango.h>

/* That of the first letter or direction mark in valid UTF-8. */
PangoDirection mien_text_layout_direction(const char *text);

/* Line breaks and other controls become spaces. A character that no font can draw, together with
 * its accents or the rest of its emoji sequence, becomes the room for one box. It is appended to
 * `missing`, which may be NULL. */
PangoLayout *mien_text_layout_new(PangoFontMap *map, const char *text, gboolean is_bold,
                                  GString *missing);

/* The first character of the cluster that a glyph belongs to. */
gunichar mien_text_layout_character(PangoLayout *layout, const PangoGlyphItem *run,
                                    int glyph_index);

gboolean mien_text_layout_is_box(PangoLayout *layout, const PangoGlyphItem *run, int glyph_index);
