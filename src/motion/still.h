/* Which moment of a clip stands for it in a still. */
#pragma once

#include "motion/layers.h"

/* A time in the playback's first clip, or 0 if it has none. That is the start of a loop, and the
 * peak of a clip that plays once. On a body that can lose its face, it is the next best moment that
 * has the face in it and, if the clip allows, the eyes open. `set_up` is as for a sampler. */
double mien_still_choose_time(const MienBody *body, MienClip *set_up, MienTrack track,
                              const MienPlayback *playback);
