/* What a state shows beside the body: an effect in the top right corner, from faces/effects.json,
 * or a belt of marks round a body that has shrunk to a bead, from faces/belts.json. */
#pragma once

#include "base/data.h"
#include "face/optics.h"
#include "motion/crossfade.h"
#include "motion/life.h"
#include "scene/scene.h"

typedef struct MienEffect MienEffect;

/* Where the body goes in a belt, or in a dial. */
typedef struct {
  MienPoint centre;
  double radius;
} MienDisc;

/* Both hold MienEffect. */
extern MienTable mien_effects_table;
extern MienTable mien_belts_table;

/* NULL unless the effect is a belt. */
const MienDisc *mien_effect_bead(const MienEffect *effect);

/* The radius of the corner that an effect needs, in the box's units. */
double mien_effect_radius(const MienEffect *effect, const MienOptics *optics);

/* `share` is of a MienEffect, and `ink` colors the pieces that name no color. */
void mien_effect_draw(MienShare share, const MienMoment *moment, MienColor ink,
                      const MienOptics *optics, const MienMatrix *to_scene, MienScene *scene);

/* Whether it points at or away from the body, and so is mirrored with it, as a sign is not. */
gboolean mien_effect_mirrors(const MienEffect *effect);
