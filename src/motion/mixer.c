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
/* After a gap, a body's memory is run for no longer than this, from rest. */
#define LONGEST_CATCH_UP (2 * G_TIME_SPAN_SECOND)
/* A stage has this many rhythms, each this many microseconds ahead of the last. */
#define PHASE_COUNT 4
#define PHASE_LEAD 370000
/* On a clock that reads more, seconds in a double would be too coarse for INSTANT. */
#define LATEST_ORIGIN (G_GINT64_CONSTANT(1) << 51)

typedef enum {
  ANGLE_X,
  ANGLE_Y,
  ANGLE_Z,
  EYE_BALL_X,
  EYE_BALL_Y,
  BREATH,
  STANDARD_COUNT,
} Standard;

/* The first standard parameters are those that the host aims. */
#define AIMED_COUNT (EYE_BALL_Y + 1)
/* A head that follows the gaze turns this many degrees for its whole range. */
#define FOLLOW_DEGREES 22

static const char *const STANDARD_IDS[STANDARD_COUNT] = {
  MIEN_ID_ANGLE_X,    MIEN_ID_ANGLE_Y,    MIEN_ID_ANGLE_Z,
  MIEN_ID_EYE_BALL_X, MIEN_ID_EYE_BALL_Y, MIEN_ID_BREATH,
};

struct MienMixer {
  MienBody *body;
  int standard[STANDARD_COUNT]; /* indices in the body's table, or -1 */
  MienGroup eyes, lips;

  const char *state;
  guint32 seed;
  guint32 state_count;
  MienTemper temper;
  double aim[AIMED_COUNT];
  double glance_degrees;
  gboolean has_started, is_frozen, is_lip_synced, is_staged;
  MienLayers *layers;
  MienLipSync *lip_sync;
  const MienLipTuning *lip_tuning;
  double loop;
  MienSwing *loop_start; /* the first frame's parameters and their velocities */

  gint64 origin; /* the caller's time when the mixer's was 0 */
  gint64 now, settled_at, state_began_at, swung_at;
  double swing_seconds;
  gboolean may_crossfade; /* since `swung_at` */

  gint64 stepped_at;
  gboolean needs_restart; /* the body's memory has had no step since the mixer settled */
  gboolean was_moving;    /* at the last step, so the next has something to take in */

  /* The body's parameters, then the channels of life, those of the aim, and `glance_degrees`. */
  guint channel_count;
  double *values;
  MienSwing *swings;
  double *overrides; /* of the body's parameters, NaN for none; NULL until there is one */
};

static double
seconds_since(const MienMixer *mixer, gint64 time)
{
  return mixer->is_frozen ? 0 : (double)(mixer->now - time) / G_USEC_PER_SEC;
}

MienMoment
mien_mixer_moment(const MienMixer *mixer)
{
  if (mixer->is_staged && mixer->has_started) {
    double time = (double)mixer->origin + (double)mixer->now + mixer->seed * PHASE_LEAD;
    double age = mixer->is_frozen ? 0 : time / G_USEC_PER_SEC;

    return (MienMoment){ age, age, mixer->seed, mixer->seed, 0, TRUE };
  }
  return (MienMoment){ seconds_since(mixer, mixer->settled_at),
                       seconds_since(mixer, mixer->state_began_at),
                       mixer->seed,
                       mien_hash_split(mixer->seed, mixer->state_count),
                       mixer->loop,
                       FALSE };
}

static MienPace
pace_of(const MienMixer *mixer, guint channel)
{
  const MienBody *body = mixer->body;
  guint aim = channel - body->parameter_count - MIEN_LIFE_COUNT;

  if (channel < body->parameter_count)
    return body->parameters[channel].pace;
  return aim <= ANGLE_Z ? MIEN_PACE_LOOSE : MIEN_PACE_QUICK;
}

static void
add_to_standard(MienMixer *mixer, Standard standard, double amount)
{
  if (mixer->standard[standard] >= 0)
    mixer->values[mixer->standard[standard]] += amount;
}

