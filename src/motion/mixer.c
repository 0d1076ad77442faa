/* The life of a mixer, and how directions move its targets and swings. */
#include <string.h>

#include "base/data.h"
#include "base/hash.h"
#include "motion/mixer-private.h"
#include "motion/still.h"

/* A swing under this is rounding. */
#define NEGLIGIBLE 1e-6
/* The head follows a glance by this many degrees for the gaze's whole range. */
#define GLANCE_DEGREES 14
/* A stage has this many rhythms, each this many microseconds ahead of the last. */
#define PHASE_COUNT 4
#define PHASE_LEAD 370000
/* A head that follows the gaze turns this many degrees for its whole range. */
#define FOLLOW_DEGREES 22
#define REST_EASING ((gint64)(MIEN_REST_SECONDS * G_USEC_PER_SEC))

static const char *const STANDARD_IDS[STANDARD_COUNT] = {
  MIEN_ID_ANGLE_X, MIEN_ID_ANGLE_Y,      MIEN_ID_ANGLE_Z, MIEN_ID_EYE_BALL_X, MIEN_ID_EYE_BALL_Y,
  MIEN_ID_BREATH,  MIEN_ID_MOUTH_SPREAD, "ParamI",        "ParamU",           "ParamMouthForm",
};

MienMoment
mien_mixer_moment(const MienMixer *mixer)
{
  MienMoment moment = { .seed = mixer->seed,
                        .is_staged = mixer->is_staged && mixer->has_started,
                        .is_resting = mixer->is_resting,
                        .rest_left = fmax(-seconds_since(mixer, mixer->rest_eased_at), 0) };

  if (moment.is_staged) {
    double time = (double)mixer->origin + (double)mixer->now + mixer->seed * PHASE_LEAD;

    moment.age = moment.state_age = mixer->is_frozen ? 0 : time / G_USEC_PER_SEC;
    moment.state_seed = mixer->seed;
  } else {
    moment.age = seconds_since(mixer, mixer->settled_at);
    moment.state_age = seconds_since(mixer, mixer->state_began_at);
    moment.state_seed = mien_hash_split(mixer->seed, mixer->state_count);
    moment.loop = mixer->loop;
  }
  return moment;
}

static MienPace
pace_of(const MienMixer *mixer, guint channel)
{
  const MienBody *body = mixer->body;
  guint aim = channel - body->parameter_count - MIEN_LIFE_COUNT;

  if (channel < body->parameter_count)
    return body->parameters[channel].pace;
  if (aim >= AIMED_COUNT)
    aim -= AIMED_COUNT;
  return aim < POSED_COUNT ? MIEN_PACE_LOOSE : MIEN_PACE_QUICK;
}

static void
sample_targets(MienMixer *mixer, const MienMoment *moment)
{
  mixer->body->klass->pose(mixer->body, moment, mixer->values);
  mien_life_sample(&mixer->idle_motion, moment, mixer->values + mixer->body->parameter_count);
  memcpy(mixer->values + mixer->body->parameter_count + MIEN_LIFE_COUNT, mixer->aim,
         sizeof mixer->aim);
  mixer->values[mixer->channel_count - 1] = mixer->glance_degrees;
}

static double
delay_of(const MienMixer *mixer, MienPace pace)
{
  return mixer->is_staggered ? mien_pace_delay(pace) : 0;
}

/* A delay holds a swing's offset but not its velocity, so that nothing stops dead. */
static void
step_springs(const MienMixer *mixer, MienSpringStep *steps)
{
  double seconds = seconds_since(mixer, mixer->swung_at);

  for (MienPace pace = 0; pace < MIEN_PACE_COUNT; pace++) {
    MienSpring spring = mien_pace_spring(pace);

    steps[pace] = mien_spring_step(spring, seconds);
    if (delay_of(mixer, pace) > 0)
      steps[pace].from_offset =
          mien_spring_step(spring, fmax(seconds - delay_of(mixer, pace), 0)).from_offset;
  }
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
    MienPace pace = pace_of(mixer, i);

    if (fabs(swing->offset) + fabs(swing->velocity) < NEGLIGIBLE)
      *swing = (MienSwing){ 0, 0 };
    else
      mixer->swing_seconds =
          fmax(mixer->swing_seconds,
               delay_of(mixer, pace) + mien_spring_duration(mien_pace_spring(pace)));
  }
}

