/* Draws an animation's frames, and hands them to the encoder of a format. */
#pragma once

#include <mien/mien-animation.h>

#include "base/output.h"
#include "character/script.h"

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

/* Writes and commits one output, so a sprite sheet gets no index. */
gboolean mien_recording_write(const MienRecording *recording, MienOutput *output, GError **error);
/* Writes a file, and beside a sprite sheet its index. */
gboolean mien_recording_save(const MienRecording *recording, const char *path, GError **error);
