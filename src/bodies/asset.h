/* A body as it was loaded from its files, and the one cache of those. An asset is immutable once it
 * is loaded, and threads may share it. Its paths are in the root that it was read from. */
#pragma once

#include <gio/gio.h>

#include "base/findings.h"
#include "base/root.h"
#include "director/wardrobe.h"

typedef struct MienBodyKind MienBodyKind;

typedef enum {
  MIEN_LOAD_TO_DRAW,
  MIEN_LOAD_TO_CHECK, /* pictures need not be decoded */
} MienLoadPurpose;

typedef struct {
  const MienBodyKind *kind;
  MienLoadPurpose purpose;
  MienRoot *root; /* as its first user spelt it; it knows whether the files have changed */
  char *path;     /* of its main file */
  gpointer data;  /* what the kind's `load` returned, which may be NULL after an error */

  /* `load` may fill these in. */
  char *id, *name;      /* for a package of it; they start as the file's stem, and NULL */
  char **parameter_ids; /* if they are not those of a look */
  MienClipLibrary *clip_library;
  GArray *aliases; /* of MienAlias, for its expressions, or NULL */
  gsize weight;    /* roughly, its bytes of memory; each file that is read adds its size */

  GHashTable *used; /* the paths of its files */
  MienFindings *findings;
  char *key;
  guint users; /* under the cache's lock */
} MienAsset;

/* Loads an asset, or shares one whose files have not changed. A second thread waits for the first.
 * It never fails: what is wrong is added to `findings`, with paths as this root spells them. */
MienAsset *mien_asset_get(const MienBodyKind *kind, const MienRoot *root, const char *path,
                          MienLoadPurpose purpose, MienFindings *findings,
                          GCancellable *cancellable);
/* One with no data yet, which the cache does not know. Takes the root. */
MienAsset *mien_asset_new(const MienBodyKind *kind, MienRoot *root, const char *path);
MienAsset *mien_asset_ref(MienAsset *asset);
void mien_asset_unref(MienAsset *asset);

void mien_asset_add_findings(const MienAsset *asset, const MienRoot *root, MienFindings *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienAsset, mien_asset_unref)
