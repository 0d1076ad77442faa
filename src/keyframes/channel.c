#include "keyframes/channel.h"

#include <string.h>

#include "base/maths.h"

/* Easings come in steps, so that they repeat and compress. The steps include a straight line. */
#define EASE_STEPS 12
/* In distances. Past that, a fast part would be seen out of its place. */
#define LONGEST_LAG 1.5F
/* A little over what rounding takes. */
#define LEAST_DISTANCE 0.6
/* Pulls an easing towards a straight line, which settles one that too few samples leave open. */
#define STIFFNESS 1e-4

/* Sums of two still fit in an int. */
#define LARGEST 1e9F

#define BYTES_A_KEYFRAME 6
#define BYTES_A_NUMBER 1.4

typedef struct {
  MienSamples samples;
  float distance, frames; /* of the tolerance */
  float step;             /* of the values that keyframes have */
  float *from, *way;      /* the rounded ends of the span that is being tried */
} Fitter;

static const float *
sample_at(const MienSamples *samples, guint index)
{
  return samples->values + (gsize)index * samples->stride;
}

/* Round values repeat more often, and so compress better. */
static float
choose_step(double distance)
{
  static const float steps[] = { 50, 20, 10, 5, 2 };

  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
    if (steps[i] <= distance)
      return steps[i];
  }
  return 1;
}

static float
snap(float step, float value)
{
  return rintf(value / step) * step;
}

static double
ease(const MienKeyframe *keyframe, double t)
{
  double rest = 1 - t;

  return t * (3 * rest * (rest * keyframe->leaves + t * keyframe->arrives) / 1000 + t * t);
}

static gboolean
is_within_tolerance(const Fitter *fitter, const MienKeyframe *keyframe, guint first, guint last)
{
  const MienSamples *samples = &fitter->samples;

  for (guint i = first + 1; i < last; i++) {
    const float *values = sample_at(samples, i);
    const float *before = sample_at(samples, i - 1);
    const float *after = sample_at(samples, i + 1);
    float share = (float)ease(keyframe, (double)(i - first) / (last - first));

    for (guint j = 0; j < samples->width; j++) {
      float error = fabsf(fitter->from[j] + share * fitter->way[j] - values[j]);

      if (error > fitter->distance &&
          error > fitter->distance + MIN(fitter->frames * fabsf(after[j] - before[j]) / 2,
                                         LONGEST_LAG * fitter->distance))
        return FALSE;
    }
  }
  return TRUE;
}

static int
snap_handle(double height)
{
  return (int)lround(round(mien_clamp(height, 0, 1) * EASE_STEPS) * 1000 / EASE_STEPS);
}

/* By least squares, on how far each sample has come along the way. */
static void
solve_easing(const Fitter *fitter, MienKeyframe *keyframe, guint first, guint last)
{
  const MienSamples *samples = &fitter->samples;
  double length = 0;
  double aa = STIFFNESS;
  double bb = STIFFNESS;
  double ab = 0;
  double a_rest = STIFFNESS / 3;
  double b_rest = STIFFNESS * 2 / 3;

  for (guint j = 0; j < samples->width; j++)
    length += (double)fitter->way[j] * fitter->way[j];
  for (guint i = first + 1; i < last && length > 0; i++) {
    const float *values = sample_at(samples, i);
    double t = (double)(i - first) / (last - first);
    double a = 3 * (1 - t) * (1 - t) * t;
    double b = 3 * (1 - t) * t * t;
    float along = 0;

    for (guint j = 0; j < samples->width; j++)
      along += (values[j] - fitter->from[j]) * fitter->way[j];

    double rest = along / length - t * t * t;
    aa += a * a;
    ab += a * b;
    bb += b * b;
    a_rest += a * rest;
    b_rest += b * rest;
  }

  /* Each handle makes up for the limits and the steps of the other. */
  double arrives = mien_clamp((aa * b_rest - ab * a_rest) / (aa * bb - ab * ab), 0, 1);
  keyframe->leaves = snap_handle((a_rest - ab * arrives) / aa);
  keyframe->arrives = snap_handle((b_rest - ab * keyframe->leaves / 1000) / bb);
}

/* Sets the keyframe's easing, if one leads from a sample to a later one. */
static gboolean
try_span(const Fitter *fitter, MienKeyframe *keyframe, guint first, guint last)
{
  const MienSamples *samples = &fitter->samples;
  MienKeyframe tried = { keyframe->frame, FALSE, MIEN_EASE_THIRD, MIEN_EASE_TWO_THIRDS };

  for (guint j = 0; j < samples->width; j++) {
    fitter->from[j] = snap(fitter->step, sample_at(samples, first)[j]);
    fitter->way[j] = snap(fitter->step, sample_at(samples, last)[j]) - fitter->from[j];
  }
  solve_easing(fitter, &tried, first, last);
  if (!is_within_tolerance(fitter, &tried, first, last))
    return FALSE;
  *keyframe = tried;
  return TRUE;
}

/* Returns the farthest sample, up to `limit`, that the keyframe can ease to. */
static guint
reach(const Fitter *fitter, MienKeyframe *keyframe, guint first, guint limit)
{
  guint good = first + 1;
  guint bad = limit + 1;

  while (good + 1 < bad) {
    guint last = bad > limit ? MIN(first + 2 * (good - first), limit) : (good + bad) / 2;

    *(try_span(fitter, keyframe, first, last) ? &good : &bad) = last;
  }
  return good;
}

gboolean
mien_channel_changes(const MienChannel *channel, guint index)
{
  return memcmp(mien_channel_values(channel, index), mien_channel_values(channel, index + 1),
                channel->width * sizeof(int)) != 0;
}

