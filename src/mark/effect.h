/* The small animated sign in the top right corner, as faces/effects.json describes it. */
#pragma once

#include "base/data.h"
#include "mark/optics.h"
#include "motion/crossfade.h"
#include "scene/scene.h"

typedef struct MienEffect MienEffect;

extern MienTable mien_effects_table;

/* The radius of the corner that an effect needs, in the box's units. */
double mien_effect_radius(const MienEffect *effect, const MienOptics *optics);

/* `share` is of a MienEffect, and `ink` colors the pieces that name no color. */
void mien_effect_draw(MienShare share, MienColor ink, const MienOptics *optics,
                      const MienMatrix *to_scene, MienScene *scene);
