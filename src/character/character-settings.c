/* The setters of a character's settings: its face, pose, HUD and count, and what the page asks. */
#include "character/character-private.h"

#include "base/error.h"
#include "face/state.h"
#include "overlay/hud.h"

/* A point this many sizes away draws the gaze most of the way. */
#define GAZE_DEPTH 0.7

/**
 * mien_character_set_eyes:
 * @self: a character
 * @name: (nullable): eyes such as `wink`, or `NULL` for those of the state
 * @error: return location for an error
 *
 * Overrides the eyes of every state. The cute face shows the nearest of its own.
 *
 * Returns: whether there are such eyes
 */
gboolean
mien_character_set_eyes(MienCharacter *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  const MienPose *eyes = name ? mien_table_find(&mien_eyes_table, name, error) : NULL;

  if (name && !eyes)
    return FALSE;
  self->direction.settings.eyes = eyes ? eyes->name : NULL;
  mien_character_redirect(self);
  return TRUE;
}

/**
 * mien_character_set_mouth:
 * @self: a character
 * @mouth: (nullable): a mouth, or `NULL` for that of the state
 * @error: return location for an error
 *
 * Overrides the mouth of every state. [func@Mouth.parse] gives the named ones.
 *
 * Returns: whether all six numbers were in range
 */
gboolean
mien_character_set_mouth(MienCharacter *self, const MienMouth *mouth, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  if (mouth && !mien_mouth_check(mouth, error))
    return FALSE;
  self->direction.settings.mouth = mouth ? *mouth : (MienMouth){ 0 };
  self->direction.settings.has_mouth = mouth != NULL;
  mien_character_redirect(self);
  return TRUE;
}

/**
 * mien_character_set_pose:
 * @self: a character
 * @turn: degrees to the right of the screen
 * @tilt: degrees up
 * @roll: degrees clockwise
 * @error: return location for an error
 *
 * Turns the head, on top of the state's own pose. A mark keeps its face in view: it turns 45
 * degrees at most and tilts 35. A low-poly character turns all the way round.
 *
 * Returns: whether the angles were finite
 */
gboolean
mien_character_set_pose(MienCharacter *self, double turn, double tilt, double roll, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  if (!mien_check_finite("the turn", turn, error) || !mien_check_finite("the tilt", tilt, error) ||
      !mien_check_finite("the roll", roll, error))
    return FALSE;
  self->direction.settings.turn = turn;
  self->direction.settings.tilt = tilt;
  self->direction.settings.roll = remainder(roll, 360);
  mien_character_redirect(self);
  return TRUE;
}

/**
 * mien_character_set_gaze:
 * @self: a character
 * @x: from -1 for the left of the screen to 1 for the right
 * @y: from -1 for down to 1 for up
 * @error: return location for an error
 *
 * Aims the eyes; more than 1 counts as 1. At 0, 0 they glance about by themselves.
 *
 * Returns: whether the numbers were finite
 */
gboolean
mien_character_set_gaze(MienCharacter *self, double x, double y, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  if (!mien_check_finite("the gaze's x", x, error) || !mien_check_finite("the gaze's y", y, error))
    return FALSE;
  self->direction.settings.gaze_x = x;
  self->direction.settings.gaze_y = y;
  self->direction.settings.head_follows_gaze = FALSE;
  mien_character_redirect(self);
  return TRUE;
}

/**
 * mien_character_set_hud:
 * @self: a character
 * @hud: (nullable): the HUD to copy, or `NULL` for none
 * @error: return location for an error
 *
 * Shows a number on a dial round the body. A new value eases in, and a new kind fades in. No HUD
 * runs by itself: to make a clock or a timer tick, set it again.
 *
 * Returns: whether the HUD had every field that its kind needs; if not, the last one stays
 */
