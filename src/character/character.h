#pragma once

#include <mien/mien-character.h>

#include "motion/mixer.h"

MienMixer *mien_character_mixer(MienCharacter *self);
const MienDirection *mien_character_direction(MienCharacter *self);

/* Settles, and bends all motion so that `length` microseconds later the frame is this one again,
 * provided that every setting has by then been back as it is now for a second. */
void mien_character_set_loop(MienCharacter *self, gint64 length);

/* The current frame in a view. The scene is the character's, and the next call writes over it.
 * `changed`, which may be NULL, tells whether it differs from the last call's. */
const MienScene *mien_character_scene(MienCharacter *self, MienView view, gboolean *changed);
