/* The expressions that a character keeps on. */
#include "character/character-private.h"

static gboolean
are_same_names(const char *const *a, const char *const *b)
{
  return a && b ? g_strv_equal(a, b) : a == b;
}

/* Finds the expressions of the host's names, or else of the package's. */
static void
resolve(MienCharacter *self)
{
  char **names = !self->wear && self->wardrobe ? self->wardrobe->worn : self->wear;

  g_clear_pointer(&self->worn, g_ptr_array_unref);
  for (; names && *names; names++) {
    MienExpression *expression = mien_wardrobe_find(self->wardrobe, *names, NULL);

    if (!self->worn)
      self->worn = g_ptr_array_new();
    if (expression && !g_ptr_array_find(self->worn, expression, NULL))
      g_ptr_array_add(self->worn, expression);
  }
  self->direction.worn = self->worn;
}

void
mien_character_take_wardrobe(MienCharacter *self, MienWardrobe *wardrobe)
{
  G_GNUC_UNUSED g_autoptr(MienWardrobe) old = self->wardrobe;

  self->wardrobe = wardrobe ? mien_wardrobe_ref(wardrobe) : NULL;
  resolve(self);
}

const MienWardrobe *
mien_character_wardrobe(MienCharacter *self)
{
  return self->wardrobe;
}

void
mien_character_take_wear(MienCharacter *self, const char *const *names)
{
  if (are_same_names(names, (const char *const *)self->wear))
    return;

  MIEN_CHANGE(self);
  G_GNUC_UNUSED g_auto(GStrv) old = self->wear;
  self->wear = g_strdupv((char **)names);
  resolve(self);
  mien_character_redirect(self);
  g_object_notify(G_OBJECT(self), "wear");
}

void
mien_character_dress_like(MienCharacter *self, MienCharacter *model)
{
  G_GNUC_UNUSED g_auto(GStrv) old = self->wear;

  self->wear = g_strdupv(model->wear);
  mien_character_take_wardrobe(self, model->wardrobe);
  mien_character_redirect(self);
}

/**
 * mien_character_set_wear:
 * @self: a character
 * @names: (nullable) (array zero-terminated=1): expressions of its package, or `NULL` for those
 *   that the package wears
 * @error: return location for an error
 *
 * Keeps expressions on, such as a hat and glasses, and takes any others off. They apply in this
 * order, over every state and clip and under the emotion. Each fades as its file says.
 *
 * A name is an expression's id, the name of its VTube Studio hotkey, its file's stem, or the end
 * of its path. [method@Package.list_expressions] has one for each.
 *
 * Returns: whether the package has them all
 *
 * Since: 1.1
 */
gboolean
mien_character_set_wear(MienCharacter *self, const char *const *names, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  for (const char *const *name = names; name && *name; name++) {
    if (!mien_wardrobe_find(self->wardrobe, *name, error))
      return FALSE;
  }
  mien_character_take_wear(self, names);
  return TRUE;
}

/**
 * mien_character_get_wear: (get-property wear)
 * @self: a character
 *
 * Gets [property@Character:wear].
 *
 * Returns: (transfer none) (nullable) (array zero-terminated=1): the names as they were set, or
 *   `NULL` while it wears those of [method@Package.get_wear]
 *
 * Since: 1.1
 */
const char *const *
mien_character_get_wear(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return (const char *const *)self->wear;
}
