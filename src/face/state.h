/* States, as faces/states.json describes them. */
#pragma once

#include "face/features.h"
#include "motion/life.h"

#define MIEN_CORE_STATE_COUNT 8
#define MIEN_MOST_EYES_A_STATE 6
#define MIEN_MOST_MOVES_A_STATE 4

/* What a state's pose and moves act on. The last three are the body's own. */
typedef enum {
  MIEN_JOINT_TURN,
  MIEN_JOINT_TILT,
  MIEN_JOINT_ROLL,
  MIEN_JOINT_GAZE_X,
  MIEN_JOINT_GAZE_Y,
  MIEN_JOINT_SHIFT,
  MIEN_JOINT_LIFT,
  MIEN_JOINT_SQUASH,
  MIEN_JOINT_COUNT,
} MienJoint;

typedef enum {
  MIEN_WAVE_DRIFT, /* slow and never repeating; it stops with the breath */
  MIEN_WAVE_SWAY,  /* a sine */
  MIEN_WAVE_HOP,   /* a crouch, a jump and a squashed landing, once a period */
  MIEN_WAVE_SHAKE, /* a short shudder, once a period */
} MienWave;

typedef struct {
  MienJoint joint;
  MienWave wave;
  double amount;
  double period;
} MienMove;

/* What a face does in a state: eyes that take turns, and one mouth. */
typedef struct {
  const MienEyes *eyes[MIEN_MOST_EYES_A_STATE];
  guint eyes_count;
  const MienLips *lips;
} MienMask;

typedef struct {
  const char *name;
  const char *core;    /* the core state that it refines, or is */
  const char *emotion; /* what other bodies add to that, or NULL */
  double duration;     /* seconds after which it ends by itself, or 0 */
  MienMask plain, cute;
  double eyes_pace; /* seconds a turn */
  double blush;
  MienIdleMotion idle_motion;
  double pose[MIEN_JOINT_COUNT];
  MienMove moves[MIEN_MOST_MOVES_A_STATE];
  guint move_count;
  const char *effect; /* or NULL */
  const char *belt;   /* what the eyes and line faces show instead, or NULL */
} MienState;

extern MienTable mien_states_table;

/* The vocabulary that every body answers to. */
extern const char *const mien_core_state_names[];
extern const char *const mien_gesture_names[];
extern const char *const mien_emotion_names[];
extern const char *const mien_hud_kind_names[];
