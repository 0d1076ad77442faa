#include "face/look.h"

#include "base/error.h"
#include "base/name.h"
#include "face/builtin-shapes.h"
#include "face/catalog.h"
#include "face/key.h"
#include "face/outfit.h"

struct MienLook {
  MienCatalog *catalog;
  char *key;
  MienCast *cast; /* that the key picked from, or NULL */
  MienPicks picks;
  char *preset_name;
  MienTraits preset;
  MienTraits own;
};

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

gboolean
mien_look_deals(const MienLook *look, MienTrait trait)
{
  MienDealt dealt = mien_traits[trait].dealt;

  return look->key && (dealt == MIEN_DEALT_IN_OUTFIT ? mien_look_choice(look, MIEN_TRAIT_OUTFIT)
                                                     : dealt == MIEN_DEALT_ALWAYS);
}

void
mien_look_collect_traits(const MienLook *look, MienTraits *traits)
{
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    const MienTraits *from_cast = mien_cast_picked(look->cast, trait, look->picks);

    if (from_cast)
      mien_traits_overlay(traits, from_cast);
    else if (mien_look_deals(look, trait) && !mien_look_chosen(look, trait) &&
             !(trait == MIEN_TRAIT_COLOR && mien_look_keeps_own_colors(look)))
      mien_traits_set(traits, trait, mien_look_text(look, trait), NULL, NULL);
  }
  mien_traits_overlay(traits, &look->preset);
  mien_traits_overlay(traits, &look->own);
  if (traits->at[MIEN_TRAIT_SERIES])
    mien_traits_set(traits, MIEN_TRAIT_SERIES, mien_look_get_series(look), NULL, NULL);
}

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

/* Each trait of a look: setting it, and which of its sources wins. */

const MienTraitValue *
mien_look_chosen(const MienLook *look, MienTrait trait)
{
  return look->own.at[trait] ? look->own.at[trait] : look->preset.at[trait];
}

const MienTraitValue *
mien_look_given(const MienLook *look, MienTrait trait)
{
  const MienTraitValue *chosen = mien_look_chosen(look, trait);
  const MienTraits *from_cast = mien_cast_picked(look->cast, trait, look->picks);

  return chosen || !from_cast ? chosen : from_cast->at[trait];
}

int
mien_look_choice(const MienLook *look, MienTrait trait)
{
  const MienTraitValue *value = mien_look_chosen(look, trait);

  return value ? value->index : 0;
}

static double
number_of(const MienLook *look, MienTrait trait)
{
  const MienTraitValue *value = mien_look_chosen(look, trait);

  return value ? value->number : (double)g_ascii_strtoll(mien_traits[trait].fallback, NULL, 10);
}

MienShape *
mien_look_shape(const MienLook *look)
{
  const MienTraitValue *value = mien_look_given(look, MIEN_TRAIT_SHAPE);
  MienShape *shape = value ? value->shape : mien_builtin_shape(look->picks.shape);

  return shape->as_drawn && mien_look_family(look)->presence <= 0 ? shape->as_drawn : shape;
}

gboolean
mien_look_keeps_own_colors(const MienLook *look)
{
  const MienShape *shape = mien_look_shape(look);

  return shape->colors.has_color &&
         !(shape->is_one_color && mien_look_given(look, MIEN_TRAIT_COLOR));
}

const MienColorSpec *
mien_look_color_spec(const MienLook *look)
{
  const MienTraitValue *value = mien_look_given(look, MIEN_TRAIT_COLOR);

  return value ? value->color : mien_picks_color(look->picks);
}

const MienFamily *
mien_look_family(const MienLook *look)
{
  const MienTraitValue *value = mien_look_chosen(look, MIEN_TRAIT_FACE);

  return value ? value->entry : mien_table_entry(&mien_families_table, 0);
}

MienActing
mien_look_acting(const MienLook *look)
{
  if (mien_look_chosen(look, MIEN_TRAIT_ACTING))
    return (MienActing)mien_look_choice(look, MIEN_TRAIT_ACTING);
  return mien_look_family(look)->acts_fully ? MIEN_ACTING_FULL : MIEN_ACTING_QUIET;
}