static void
take_aim(MienMixer *mixer, const MienDirection *direction)
{
  double follow = direction->settings.head_follows_gaze ? FOLLOW_DEGREES : 0;
  double right = mixer->body->is_mirrored ? -1 : 1;
  const double pose[POSED_COUNT] = { right * direction->settings.turn, direction->settings.tilt,
                                     right * direction->settings.roll };
  const double wanted[AIMED_COUNT] = { pose[ANGLE_X] + right * follow * direction->settings.gaze_x,
                                       pose[ANGLE_Y] + follow * direction->settings.gaze_y,
                                       pose[ANGLE_Z], right * direction->settings.gaze_x,
                                       direction->settings.gaze_y };

  for (Standard standard = 0; standard < AIMED_COUNT; standard++) {
    if (mixer->standard[standard] < 0)
      continue;

    /* A target far out of range would hold the spring against the limit on its way back. */
    const MienParameter *parameter = &mixer->body->parameters[mixer->standard[standard]];
    mixer->aim[standard] = mien_clamp(wanted[standard], parameter->min, parameter->max);
    if (standard < POSED_COUNT)
      mixer->aim[AIMED_COUNT + standard] =
          mien_clamp(pose[standard], parameter->min, parameter->max);
  }
}

static void
take_direction(MienMixer *mixer, const MienDirection *direction, gboolean snap)
{
  const char *key = mien_look_get_key(direction->look);

  mixer->seed = mien_hash_key("life:", key ? key : "");
  mixer->is_staged = direction->is_staged;
  if (mixer->is_staged)
    mixer->seed %= PHASE_COUNT;
  mixer->is_frozen = direction->settings.reduced_motion;
  mixer->is_resting = direction->settings.resting;
  mixer->loop = direction->loop;
  mixer->is_lip_synced = direction->is_lip_synced;

  mixer->idle_motion =
      mixer->body->klass->direct(mixer->body, direction, mien_mixer_moment(mixer).age, snap);
  if (mixer->body->overlay)
    mixer->body->direct_overlay(mixer->body, direction, mien_mixer_moment(mixer).age, snap);
  /* The body used the last one until now. */
  MIEN_ENTRY_SET(mixer->state, direction->state);
  take_aim(mixer, direction);
  if (mien_wear_change(mien_layers_wear(mixer->layers), direction->worn, mien_mixer_seconds(mixer),
                       snap))
    mixer->was_moving = mixer->body->klass->step != NULL;
  if (mixer->authored_layers)
    mien_wear_change(mien_layers_wear(mixer->authored_layers), direction->worn,
                     mien_mixer_seconds(mixer), snap);
  /* A turn of the head sets a model's hair swinging until the next, so that it would never rest. */
  mixer->glance_degrees =
      direction->settings.breathing || !mixer->body->klass->step ? GLANCE_DEGREES : 0;
  if (mixer->is_resting)
    mixer->idle_motion.breath_period = mixer->idle_motion.glance = 0;
  if (mixer->is_resting && !direction->settings.blinks_at_rest)
    mixer->idle_motion.blink_interval = 0;
  if (!direction->settings.breathing)
    mixer->idle_motion.breath_period = 0;
  if (direction->is_lip_synced)
    mixer->idle_motion.talk = 0;
  /* Eyes that are told where to look do not wander. */
  if (direction->settings.gaze_x != 0 || direction->settings.gaze_y != 0)
    mixer->idle_motion.glance = 0;
}

void
mien_mixer_settle(MienMixer *mixer, const MienDirection *direction)
{
  mixer->settled_at = mixer->state_began_at = mixer->swung_at = mixer->rest_eased_at = mixer->now;
  mixer->state_count = 0;
  mixer->swing_seconds = 0;
  mixer->may_crossfade = FALSE;
  mixer->stepped_at = mixer->now;
  mixer->needs_restart = TRUE;
  memset(mixer->swings, 0, mixer->channel_count * sizeof *mixer->swings);
  take_direction(mixer, direction, TRUE);

  mien_layers_settle(mixer->layers, mien_mixer_seconds(mixer));
  if (mixer->authored_layers)
    mien_layers_settle(mixer->authored_layers, mien_mixer_seconds(mixer));
}

void
mien_mixer_direct(MienMixer *mixer, const MienDirection *direction)
{
  if (!mixer->has_started || mixer->is_frozen || direction->settings.reduced_motion) {
    mien_mixer_settle(mixer, direction);
    return;
  }

  bring_swings_to_now(mixer);
  fold_targets(mixer, +1);
  if (direction->settings.resting != mixer->is_resting)
    mixer->rest_eased_at = MIN(mixer->now, G_MAXINT64 - REST_EASING) + REST_EASING;
  /* After a rest, a state plays from its entrance again. */
  mixer->is_staggered =
      direction->state != mixer->state || (mixer->is_resting && !direction->settings.resting);
  if (mixer->is_staggered) {
    mixer->state_began_at = mixer->now;
    mixer->state_count++;
  }
  take_direction(mixer, direction, FALSE);
  fold_targets(mixer, -1);
  measure_swings(mixer);
  mixer->may_crossfade = TRUE;
}

