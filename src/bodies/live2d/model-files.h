/* All that was read from a Live2D model's folder. Immutable once it is shared. Paths are in the
 * root that it was read from. */
#pragma once

#include <gio/gio.h>
#include <mien/mien-findings.h>

#include "base/root.h"
#include "bodies/live2d/model-manifest.h"
#include "bodies/live2d/model.h"
#include "director/clip-library.h"

typedef enum {
  MIEN_TEXTURES_CHECKED, /* by their headers */
  MIEN_TEXTURES_DECODED,
} MienTextureUse;

typedef struct {
  char *path;             /* of the manifest */
  MienManifest *manifest; /* with its paths spelt as the files are; NULL if it is unreadable */
  gboolean is_respelt;    /* whether that changed any */
  cJSON *vtube;           /* or NULL */
  MienModel *model;       /* NULL without a sound moc */
  MienClipLibrary *clip_library;
  MienFindings *findings;
  GHashTable *used; /* the paths of the model's files */
  gsize weight;     /* roughly, the bytes of memory that it holds */

  /* What it was read from, to tell whether it is still so. */
  GPtrArray *loose;   /* NULL if the folder could not be listed */
  GHashTable *stamps; /* by each path that was looked for, from the manifest's folder */
} MienModelFiles;

/* These never fail: what is wrong is in the findings. The second gives the same files again for as
 * long as nothing that they came from changes. */
MienModelFiles *mien_model_files_read(const MienRoot *root, const char *path, MienTextureUse use,
                                      GCancellable *cancellable);
MienModelFiles *mien_model_files_get(const MienRoot *root, const char *path, MienTextureUse use,
                                     GCancellable *cancellable);
MienModelFiles *mien_model_files_new(const char *path);
MienModelFiles *mien_model_files_ref(MienModelFiles *files);
void mien_model_files_unref(MienModelFiles *files);

/* A text that changes with the file that a path in a manifest leads to, or with its absence. */
char *mien_model_files_stamp(const MienRoot *root, const char *manifest, const char *written);

/* Whether a clip or an expression would change how the model looks at rest. */
gboolean mien_model_shows_clip(const MienModel *model, const MienClip *clip);
gboolean mien_model_shows_expression(const MienModel *model, const MienExpression *expression);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienModelFiles, mien_model_files_unref)
