/* What a user can set by name: the traits of a look, and after them the settings of a character.
 * The command's options, the columns of --map and the keys of a script's steps all come from here.
 */
#pragma once

#include <mien/mien-character.h>

#include "face/traits.h"

enum {
  MIEN_SETTING_STATE = MIEN_TRAIT_COUNT,
  MIEN_SETTING_EMOTION,
  MIEN_SETTING_EYES,
  MIEN_SETTING_MOUTH,
  MIEN_SETTING_HUD,
  MIEN_SETTING_UNREAD,
  MIEN_SETTING_TURN,
  MIEN_SETTING_TILT,
  MIEN_SETTING_ROLL,
  MIEN_SETTING_GAZE,
  MIEN_SETTING_FRAMING,
  MIEN_SETTING_WEAR,
  MIEN_SETTING_THEME,
  MIEN_SETTING_COUNT,
};

const MienOption *mien_setting_option(guint setting);

/* For one that is no trait. NULL gives its default. */
gboolean mien_character_set_by_text(MienCharacter *self, guint setting, const char *text,
                                    GError **error);
/* Makes the changes of a script's step. A key that is there with null clears its setting. Returns
 * whether the step sets the state. */
gboolean mien_character_read_step(MienCharacter *self, MienJson step);
