#include "motion/mixer.h"

#include <string.h>

#include "base/hash.h"

/* The step over which a target's velocity is measured, in seconds. */
#define INSTANT 1e-5
/* A swing under this is rounding. */
#define NEGLIGIBLE 1e-6
/* A loop takes this long, or half its length, to come back to its start. */
#define LOOP_RETURN_SECONDS 0.6
/* The head follows a glance by this many degrees for the gaze's whole range. */
#define GLANCE_DEGREES 14

typedef enum {
  ANGLE_X,
  ANGLE_Y,
  ANGLE_Z,
  EYE_BALL_X,
  EYE_BALL_Y,
  EYE_L_OPEN,
  EYE_R_OPEN,
  MOUTH_OPEN_Y,
  BREATH,
  STANDARD_COUNT,
} Standard;

/* The first standard parameters are those that the host aims. */
#define AIMED_COUNT (EYE_BALL_Y + 1)

static const char *const STANDARD_IDS[STANDARD_COUNT] = {
  MIEN_ID_ANGLE_X,    MIEN_ID_ANGLE_Y,      MIEN_ID_ANGLE_Z,
  MIEN_ID_EYE_BALL_X, MIEN_ID_EYE_BALL_Y,   MIEN_ID_EYE_L_OPEN,
  MIEN_ID_EYE_R_OPEN, MIEN_ID_MOUTH_OPEN_Y, MIEN_ID_BREATH,
};

struct MienMixer {
  MienBody *body;
  int standard[STANDARD_COUNT]; /* indices in the body's table, or -1 */

  const char *state;
  guint32 seed;
  guint32 state_count;
  MienTemper temper;
  double aim[AIMED_COUNT];
  gboolean is_frozen;
  double loop;
  MienSwing *loop_start; /* the first frame's channels and their velocities */

  gint64 now, settled_at, state_began_at, swung_at;
  double swing_seconds;

  /* The body's parameters, then the channels of life. */
  guint channel_count;
  double *values;
  MienSwing *swings;
};

static double
seconds_since(const MienMixer *mixer, gint64 time)
{
  return mixer->is_frozen ? 0 : (double)(mixer->now - time) / G_USEC_PER_SEC;
}

static MienMoment
moment_now(const MienMixer *mixer)
{
  return (MienMoment){ seconds_since(mixer, mixer->settled_at),
                       seconds_since(mixer, mixer->state_began_at), mixer->seed,
                       mien_hash_split(mixer->seed, mixer->state_count), mixer->loop };
}

static MienPace
pace_of(const MienMixer *mixer, guint channel)
{
  const MienBody *body = mixer->body;

  return channel < body->parameter_count ? body->parameters[channel].pace : MIEN_PACE_QUICK;
}

static void
add_to_standard(MienMixer *mixer, Standard standard, double amount)
{
  if (mixer->standard[standard] >= 0)
    mixer->values[mixer->standard[standard]] += amount;
}

static void
scale_standard(MienMixer *mixer, Standard standard, double factor)
{
  if (mixer->standard[standard] >= 0)
    mixer->values[mixer->standard[standard]] *= factor;
}

static void
sample_targets(MienMixer *mixer, const MienMoment *moment)
{
  mixer->body->klass->pose(mixer->body, moment, mixer->values);
  for (Standard standard = 0; standard < AIMED_COUNT; standard++)
    add_to_standard(mixer, standard, mixer->aim[standard]);
  mien_life_sample(&mixer->temper, moment, mixer->values + mixer->body->parameter_count);
}

static void
step_springs(const MienMixer *mixer, MienSpringStep *steps)
{
  for (MienPace pace = 0; pace < MIEN_PACE_COUNT; pace++)
    steps[pace] = mien_spring_step(mien_pace_spring(pace), seconds_since(mixer, mixer->swung_at));
}

static void
bring_swings_to_now(MienMixer *mixer)
{
  MienSpringStep steps[MIEN_PACE_COUNT];

  step_springs(mixer, steps);
  for (guint i = 0; i < mixer->channel_count; i++)
    mixer->swings[i] = mien_spring_apply(&steps[pace_of(mixer, i)], mixer->swings[i]);
  mixer->swung_at = mixer->now;
}

