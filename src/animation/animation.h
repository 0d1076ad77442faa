#pragma once

#include <mien/mien-animation.h>

#include "animation/script.h"
#include "formats/format.h"

/* How to write an animation, and whom to tell. */
typedef struct {
  const MienFileFormat *format;
  MienProgressFunc progress; /* or NULL */
  gpointer user_data;
  void (*note_missing)(const char *characters); /* or NULL; is told of each frame's */
} MienRecording;

/* Tells of progress, and fails if the answer is to cancel. */
gboolean mien_recording_report(const MienRecording *recording, double fraction, GError **error);

/* Writes and closes an output. If there is a transaction, that gets any index which the format has
 * for a file at `path`. */
gboolean mien_animation_write(MienAnimation *self, MienRecording recording, MienOutput *output,
                              MienTransaction *transaction, const char *path, GError **error);
/* Adds the file and any index to a transaction, and commits it. */
gboolean mien_animation_commit(MienAnimation *self, MienRecording recording,
                               MienTransaction *transaction, const char *path, GError **error);

/* NULL if it has none. */
const MienScript *mien_animation_script(MienAnimation *self);
