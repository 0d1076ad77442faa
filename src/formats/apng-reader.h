/* Plays an animated PNG, a frame at a time. */
#pragma once

#include "raster/image.h"

typedef struct MienApngReader MienApngReader;

typedef struct {
  MienImage *image;  /* the whole canvas, which the next frame changes in place */
  double start, end; /* in seconds */
  guint plays;       /* of the animation; 0 is for ever */
  gboolean is_last;
} MienApngFrame;

/* It starts on the default image, which takes no time. A still has no other frame. `source` names
 * the image in errors, and is not copied. */
MienApngReader *mien_apng_reader_new(MienImage *image, const char *source);
void mien_apng_reader_free(MienApngReader *reader);

/* Always the same struct, which mien_apng_reader_next() updates. */
const MienApngFrame *mien_apng_reader_get_frame(const MienApngReader *reader);
gboolean mien_apng_reader_next(MienApngReader *reader, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienApngReader, mien_apng_reader_free)
