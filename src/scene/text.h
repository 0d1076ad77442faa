/* Text as outlines, so that no sink and no output file needs a font. */
#pragma once

#include "scene/path.h"

/* Appends one line of text, laid out by Pango with font fallback, and returns its width. It
 * starts at the origin, on its baseline, and one em is `size`. `font` is a Pango description
 * without a size, such as "Sans Bold". Fonts are loaded by the first call, and never otherwise. */
double mien_text_add_outlines(MienPath *path, const char *text, const char *font, double size);
