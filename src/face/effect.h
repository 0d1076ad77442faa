/* What a state shows beside the body: an effect in the top right corner, from faces/effects.json,
 * or a belt of marks round a body that has shrunk to a bead, from faces/belts.json. */
#pragma once

#include "face/art.h"

/* A pixel at 16 px, in the units of each. No line is drawn thinner. */
#define MIEN_EFFECT_LEAST_PEN 4.6
#define MIEN_BELT_LEAST_PEN 6.25

/* Where the body goes in a belt, or in a dial. */
typedef struct {
  MienPoint centre;
  double radius;
} MienDisc;

typedef struct {
  double radius;
  double period;
  MienPiece *pieces;
  guint piece_count;
  gboolean mirrors;
  MienDisc bead; /* of no radius unless it is a belt */
} MienEffect;

/* Both hold MienEffect. */
extern MienTable mien_effects_table;
extern MienTable mien_belts_table;
