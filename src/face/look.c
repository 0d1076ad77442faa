/* A look as a value: its key, its preset and its own traits. */
#include "face/look-private.h"

#include "face/catalog.h"
#include "face/key.h"

/**
 * MienLook:
 *
 * What a character looks like: its shape, color, face, outfit and the other traits of
 * [func@Look.list_traits].
 *
 * A trait that is set on the look beats its preset's, which beats the one that its key picks, in
 * whatever order they are set. Getters return the winner, spelt canonically. Passing `NULL` to a
 * setter unsets the trait, and a setter that fails leaves the look as it was.
 *
 * A look is a value: characters copy it.
 */
G_DEFINE_BOXED_TYPE(MienLook, mien_look, mien_look_copy, mien_look_free)

/**
 * mien_look_inherit:
 * @self: a look
 * @base: another, such as a package's
 *
 * Takes from @base each trait that the look does not have from itself, its preset or its key; and
 * the key too, if it has none. Setting a preset drops the traits that were taken.
 */
void
mien_look_inherit(MienLook *self, const MienLook *base)
{
  g_return_if_fail(self != NULL && base != NULL);

  g_auto(MienTraits) own = { 0 };
  gboolean has_color =
      mien_look_given(self, MIEN_TRAIT_COLOR) || mien_look_given(base, MIEN_TRAIT_COLOR);

  mien_look_collect_traits(self, &own);
  mien_look_collect_traits(base, &self->preset);
  /* An outfit is dealt again, for the key and the shape that the look ends up with. */
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    if (mien_traits[trait].dealt == MIEN_DEALT_IN_OUTFIT && mien_look_deals(base, trait) &&
        !mien_look_chosen(base, trait))
      mien_traits_set(&self->preset, trait, NULL, NULL, NULL);
  }
  if (own.at[MIEN_TRAIT_VARIANT])
    mien_traits_set(&self->preset, MIEN_TRAIT_SERIES, NULL, NULL, NULL);
  mien_traits_overlay(&self->preset, &own);
  /* A dealt color would now count as a set one, and paint over a logo's own. */
  if (!has_color && mien_look_shape(self)->is_one_color)
    mien_traits_set(&self->preset, MIEN_TRAIT_COLOR, NULL, NULL, NULL);
  if (!self->key)
    mien_look_set_key(self, base->key, NULL);
}

static void
set_cast(MienLook *look, MienCast *cast)
{
  G_GNUC_UNUSED g_autoptr(MienCast) old = look->cast;

  look->cast = cast ? mien_cast_ref(cast) : NULL;
}

void
mien_look_repick(MienLook *look, MienCast *cast, guint shape, guint color)
{
  set_cast(look, cast);
  look->picks.shape = shape;
  look->picks.color = color;
}

/**
 * mien_look_new:
 * @catalog: (nullable): where to find shapes and presets, or `NULL` for the built-in ones
 *
 * Makes the default look: a blue mochi with the cute face, and no key.
 *
 * Returns: (transfer full): the look
 */
MienLook *
mien_look_new(MienCatalog *catalog)
{
  g_return_val_if_fail(catalog == NULL || MIEN_IS_CATALOG(catalog), NULL);

  MienLook *self = g_new0(MienLook, 1);

  g_set_object(&self->catalog, catalog);
  self->picks = mien_key_picks(NULL);
  return self;
}

/**
 * mien_look_new_for_key:
 * @key: a key, as for [method@Look.set_key]
 * @error: return location for an error
 *
 * Makes the look of a key.
 *
 * Returns: (transfer full): the look, or `NULL` on error
 */
MienLook *
mien_look_new_for_key(const char *key, GError **error)
{
  g_return_val_if_fail(key != NULL, NULL);

  g_autoptr(MienLook) self = mien_look_new(NULL);

  return mien_look_set_key(self, key, error) ? g_steal_pointer(&self) : NULL;
}

/**
 * mien_look_copy:
 * @self: a look
 *
 * Copies a look.
 *
 * Returns: (transfer full): the copy
 */
MienLook *
mien_look_copy(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  MienLook *copy = mien_look_new(self->catalog);

  copy->key = g_strdup(self->key);
  set_cast(copy, self->cast);
  copy->picks = self->picks;
  copy->preset_name = g_strdup(self->preset_name);
  mien_traits_overlay(&copy->preset, &self->preset);
  mien_traits_overlay(&copy->own, &self->own);
  return copy;
}

/**
 * mien_look_free:
 * @self: (transfer full) (nullable): a look
 *
 * Frees a look.
 */
void
mien_look_free(MienLook *self)
{
  if (!self)
    return;
  g_clear_object(&self->catalog);
  set_cast(self, NULL);
  g_free(self->key);
  g_free(self->preset_name);
  mien_traits_clear(&self->preset);
  mien_traits_clear(&self->own);
  g_free(self);
}

/**
 * mien_look_equal:
 * @self: a look
 * @other: another look
 *
 * Tells whether two looks have the same key and end up with the same traits and fonts, and so
 * draw and move alike.
 *
 * Returns: whether they are equal
 */
