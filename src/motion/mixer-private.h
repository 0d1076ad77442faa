/* For the files that together are MienMixer. */
#pragma once

#include "motion/mixer.h"

/* The step over which a target's velocity is measured, in seconds. */
#define INSTANT 1e-5

typedef enum {
  ANGLE_X,
  ANGLE_Y,
  ANGLE_Z,
  EYE_BALL_X,
  EYE_BALL_Y,
  BREATH,
  MOUTH_SPREAD,
  VOWEL_I,
  VOWEL_U,
  MOUTH_FORM,
  STANDARD_COUNT,
} Standard;

/* The first standard parameters are those that the host aims. */
#define AIMED_COUNT (EYE_BALL_Y + 1)
/* The first of those are the host's pose, to which a head that follows the gaze adds. */
#define POSED_COUNT (ANGLE_Z + 1)

struct MienMixer {
  MienBody *body;
  int standard[STANDARD_COUNT]; /* indices in the body's table, or -1 */
  MienGroup eyes, lips;

  const MienState *state;
  guint32 seed;
  guint32 state_count;
  MienIdleMotion idle_motion;
  double aim[AIMED_COUNT + POSED_COUNT]; /* and then the pose alone */
  double glance_degrees;
  gboolean has_started, is_frozen, is_lip_synced, is_staged, is_resting;
  MienLayers *layers;
  MienClip *set_up; /* what that track holds, or NULL; the layers own it */
  MienLipSync *lip_sync;
  const MienLipTuning *lip_tuning;
  double loop;
  MienSwing *loop_start; /* the first frame's parameters and their velocities */

  /* For a body that limits what Mien adds: the playbacks that are not generic, and the parameters
   * that they and the host would give. Otherwise NULL. */
  MienLayers *authored_layers;
  double *authored;

  gint64 origin; /* the caller's time when the mixer's was 0 */
  gint64 now, settled_at, state_began_at, swung_at;
  gint64 rest_eased_at; /* when it will have come to rest, or out of it */
  double swing_seconds;
  gboolean may_crossfade; /* since `swung_at` */
  gboolean is_staggered;  /* the state changed then, so each pace starts after its delay */

  gint64 stepped_at;
  gboolean needs_restart; /* the body's memory has had no step since the mixer settled */
  gboolean was_moving;    /* at the last step, so the next has something to take in */

  /* The body's parameters, then the channels of life, those of the aim, and `glance_degrees`. */
  guint channel_count;
  double *values;
  MienSwing *swings;
  double *overrides; /* of the body's parameters, NaN for none; NULL until there is one */
};

static inline double
seconds_since(const MienMixer *mixer, gint64 time)
{
  return mixer->is_frozen ? 0 : (double)(mixer->now - time) / G_USEC_PER_SEC;
}

static inline gboolean
is_still(const MienMixer *mixer)
{
  return !mixer->has_started || mixer->is_frozen;
}

gboolean mien_mixer_is_moving_beside_life(const MienMixer *mixer);

/* Sets every channel of `values` to its target plus its swing. */
void mien_mixer_sample(MienMixer *mixer);
