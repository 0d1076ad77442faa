/* Named looks, as maps from names to MienTraits. */
#pragma once

#include "face/name-map.h"
#include "face/traits.h"

MienNameMap *mien_presets_new(void);
/* Reads a file of presets. `catalog`, which may be NULL, has the shapes that they name. */
MienNameMap *mien_presets_read(MienJsonReader *reader, MienCatalog *catalog, GError **error);

/* They are read on first use, and last for ever. */
const MienNameMap *mien_builtin_presets(void);
