/* Gives one character the settings of another, through the setters that a host would call. */
#pragma once

#include <mien/mien-character.h>

/* Takes every setting but the state, which can change by itself. The body and its packs stay. */
void mien_character_imitate(MienCharacter *self, MienCharacter *model);

/* A new still with all of a character's settings, and none of its past. */
MienCharacter *mien_character_new_like(MienCharacter *model);
/* The same, with the body and packs of another. With NULL it is a mark, and costs little. */
MienCharacter *mien_character_new_mixed(MienCharacter *body, MienCharacter *settings);
