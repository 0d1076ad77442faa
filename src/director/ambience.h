/* What a state plays for as long as it lasts. */
#pragma once

#include "director/pack-set.h"
#include "director/request.h"
#include "face/state.h"
#include "motion/mixer.h"

/* Fills the state and posture tracks of a mixer, and returns the mood that suits the state. If
 * it rests, a loop holds its first frame. */
MienMood mien_ambience_play(const MienCapabilities *capabilities, const MienPackSet *packs,
                            const MienState *state, gboolean rests, guint32 seed, MienMixer *mixer);
