/* Gives one character the settings of another, through the setters that a host would call. */
#pragma once

#include <mien/mien-character.h>

/* Takes every setting but the state, which unlike the rest can change by itself. */
void mien_character_imitate(MienCharacter *self, MienCharacter *model);

/* A new still with all of a character's settings, and none of its past. */
MienCharacter *mien_character_new_like(MienCharacter *model);
