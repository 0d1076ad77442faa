/* Look-ups in a catalog, which may be NULL for the built-in entries alone. */
#pragma once

#include "face/cast.h"
#include "face/name-map.h"
#include "face/traits.h"
#include "text/fonts.h"

/* The user's own accessories, states and the like, or NULL without a catalog. */
MienEntries *mien_catalog_entries(MienCatalog *self);
/* Adds those of a file, or a shape or presets, whichever it holds. Without a path the text is from
 * memory, and without bytes reading has already failed. */
gboolean mien_catalog_add(MienCatalog *self, GBytes *bytes, const char *path, GError **error);

/* The pinned fonts, or NULL. */
MienFonts *mien_catalog_dup_fonts(MienCatalog *self);

/* The cast, or NULL. */
MienCast *mien_catalog_dup_cast(MienCatalog *self);
/* Adds the shapes of its files too. NULL leaves the catalog with no cast. */
void mien_catalog_set_cast(MienCatalog *self, MienCast *cast);

/* Adds a shape from the contents of a file, and returns a copy of its name. */
char *mien_catalog_add_shape(MienCatalog *self, GBytes *bytes, const char *path, GError **error);

/* These replace any of the same names. */
void mien_catalog_take_shape(MienCatalog *self, MienShape *shape);
void mien_catalog_take_presets(MienCatalog *self, MienNameMap *presets);

/* Returns a new reference. */
MienShape *mien_catalog_find_shape(MienCatalog *self, const char *name, GError **error);

/* Overlays a preset on `traits`, and returns a copy of its canonical name. */
char *mien_catalog_find_preset(MienCatalog *self, const char *name, MienTraits *traits,
                               GError **error);
