/* What the page and its reader ask of a character. */
#include "character/character-private.h"

/**
 * mien_character_set_theme: (set-property theme)
 * @self: a character
 * @theme: the kind of page
 *
 * Sets [property@Character:theme].
 */
void
mien_character_set_theme(MienCharacter *self, MienTheme theme)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));
  g_return_if_fail(theme == MIEN_THEME_LIGHT || theme == MIEN_THEME_DARK);

  if (self->direction.settings.theme == theme)
    return;

  MIEN_CHANGE(self);
  self->direction.settings.theme = theme;
  mien_character_redirect(self);
  g_object_notify(G_OBJECT(self), "theme");
}

/**
 * mien_character_get_theme: (get-property theme)
 * @self: a character
 *
 * Gets [property@Character:theme].
 *
 * Returns: the kind of page
 */
MienTheme
mien_character_get_theme(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_THEME_LIGHT);

  return self->direction.settings.theme;
}

static void
set_flag(MienCharacter *self, gboolean *flag, gboolean value, const char *property)
{
  if (*flag == !!value)
    return;

  MIEN_CHANGE(self);
  *flag = !!value;
  mien_character_redirect(self);
  g_object_notify(G_OBJECT(self), property);
}

/**
 * mien_character_set_reduced_motion: (set-property reduced-motion)
 * @self: a character
 * @reduced_motion: whether to hold still
 *
 * Sets [property@Character:reduced-motion].
 */
void
mien_character_set_reduced_motion(MienCharacter *self, gboolean reduced_motion)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  set_flag(self, &self->direction.settings.reduced_motion, reduced_motion, "reduced-motion");
}

/**
 * mien_character_get_reduced_motion: (get-property reduced-motion)
 * @self: a character
 *
 * Gets [property@Character:reduced-motion].
 *
 * Returns: whether it holds still
 */
gboolean
mien_character_get_reduced_motion(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return self->direction.settings.reduced_motion;
}

/**
 * mien_character_set_breathing: (set-property breathing)
 * @self: a character
 * @breathing: whether to breathe and drift
 *
 * Sets [property@Character:breathing].
 */
void
mien_character_set_breathing(MienCharacter *self, gboolean breathing)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  set_flag(self, &self->direction.settings.breathing, breathing, "breathing");
}

/**
 * mien_character_get_breathing: (get-property breathing)
 * @self: a character
 *
 * Gets [property@Character:breathing].
 *
 * Returns: whether it breathes and drifts
 */
gboolean
mien_character_get_breathing(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return self->direction.settings.breathing;
}

/**
 * mien_character_set_high_contrast: (set-property high-contrast)
 * @self: a character
 * @high_contrast: whether its colors stand out more
 *
 * Sets [property@Character:high-contrast].
 */
void
mien_character_set_high_contrast(MienCharacter *self, gboolean high_contrast)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  set_flag(self, &self->direction.settings.high_contrast, high_contrast, "high-contrast");
}

/**
 * mien_character_get_high_contrast: (get-property high-contrast)
 * @self: a character
 *
 * Gets [property@Character:high-contrast].
 *
 * Returns: whether its colors stand out more
 */
gboolean
mien_character_get_high_contrast(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return self->direction.settings.high_contrast;
}

/**
 * mien_character_set_right_to_left: (set-property right-to-left)
 * @self: a character
 * @right_to_left: whether it is mirrored
 *
 * Sets [property@Character:right-to-left].
 */
void
mien_character_set_right_to_left(MienCharacter *self, gboolean right_to_left)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  set_flag(self, &self->direction.settings.right_to_left, right_to_left, "right-to-left");
}

/**
 * mien_character_get_right_to_left: (get-property right-to-left)
 * @self: a character
 *
 * Gets [property@Character:right-to-left].
 *
 * Returns: whether it is mirrored
 */
gboolean
mien_character_get_right_to_left(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return self->direction.settings.right_to_left;
}
