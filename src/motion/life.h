/* Idle motion for any body: blinks, glances, breathing and the talking pulse.
 *
 * All are pure functions of the moment, and at age 0 they give the pose of a still. */
#pragma once

#include <glib.h>

/* What repeats takes this long to come to rest, or to get going again. */
#define MIEN_REST_SECONDS 0.8

/* A character's clocks and seeds. Both ages are in seconds. */
typedef struct {
  double age; /* since it last settled */
  double state_age;
  guint32 seed;       /* from its key */
  guint32 state_seed; /* new with each state, so that no visit repeats the last */
  double loop;        /* the length of a seamless loop, or 0 */
  gboolean is_staged; /* both ages are the stage's, and all that repeats must keep to them */
  gboolean is_resting;
  double rest_left; /* of MIEN_REST_SECONDS, since `is_resting` changed */
} MienMoment;

/* How many times something that repeats, and that began `since` seconds ago, has gone round. In a
 * loop its period bends to fit a whole number of times. At rest it stops on a whole number. */
double mien_moment_cycles(const MienMoment *moment, double since, double period);

/* A state's idle motion. Zero turns any of these off. */
typedef struct {
  double blink_interval; /* in seconds, on average */
  double breath_period;  /* in seconds */
  double glance;         /* how far the eyes wander, of the gaze's range */
  double talk;           /* how far the mouth pulses open */
} MienIdleMotion;

typedef enum {
  MIEN_LIFE_BLINK, /* 1 is shut; below 0 the eyes rebound wider than at rest */
  MIEN_LIFE_GLANCE_X,
  MIEN_LIFE_GLANCE_Y,
  MIEN_LIFE_BREATH,
  MIEN_LIFE_TALK,
  MIEN_LIFE_COUNT,
} MienLifeChannel;

void mien_life_sample(const MienIdleMotion *idle_motion, const MienMoment *moment,
                      double *channels);

/* Seconds until a channel next moves: 0 while one does, and infinity if none will. */
double mien_life_next_change(const MienIdleMotion *idle_motion, const MienMoment *moment);

typedef struct {
  gint64 index; /* of the last tick; tick 0 is at time 0 */
  double since; /* seconds after it */
  double until; /* seconds before the next */
} MienTick;

/* A jittered timer. Ticks are `interval` seconds apart on average, and never less than a third of
 * that. Any time can be looked up directly, with no history to replay. */
MienTick mien_tick_at(guint32 seed, double interval, double time);
