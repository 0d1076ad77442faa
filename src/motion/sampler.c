#include "motion/sampler.h"

struct MienSampler {
  const MienBody *body;
  MienLayers *layers;
  MienGroup eyes;
  double *values;
};

MienSampler *
mien_sampler_new(const MienBody *body, MienClip *set_up, MienTrack track,
                 const MienPlayback *playback)
{
  MienSampler *sampler = g_new(MienSampler, 1);

  *sampler = (MienSampler){
    .body = body,
    .layers = mien_layers_new(body),
    .eyes = mien_parameters_that_blink(body->parameters, body->parameter_count),
    .values = g_new(double, body->parameter_count),
  };
  if (set_up)
    mien_layers_play(
        sampler->layers, MIEN_TRACK_SET_UP,
        &(MienPlayback){ .clips = &set_up, .clip_count = 1, .loops = TRUE, .is_paused = TRUE }, 0,
        TRUE);
  mien_layers_play(sampler->layers, track, playback, 0, TRUE);
  return sampler;
}

void
mien_sampler_free(MienSampler *sampler)
{
  mien_layers_free(sampler->layers);
  mien_group_clear(&sampler->eyes);
  g_free(sampler->values);
  g_free(sampler);
}

static const double *
sample(MienSampler *sampler, double time)
{
  for (guint i = 0; i < sampler->body->parameter_count; i++)
    sampler->values[i] = sampler->body->parameters[i].initial;
  mien_layers_apply(sampler->layers, time, FALSE, sampler->values);
  return sampler->values;
}

static double
openness_of(const MienParameter *lid, double value)
{
  return lid->widest > 0 ? fmin(value / lid->widest, (1 - value) / (1 - lid->widest)) : value;
}

double
mien_sampler_openness(MienSampler *sampler, double time)
{
  const double *values = sample(sampler, time);
  double widest = sampler->eyes.count > 0 ? 0 : 1;

  for (guint i = 0; i < sampler->eyes.count; i++) {
    int lid = sampler->eyes.at[i];

    widest = fmax(widest, openness_of(&sampler->body->parameters[lid], values[lid]));
  }
  return fmin(widest, 1);
}

gboolean
mien_sampler_shows_face(MienSampler *sampler, double time)
{
  return sampler->body->klass->shows_face(sampler->body, sample(sampler, time));
}
