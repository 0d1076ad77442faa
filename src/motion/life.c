#include "motion/life.h"

#include "base/hash.h"
#include "base/maths.h"

#define JITTER (2 / 3.0)
#define BLINK_SECONDS 0.34
#define DOUBLE_BLINK_CHANCE 0.14
#define GLANCE_INTERVAL 2.3
#define GLANCE_SECONDS 0.24
#define GLANCE_AWAY_CHANCE 0.55

/* Their ratio is the golden one, so the pulse never repeats. */
#define TALK_FAST_PERIOD 0.29
#define TALK_SLOW_PERIOD (TALK_FAST_PERIOD * 1.6180339887)

enum {
  STREAM_BLINK = 100,
  STREAM_DOUBLE_BLINK,
  STREAM_GLANCE,
  STREAM_GLANCE_AWAY,
  STREAM_GLANCE_DIRECTION,
  STREAM_BREATH,
};

static double
tick_time(guint32 seed, double interval, gint64 index)
{
  if (index == 0)
    return 0;
  return ((double)index + JITTER * (mien_hash_unit(seed, index) - 0.5)) * interval;
}

MienTick
mien_tick_at(guint32 seed, double interval, double time)
{
  gint64 index = (gint64)(time / interval + 0.5);

  if (tick_time(seed, interval, index) > time)
    index--;
  return (MienTick){ index, time - tick_time(seed, interval, index),
                     tick_time(seed, interval, index + 1) - time };
}

static double
chance(guint32 seed, guint32 stream, gint64 index)
{
  return mien_hash_unit(mien_hash_split(seed, stream), index);
}

/* It only ever runs forwards: on to the end of a lap, or off from the start of one. */
static double
ease_with_rest(const MienMoment *moment, double since, double period)
{
  double elapsed = MIEN_REST_SECONDS - moment->rest_left;
  double progress = mien_smoothstep(0, MIEN_REST_SECONDS, elapsed);
  double at_change = (since - elapsed) / period;

  if (moment->is_resting)
    return mien_lerp(since / period, ceil(at_change + MIEN_REST_SECONDS / period), progress);
  return mien_lerp(floor(fmax(at_change, 0)), since / period, progress);
}

double
mien_moment_cycles(const MienMoment *moment, double since, double period)
{
  if (moment->rest_left > 0)
    return ease_with_rest(moment, since, period);
  if (moment->is_resting)
    return 0;
  if (moment->loop <= 0)
    return since / period;
  return moment->age / moment->loop * fmax(round(moment->loop / period), 1);
}

/* Shuts fast, opens past rest, and comes back. */
static double
blink_curve(double time)
{
  return mien_smoothstep(0, 0.07, time) - 1.1 * mien_smoothstep(0.09, 0.21, time) +
         0.1 * mien_smoothstep(0.21, BLINK_SECONDS, time);
}

/* Blinks keep to the character's age, or one that changes state often would never blink. Returns
 * how many blinks the last tick has; one that began before this state has none. */
static int
find_blink(const MienIdleMotion *idle_motion, const MienMoment *moment, MienTick *tick)
{
  *tick = mien_tick_at(mien_hash_split(moment->seed, STREAM_BLINK), idle_motion->blink_interval,
                       moment->age);
  if (tick->index == 0 || tick->since > moment->state_age)
    return 0;

  gboolean has_room = tick->since + tick->until > 2 * BLINK_SECONDS;
  gboolean is_double = chance(moment->seed, STREAM_DOUBLE_BLINK, tick->index) < DOUBLE_BLINK_CHANCE;
  return has_room && is_double ? 2 : 1;
}

static double
blink(const MienIdleMotion *idle_motion, const MienMoment *moment)
{
  MienTick tick;

  if (idle_motion->blink_interval <= 0)
    return 0;

  int count = find_blink(idle_motion, moment, &tick);
  return tick.since < count * BLINK_SECONDS ? blink_curve(fmod(tick.since, BLINK_SECONDS)) : 0;
}

static MienTick
glance_tick(const MienMoment *moment)
{
  return mien_tick_at(mien_hash_split(moment->state_seed, STREAM_GLANCE), GLANCE_INTERVAL,
                      moment->state_age);
}

static gboolean
looks_away(const MienMoment *moment, gint64 index)
{
  return index > 0 && chance(moment->state_seed, STREAM_GLANCE_AWAY, index) < GLANCE_AWAY_CHANCE;
}

static void
add_glance(const MienMoment *moment, gint64 index, double reach, double *channels)
{
  if (reach <= 0 || !looks_away(moment, index))
    return;

  double direction = MIEN_TAU * chance(moment->state_seed, STREAM_GLANCE_DIRECTION, index);
  channels[MIEN_LIFE_GLANCE_X] += reach * cos(direction);
  channels[MIEN_LIFE_GLANCE_Y] += reach * sin(direction) / 2;
}

static double
breath(const MienIdleMotion *idle_motion, const MienMoment *moment)
{
  if (idle_motion->breath_period <= 0)
    return 0;

  double period = idle_motion->breath_period * (0.9 + 0.2 * chance(moment->seed, STREAM_BREATH, 0));
  double breaths = mien_moment_cycles(moment, moment->state_age, period);
  /* This keeps two breaths from being the same length, and so would keep a loop from closing. */
  double wobble = moment->loop > 0 ? 0 : 0.08 * sin(breaths * 1.7);

  return (1 - cos(MIEN_TAU * (breaths + wobble))) / 2;
}

static double
talk(double time)
{
  return 0.5 + 0.28 * cos(MIEN_TAU * time / TALK_FAST_PERIOD) +
         0.22 * cos(MIEN_TAU * time / TALK_SLOW_PERIOD);
}

void
mien_life_sample(const MienIdleMotion *idle_motion, const MienMoment *moment, double *channels)
{
  MienTick glance = glance_tick(moment);
  double arrived = mien_smoothstep(0, GLANCE_SECONDS, glance.since);

  channels[MIEN_LIFE_GLANCE_X] = channels[MIEN_LIFE_GLANCE_Y] = 0;
  add_glance(moment, glance.index - 1, idle_motion->glance * (1 - arrived), channels);
  add_glance(moment, glance.index, idle_motion->glance * arrived, channels);

  channels[MIEN_LIFE_BLINK] = blink(idle_motion, moment);
  channels[MIEN_LIFE_BREATH] = breath(idle_motion, moment);
  channels[MIEN_LIFE_TALK] =
      idle_motion->talk > 0 ? idle_motion->talk * talk(moment->is_resting ? 0 : moment->state_age)
                            : 0;
}

double
mien_life_next_change(const MienIdleMotion *idle_motion, const MienMoment *moment)
{
  double wait = HUGE_VAL;
  MienTick tick;

  if (idle_motion->breath_period > 0 || (idle_motion->talk > 0 && !moment->is_resting))
    return 0;

  if (idle_motion->blink_interval > 0) {
    int count = find_blink(idle_motion, moment, &tick);

    wait = tick.since < count * BLINK_SECONDS ? 0 : tick.until;
  }
  if (idle_motion->glance > 0) {
    tick = glance_tick(moment);

    gboolean travels = looks_away(moment, tick.index) || looks_away(moment, tick.index - 1);
    wait = fmin(wait, travels && tick.since < GLANCE_SECONDS ? 0 : tick.until);
  }
  return wait;
}
