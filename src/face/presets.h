/* Named looks, as shelves of MienTraits. */
#pragma once

#include "face/shelf.h"
#include "face/traits.h"

MienShelf *mien_presets_new(void);

/* Reads a file of presets. `catalog`, which may be NULL, has the shapes that they name. */
MienShelf *mien_presets_read(MienJsonReader *reader, MienCatalog *catalog, GError **error);

/* The built-in cast. It is read on first use, and lasts for ever. */
const MienShelf *mien_presets_cast(void);
