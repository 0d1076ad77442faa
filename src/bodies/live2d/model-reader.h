/* For the files that together load a model. */
#pragma once

#include "bodies/live2d/model-files.h"

typedef struct {
  MienLoader *loader;
  MienModelFiles *files;
  MienManifest manifest;
  const char *path; /* of the manifest, or else of the moc, for findings */
  char *moc;
  char *wider_address; /* from which the paths that climb out of the root would not, or NULL */
  /* By path, since a manifest may list one file many times. */
  GHashTable *clips, *expressions, *unreadable;
  GHashTable *loose_by_name; /* by mien_model_file_key(); NULL where several have the name */
} MienModelReader;

/* The file that a path in the manifest names, which becomes one of the model's, or NULL. `written`
 * may be anything, or NULL. `what` is a noun such as "texture". */
char *mien_model_find_file(MienModelReader *reader, cJSON *written, const char *what,
                           MienSeverity if_absent);

/* After the moc, which says which of them are needed. */
void mien_model_read_textures(MienModelReader *reader);