const MienColorSpec *
mien_look_face_color_spec(const MienLook *look)
{
  const MienTraitValue *value = mien_look_chosen(look, MIEN_TRAIT_FACE_COLOR);

  return value ? value->color : NULL;
}

const MienNose *
mien_look_nose(const MienLook *look)
{
  const MienTraitValue *value = mien_look_chosen(look, MIEN_TRAIT_NOSE);

  return value ? value->entry : mien_picks_nose(look->picks);
}

const MienEyeStyle *
mien_look_eye_style(const MienLook *look)
{
  const MienTraitValue *value = mien_look_chosen(look, MIEN_TRAIT_EYE_STYLE);
  const MienEyeStyle *style =
      value ? value->entry
            : mien_table_find(&mien_eye_styles_table, mien_deal_eye_style(look->key), NULL);

  return style ? style : mien_table_entry(&mien_eye_styles_table, 0);
}

const MienLips *
mien_look_rest_mouth(const MienLook *look)
{
  return mien_table_find(&mien_rest_mouths_table, mien_look_text(look, MIEN_TRAIT_REST_MOUTH),
                         NULL);
}

/* Only an outfit lets the key deal these, so that no agent wakes up in a hat. */
static const char *
outfit_key(const MienLook *look)
{
  return mien_look_choice(look, MIEN_TRAIT_OUTFIT) ? look->key : NULL;
}

const MienArt *
mien_look_accessory(const MienLook *look)
{
  const MienTraitValue *value = mien_look_chosen(look, MIEN_TRAIT_ACCESSORY);
  const char *key = outfit_key(look);

  if (value)
    return value->entry;
  /* A roster or a cast changes the shape, which takes away nothing but a hat. */
  if (key && !mien_look_chosen(look, MIEN_TRAIT_SHAPE)) {
    const MienArt *own = mien_deal_accessory(key, mien_builtin_shape(mien_key_picks(key).shape));

    if (!mien_art_uses(own, MIEN_ANCHOR_CROWN) && !mien_art_uses(own, MIEN_ANCHOR_FOREHEAD))
      return own;
  }
  return mien_deal_accessory(key, mien_look_shape(look));
}

const MienArt *
mien_look_coat(const MienLook *look)
{
  const MienTraitValue *value = mien_look_chosen(look, MIEN_TRAIT_COAT);

  return value ? value->entry
               : mien_deal_coat(outfit_key(look), mien_look_shape(look), mien_look_color_spec(look),
                                mien_look_accessory(look));
}

static const char *
name_of_art(const MienArt *art)
{
  return art ? art->name : MIEN_NONE;
}

/* A variant brings its series along, unless the same source names another. */
static MienSeries
series_of(const MienLook *look)
{
  const MienTraits *sources[] = { &look->own, &look->preset };

  for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
    MienTraitValue *const *values = sources[i]->at;

    if (values[MIEN_TRAIT_SERIES])
      return (MienSeries)values[MIEN_TRAIT_SERIES]->index;
    if (values[MIEN_TRAIT_VARIANT])
      return mien_variant_series((MienVariant)values[MIEN_TRAIT_VARIANT]->index);
  }
  return MIEN_SERIES_VECTOR;
}

MienVariant
mien_look_variant(const MienLook *look)
{
  MienVariant variant = (MienVariant)mien_look_choice(look, MIEN_TRAIT_VARIANT);
  MienSeries series = series_of(look);

  return mien_variant_series(variant) == series ? variant : mien_series_default_variant(series);
}

gboolean
mien_look_check_variant(const MienLook *look, const char *variant, GError **error)
{
  int index = variant ? mien_name_index(mien_variant_names, variant) : -1;

  return index < 0 || (MienVariant)index == mien_look_variant(look) ||
         mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "the variant '%s' belongs to the %s series, not to %s",
                   mien_variant_names[index],
                   mien_series_names[mien_variant_series((MienVariant)index)],
                   mien_look_get_series(look));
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

