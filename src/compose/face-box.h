#pragma once

#include "character/character.h"

/* A box round the eyes, cheeks and mouth, in a scene of the character's current frame. */
MienBox mien_face_box(MienCharacter *character, const MienScene *scene);