typedef struct {
  int at[STANDARD_COUNT];
  MienGroup eyes, lips;
} Standards;

static Standards *
standards_new(const MienBody *body)
{
  Standards *found = g_new(Standards, 1);

  for (Standard standard = 0; standard < STANDARD_COUNT; standard++)
    found->at[standard] =
        mien_parameter_match(body->parameters, body->parameter_count, STANDARD_IDS[standard]);
  found->eyes = mien_parameters_that_blink(body->parameters, body->parameter_count);
  found->lips = mien_parameters_that_talk(body->parameters, body->parameter_count);
  return found;
}

static void
find_standards(MienMixer *mixer, const MienBody *body)
{
  if (body->standards && g_once_init_enter(body->standards))
    g_once_init_leave(body->standards, standards_new(body));

  g_autofree Standards *own = body->standards ? NULL : standards_new(body);
  const Standards *found = own ? own : *body->standards;
  memcpy(mixer->standard, found->at, sizeof mixer->standard);
  mixer->eyes = found->eyes;
  mixer->lips = found->lips;
}

MienMixer *
mien_mixer_new(MienBody *body, const MienDirection *direction)
{
  MienMixer *mixer = g_new0(MienMixer, 1);

  mixer->body = body;
  find_standards(mixer, body);
  mixer->channel_count = body->parameter_count + MIEN_LIFE_COUNT + G_N_ELEMENTS(mixer->aim) + 1;
  mixer->layers = mien_layers_new(body);
  mixer->lip_sync = mien_lip_sync_new();
  mixer->values = g_new(double, mixer->channel_count);
  mixer->swings = g_new(MienSwing, mixer->channel_count);
  if (body->klass->limit) {
    mixer->authored_layers = mien_layers_new(body);
    mixer->authored = g_new(double, body->parameter_count);
  }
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
  g_clear_pointer(&mixer->authored_layers, mien_layers_free);
  mien_lip_sync_free(mixer->lip_sync);
  if (!mixer->body->standards) {
    mien_group_clear(&mixer->eyes);
    mien_group_clear(&mixer->lips);
  }
  mixer->body->klass->free(mixer->body);
  mien_entry_unref(mixer->state);
  g_free(mixer->values);
  g_free(mixer->authored);
  g_free(mixer->swings);
  g_free(mixer->overrides);
  g_free(mixer->loop_start);
  g_free(mixer);
}

static gboolean
is_generic(const MienPlayback *playback)
{
  if (playback->expression)
    return playback->expression->is_generic;
  return playback->clip_count > 0 && playback->clips[0]->is_generic;
}

void
mien_mixer_play(MienMixer *mixer, MienTrack track, const MienPlayback *take)
{
  MienPlayback playback = take ? *take : (MienPlayback){ 0 };
  double now = mien_mixer_seconds(mixer);

  if (track == MIEN_TRACK_SET_UP)
    mixer->set_up = take ? take->clips[0] : NULL;
  playback.still_time = mien_still_choose_time(mixer->body, mixer->set_up, track, &playback);
  mien_layers_play(mixer->layers, track, take ? &playback : NULL, now, is_still(mixer));
  if (mixer->authored_layers)
    mien_layers_play(mixer->authored_layers, track, take && !is_generic(take) ? &playback : NULL,
                     now, is_still(mixer));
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

gboolean
mien_mixer_is_moving_beside_life(const MienMixer *mixer)
{
  return seconds_since(mixer, mixer->swung_at) < mixer->swing_seconds ||
         mixer->now < mixer->rest_eased_at ||
         mien_layers_are_moving(mixer->layers, mien_mixer_seconds(mixer)) ||
         mien_wear_is_fading(mien_layers_wear(mixer->layers), mien_mixer_seconds(mixer)) ||
         mien_lip_sync_is_moving(mixer->lip_sync, mien_mixer_seconds(mixer));
}

gboolean
mien_mixer_is_steady(const MienMixer *mixer)
{
  double crossfade = mien_spring_duration(mien_pace_spring(MIEN_PACE_EVEN));

  return !mixer->overrides && !mien_mixer_is_moving_beside_life(mixer) &&
         !(mixer->may_crossfade && seconds_since(mixer, mixer->swung_at) < crossfade);
}

double
mien_mixer_next_change(const MienMixer *mixer)
{
  MienMoment moment = mien_mixer_moment(mixer);

  if (mixer->is_frozen)
    return HUGE_VAL;
  if (mien_mixer_is_moving_beside_life(mixer) || mixer->was_moving)
    return 0;
  return fmin(mien_life_next_change(&mixer->idle_motion, &moment),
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

void
mien_mixer_sample(MienMixer *mixer)
{
  MienMoment moment = mien_mixer_moment(mixer);

  sample_targets(mixer, &moment);
  add_swings(mixer);
}
