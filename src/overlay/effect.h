/* Draws a state's effect or belt. */
#pragma once

#include "face/effect.h"
#include "face/optics.h"
#include "motion/crossfade.h"
#include "motion/life.h"
#include "scene/scene.h"

/* NULL unless the effect is a belt. */
const MienDisc *mien_effect_bead(const MienEffect *effect);

/* The radius of the corner that an effect needs, in the box's units. */
double mien_effect_radius(const MienEffect *effect, const MienOptics *optics);

/* `share` is of a MienEffect, and `ink` colors the pieces that name no color. */
void mien_effect_draw(MienShare share, const MienMoment *moment, MienColor ink,
                      const MienOptics *optics, const MienMatrix *to_scene, MienScene *scene);

/* Whether it points at or away from the body, and so is mirrored with it, as a sign is not. */
gboolean mien_effect_mirrors(const MienEffect *effect);
