/* The changes that one step of a script asks for. */
#pragma once

#include <mien/mien-character.h>

#include "base/json.h"

/* Makes all but a gesture or an emote to a character. Returns whether the step names a state. */
gboolean mien_changes_read(MienJson step, MienCharacter *character);
