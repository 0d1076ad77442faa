/* States, as faces/states.json describes them. */
#pragma once

#include <mien/mien-catalog.h>

#include "face/effect.h"
#include "face/pose.h"

#define MIEN_CORE_STATE_COUNT 8

typedef struct MienState MienState;

struct MienState {
  const char *name;
  const char *core;    /* the core state that it refines, or is */
  const char *emotion; /* what other bodies add to that, or NULL */
  double duration;     /* seconds after which it ends by itself, or 0 */
  MienPose pose;
  GPtrArray *fidgets; /* arrays of MienMove, of which one plays now and then */
  MienIdleMotion idle_motion;
  const MienEffect *effect; /* its badge, or NULL */
  const MienEffect *belt;   /* what quiet acting shows instead, or NULL */
  gboolean needs_badge;     /* nothing else tells it from its core state */
  /* Of a user's state: its core state with its own badge, for a body that cannot take its pose. */
  const MienState *stand_in;
};

/* The core states come first, in their order. */
extern MienTable mien_states_table;

/* A new reference to a state that is built in, or in the first of two sets that has it. Either may
 * be NULL. */
const MienState *mien_state_find(MienEntries *first, MienEntries *second, const char *name,
                                 GError **error);

/* What follows MIEN_CUSTOM_PREFIX, in any letter case, or NULL if the name does not start so. */
const char *mien_custom_name(const char *name);

/* The vocabulary that every body answers to. */
extern const char *const mien_core_state_names[];
extern const char *const mien_gesture_names[];
extern const char *const mien_emotion_names[];
extern const char *const mien_hud_kind_names[];