/* Adds the targets' values and velocities to swings, or with a negative sign takes them off. */
static void
fold_targets(MienMixer *mixer, MienSwing *swings, double sign)
{
  MienMoment moment = moment_now(mixer);

  sample_targets(mixer, &moment);
  for (guint i = 0; i < mixer->channel_count; i++) {
    swings[i].offset += sign * mixer->values[i];
    swings[i].velocity -= sign * mixer->values[i] / INSTANT;
  }

  moment.age += INSTANT;
  moment.state_age += INSTANT;
  sample_targets(mixer, &moment);
  for (guint i = 0; i < mixer->channel_count; i++)
    swings[i].velocity += sign * mixer->values[i] / INSTANT;
}

static void
measure_swings(MienMixer *mixer)
{
  mixer->swing_seconds = 0;
  for (guint i = 0; i < mixer->channel_count; i++) {
    MienSwing *swing = &mixer->swings[i];

    if (fabs(swing->offset) + fabs(swing->velocity) < NEGLIGIBLE)
      *swing = (MienSwing){ 0, 0 };
    else
      mixer->swing_seconds =
          fmax(mixer->swing_seconds, mien_spring_duration(mien_pace_spring(pace_of(mixer, i))));
  }
}

static void
take_aim(MienMixer *mixer, const MienDirection *direction)
{
  const double wanted[AIMED_COUNT] = { direction->turn, direction->tilt, direction->roll,
                                       direction->gaze_x, direction->gaze_y };

  for (Standard standard = 0; standard < AIMED_COUNT; standard++) {
    if (mixer->standard[standard] < 0)
      continue;

    /* A target far out of range would hold the spring against the limit on its way back. */
    const MienParameter *parameter = &mixer->body->parameters[mixer->standard[standard]];
    mixer->aim[standard] = mien_clamp(wanted[standard], parameter->min, parameter->max);
  }
}

static void
take_direction(MienMixer *mixer, const MienDirection *direction, gboolean snap)
{
  const char *key = mien_look_get_key(direction->look);

  mixer->state = direction->state;
  mixer->seed = mien_hash_key("life:", key ? key : "");
  mixer->is_frozen = direction->reduced_motion;
  mixer->loop = direction->loop;
  take_aim(mixer, direction);

  mixer->temper = mixer->body->klass->direct(mixer->body, direction,
                                             seconds_since(mixer, mixer->settled_at), snap);
  if (!direction->breathing)
    mixer->temper.breath_period = 0;
  /* Eyes that are told where to look do not wander. */
  if (direction->gaze_x != 0 || direction->gaze_y != 0)
    mixer->temper.glance = 0;
}

void
mien_mixer_settle(MienMixer *mixer, const MienDirection *direction)
{
  mixer->settled_at = mixer->state_began_at = mixer->swung_at = mixer->now;
  mixer->state_count = 0;
  mixer->swing_seconds = 0;
  memset(mixer->swings, 0, mixer->channel_count * sizeof *mixer->swings);
  take_direction(mixer, direction, TRUE);

  g_clear_pointer(&mixer->loop_start, g_free);
  if (mixer->loop > 0) {
    mixer->loop_start = g_new0(MienSwing, mixer->channel_count);
    fold_targets(mixer, mixer->loop_start, +1);
  }
}

void
mien_mixer_direct(MienMixer *mixer, const MienDirection *direction)
{
  if (mixer->is_frozen || direction->reduced_motion) {
    mien_mixer_settle(mixer, direction);
    return;
  }

  bring_swings_to_now(mixer);
  fold_targets(mixer, mixer->swings, +1);
  if (direction->state != mixer->state) {
    mixer->state_began_at = mixer->now;
    mixer->state_count++;
  }
  take_direction(mixer, direction, FALSE);
  fold_targets(mixer, mixer->swings, -1);
  measure_swings(mixer);
}

MienMixer *
mien_mixer_new(MienBody *body, const MienDirection *direction)
{
  MienMixer *mixer = g_new0(MienMixer, 1);

  mixer->body = body;
  for (Standard standard = 0; standard < STANDARD_COUNT; standard++)
    mixer->standard[standard] =
        mien_parameter_find(body->parameters, body->parameter_count, STANDARD_IDS[standard]);
  mixer->channel_count = body->parameter_count + MIEN_LIFE_COUNT;
  mixer->values = g_new(double, mixer->channel_count);
  mixer->swings = g_new(MienSwing, mixer->channel_count);
  mien_mixer_settle(mixer, direction);
  return mixer;
}

