#include "motion/bound.h"

/* A loop that ends away from its start gets this long to go back. */
#define LAP_RETURN_SECONDS 0.4
/* Eyes that move less than this only narrow. */
#define LEAST_BLINK 0.5F
#define TELLING_SAMPLES 60
/* This many degrees say as much as the whole range of any other parameter's one side. */
#define TELLING_DEGREES 20

static double
ease(double seconds, double fade)
{
  if (fade <= 0)
    return seconds >= 0;
  return 0.5 - 0.5 * cos(G_PI * mien_clamp(seconds / fade, 0, 1));
}

double
mien_span_weight(MienSpan span, double fade_in, double fade_out, double now)
{
  if (now >= span.end)
    return 0;
  return ease(now - span.start, span.is_cut ? 0 : fade_in) * ease(span.end - now, fade_out);
}

static int
match(const MienBody *body, const char *id)
{
  return mien_parameter_match(body->parameters, body->parameter_count, id);
}

static const MienCurve *
curve_at(const MienClip *clip, guint index)
{
  return &g_array_index(clip->curves, MienCurve, index);
}

static gboolean
opens_and_shuts(const MienCurve *curve)
{
  float least = G_MAXFLOAT;
  float most = -G_MAXFLOAT;

  for (guint i = 0; i < curve->keys->len; i++) {
    least = MIN(least, g_array_index(curve->keys, MienKey, i).value);
    most = MAX(most, g_array_index(curve->keys, MienKey, i).value);
  }
  return most - least > LEAST_BLINK;
}

static int
index_of(const MienBody *body, const MienCurve *curve)
{
  if (curve->target == MIEN_TARGET_SWITCH)
    return mien_parameter_find(body->parameters, body->parameter_count, curve->id);
  return curve->target == MIEN_TARGET_PARAMETER ? match(body, curve->id) : -1;
}

MienBoundClip
mien_bound_clip_new(MienClip *clip, const MienBody *body)
{
  MienBoundClip bound = { mien_clip_ref(clip),
                          g_new(int, clip->curves->len),
                          mien_parameters_that_blink(body->parameters, body->parameter_count),
                          mien_parameters_that_talk(body->parameters, body->parameter_count),
                          FALSE,
                          FALSE };

  for (guint i = 0; i < clip->curves->len; i++) {
    const MienCurve *curve = curve_at(clip, i);

    bound.indices[i] = index_of(body, curve);
    if (curve->target == MIEN_TARGET_EYE_BLINK || mien_group_has(&bound.eyes, bound.indices[i]))
      bound.blinks |= opens_and_shuts(curve);
  }
  return bound;
}

MienBoundClip
mien_bound_clip_new_like(MienClip *clip, const MienBoundClip *other)
{
  MienBoundClip bound = *other;

  bound.clip = mien_clip_ref(clip);
  bound.is_borrowed = TRUE;
  return bound;
}

void
mien_bound_clip_clear(MienBoundClip *bound)
{
  g_clear_pointer(&bound->clip, mien_clip_unref);
  if (bound->is_borrowed)
    return;
  g_clear_pointer(&bound->indices, g_free);
  mien_group_clear(&bound->eyes);
  mien_group_clear(&bound->lips);
}

static void
store(const MienBody *body, int index, double value, double *values)
{
  values[index] = mien_parameter_confine(&body->parameters[index], value);
}

static double
value_at(const MienClip *clip, const MienCurve *curve, double time, gboolean loops, double range)
{
  if (!loops || clip->duration <= 0)
    return mien_clip_value(clip, curve, time, range);

  double lap = fmod(time, clip->duration);
  if (curve->target == MIEN_TARGET_SWITCH)
    return mien_clip_value(clip, curve, lap, range);

  double seconds = fmin(LAP_RETURN_SECONDS, clip->duration);
  double gap =
      mien_clip_value(clip, curve, 0, range) - mien_clip_value(clip, curve, clip->duration, range);
  return mien_clip_value(clip, curve, lap, range) +
         gap * ease(lap - (clip->duration - seconds), seconds);
}

/* Blinks scale whatever the eyes are doing, and lip sync adds to the mouth. */
static void
apply_to_group(const MienBoundClip *bound, const MienBody *body, MienTarget target, double value,
               double weight, double *values)
{
  const MienGroup *group = target == MIEN_TARGET_EYE_BLINK ? &bound->eyes : &bound->lips;

  for (guint i = 0; i < group->count; i++) {
    double before = values[group->at[i]];

    store(body, group->at[i],
          target == MIEN_TARGET_EYE_BLINK ? before * mien_lerp(1, value, weight)
                                          : before + value * weight,
          values);
  }
}

