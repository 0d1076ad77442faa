#include "motion/still.h"

#include <stdlib.h>

#include "motion/sampler.h"

#define SAMPLES 60
/* In finding a peak, this many degrees count as much as half of any other parameter's range. */
#define PEAK_DEGREES 20
/* A blink should not be taken for the peak. */
#define SHARE_OF_EYES 0.05
/* Eyes are open from this share of the widest that they get in the clip. */
#define LEAST_OPEN 0.7
/* What is left of a moment's merit if they are not. A laugh may still win with its eyes shut, over
 * a moment in which it has hardly begun. */
#define MERIT_WHEN_SHUT 0.5

typedef struct {
  double time;
  double merit;
} Candidate;

static void
add_displacement(const MienClip *clip, const MienCurve *curve, const MienParameter *parameter,
                 double share, Candidate *candidates)
{
  double range = parameter->max - parameter->min;

  for (int i = 0; i < SAMPLES; i++) {
    double value = mien_clamp(mien_clip_value(clip, curve, candidates[i].time, range),
                              parameter->min, parameter->max);

    candidates[i].merit +=
        share * fabs(value - parameter->initial) / mien_clamp(range / 2, G_MINFLOAT, PEAK_DEGREES);
  }
}

/* By how far the clip takes the body from rest. */
static void
rate_by_displacement(const MienBody *body, const MienClip *clip, Candidate *candidates)
{
  g_auto(MienGroup) eyes = mien_parameters_that_blink(body->parameters, body->parameter_count);

  for (guint i = 0; i < clip->curves->len; i++) {
    const MienCurve *curve = &g_array_index(clip->curves, MienCurve, i);
    int index = curve->target == MIEN_TARGET_PARAMETER
                    ? mien_parameter_match(body->parameters, body->parameter_count, curve->id)
                    : -1;

    if (index >= 0)
      add_displacement(clip, curve, &body->parameters[index],
                       mien_group_has(&eyes, index) ? SHARE_OF_EYES : 1, candidates);
  }
  for (int i = 0; i < SAMPLES; i++)
    candidates[i].merit *= mien_fade(candidates[i].time, clip->fade_in) *
                           mien_fade(clip->duration - candidates[i].time, clip->fade_out);
  /* The middle stands for a clip that only switches parts. */
  candidates[SAMPLES / 2].merit = fmax(candidates[SAMPLES / 2].merit, G_MINFLOAT);
}

static void
prefer_open_eyes(MienSampler *sampler, Candidate *candidates)
{
  double openness[SAMPLES];
  double widest = 0;

  for (int i = 0; i < SAMPLES; i++) {
    openness[i] = mien_sampler_openness(sampler, candidates[i].time);
    widest = fmax(widest, openness[i]);
  }
  for (int i = 0; i < SAMPLES; i++)
    candidates[i].merit *= openness[i] < LEAST_OPEN * widest ? MERIT_WHEN_SHUT : 1;
}

/* The best first, and of equals the earliest. */
static int
compare_merits(const void *first, const void *second)
{
  const Candidate *a = first;
  const Candidate *b = second;

  if (a->merit != b->merit)
    return a->merit > b->merit ? -1 : 1;
  return (a->time > b->time) - (a->time < b->time);
}

static double
choose_with_face(const MienBody *body, MienClip *set_up, MienTrack track,
                 const MienPlayback *playback, Candidate *candidates)
{
  MienPlayback first = { .clips = playback->clips, .clip_count = 1, .loops = playback->loops };
  g_autoptr(MienSampler) sampler = mien_sampler_new(body, set_up, track, &first);
  double end = playback->clips[0]->duration;

  prefer_open_eyes(sampler, candidates);
  qsort(candidates, SAMPLES, sizeof *candidates, compare_merits);
  for (int i = 0; i < SAMPLES; i++) {
    if (mien_sampler_shows_face(sampler, candidates[i].time))
      return candidates[i].time;
  }
  return !playback->loops && mien_sampler_shows_face(sampler, end) ? end : candidates[0].time;
}

double
mien_still_choose_time(const MienBody *body, MienClip *set_up, MienTrack track,
                       const MienPlayback *playback)
{
  Candidate candidates[SAMPLES];

  if (playback->clip_count == 0 || track == MIEN_TRACK_SET_UP)
    return 0;
  for (int i = 0; i < SAMPLES; i++)
    candidates[i] = (Candidate){ playback->clips[0]->duration * i / SAMPLES, playback->loops };
  if (!playback->loops)
    rate_by_displacement(body, playback->clips[0], candidates);
  if (body->klass->shows_face && !playback->clips[0]->is_generic)
    return choose_with_face(body, set_up, track, playback, candidates);
  qsort(candidates, SAMPLES, sizeof *candidates, compare_merits);
  return candidates[0].time;
}
