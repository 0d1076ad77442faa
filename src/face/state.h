/* States, as faces/states.json describes them. */
#pragma once

#include "face/pose.h"

#define MIEN_CORE_STATE_COUNT 8

typedef struct {
  const char *name;
  const char *core;    /* the core state that it refines, or is */
  const char *emotion; /* what other bodies add to that, or NULL */
  double duration;     /* seconds after which it ends by itself, or 0 */
  MienPose pose;
  GPtrArray *fidgets; /* arrays of MienMove, of which one plays now and then */
  MienIdleMotion idle_motion;
  const char *effect; /* its badge, or NULL */
  const char *belt;   /* what quiet acting shows instead, or NULL */
} MienState;

extern MienTable mien_states_table;

/* The vocabulary that every body answers to. */
extern const char *const mien_core_state_names[];
extern const char *const mien_gesture_names[];
extern const char *const mien_emotion_names[];
extern const char *const mien_hud_kind_names[];
