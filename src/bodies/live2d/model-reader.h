/* For the files that together read a model. No mistake stops them: each becomes a finding. */
#pragma once

#include "bodies/live2d/model-files.h"

typedef struct {
  const MienRoot *root;
  MienModelFiles *files;
  GCancellable *cancellable;
  GHashTable *expressions; /* by path, while they are read, since a manifest may list one often */
} MienModelReader;

/* A finding about a file, whose name starts the message. */
void mien_model_reader_report(MienModelReader *reader, const char *path, MienSeverity severity,
                              const char *code, const char *format, ...) G_GNUC_PRINTF(5, 6);
/* Takes an error about a file. It has that code, unless the file is over a limit. */
void mien_model_reader_refuse(MienModelReader *reader, const char *path, MienSeverity severity,
                              const char *code, GError *error);

/* The file that a path in the manifest names, or NULL, as it is if `written` is NULL. `what` is a
 * noun such as "texture". The file becomes one of the model's. */
char *mien_model_reader_find(MienModelReader *reader, cJSON *written, const char *what,
                             MienSeverity if_absent);
/* NULL after a finding, or once the reading is cancelled. */
GBytes *mien_model_reader_load(MienModelReader *reader, const char *path, gsize limit,
                               MienSeverity if_unreadable);
cJSON *mien_model_reader_load_json(MienModelReader *reader, const char *path,
                                   MienSeverity if_unreadable);

void mien_model_read_textures(MienModelReader *reader, MienTextureUse use);
void mien_model_read_clip_library(MienModelReader *reader);
