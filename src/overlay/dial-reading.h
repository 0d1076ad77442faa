/* A HUD as the numbers that its dial draws. Any blend of two readings is a reading. */
#pragma once

#include "overlay/hud.h"

/* On each side of a voice dial. */
#define MIEN_DIAL_BARS 16
#define MIEN_DIAL_MOST_PIPS 5
/* How full a balance's bowl is when the value equals `low`. */
#define MIEN_DIAL_LOW_FILL 0.3

/* All doubles, from 0 to 1 but for the pips. */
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
