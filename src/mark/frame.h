#pragma once

#include "face/state.h"
#include "face/traits.h"
#include "mark/dial.h"
#include "mark/optics.h"
#include "mark/values.h"
#include "motion/body.h"
#include "scene/text.h"

/* Everything that one frame of a mark depends on. */
typedef struct {
  MienMarkValues values;
  MienMoment moment;
  const MienState *state;
  const MienCrossfade *shapes, *noses, *effects;
  const MienDials *dials;
  MienVariant variant; /* every vector one counts as solid, since the inks tell them apart */
  int grid;
  MienFonts *fonts;           /* or NULL for the system's */
  const char *readout;        /* the HUD in a few characters, such as "65%", or NULL without one */
  MienTextMemo *readout_memo; /* which lasts from frame to frame */
  MienView view;
  MienOptics optics;
} MienMarkFrame;
