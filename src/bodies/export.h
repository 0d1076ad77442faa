/* Writes a new package's folder. A body's importer needs this too, so it is not in package/. */
#pragma once

#include "base/json-parse.h"
#include "base/root.h"

#define MIEN_PACKAGE_RECORD "character.json"

/* `version`, and `file` for its modelAssetId, may be NULL. */
cJSON *mien_record_new(const char *id, const char *name, const char *version, const char *type,
                       const char *file);

/* Fills a new or empty folder, whole or not at all. `files` maps each path in it to the path in the
 * root to copy. `edits`, which may be NULL, maps paths in the root to GBytes to write instead. */
gboolean mien_export_package(const MienRoot *root, GHashTable *files, GHashTable *edits,
                             GBytes *record, const char *folder, GError **error);
