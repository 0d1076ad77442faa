/* Direct control of a body, past the vocabulary. A change of package drops all of it. */
#include "character/character-private.h"

#include "base/error.h"
#include "base/name.h"

static const MienBody *
body_of(MienCharacter *self)
{
  return mien_mixer_body(mien_character_mixer(self));
}

static int
find_parameter(MienCharacter *self, const char *id, GError **error)
{
  const MienBody *body = body_of(self);
  int index = mien_parameter_match(body->parameters, body->parameter_count, id);
  g_autofree const char **ids = NULL;
  guint count = 0;

  if (index >= 0 && mien_body_offers(body, (guint)index))
    return index;
  ids = g_new0(const char *, body->parameter_count + 1);
  for (guint i = 0; i < body->parameter_count; i++) {
    if (mien_body_offers(body, i))
      ids[count++] = body->parameters[i].id;
  }
  mien_name_fail(ids, id, "parameter", error);
  return -1;
}

static void
override(MienCharacter *self, guint parameter, double value)
{
  mien_mixer_override(mien_character_mixer(self), parameter, value);
  self->is_dirty = TRUE;
}

/**
 * mien_character_set_parameter:
 * @self: a character
 * @id: one of the `parameters` of [method@Character.dup_capabilities]
 * @value: any finite number; it is kept within the parameter's range
 * @error: return location for an error
 *
 * Holds a raw parameter at a value, at once and whatever else drives it, until it is unset or the
 * package changes.
 *
 * Returns: whether there is such a parameter, and the value is finite
 */
gboolean
mien_character_set_parameter(MienCharacter *self, const char *id, double value, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self) && id != NULL, FALSE);

  MIEN_CHANGE(self);
  int index = find_parameter(self, id, error);

  if (index < 0 || !mien_check_finite("a parameter's value", value, error))
    return FALSE;
  override(self, (guint)index, value);
  return TRUE;
}

/**
 * mien_character_unset_parameter:
 * @self: a character
 * @id: (nullable): a parameter, or `NULL` for all
 *
 * Undoes [method@Character.set_parameter].
 */
void
mien_character_unset_parameter(MienCharacter *self, const char *id)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  int index = id ? find_parameter(self, id, NULL) : -1;

  for (guint i = 0; i < body_of(self)->parameter_count; i++) {
    if (id ? (int)i == index : mien_body_offers(body_of(self), i))
      override(self, i, NAN);
  }
}

/**
 * mien_character_get_parameter:
 * @self: a character
 * @id: a parameter
 *
 * Gets a raw parameter's value in the current frame.
 *
 * Returns: the value, or NaN if there is no such parameter
 */
double
mien_character_get_parameter(MienCharacter *self, const char *id)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self) && id != NULL, NAN);

  int index = find_parameter(self, id, NULL);

  return index < 0 ? NAN : mien_mixer_values(mien_character_mixer(self))[index];
}

static const MienParameter *
find_switch(const MienBody *body, const char *part, GError **error)
{
  g_autofree const char **parts = g_new0(const char *, body->parameter_count + 1);
  guint count = 0;

  for (guint i = 0; i < body->parameter_count; i++) {
    if (g_strcmp0(body->parameters[i].part, part) == 0)
      return &body->parameters[i];
    if (body->parameters[i].part)
      parts[count++] = body->parameters[i].part;
  }
  if (count > 0)
    mien_name_fail(parts, part, "part", error);
  else
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "the character has no sets of parts");
  return NULL;
}

/**
 * mien_character_set_part:
 * @self: a character
 * @part: a member of one of the `partGroups` of [method@Character.dup_capabilities]
 * @error: return location for an error
 *
 * Shows one of a set of parts, such as arms, whichever the clips ask for.
 *
 * Returns: whether there is such a part
 */
gboolean
mien_character_set_part(MienCharacter *self, const char *part, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self) && part != NULL, FALSE);

  MIEN_CHANGE(self);
  const MienBody *body = body_of(self);
  const MienParameter *chosen = find_switch(body, part, error);

  for (guint i = 0; chosen && i < body->parameter_count; i++) {
    if (body->parameters[i].part && body->parameters[i].part_group == chosen->part_group)
      override(self, i, &body->parameters[i] == chosen);
  }
  return chosen != NULL;
}

/**
 * mien_character_unset_parts:
 * @self: a character
 *
 * Undoes every [method@Character.set_part].
 */
void
mien_character_unset_parts(MienCharacter *self)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  for (guint i = 0; i < body_of(self)->parameter_count; i++) {
    if (body_of(self)->parameters[i].part)
      override(self, i, NAN);
  }
}

static void
fail_with_expressions(const MienClipLibrary *clip_library, const char *id, GError **error)
{
  guint count = clip_library ? clip_library->expressions->len : 0;
  g_autofree const char **ids = g_new0(const char *, count + 1);

  for (guint i = 0; i < count; i++)
    ids[i] = g_array_index(clip_library->expressions, MienListedExpression, i).id;
  if (count > 0)
    mien_name_fail(ids, id, "expression", error);
  else
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "the character has no expressions of its own");
}

/**
 * mien_character_set_expression:
 * @self: a character
 * @id: (nullable): one of the `expressions` of [method@Character.dup_capabilities], or `NULL`
 * @error: return location for an error
 *
 * Shows one of the package's own expressions in place of any emotion's or cue's, until `NULL` or
 * another package.
 *
 * Returns: whether there is such an expression
 */
gboolean
mien_character_set_expression(MienCharacter *self, const char *id, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  MienDirector *director = mien_character_director(self);
  const MienClipLibrary *clip_library = mien_director_capabilities(director)->clip_library;
  MienExpression *expression = id ? mien_clip_library_find_expression(clip_library, id) : NULL;

  if (id && !expression) {
    fail_with_expressions(clip_library, id, error);
    return FALSE;
  }
  mien_director_force_expression(director, expression);
  self->is_dirty = TRUE;
  return TRUE;
}
