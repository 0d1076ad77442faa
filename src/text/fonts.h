/* Font files that are used instead of the system's. Immutable, and safe on any thread. */
#pragma once

#include <glib.h>

typedef struct MienFonts MienFonts;

/* The fonts of `others`, which may be NULL, and then this file. */
MienFonts *mien_fonts_new(const MienFonts *others, const char *path, GError **error);
MienFonts *mien_fonts_ref(MienFonts *fonts);
void mien_fonts_unref(MienFonts *fonts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienFonts, mien_fonts_unref)
