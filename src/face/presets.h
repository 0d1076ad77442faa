/* Named looks, as shelves of MienTraits. */
#pragma once

#include "face/name-map.h"
#include "face/traits.h"

MienNameMap *mien_presets_new(void);

/* Reads a file of presets. `catalog`, which may be NULL, has the shapes that they name. */
MienNameMap *mien_presets_read(MienJsonReader *reader, MienCatalog *catalog, GError **error);

/* The built-in cast. It is read on first use, and lasts for ever. */
const MienNameMap *mien_presets_cast(void);