const char *
mien_look_text(const MienLook *look, MienTrait trait)
{
  g_return_val_if_fail(look != NULL, NULL);

  const MienTraitValue *value = mien_look_given(look, trait);

  if (trait == MIEN_TRAIT_SERIES)
    return mien_series_names[series_of(look)];
  if (trait == MIEN_TRAIT_VARIANT)
    return mien_variant_names[mien_look_variant(look)];
  if (trait == MIEN_TRAIT_ACTING)
    return mien_acting_names[mien_look_acting(look)];
  if (value)
    return value->text;
  switch (trait) {
  case MIEN_TRAIT_KEY:
    return look->key;
  case MIEN_TRAIT_PRESET:
    return look->preset_name;
  case MIEN_TRAIT_SHAPE:
    return mien_builtin_shape_names()[look->picks.shape];
  case MIEN_TRAIT_COLOR:
    return mien_key_color_name(look->picks.color);
  case MIEN_TRAIT_FACE:
    return mien_look_family(look)->name;
  case MIEN_TRAIT_NOSE:
    return mien_picks_nose(look->picks)->name;
  case MIEN_TRAIT_EYE_STYLE:
    return mien_deal_eye_style(look->key);
  case MIEN_TRAIT_REST_MOUTH:
    return mien_deal_rest_mouth(look->key);
  case MIEN_TRAIT_ACCESSORY:
    return name_of_art(mien_look_accessory(look));
  case MIEN_TRAIT_COAT:
    return name_of_art(mien_look_coat(look));
  default:
    return mien_traits[trait].choices ? mien_traits[trait].choices[0] : mien_traits[trait].fallback;
  }
}

const char *
mien_look_own_text(const MienLook *look, MienTrait trait)
{
  if (trait < MIEN_FIRST_PRESET_TRAIT)
    return mien_look_text(look, trait);
  return look->own.at[trait] ? look->own.at[trait]->text : NULL;
}

/**
 * mien_look_list_traits:
 *
 * Lists the names of a look's traits, such as `shape` and `line-weight`. The key and the preset,
 * which the others build on, come first.
 *
 * Returns: (transfer none) (array zero-terminated=1): the names
 *
 * Since: 1.1
 */
const char *const *
mien_look_list_traits(void)
{
  static const char *names[MIEN_TRAIT_COUNT + 1];
  static gsize is_listed;

  if (g_once_init_enter(&is_listed)) {
    for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++)
      names[trait] = mien_traits[trait].option.name;
    g_once_init_leave(&is_listed, TRUE);
  }
  return names;
}

/**
 * mien_look_set_trait:
 * @self: a look
 * @name: one of [func@Look.list_traits]
 * @value: (nullable): as the command's option takes it, or `NULL` to unset the trait
 * @error: return location for an error
 *
 * Sets any trait by its name. A switch, such as `outfit`, is `true` or `false`, and off by default.
 *
 * Returns: whether it was taken
 *
 * Since: 1.1
 */
gboolean
mien_look_set_trait(MienLook *self, const char *name, const char *value, GError **error)
{
  g_return_val_if_fail(name != NULL, FALSE);

  int trait = mien_name_find(mien_look_list_traits(), name, "trait", error);

  return trait >= 0 && mien_look_set_text(self, (MienTrait)trait, value, error);
}

/**
 * mien_look_get_trait:
 * @self: a look
 * @name: one of [func@Look.list_traits]
 *
 * Gets any trait by its name, whichever of the look, its preset and its key gives it.
 *
 * Returns: (nullable): its canonical text, or `NULL` if it has no value or there is no such trait
 *
 * Since: 1.1
 */
const char *
mien_look_get_trait(const MienLook *self, const char *name)
{
  g_return_val_if_fail(name != NULL, NULL);

  int trait = mien_name_index(mien_look_list_traits(), name);

  return trait >= 0 ? mien_look_text(self, (MienTrait)trait) : NULL;
}

/**
 * mien_look_shows_trait:
 * @self: a look
 * @name: one of [func@Look.list_traits]
 *
 * Tells whether the look's face has a use for a trait, so that an editor can leave out `nose`,
 * `rest-mouth`, `eye-style` or `face-color`. Every other trait counts as shown.
 *
 * Returns: `FALSE` if the face lacks that part, or there is no such trait
 *
 * Since: 1.1
 */
