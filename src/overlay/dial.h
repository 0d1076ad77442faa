/* A HUD through time: readings move on springs, and kinds cross-fade. */
#pragma once

#include "motion/crossfade.h"
#include "overlay/hud.h"
#include "text/text.h"

/* On each side of a voice dial. */
#define MIEN_DIAL_BARS 16
#define MIEN_DIAL_MOST_PIPS 5
/* How full a balance's bowl is when the value equals `low`. */
#define MIEN_DIAL_LOW_FILL 0.3

/* A HUD as the numbers that its dial draws, any blend of which is a reading too. All are doubles,
 * from 0 to 1 but for the pips. */
typedef struct {
  double fill;
  double caution, alarm, good; /* how far the ink has turned amber, red and green */
  double hour, minute;         /* in turns */
  double pips;                 /* one more than the most stands for many */
  double has_low;
  double idle, busy;
  double x[MIEN_HUD_MOST_POINTS], y[MIEN_HUD_MOST_POINTS]; /* a trend; y alone, a voice's bars */
} MienReading;

#define MIEN_READING_LENGTH (sizeof(MienReading) / sizeof(double))

MienReading mien_reading_new(const MienHud *hud);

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
