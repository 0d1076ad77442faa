/* Font files that are used instead of the system's. Immutable, and safe on any thread. */
#pragma once

#include <pango/pango.h>

typedef struct MienFonts MienFonts;

/* The fonts of `others`, which may be NULL, and then this file. */
MienFonts *mien_fonts_new(const MienFonts *others, const char *path, GError **error);
MienFonts *mien_fonts_ref(MienFonts *fonts);
void mien_fonts_unref(MienFonts *fonts);

/* The map and all that is made from it belong to the caller until it unlocks. NULL stands for the
 * system's fonts. */
PangoFontMap *mien_fonts_lock(MienFonts *fonts);
void mien_fonts_unlock(MienFonts *fonts);

/* A table by static strings that lasts as long as the map. The caller must hold the lock. */
GHashTable *mien_fonts_kept(MienFonts *fonts, GDestroyNotify free_value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienFonts, mien_fonts_unref)
