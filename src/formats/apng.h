/* Plays an animated PNG, a frame at a time. */
#pragma once

#include "raster/image.h"

typedef struct {
  MienImage *image;  /* the whole canvas, which the next frame changes in place */
  double start, end; /* in seconds */
  guint plays;       /* of the animation; 0 is for ever */
  gboolean is_last;
} MienApngFrame;

/* It starts on the default image, which takes no time. A still has no other frame. `source` names
 * the image in errors, and is not copied. */
MienApngFrame *mien_apng_open(MienImage *image, const char *source);
void mien_apng_close(MienApngFrame *frame);
/* Makes it the next frame. */
gboolean mien_apng_advance(MienApngFrame *frame, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienApngFrame, mien_apng_close)
