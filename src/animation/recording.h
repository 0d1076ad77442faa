/* Draws an animation's frames, and hands them to the encoder of a format. */
#pragma once

#include <mien/mien-animation.h>

#include "animation/script.h"
#include "base/transaction.h"

/* What to record. It owns nothing that it points at. */
typedef struct {
  MienCharacter *model;
  const MienCanvas *canvas;
  const MienScript *script; /* or NULL */
  double duration, fps;
  gboolean loops;
  guint columns;
  MienAnimationFormat format;
  MienProgressFunc progress; /* or NULL */
  gpointer user_data;
  void (*note_missing)(const char *characters); /* or NULL; is told of each frame's */
} MienRecording;

/* Writes and closes one output, so a sprite sheet gets no index. */
gboolean mien_recording_write(const MienRecording *recording, MienOutput *output, GError **error);
/* Adds the index of a sprite sheet at a path to a transaction. Other formats have none. */
gboolean mien_recording_save_index(const MienRecording *recording, MienTransaction *transaction,
                                   const char *path, GError **error);
/* Adds a file to a transaction, and beside a sprite sheet its index. */
gboolean mien_recording_save(const MienRecording *recording, MienTransaction *transaction,
                             const char *path, GError **error);