gboolean
mien_look_shows_trait(const MienLook *self, const char *name)
{
  g_return_val_if_fail(self != NULL && name != NULL, FALSE);

  const MienFamily *family = mien_look_family(self);
  int trait = mien_name_index(mien_look_list_traits(), name);

  switch (trait) {
  case MIEN_TRAIT_NOSE:
    return family->presence * family->has.nose > 0;
  case MIEN_TRAIT_REST_MOUTH:
    return family->presence * family->has.mouth > 0;
  case MIEN_TRAIT_EYE_STYLE:
  case MIEN_TRAIT_FACE_COLOR:
    return family->presence > 0;
  default:
    return trait >= 0;
  }
}

static gboolean
set_number(MienLook *look, MienTrait trait, double number, GError **error)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return mien_look_set_text(look, trait, g_ascii_dtostr(text, sizeof text, number), error);
}

/**
 * mien_look_set_shape:
 * @self: a look
 * @name: (nullable): a built-in shape, or one from the look's catalog
 * @error: return location for an error
 *
 * Sets the shape of the body.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_shape(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_SHAPE, name, error);
}

/**
 * mien_look_get_shape:
 * @self: a look
 *
 * Gets the shape.
 *
 * Returns: its name
 */
const char *
mien_look_get_shape(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_SHAPE);
}

/**
 * mien_look_set_color:
 * @self: a look
 * @color: (nullable): a palette name, a CSS color, or a gradient of two
 * @error: return location for an error
 *
 * Sets the color of the body. Palette names come before those of CSS. A gradient is `A,B` from
 * top to bottom, or `linear-gradient(135deg, A, B)`.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_color(MienLook *self, const char *color, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_COLOR, color, error);
}

/**
 * mien_look_get_color:
 * @self: a look
 *
 * Gets the color.
 *
 * Returns: a palette name, a hex color, or a `linear-gradient()` of two
 */
const char *
mien_look_get_color(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_COLOR);
}

/**
 * mien_look_set_face:
 * @self: a look
 * @name: (nullable): a family, such as `cute`, `eyes` or `line`, or `none` for no face
 * @error: return location for an error
 *
 * Sets the style of the face.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_face(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_FACE, name, error);
}

/**
 * mien_look_get_face:
 * @self: a look
 *
 * Gets the face.
 *
 * Returns: its name
 */
const char *
mien_look_get_face(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_FACE);
}

/**
 * mien_look_get_face_area:
 * @self: a look
 * @in_picture: (out caller-allocates) (optional): the area, as shares of the picture's side
 * @in_file: (out caller-allocates) (optional): the same, in the units of the shape's file
 *
 * Gets the area that the face has on the look's shape, in a large, idle mark with no accessory or
 * dial. Its center is what `face` sets in a shape file, so an editor can map a pointer to that.
 *
 * Since: 1.1
 */
void
mien_look_get_face_area(const MienLook *self, cairo_rectangle_t *in_picture,
                        cairo_rectangle_t *in_file)
{
  g_return_if_fail(self != NULL);

  const MienShape *shape = mien_look_shape(self);
  const MienMatrix *to_box = &shape->to_box;
  double half_width = fmax(3.5, shape->fit.eye_x + 1.6) * shape->seat.eye_radius;
  double half_height = fmax(2.7, shape->fit.mouth_y + 0.8) * shape->seat.eye_radius;
  cairo_rectangle_t area = { shape->seat.centre.x - half_width, shape->seat.centre.y - half_height,
                             2 * half_width, 2 * half_height };

  if (in_picture)
    *in_picture = (cairo_rectangle_t){ area.x / MIEN_BOX, area.y / MIEN_BOX, area.width / MIEN_BOX,
                                       area.height / MIEN_BOX };
  if (in_file)
    *in_file =
        (cairo_rectangle_t){ (area.x - to_box->x0) / to_box->xx, (area.y - to_box->y0) / to_box->yy,
                             area.width / to_box->xx, area.height / to_box->yy };
}

