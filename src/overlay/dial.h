/* A mark's HUD through time: readings move on springs, and kinds cross-fade. */
#pragma once

#include "motion/crossfade.h"
#include "overlay/dial-reading.h"
#include "text/text.h"

typedef struct MienDial MienDial;

typedef struct {
  MienCrossfade fade;                     /* of MienDial, or NULL for no HUD */
  MienDial *of_kind[MIEN_HUD_KIND_COUNT]; /* each made when first shown */
  char *readout;                          /* NULL without a HUD */
} MienDials;

void mien_dials_init(MienDials *dials);
void mien_dials_clear(MienDials *dials);

/* Times are in seconds. `hud` may be NULL. With `snap` there is no transition. */
void mien_dials_show(MienDials *dials, const MienHud *hud, double now, gboolean snap);
gboolean mien_dials_are_moving(const MienDials *dials, double now);
/* From 0 with no HUD to 1 with one. */
double mien_dials_presence(const MienDials *dials, double now);

MienHudKind mien_dial_kind(const MienDial *dial);
MienReading mien_dial_reading(const MienDial *dial, double now);
/* Laid out by the first call after the words or the fonts have changed. */
const MienTextMemo *mien_dial_caption(const MienDial *dial, MienFonts *fonts);