static void
remove_keyframe(MienChannel *channel, guint index)
{
  g_array_remove_index(channel->keyframes, index);
  g_array_remove_range(channel->values, index * channel->width, channel->width);
}

/* A keyframe that repeats the one before it is only needed to start a move. */
static void
append_keyframe(MienChannel *channel, MienKeyframe keyframe, const float *values, float step)
{
  guint index = mien_channel_count(channel);

  g_array_append_val(channel->keyframes, keyframe);
  g_array_set_size(channel->values, (index + 1) * channel->width);
  for (guint j = 0; j < channel->width; j++)
    g_array_index(channel->values, int, index * channel->width + j) =
        (int)fmaxf(fminf(snap(step, values[j]), LARGEST), -LARGEST);
  if (index == 0)
    return;

  MienKeyframe *before = &g_array_index(channel->keyframes, MienKeyframe, index - 1);
  before->holds |= !mien_channel_changes(channel, index - 1);
  if (before->holds && index > 1 && !mien_channel_changes(channel, index - 2))
    remove_keyframe(channel, index - 1);
}

/* Whether one value can stand for all the samples. That is then in `from`. */
static gboolean
find_constant(const Fitter *fitter)
{
  const MienSamples *samples = &fitter->samples;
  float *least = fitter->from;
  float *most = fitter->way;

  for (guint j = 0; j < samples->width; j++)
    least[j] = most[j] = samples->values[j];
  for (guint i = 1; i < samples->count; i++) {
    const float *values = sample_at(samples, i);

    for (guint j = 0; j < samples->width; j++) {
      least[j] = MIN(least[j], values[j]);
      most[j] = MAX(most[j], values[j]);
      if (most[j] - least[j] > fitter->distance)
        return FALSE;
    }
  }
  for (guint j = 0; j < samples->width; j++)
    least[j] = (least[j] + most[j]) / 2;
  return TRUE;
}

static void
fit_keyframes(const Fitter *fitter, MienChannel *channel)
{
  const MienSamples *samples = &fitter->samples;
  const MienSampleTime *ticks = samples->ticks;
  guint limit = 0;

  for (guint i = 0; i < samples->count;) {
    MienKeyframe keyframe = { ticks[i].frame, ticks[i].holds, MIEN_EASE_THIRD,
                              MIEN_EASE_TWO_THIRDS };
    guint next = i + 1;

    if (!keyframe.holds) {
      for (limit = MAX(limit, next); !ticks[limit].holds && !ticks[limit].is_pinned;)
        limit++;
      next = reach(fitter, &keyframe, i, limit);
    }
    append_keyframe(channel, keyframe, sample_at(samples, i), fitter->step);
    i = next;
  }

  guint last = mien_channel_count(channel) - 1;
  if (last > 0 && !mien_channel_changes(channel, last - 1))
    remove_keyframe(channel, last);
}

MienChannel
mien_channel_fit(MienSamples samples, MienTolerance tolerance)
{
  g_autofree float *room = g_new(float, 2 * (gsize)samples.width);
  Fitter fitter = { samples,
                    (float)fmax(tolerance.distance, LEAST_DISTANCE),
                    (float)tolerance.frames,
                    choose_step(tolerance.distance),
                    room,
                    room + samples.width };
  MienChannel channel = { samples.width, g_array_new(FALSE, FALSE, sizeof(MienKeyframe)),
                          g_array_new(FALSE, FALSE, sizeof(int)) };

  if (find_constant(&fitter))
    append_keyframe(&channel, (MienKeyframe){ .holds = TRUE }, fitter.from, 1);
  else
    fit_keyframes(&fitter, &channel);
  return channel;
}

void
mien_channel_clear(MienChannel *channel)
{
  g_clear_pointer(&channel->keyframes, g_array_unref);
  g_clear_pointer(&channel->values, g_array_unref);
}

void
mien_channel_evaluate(const MienChannel *channel, double time, double *values)
{
  guint index = 0;

  for (guint end = mien_channel_count(channel); index + 1 < end;) {
    guint middle = (index + end) / 2;

    *(mien_channel_keyframe(channel, middle)->frame <= time ? &index : &end) = middle;
  }

  const MienKeyframe *keyframe = mien_channel_keyframe(channel, index);
  const int *from = mien_channel_values(channel, index);
  gboolean moves = !keyframe->holds && time > keyframe->frame;
  double share =
      moves ? ease(keyframe, (time - keyframe->frame) / (keyframe[1].frame - keyframe->frame)) : 0;

  for (guint j = 0; j < channel->width; j++)
    values[j] = moves ? mien_lerp(from[j], from[channel->width + j], share) : from[j];
}

double
mien_channel_cost(const MienChannel *channel)
{
  guint count = mien_channel_count(channel);

  return count * channel->width * BYTES_A_NUMBER + (count > 1 ? count + 1 : 0) * BYTES_A_KEYFRAME;
}

gboolean
mien_channel_moves(const MienChannel *channel, guint first, guint count)
{
  for (guint i = 1; i < mien_channel_count(channel); i++) {
    if (memcmp(mien_channel_values(channel, 0) + first, mien_channel_values(channel, i) + first,
               count * sizeof(int)) != 0)
      return TRUE;
  }
  return FALSE;
}

gboolean
mien_channel_is_always(const MienChannel *channel, int value)
{
  for (guint i = 0; i < channel->values->len; i++) {
    if (g_array_index(channel->values, int, i) != value)
      return FALSE;
  }
  return TRUE;
}
