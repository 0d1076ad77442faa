/* The data of a Live2D asset: a model, and what its folder says about it. */
#pragma once

#include "bodies/kind.h"
#include "bodies/live2d/model.h"

typedef struct {
  char *path;          /* of the manifest, or of the one that a lone moc would have */
  cJSON *manifest;     /* naming just the files that are there, as they are spelt; or NULL */
  gboolean is_mended;  /* whether that differs from the file */
  cJSON *vtube;        /* or NULL */
  MienModel *model;    /* NULL unless the moc could be read */
  GPtrArray *loose;    /* NULL if the folder could not be listed */
  GHashTable *lookups; /* what each path in the manifest led to */
} MienModelFiles;

extern const MienBodyKind mien_live2d_kind;

/* The functions of that entry. */
gpointer mien_model_files_load(MienLoader *loader);
void mien_model_files_free(gpointer data);
gboolean mien_model_files_are_current(const MienAsset *asset, const MienRoot *root);
cJSON *mien_model_suggest_record(const MienAsset *asset, const MienRoot *root);
gboolean mien_model_import(const MienAsset *asset, GBytes *record, const char *folder,
                           GError **error);

/* Adds what `mien scan` says of a model to an object. `asset` is NULL if none was found. */
void mien_model_describe(const MienAsset *asset, cJSON *object);

/* NULL if there is no asset, or it is of another kind. */
static inline MienModel *
mien_asset_get_model(const MienAsset *asset)
{
  const MienModelFiles *files = asset && asset->kind == &mien_live2d_kind ? asset->data : NULL;

  return files ? files->model : NULL;
}
