/* What a manifest would say, from the names of a model's files. `files` are those of
 * mien_model_find_loose(), and `manifest` is the path that the manifest has or would have. */
#pragma once

#include "bodies/live2d/model-manifest.h"

/* Where the manifest of a moc belongs. */
char *mien_model_infer_manifest_path(const char *moc);
/* The only moc among the files, or NULL. */
const char *mien_model_infer_moc(const GPtrArray *files);
/* A manifest that names a moc and the physics, pose and display names that go with it. */
cJSON *mien_model_infer_manifest(MienLoader *loader, const GPtrArray *files, const char *manifest,
                                 const char *moc);
/* The list of a moc's `count` textures, or NULL after an error that says why there is no telling.
 */
cJSON *mien_model_infer_textures(MienLoader *loader, const GPtrArray *files, const char *manifest,
                                 const char *moc, guint count);
