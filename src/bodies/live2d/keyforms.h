/* Mixes an object's keyforms, and adds its blend shapes, for some values of the parameters. */
#pragma once

#include "bodies/live2d/rig-works.h"

typedef struct MienKeyformMixer MienKeyformMixer;

MienKeyformMixer *mien_keyform_mixer_new(const MienRig *rig);
void mien_keyform_mixer_free(MienKeyformMixer *mixer);

void mien_keyform_mixer_set_values(MienKeyformMixer *mixer, const double *values);
/* Whether no parameter is beyond the object's keys. Only then can it be mixed. */
gboolean mien_keyform_mixer_reaches(const MienKeyformMixer *mixer, const MienRigObject *object);
/* The order is a whole number, or not finite. `points` has room for the object's. */
MienKeyform mien_keyform_mixer_mix(const MienKeyformMixer *mixer, const MienRigObject *object,
                                   MienPoint *points);