gboolean
mien_character_set_hud(MienCharacter *self, const MienHud *hud, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  if (hud && !mien_hud_check(hud, error))
    return FALSE;
  if (mien_hud_equal(hud, self->hud))
    return TRUE;
  mien_hud_free(self->hud);
  self->direction.hud = self->hud = hud ? mien_hud_copy(hud) : NULL;
  mien_character_redirect(self);
  g_object_notify(G_OBJECT(self), "hud");
  return TRUE;
}

/**
 * mien_character_get_hud: (get-property hud)
 * @self: a character
 *
 * Gets [property@Character:hud].
 *
 * Returns: (transfer none) (nullable): the HUD, until it is next set
 */
const MienHud *
mien_character_get_hud(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return self->hud;
}

/**
 * mien_character_set_count: (set-property count)
 * @self: a character
 * @count: how many messages are unread, or 0 for none
 *
 * Sets [property@Character:count].
 *
 * Since: 1.1
 */
void
mien_character_set_count(MienCharacter *self, guint count)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  if (self->direction.settings.count == count)
    return;

  MIEN_CHANGE(self);
  self->direction.settings.count = count;
  mien_character_redirect(self);
  g_object_notify(G_OBJECT(self), "count");
}

/**
 * mien_character_get_count: (get-property count)
 * @self: a character
 *
 * Gets [property@Character:count].
 *
 * Returns: how many messages are unread
 *
 * Since: 1.1
 */
guint
mien_character_get_count(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), 0);

  return (guint)self->direction.settings.count;
}

/**
 * mien_character_look_at:
 * @self: a character
 * @x: the point's distance from the left of the character's square
 * @y: and from its top
 * @size: the square's side, in the same units
 * @error: return location for an error
 *
 * Turns the eyes and the head towards a point, such as the pointer, until the next
 * [method@Character.set_gaze].
 *
 * Returns: whether the numbers were finite, and the size above 0
 */
gboolean
mien_character_look_at(MienCharacter *self, double x, double y, double size, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  if (!mien_check_finite("the point's x", x, error) ||
      !mien_check_finite("the point's y", y, error) ||
      !mien_check_range("the size", size, 1e-9, 1e9, error))
    return FALSE;

  double right = x - size / 2;
  double up = size / 2 - y;
  double distance = hypot(hypot(right / 2, up / 2), GAZE_DEPTH * size / 2);
  self->direction.settings.gaze_x = right / 2 / distance;
  self->direction.settings.gaze_y = up / 2 / distance;
  self->direction.settings.head_follows_gaze = TRUE;
  mien_character_redirect(self);
  return TRUE;
}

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
 * mien_character_set_blinks_at_rest: (set-property blinks-at-rest)
 * @self: a character
 * @blinks_at_rest: whether to blink while resting
 *
 * Sets [property@Character:blinks-at-rest].
 *
 * Since: 1.1
 */
void
mien_character_set_blinks_at_rest(MienCharacter *self, gboolean blinks_at_rest)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  set_flag(self, &self->direction.settings.blinks_at_rest, blinks_at_rest, "blinks-at-rest");
}

/**
 * mien_character_get_blinks_at_rest: (get-property blinks-at-rest)
 * @self: a character
 *
 * Gets [property@Character:blinks-at-rest].
 *
 * Returns: whether it blinks while resting
 *
 * Since: 1.1
 */
gboolean
mien_character_get_blinks_at_rest(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return self->direction.settings.blinks_at_rest;
}

/**
 * mien_character_set_resting: (set-property resting)
 * @self: a character
 * @resting: whether to rest
 *
 * Sets [property@Character:resting].
 *
 * Since: 1.1
 */
void
mien_character_set_resting(MienCharacter *self, gboolean resting)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  set_flag(self, &self->direction.settings.resting, resting, "resting");
}

/**
 * mien_character_get_resting: (get-property resting)
 * @self: a character
 *
 * Gets [property@Character:resting].
 *
 * Returns: whether it rests
 *
 * Since: 1.1
 */
gboolean
mien_character_get_resting(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return self->direction.settings.resting;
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
