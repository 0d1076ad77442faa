/* Each trait of a look: setting it, and which of its sources wins. */
#include "base/error.h"
#include "base/name.h"
#include "face/builtin-shapes.h"
#include "face/look-private.h"

const MienTraitValue *
mien_look_chosen(const MienLook *look, MienTrait trait)
{
  return look->own.at[trait] ? look->own.at[trait] : look->preset.at[trait];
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
  const MienTraitValue *value = mien_look_chosen(look, MIEN_TRAIT_SHAPE);

  return value ? value->shape : mien_builtin_shape(look->picks.shape);
}

const MienColorSpec *
mien_look_color_spec(const MienLook *look)
{
  const MienTraitValue *value = mien_look_chosen(look, MIEN_TRAIT_COLOR);

  return value ? value->color : mien_picks_color(look->picks);
}

MienFaceStyle
mien_look_face(const MienLook *look)
{
  return (MienFaceStyle)mien_look_choice(look, MIEN_TRAIT_FACE);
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

  return value ? value->nose : mien_picks_nose(look->picks);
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

const char *
mien_look_text(const MienLook *look, MienTrait trait)
{
  g_return_val_if_fail(look != NULL, NULL);

  const MienTraitValue *value = mien_look_chosen(look, trait);

  if (trait == MIEN_TRAIT_SERIES)
    return mien_series_names[series_of(look)];
  if (trait == MIEN_TRAIT_VARIANT)
    return mien_variant_names[mien_look_variant(look)];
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
  case MIEN_TRAIT_NOSE:
    return mien_picks_nose(look->picks)->name;
  default:
    return mien_traits[trait].choices ? mien_traits[trait].choices[0] : mien_traits[trait].fallback;
  }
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
 * Sets any trait by its name.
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
 * @name: (nullable): `cute`, `eyes` or `line`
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