gboolean
mien_look_equal(const MienLook *self, const MienLook *other)
{
  g_return_val_if_fail(self != NULL, FALSE);
  g_return_val_if_fail(other != NULL, FALSE);

  return g_strcmp0(self->key, other->key) == 0 && mien_look_nose(self) == mien_look_nose(other) &&
         mien_look_is_twin(self, other);
}

gboolean
mien_look_is_twin(const MienLook *look, const MienLook *other)
{
  g_autoptr(MienFonts) fonts = mien_catalog_dup_fonts(look->catalog);
  g_autoptr(MienFonts) other_fonts = mien_catalog_dup_fonts(other->catalog);

  for (MienTrait trait = MIEN_FIRST_PRESET_TRAIT; trait < MIEN_TRAIT_COUNT; trait++) {
    gboolean shows = trait != MIEN_TRAIT_NOSE || mien_look_family(look)->has.nose > 0;

    if (shows && g_strcmp0(mien_look_text(look, trait), mien_look_text(other, trait)) != 0)
      return FALSE;
  }
  /* Two catalogs may each have an entry of one name. */
  return fonts == other_fonts && mien_look_shape(look) == mien_look_shape(other) &&
         mien_look_keeps_own_colors(look) == mien_look_keeps_own_colors(other) &&
         mien_look_family(look) == mien_look_family(other) &&
         mien_look_eye_style(look) == mien_look_eye_style(other) &&
         mien_look_accessory(look) == mien_look_accessory(other) &&
         mien_look_coat(look) == mien_look_coat(other);
}

/**
 * mien_look_set_catalog:
 * @self: a look
 * @catalog: (nullable): a catalog, or `NULL` for the built-in entries alone
 *
 * Sets where shapes, presets and other entries are found from now on. Those already set stay. If
 * the catalog has another cast than the key picked from, the key picks again.
 */
void
mien_look_set_catalog(MienLook *self, MienCatalog *catalog)
{
  g_return_if_fail(self != NULL);
  g_return_if_fail(catalog == NULL || MIEN_IS_CATALOG(catalog));

  g_autoptr(MienCast) cast = mien_catalog_dup_cast(catalog);

  g_set_object(&self->catalog, catalog);
  if (self->key && cast != self->cast)
    mien_look_set_key(self, self->key, NULL);
}

/**
 * mien_look_get_catalog:
 * @self: a look
 *
 * Gets where shapes and presets are found.
 *
 * Returns: (transfer none) (nullable): the catalog
 */
MienCatalog *
mien_look_get_catalog(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->catalog;
}

/**
 * mien_look_set_key:
 * @self: a look
 * @key: (nullable): any text of up to 4 KiB, such as an agent's id; the empty text is a key too
 * @error: return location for an error
 *
 * Sets the key, which picks a shape, a color, a nose, an eye style and a resting mouth, and seeds
 * blinks and glances. With the trait `outfit` it also picks an accessory and a coat. A key picks
 * the same in every release. Its shape and color come from the cast that the look's catalog has
 * now, if it has one.
 *
 * Returns: whether the key was taken
 */
gboolean
mien_look_set_key(MienLook *self, const char *key, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);

  if (key && !mien_key_check(key, error))
    return FALSE;

  g_autoptr(MienCast) cast = key ? mien_catalog_dup_cast(self->catalog) : NULL;
  char *copy = g_strdup(key);
  g_free(self->key);
  self->key = copy;
  set_cast(self, cast);
  self->picks = mien_cast_picks(cast, copy);
  return TRUE;
}

/**
 * mien_look_get_key:
 * @self: a look
 *
 * Gets the key.
 *
 * Returns: (nullable): the key, or `NULL` if there is none
 */
const char *
mien_look_get_key(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->key;
}

/**
 * mien_look_set_preset:
 * @self: a look
 * @name: (nullable): a built-in preset, or one from the look's catalog
 * @error: return location for an error
 *
 * Sets the preset. The look keeps the traits that it has now, even if it is replaced later.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_preset(MienLook *self, const char *name, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);

  MienTraits traits = { 0 };
  char *canonical = name ? mien_catalog_find_preset(self->catalog, name, &traits, error) : NULL;

  if (name && !canonical)
    return FALSE;
  g_free(self->preset_name);
  mien_traits_clear(&self->preset);
  self->preset_name = canonical;
  self->preset = traits;
  return TRUE;
}

/**
 * mien_look_get_preset:
 * @self: a look
 *
 * Gets the preset.
 *
 * Returns: (nullable): its name, or `NULL` if there is none
 */
const char *
mien_look_get_preset(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->preset_name;
}

gboolean
mien_look_set_text(MienLook *look, MienTrait trait, const char *text, GError **error)
{
  g_return_val_if_fail(look != NULL, FALSE);

  if (trait == MIEN_TRAIT_KEY)
    return mien_look_set_key(look, text, error);
  if (trait == MIEN_TRAIT_PRESET)
    return mien_look_set_preset(look, text, error);
  return mien_traits_set(&look->own, trait, text, look->catalog, error);
}

void
mien_look_read_trait(MienLook *look, MienTrait trait, MienJson object)
{
  MienJson member = mien_json_get(object, mien_traits[trait].option.key);
  g_autofree char *text = mien_option_read(&mien_traits[trait].option, member);
  GError *error = NULL;

  if (!mien_look_set_text(look, trait, text, &error))
    mien_json_take_error(member, error);
}
