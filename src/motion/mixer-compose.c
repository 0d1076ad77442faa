/* A frame's parameters: clips, life, the body's memory and speech, on top of the springs. */
#include "motion/mixer-private.h"

/* A loop takes this long, or half its length, to come back to its start. */
#define LOOP_RETURN_SECONDS 0.6
/* After a gap, a body's memory is run for no longer than this, from rest. */
#define LONGEST_CATCH_UP (2 * G_TIME_SPAN_SECOND)
/* On a clock that reads more, seconds in a double would be too coarse for INSTANT. */
#define LATEST_ORIGIN (G_GINT64_CONSTANT(1) << 51)

static void
add_to_standard(MienMixer *mixer, Standard standard, double amount)
{
  if (mixer->standard[standard] >= 0)
    mixer->values[mixer->standard[standard]] += amount;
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
  if (mixer->body->has_own_states || !mien_layers_blink(mixer->layers, mien_mixer_seconds(mixer))) {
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

/* A model's form of the mouth is its smile too, so it is the last resort, and moves less. */
static void
spread_lips(MienMixer *mixer, double spread)
{
  const MienBody *body = mixer->body;
  const char *id = mixer->lip_tuning->form_id;
  int chosen = id ? mien_parameter_match(body->parameters, body->parameter_count, id)
                  : mixer->standard[MOUTH_SPREAD];

  if (chosen >= 0)
    mixer->values[chosen] += spread;
  else if (mixer->standard[VOWEL_I] >= 0 && mixer->standard[VOWEL_U] >= 0)
    add_to_standard(mixer, spread > 0 ? VOWEL_I : VOWEL_U, fabs(spread));
  else
    add_to_standard(mixer, MOUTH_FORM, spread / 2);
}

static void
add_lip_sync(MienMixer *mixer)
{
  const MienBody *body = mixer->body;

  if (!mixer->is_lip_synced && !mien_lip_sync_is_moving(mixer->lip_sync, mien_mixer_seconds(mixer)))
    return;

  MienViseme viseme = mien_lip_sync_value(mixer->lip_sync, mien_mixer_seconds(mixer));
  double opening = viseme.open;
  char **ids = mixer->lip_tuning->parameter_ids;

  spread_lips(mixer, mixer->lip_tuning->weight * viseme.spread);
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
confine(const MienMixer *mixer, double *values)
{
  const MienParameter *parameters = mixer->body->parameters;
  guint count = mixer->body->parameter_count;

  for (guint i = 0; mixer->overrides && i < count; i++) {
    if (!isnan(mixer->overrides[i]))
      values[i] = mixer->overrides[i];
  }
  for (guint i = 0; i < count; i++) {
    if (G_UNLIKELY(!(values[i] >= parameters[i].min && values[i] <= parameters[i].max)))
      values[i] = mien_parameter_confine(&parameters[i], values[i]);
  }
}

/* The parameters with nothing of Mien's own: no moves, postures, life or gaze. */
static void
compose_authored(MienMixer *mixer)
{
  const MienBody *body = mixer->body;
  const double *pose = mixer->values + body->parameter_count + MIEN_LIFE_COUNT + AIMED_COUNT;

  for (guint i = 0; i < body->parameter_count; i++)
    mixer->authored[i] = body->parameters[i].initial;
  mien_layers_apply(mixer->authored_layers, mien_mixer_seconds(mixer), is_still(mixer),
                    mixer->authored);
  for (Standard standard = 0; standard < POSED_COUNT; standard++) {
    if (mixer->standard[standard] >= 0)
      mixer->authored[mixer->standard[standard]] += pose[standard];
  }
  confine(mixer, mixer->authored);
}

static void
limit_additions(MienMixer *mixer)
{
  compose_authored(mixer);
  confine(mixer, mixer->values);
  mixer->body->klass->limit(mixer->body, mixer->authored, mixer->values);
}

/* All that comes before the body's memory. */
static void
compose_causes(MienMixer *mixer)
{
  mien_mixer_sample(mixer);
  mien_layers_apply(mixer->layers, mien_mixer_seconds(mixer), is_still(mixer), mixer->values);
  add_life(mixer);
  if (mixer->body->klass->limit)
    limit_additions(mixer);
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

  confine(mixer, mixer->values);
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
  confine(mixer, mixer->values);
  mixer->body->klass->step(mixer->body, mixer->values, restarts);
  mixer->needs_restart = FALSE;
  mixer->was_moving = mien_mixer_is_moving_beside_life(mixer);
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
  confine(mixer, mixer->values);
  return mixer->values;
}
