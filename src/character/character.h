#pragma once

#include <mien/mien-character.h>

#include "motion/mixer.h"

MienMixer *mien_character_mixer(MienCharacter *self);

/* The current frame at a size. The scene is the character's, and the next call writes over it.
 * `changed`, which may be NULL, tells whether it differs from the last call's. */
const MienScene *mien_character_scene(MienCharacter *self, double size, gboolean *changed);