void
mien_mixer_free(MienMixer *mixer)
{
  mixer->body->klass->free(mixer->body);
  g_free(mixer->values);
  g_free(mixer->swings);
  g_free(mixer->loop_start);
  g_free(mixer);
}

void
mien_mixer_advance(MienMixer *mixer, gint64 time)
{
  mixer->now = time;
}

double
mien_mixer_next_change(const MienMixer *mixer)
{
  MienMoment moment = moment_now(mixer);

  if (mixer->is_frozen)
    return HUGE_VAL;
  if (seconds_since(mixer, mixer->swung_at) < mixer->swing_seconds)
    return 0;
  return fmin(mien_life_next_change(&mixer->temper, &moment),
              mixer->body->klass->next_change(mixer->body, &moment));
}

const MienBody *
mien_mixer_body(const MienMixer *mixer)
{
  return mixer->body;
}

static void
add_swings(MienMixer *mixer)
{
  MienSpringStep steps[MIEN_PACE_COUNT];

  if (seconds_since(mixer, mixer->swung_at) >= mixer->swing_seconds)
    return;
  step_springs(mixer, steps);
  for (guint i = 0; i < mixer->channel_count; i++)
    mixer->values[i] += mien_spring_apply(&steps[pace_of(mixer, i)], mixer->swings[i]).offset;
}

/* Eases into the line that leaves the first frame, so a loop joins in value and in velocity. */
static void
close_loop(MienMixer *mixer, double age)
{
  double left = mixer->loop - age;
  double closed = mien_smoothstep(fmin(LOOP_RETURN_SECONDS, mixer->loop / 2), 0, left);
  /* Far from the join the line levels off, or a quick sway would be flung out along it. */
  double lead = left * closed;

  for (guint i = 0; closed > 0 && i < mixer->channel_count; i++) {
    const MienSwing *start = &mixer->loop_start[i];

    mixer->values[i] = mien_lerp(mixer->values[i], start->offset - start->velocity * lead, closed);
  }
}

static void
add_life(MienMixer *mixer)
{
  const double *life = mixer->values + mixer->body->parameter_count;

  scale_standard(mixer, EYE_L_OPEN, 1 - life[MIEN_LIFE_BLINK]);
  scale_standard(mixer, EYE_R_OPEN, 1 - life[MIEN_LIFE_BLINK]);
  add_to_standard(mixer, BREATH, life[MIEN_LIFE_BREATH]);
  add_to_standard(mixer, EYE_BALL_X, life[MIEN_LIFE_GLANCE_X]);
  add_to_standard(mixer, EYE_BALL_Y, life[MIEN_LIFE_GLANCE_Y]);
  add_to_standard(mixer, ANGLE_X, life[MIEN_LIFE_GLANCE_X] * GLANCE_DEGREES);
  add_to_standard(mixer, ANGLE_Y, life[MIEN_LIFE_GLANCE_Y] * GLANCE_DEGREES);
  add_to_standard(mixer, MOUTH_OPEN_Y, life[MIEN_LIFE_TALK]);
}

const double *
mien_mixer_values(MienMixer *mixer)
{
  const MienBody *body = mixer->body;
  MienMoment moment = moment_now(mixer);

  sample_targets(mixer, &moment);
  add_swings(mixer);
  if (mixer->loop_start)
    close_loop(mixer, moment.age);
  add_life(mixer);
  for (guint i = 0; i < body->parameter_count; i++)
    mixer->values[i] =
        mien_clamp(mixer->values[i], body->parameters[i].min, body->parameters[i].max);
  return mixer->values;
}

void
mien_mixer_draw(MienMixer *mixer, MienView view, MienScene *scene)
{
  MienMoment moment = moment_now(mixer);

  mixer->body->klass->draw(mixer->body, &moment, mien_mixer_values(mixer), view, scene);
}

void
mien_mixer_write(MienMixer *mixer, GString *text)
{
  MienMoment moment = moment_now(mixer);

  mixer->body->klass->write(mixer->body, &moment, mien_mixer_values(mixer), text);
}