static double
weight_of(const MienClip *clip, const MienCurve *curve, MienSpan span, double tempo, double now)
{
  if (curve->target == MIEN_TARGET_SWITCH)
    return mien_span_weight(span, 0, 0, now);
  return mien_span_weight(span, (curve->fade_in < 0 ? clip->fade_in : curve->fade_in) / tempo,
                          (curve->fade_out < 0 ? clip->fade_out : curve->fade_out) / tempo, now);
}

void
mien_bound_clip_apply(const MienBoundClip *bound, const MienBody *body, MienSpan span, double tempo,
                      gboolean loops, double now, double *values)
{
  const MienClip *clip = bound->clip;
  double time = (now - span.start) * tempo;

  for (guint i = 0; i < clip->curves->len; i++) {
    const MienCurve *curve = curve_at(clip, i);
    int index = bound->indices[i];

    if (index < 0)
      continue;

    const MienParameter *parameter = &body->parameters[index];
    double value = value_at(clip, curve, time, loops, parameter->max - parameter->min);
    store(body, index, mien_lerp(values[index], value, weight_of(clip, curve, span, tempo, now)),
          values);
  }

  /* The curves of groups act on what those of parameters have left. */
  for (guint i = 0; i < clip->curves->len; i++) {
    const MienCurve *curve = curve_at(clip, i);

    if (curve->target == MIEN_TARGET_EYE_BLINK || curve->target == MIEN_TARGET_LIP_SYNC)
      apply_to_group(bound, body, curve->target, value_at(clip, curve, time, loops, 1),
                     weight_of(clip, curve, span, tempo, now), values);
  }
}

static double
departure_at(const MienBoundClip *bound, const MienBody *body, double time)
{
  const MienClip *clip = bound->clip;
  double sum = 0;

  for (guint i = 0; i < clip->curves->len; i++) {
    if (bound->indices[i] < 0 || curve_at(clip, i)->target == MIEN_TARGET_SWITCH)
      continue;

    const MienParameter *parameter = &body->parameters[bound->indices[i]];
    double range = parameter->max - parameter->min;
    double value = mien_clamp(mien_clip_value(clip, curve_at(clip, i), time, range), parameter->min,
                              parameter->max);
    /* A blink in passing tells nothing. */
    double share = mien_group_has(&bound->eyes, bound->indices[i]) ? 0.05 : 1;

    sum += share * fabs(value - parameter->initial) /
           mien_clamp(range / 2, G_MINFLOAT, TELLING_DEGREES);
  }
  return sum * mien_span_weight((MienSpan){ 0, clip->duration, FALSE }, clip->fade_in,
                                clip->fade_out, time);
}

double
mien_bound_clip_telling_time(const MienBoundClip *bound, const MienBody *body)
{
  double best = bound->clip->duration / 2;
  double most = 0;

  for (int i = 0; i < TELLING_SAMPLES; i++) {
    double time = bound->clip->duration * i / TELLING_SAMPLES;
    double departure = departure_at(bound, body, time);

    if (departure > most) {
      most = departure;
      best = time;
    }
  }
  return best;
}

MienBoundExpression
mien_bound_expression_new(MienExpression *expression, const MienBody *body)
{
  MienBoundExpression bound = { mien_expression_ref(expression),
                                g_new(int, expression->tweaks->len) };

  for (guint i = 0; i < expression->tweaks->len; i++)
    bound.indices[i] = match(body, g_array_index(expression->tweaks, MienTweak, i).id);
  return bound;
}

void
mien_bound_expression_clear(MienBoundExpression *bound)
{
  g_clear_pointer(&bound->expression, mien_expression_unref);
  g_clear_pointer(&bound->indices, g_free);
}

void
mien_bound_expression_apply(const MienBoundExpression *bound, const MienBody *body, double weight,
                            double *values)
{
  const GArray *tweaks = bound->expression->tweaks;

  for (guint i = 0; i < tweaks->len; i++) {
    int index = bound->indices[i];

    if (index >= 0)
      store(body, index,
            mien_tweak_apply(&g_array_index(tweaks, MienTweak, i), values[index], weight), values);
  }
}
