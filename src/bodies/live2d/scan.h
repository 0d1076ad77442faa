/* A Live2D model that was looked for at a path. Immutable. */
#pragma once

#include <mien/mien-scan.h>

#include "bodies/live2d/model-files.h"

struct MienScan {
  MienRoot *root;        /* NULL if there is no such folder */
  GPtrArray *models;     /* the manifests that were found, in the root */
  MienModelFiles *files; /* unless there is just one, it has nothing but a finding */
};

/* Takes the root. `manifest` is a path in it, or NULL to search it. */
MienScan *mien_scan_read(MienRoot *root, const char *manifest, MienTextureUse use,
                         GCancellable *cancellable);

/* The character.json of the package that it would be saved as. */
GBytes *mien_scan_write_record(const MienScan *self);
/* The manifest's path in that package. */
char *mien_scan_place_manifest(const MienScan *self);
gboolean mien_scan_save_with_record(const MienScan *self, GBytes *record, const char *folder,
                                    GError **error);
