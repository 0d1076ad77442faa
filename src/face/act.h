/* A state as one face plays it: the targets of the face's parameters at any moment. */
#pragma once

#include "face/state.h"
#include "motion/body.h"

typedef struct {
  const MienState *state;
  const MienEyes *eyes[MIEN_MOST_EYES_A_STATE];
  guint eyes_count;
  MienFaceValues rest;
  gboolean drifts;
} MienAct;

MienAct mien_act_new(const MienDirection *direction);

/* `joints` gets MIEN_JOINT_COUNT values. Those of the face are in `face` as well. */
void mien_act_pose(const MienAct *act, const MienMoment *moment, MienFaceValues *face,
                   double *joints);

/* Seconds until the act moves: 0 while it does, and infinity if it will not. */
double mien_act_next_change(const MienAct *act, const MienMoment *moment);
