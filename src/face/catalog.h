/* Look-ups in a catalog, which may be NULL for the built-in entries alone. */
#pragma once

#include "face/traits.h"
#include "scene/fonts.h"

/* The pinned fonts, or NULL. */
MienFonts *mien_catalog_dup_fonts(MienCatalog *self);

/* Returns a new reference. */
MienShape *mien_catalog_find_shape(MienCatalog *self, const char *name, GError **error);

/* Overlays a preset on `traits`, and returns a copy of its canonical name. */
char *mien_catalog_find_preset(MienCatalog *self, const char *name, MienTraits *traits,
                               GError **error);
