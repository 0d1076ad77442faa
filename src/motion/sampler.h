/* One playback alone on a body at rest, to be looked at before it shows. Times are in seconds from
 * its start. */
#pragma once

#include "motion/layers.h"

typedef struct MienSampler MienSampler;

/* `set_up` is the clip on MIEN_TRACK_SET_UP, or NULL. */
MienSampler *mien_sampler_new(const MienBody *body, MienClip *set_up, MienTrack track,
                              const MienPlayback *playback);
void mien_sampler_free(MienSampler *sampler);

/* Of the wider eye, from 0 to 1. It is 1 for a body that cannot blink. */
double mien_sampler_openness(MienSampler *sampler, double time);
/* For a body that has `shows_face`. */
gboolean mien_sampler_shows_face(MienSampler *sampler, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienSampler, mien_sampler_free)
