#include "character/imitate.h"

#include "character/character.h"

void
mien_character_imitate(MienCharacter *self, MienCharacter *model)
{
  const MienDirection *direction = mien_character_direction(model);

  /* The model took these values, so no setter can fail. */
  mien_character_set_look(self, direction->look);
  mien_character_set_framing(self, direction->framing);
  mien_character_set_emotion(self, direction->emotion, NULL);
  mien_character_set_theme(self, direction->theme);
  mien_character_set_high_contrast(self, direction->high_contrast);
  mien_character_set_right_to_left(self, direction->right_to_left);
  mien_character_set_reduced_motion(self, direction->reduced_motion);
  mien_character_set_breathing(self, direction->breathing);
  mien_character_set_eyes(self, direction->eyes, NULL);
  mien_character_set_mouth(self, direction->mouth, NULL);
  mien_character_set_hud(self, direction->hud, NULL);
  mien_character_set_pose(self, direction->turn, direction->tilt, direction->roll, NULL);
  mien_character_aim_like(self, direction);
}

MienCharacter *
mien_character_new_mixed(MienCharacter *body, MienCharacter *settings)
{
  MienCharacter *self = mien_character_new(NULL);

  if (body) {
    mien_character_set_look(self, mien_character_get_look(settings));
    mien_character_embody(self, mien_character_embodiment(body));
    mien_director_imitate(mien_character_director(self), mien_character_director(body));
  }
  mien_character_imitate(self, settings);
  mien_character_set_state(self, mien_character_get_state(settings), NULL);
  return self;
}

MienCharacter *
mien_character_new_like(MienCharacter *model)
{
  return mien_character_new_mixed(model, model);
}
