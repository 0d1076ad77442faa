#pragma once

#include "face/optics.h"
#include "face/state.h"
#include "face/traits.h"
#include "face/values.h"
#include "motion/body.h"
#include "overlay/dial.h"
#include "text/text.h"

/* Everything that one frame of a mark depends on. */
typedef struct {
  MienLookValues values;
  MienMoment moment;
  const MienState *state;
  const MienCrossfade *shapes, *noses, *effects;
  const MienDials *dials;
  MienVariant variant;  /* every vector one counts as solid, since the inks tell them apart */
  gboolean is_mirrored; /* the body and the corner of its effects, but no sign, belt or dial */
  int grid;
  MienFonts *fonts;           /* or NULL for the system's */
  const char *readout;        /* the HUD in a few characters, such as "65%", or NULL without one */
  MienTextMemo *readout_memo; /* which lasts from frame to frame */
  MienView view;
  MienOptics optics;
} MienMarkFrame;

/* From the box as the body sees it. */
static inline MienMatrix
mien_mark_frame_mirror(const MienMarkFrame *frame, MienMatrix box_to_scene)
{
  const MienMatrix mirror = { .xx = -1, .yy = 1, .x0 = MIEN_BOX };

  return frame->is_mirrored ? mien_matrix_then(mirror, box_to_scene) : box_to_scene;
}
