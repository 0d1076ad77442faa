/* The Pango side of fonts, which stays inside this folder. */
#pragma once

#include <hb.h>
#include <pango/pango.h>

#include "text/fonts.h"

/* Text is laid out at this one size and scaled down, so that its spacing is the same at all. */
#define MIEN_LAYOUT_EM (256 * PANGO_SCALE)

/* The map and all that is made from it belong to the caller until it unlocks. NULL stands for the
 * system's fonts. */
PangoFontMap *mien_fonts_lock(MienFonts *fonts);
void mien_fonts_unlock(MienFonts *fonts);

/* A table by static strings that lasts as long as the map. The caller must hold the lock. */
GHashTable *mien_fonts_kept(MienFonts *fonts, GDestroyNotify free_value);

gboolean mien_face_has_colors(hb_face_t *face);