/**
 * mien_look_set_face_color:
 * @self: a look
 * @color: (nullable): a CSS color
 * @error: return location for an error
 *
 * Paints the face in one color. Unset, it is white or dark by contrast, a hole, or the ink,
 * as the face and the variant have it.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_face_color(MienLook *self, const char *color, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_FACE_COLOR, color, error);
}

/**
 * mien_look_get_face_color:
 * @self: a look
 *
 * Gets the face color.
 *
 * Returns: (nullable): a hex color, or `NULL` if it is automatic
 */
const char *
mien_look_get_face_color(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_FACE_COLOR);
}

/**
 * mien_look_set_nose:
 * @self: a look
 * @name: (nullable): a nose, or `none`
 * @error: return location for an error
 *
 * Sets the nose, which only the `line` face shows.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_nose(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_NOSE, name, error);
}

/**
 * mien_look_get_nose:
 * @self: a look
 *
 * Gets the nose.
 *
 * Returns: its name, or `none`
 */
const char *
mien_look_get_nose(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_NOSE);
}

/**
 * mien_look_set_series:
 * @self: a look
 * @name: (nullable): `vector`, `pixel` or `kaomoji`
 * @error: return location for an error
 *
 * Sets the way in which the character is drawn. Unset, it is the series of the variant.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_series(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_SERIES, name, error);
}

/**
 * mien_look_get_series:
 * @self: a look
 *
 * Gets the series.
 *
 * Returns: its name
 */
const char *
mien_look_get_series(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_SERIES);
}

/**
 * mien_look_set_variant:
 * @self: a look
 * @name: (nullable): a variant of any series
 * @error: return location for an error
 *
 * Sets the finish: `solid`, `outline`, `glass`, `sticker` or `soft` in the vector series; `crisp`,
 * `dot` or `block` in the pixel series; `plain` or `bubble` for kaomoji. While the series is set
 * to another, that one shows its first.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_variant(MienLook *self, const char *name, GError **error)
{
  return mien_look_set_text(self, MIEN_TRAIT_VARIANT, name, error);
}

/**
 * mien_look_get_variant:
 * @self: a look
 *
 * Gets the variant.
 *
 * Returns: its name
 */
const char *
mien_look_get_variant(const MienLook *self)
{
  return mien_look_text(self, MIEN_TRAIT_VARIANT);
}

/**
 * mien_look_set_line_weight:
 * @self: a look
 * @weight: a finite number, which is clamped to 0.8–1.25
 * @error: return location for an error
 *
 * Sets how thick the pen of the `line` face is. The default is 1.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_line_weight(MienLook *self, double weight, GError **error)
{
  return mien_check_finite("the line weight", weight, error) &&
         set_number(self, MIEN_TRAIT_LINE_WEIGHT, weight, error);
}

/**
 * mien_look_unset_line_weight:
 * @self: a look
 *
 * Leaves the line weight to the preset.
 */
void
mien_look_unset_line_weight(MienLook *self)
{
  mien_look_set_text(self, MIEN_TRAIT_LINE_WEIGHT, NULL, NULL);
}

/**
 * mien_look_get_line_weight:
 * @self: a look
 *
 * Gets the line weight.
 *
 * Returns: the weight, from 0.8 to 1.25
 */
double
mien_look_get_line_weight(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, 1);

  return number_of(self, MIEN_TRAIT_LINE_WEIGHT);
}

/**
 * mien_look_set_grid:
 * @self: a look
 * @cells: from 8 to 64, or 0 to unset it
 * @error: return location for an error
 *
 * Sets how many cells the pixel series has across. The default is 24.
 *
 * Returns: whether it was taken
 */
gboolean
mien_look_set_grid(MienLook *self, int cells, GError **error)
{
  return cells == 0 ? mien_look_set_text(self, MIEN_TRAIT_GRID, NULL, error)
                    : set_number(self, MIEN_TRAIT_GRID, cells, error);
}

/**
 * mien_look_get_grid:
 * @self: a look
 *
 * Gets how many cells the pixel series has across.
 *
 * Returns: the cells, from 8 to 64
 */
int
mien_look_get_grid(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return (int)number_of(self, MIEN_TRAIT_GRID);
}
