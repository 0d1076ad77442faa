/* A state and an emotion as one look plays them: the targets of its parameters at any moment. */
#pragma once

#include "face/state.h"
#include "motion/body.h"
#include "motion/crossfade.h"

/* Moves in some regions, at a share of their size. */
typedef struct {
  const GArray *moves; /* or NULL */
  guint regions;
  double weight;
} MienActMoves;

typedef struct {
  const MienState *state;
  const MienFamily *family;
  const MienArt *prop, *sign; /* or NULL */
  MienLookValues rest;
  MienActMoves moves[2]; /* the state's, and the emotion's */
  gboolean drifts;
  gboolean wears_moving_art; /* an accessory or a coat that has a period */
} MienAct;

/* Its inks are those of a variant. `has_badge` is whether the state's badge shows at every size. */
MienAct mien_act_new(const MienDirection *direction, MienVariant variant, gboolean has_badge);

void mien_act_pose(const MienAct *act, const MienMoment *moment, MienLookValues *values);

/* Seconds until the act moves: 0 while it does, and infinity if it will not. */
double mien_act_next_change(const MienAct *act, const MienMoment *moment);

/* The parts of an act and its look that are not numbers, as they come and go. Any may be NULL. */
typedef struct {
  MienCrossfade noses;                            /* of MienNose */
  MienCrossfade signs, props, accessories, coats; /* of MienArt */
} MienActFades;

void mien_act_fades_init(MienActFades *fades);
void mien_act_fades_clear(MienActFades *fades);
void mien_act_fades_choose(MienActFades *fades, const MienAct *act, const MienLook *look,
                           double age, gboolean snap);
gboolean mien_act_fades_are_moving(const MienActFades *fades, double age);
