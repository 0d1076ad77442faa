/* What turns frames into an animated file, one at a time. */
#pragma once

#include "base/output.h"
#include "raster/image.h"

/* All that is known of the frames before the first is drawn. */
typedef struct {
  int side; /* frames are square */
  guint count;
  double fps;
  gboolean loops;
} MienTimeline;

typedef struct MienEncoder MienEncoder;

/* A failed write is left in the output, for its owner to find. */
struct MienEncoder {
  /* Unless it is NULL, this must be shown every frame before any is added. */
  void (*study)(MienEncoder *encoder, const MienImage *frame);
  gboolean (*add)(MienEncoder *encoder, MienImage *frame, guint index, GError **error);
  gboolean (*finish)(MienEncoder *encoder, GError **error);
  void (*free)(MienEncoder *encoder);
};

static inline void
mien_encoder_free(MienEncoder *encoder)
{
  encoder->free(encoder);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienEncoder, mien_encoder_free)