static void
sample_targets(MienMixer *mixer, const MienMoment *moment)
{
  mixer->body->klass->pose(mixer->body, moment, mixer->values);
  mien_life_sample(&mixer->temper, moment, mixer->values + mixer->body->parameter_count);
  memcpy(mixer->values + mixer->body->parameter_count + MIEN_LIFE_COUNT, mixer->aim,
         sizeof mixer->aim);
  mixer->values[mixer->channel_count - 1] = mixer->glance_degrees;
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

/* Adds the targets' values and velocities to the swings, or with a negative sign takes them off. */
static void
fold_targets(MienMixer *mixer, double sign)
{
  MienSwing *swings = mixer->swings;
  MienMoment moment = mien_mixer_moment(mixer);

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
  double follow = direction->head_follows_gaze ? FOLLOW_DEGREES : 0;
  double right = mixer->body->is_mirrored ? -1 : 1;
  const double wanted[AIMED_COUNT] = { right * (direction->turn + follow * direction->gaze_x),
                                       direction->tilt + follow * direction->gaze_y,
                                       right * direction->roll, right * direction->gaze_x,
                                       direction->gaze_y };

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
  mixer->is_staged = direction->is_staged;
  if (mixer->is_staged)
    mixer->seed %= PHASE_COUNT;
  mixer->is_frozen = direction->reduced_motion;
  mixer->loop = direction->loop;
  mixer->is_lip_synced = direction->is_lip_synced;

  mixer->temper =
      mixer->body->klass->direct(mixer->body, direction, mien_mixer_moment(mixer).age, snap);
  take_aim(mixer, direction);
  /* A turn of the head sets a model's hair swinging until the next, so that it would never rest. */
  mixer->glance_degrees = direction->breathing || !mixer->body->klass->step ? GLANCE_DEGREES : 0;
  if (!direction->breathing)
    mixer->temper.breath_period = 0;
  if (direction->is_lip_synced)
    mixer->temper.talk = 0;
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
  mixer->may_crossfade = FALSE;
  mixer->stepped_at = mixer->now;
  mixer->needs_restart = TRUE;
  memset(mixer->swings, 0, mixer->channel_count * sizeof *mixer->swings);
  take_direction(mixer, direction, TRUE);

  mien_layers_settle(mixer->layers, mien_mixer_seconds(mixer));
}

void
mien_mixer_direct(MienMixer *mixer, const MienDirection *direction)
{
  if (!mixer->has_started || mixer->is_frozen || direction->reduced_motion) {
    mien_mixer_settle(mixer, direction);
    return;
  }

  bring_swings_to_now(mixer);
  fold_targets(mixer, +1);
  if (direction->state != mixer->state) {
    mixer->state_began_at = mixer->now;
    mixer->state_count++;
  }
  take_direction(mixer, direction, FALSE);
  fold_targets(mixer, -1);
  measure_swings(mixer);
  mixer->may_crossfade = TRUE;
}

MienMixer *
mien_mixer_new(MienBody *body, const MienDirection *direction)
{
  MienMixer *mixer = g_new0(MienMixer, 1);

  mixer->body = body;
  for (Standard standard = 0; standard < STANDARD_COUNT; standard++)
    mixer->standard[standard] =
        mien_parameter_match(body->parameters, body->parameter_count, STANDARD_IDS[standard]);
  mixer->eyes = mien_parameters_that_blink(body->parameters, body->parameter_count);
  mixer->lips = mien_parameters_that_talk(body->parameters, body->parameter_count);
  mixer->channel_count = body->parameter_count + MIEN_LIFE_COUNT + AIMED_COUNT + 1;
  mixer->layers = mien_layers_new(body);
  mixer->lip_sync = mien_lip_sync_new();
  mixer->values = g_new(double, mixer->channel_count);
  mixer->swings = g_new(MienSwing, mixer->channel_count);
  mien_mixer_settle(mixer, direction);
  return mixer;
}

MienMixer *
mien_mixer_new_after(const MienMixer *last, MienBody *body, const MienDirection *direction)
{
  MienMixer *mixer = mien_mixer_new(body, direction);

  mixer->has_started = last->has_started;
  mixer->origin = last->origin;
  mixer->now = last->now;
  mien_mixer_settle(mixer, direction);
  return mixer;
}

void
mien_mixer_free(MienMixer *mixer)
{
  mien_layers_free(mixer->layers);
  mien_lip_sync_free(mixer->lip_sync);
  mixer->body->klass->free(mixer->body);
  g_free(mixer->values);
  g_free(mixer->swings);
  g_free(mixer->overrides);
  g_free(mixer->loop_start);
  g_free(mixer);
}

static gboolean
is_still(const MienMixer *mixer)
{
  return !mixer->has_started || mixer->is_frozen;
}

void
mien_mixer_play(MienMixer *mixer, MienTrack track, const MienTake *take)
{
  mien_layers_play(mixer->layers, track, take, mien_mixer_seconds(mixer), is_still(mixer));
}

guint
mien_mixer_count_playing(const MienMixer *mixer, MienTrack track)
{
  return mien_layers_count_held(mixer->layers, track, mien_mixer_seconds(mixer));
}

void
mien_mixer_tune_lips(MienMixer *mixer, const MienLipTuning *tuning)
{
  mixer->lip_tuning = tuning;
}

MienLipSync *
mien_mixer_lip_sync(MienMixer *mixer)
{
  return mixer->lip_sync;
}

double
mien_mixer_seconds(const MienMixer *mixer)
{
  return (double)mixer->now / G_USEC_PER_SEC;
}

static gboolean
is_moving_beside_life(const MienMixer *mixer)
{
  return seconds_since(mixer, mixer->swung_at) < mixer->swing_seconds ||
         mien_layers_are_moving(mixer->layers, mien_mixer_seconds(mixer)) ||
         mien_lip_sync_is_moving(mixer->lip_sync, mien_mixer_seconds(mixer));
}

gboolean
mien_mixer_is_steady(const MienMixer *mixer)
{
  double crossfade = mien_spring_duration(mien_pace_spring(MIEN_PACE_EVEN));

  return !mixer->overrides && !is_moving_beside_life(mixer) &&
         !(mixer->may_crossfade && seconds_since(mixer, mixer->swung_at) < crossfade);
}

double
mien_mixer_next_change(const MienMixer *mixer)
{
  MienMoment moment = mien_mixer_moment(mixer);

  if (mixer->is_frozen)
    return HUGE_VAL;
  if (is_moving_beside_life(mixer) || mixer->was_moving)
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

  for (guint i = 0; closed > 0 && i < mixer->body->parameter_count; i++) {
    const MienSwing *start = &mixer->loop_start[i];

    mixer->values[i] = mien_lerp(mixer->values[i], start->offset - start->velocity * lead, closed);
  }
}

static void
add_life(MienMixer *mixer)
{
  const double *life = mixer->values + mixer->body->parameter_count;
  double glance_degrees = mixer->values[mixer->channel_count - 1];

  /* A model's clips mostly blink by themselves, and a mark's only to wink. */
  if (mixer->body->is_self_taught || !mien_layers_blink(mixer->layers, mien_mixer_seconds(mixer))) {
    for (guint i = 0; i < mixer->eyes.count; i++)
      mixer->values[mixer->eyes.at[i]] *= 1 - life[MIEN_LIFE_BLINK];
  }
  for (guint i = 0; i < mixer->lips.count; i++)
    mixer->values[mixer->lips.at[i]] += life[MIEN_LIFE_TALK];
  add_to_standard(mixer, BREATH, life[MIEN_LIFE_BREATH]);
  add_to_standard(mixer, EYE_BALL_X, life[MIEN_LIFE_GLANCE_X]);
  add_to_standard(mixer, EYE_BALL_Y, life[MIEN_LIFE_GLANCE_Y]);
  add_to_standard(mixer, ANGLE_X, life[MIEN_LIFE_GLANCE_X] * glance_degrees);
  add_to_standard(mixer, ANGLE_Y, life[MIEN_LIFE_GLANCE_Y] * glance_degrees);
  for (Standard standard = 0; standard < AIMED_COUNT; standard++)
    add_to_standard(mixer, standard, life[MIEN_LIFE_COUNT + standard]);
}

static void
open_lips(MienMixer *mixer, int index, double opening)
{
  const MienLipTuning *tuning = mixer->lip_tuning;

  if (index >= 0)
    mixer->values[index] +=
        tuning->weight * (opening - (tuning->overwrites ? mixer->values[index] : 0));
}

static void
add_lip_sync(MienMixer *mixer)
{
  const MienBody *body = mixer->body;

  if (!mixer->is_lip_synced && !mien_lip_sync_is_moving(mixer->lip_sync, mien_mixer_seconds(mixer)))
    return;

  double opening = mien_lip_sync_value(mixer->lip_sync, mien_mixer_seconds(mixer));
  char **ids = mixer->lip_tuning->parameter_ids;
  for (guint i = 0; !ids && i < mixer->lips.count; i++)
    open_lips(mixer, mixer->lips.at[i], opening);
  for (; ids && *ids; ids++)
    open_lips(mixer, mien_parameter_match(body->parameters, body->parameter_count, *ids), opening);
}

void
mien_mixer_override(MienMixer *mixer, guint parameter, double value)
{
  if (!mixer->overrides && isnan(value))
    return;
  if (!mixer->overrides) {
    mixer->overrides = g_new(double, mixer->body->parameter_count);
    for (guint i = 0; i < mixer->body->parameter_count; i++)
      mixer->overrides[i] = NAN;
  }
  mixer->overrides[parameter] = value;
  mixer->was_moving = mixer->body->klass->step != NULL;
}

double
mien_mixer_overridden(const MienMixer *mixer, guint parameter)
{
  return mixer->overrides ? mixer->overrides[parameter] : NAN;
}

/* Puts the overrides in, and keeps all within their ranges. */
static void
confine(MienMixer *mixer)
{
  for (guint i = 0; i < mixer->body->parameter_count; i++) {
    double forced = mien_mixer_overridden(mixer, i);

    mixer->values[i] = mien_parameter_confine(&mixer->body->parameters[i],
                                              isnan(forced) ? mixer->values[i] : forced);
  }
}

/* All that comes before the body's memory. */
static void
compose_causes(MienMixer *mixer)
{
  MienMoment moment = mien_mixer_moment(mixer);

  sample_targets(mixer, &moment);
  add_swings(mixer);
  mien_layers_apply(mixer->layers, mien_mixer_seconds(mixer), is_still(mixer), mixer->values);
  add_life(mixer);
}

static gint64
step_length(const MienMixer *mixer)
{
  return llround(mixer->body->step_length * G_USEC_PER_SEC);
}

static void
add_memory(MienMixer *mixer)
{
  MienBody *body = mixer->body;

  confine(mixer);
  if (mixer->needs_restart)
    body->klass->step(body, mixer->values, TRUE);
  body->klass->follow(body, fmin(seconds_since(mixer, mixer->stepped_at) / body->step_length, 1),
                      mixer->values);
}

static void
compose(MienMixer *mixer)
{
  compose_causes(mixer);
  if (mixer->body->klass->step)
    add_memory(mixer);
  if (!mixer->is_frozen)
    add_lip_sync(mixer);
}

static void
take_step(MienMixer *mixer, gint64 time, gboolean restarts)
{
  mixer->now = mixer->stepped_at = time;
  compose_causes(mixer);
  confine(mixer);
  mixer->body->klass->step(mixer->body, mixer->values, restarts);
  mixer->needs_restart = FALSE;
  mixer->was_moving = is_moving_beside_life(mixer);
}

/* Each step sees the parameters of its own time, so the frame rate makes no difference. */
static void
step_until(MienMixer *mixer, gint64 time)
{
  gint64 length = step_length(mixer);
  gint64 skipped = MAX(time - mixer->stepped_at - LONGEST_CATCH_UP, 0) / length * length;

  if (mixer->needs_restart || skipped > 0)
    take_step(mixer, mixer->stepped_at + skipped, TRUE);
  while (time - mixer->stepped_at >= length)
    take_step(mixer, mixer->stepped_at + length, FALSE);
}

void
mien_mixer_advance(MienMixer *mixer, gint64 time)
{
  if (mixer->body->klass->step && !is_still(mixer) && time > mixer->now)
    step_until(mixer, time);
  mixer->now = time;
}

void
mien_mixer_start(MienMixer *mixer, gint64 origin)
{
  const gint64 instant = (gint64)(INSTANT * G_USEC_PER_SEC + 0.5);

  mixer->has_started = TRUE;
  mixer->origin = CLAMP(origin, 0, LATEST_ORIGIN);
  if (mixer->loop <= 0)
    return;

  mixer->loop_start = g_new0(MienSwing, mixer->body->parameter_count);
  for (int later = 1; later >= 0; later--) {
    mixer->now = later * instant;
    compose(mixer);
    for (guint i = 0; i < mixer->body->parameter_count; i++)
      mixer->loop_start[i] =
          (MienSwing){ mixer->values[i],
                       (mixer->loop_start[i].offset - mixer->values[i]) / INSTANT };
  }
}

const double *
mien_mixer_values(MienMixer *mixer)
{
  compose(mixer);
  if (mixer->loop_start)
    close_loop(mixer, seconds_since(mixer, mixer->settled_at));
  confine(mixer);
  return mixer->values;
}

void
mien_mixer_draw(MienMixer *mixer, MienView view, MienScene *scene)
{
  MienMoment moment = mien_mixer_moment(mixer);

  mixer->body->klass->draw(mixer->body, &moment, mien_mixer_values(mixer), view, scene);
}

void
mien_mixer_write(MienMixer *mixer, GString *text)
{
  MienMoment moment = mien_mixer_moment(mixer);

  mixer->body->klass->write(mixer->body, &moment, mien_mixer_values(mixer), text);
}
