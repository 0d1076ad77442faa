/* Each trait of a look: setting it, and which of its sources wins. */
#include "face/builtin-shapes.h"
#include "face/look-private.h"

#define DEFAULT_GRID 24

/* The look's own value or its preset's. One that is not set is all zeros. */
static const MienTraitValue *
chosen(const MienLook *self, MienTrait trait)
{
  return self->own.at[trait].is_set ? &self->own.at[trait] : &self->preset.at[trait];
}

MienShape *
mien_look_shape(const MienLook *look)
{
  const MienTraitValue *value = chosen(look, MIEN_TRAIT_SHAPE);

  return value->is_set ? value->shape : mien_builtin_shape(look->picks.shape);
}

const MienColorSpec *
mien_look_color_spec(const MienLook *look)
{
  const MienTraitValue *value = chosen(look, MIEN_TRAIT_COLOR);

  return value->is_set ? value->color_spec : mien_picks_color(look->picks);
}

MienFaceStyle
mien_look_face(const MienLook *look)
{
  return (MienFaceStyle)chosen(look, MIEN_TRAIT_FACE)->index;
}

const MienColorSpec *
mien_look_face_color_spec(const MienLook *look)
{
  return chosen(look, MIEN_TRAIT_FACE_COLOR)->color_spec;
}

const MienNose *
mien_look_nose(const MienLook *look)
{
  const MienTraitValue *value = chosen(look, MIEN_TRAIT_NOSE);

  return value->is_set ? value->nose : mien_picks_nose(look->picks);
}

/* A variant brings its series along, unless the same source names another. */
static MienSeries
series_of(const MienLook *look)
{
  const MienTraits *sources[] = { &look->own, &look->preset };

  for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
    const MienTraitValue *values = sources[i]->at;

    if (values[MIEN_TRAIT_SERIES].is_set)
      return (MienSeries)values[MIEN_TRAIT_SERIES].index;
    if (values[MIEN_TRAIT_VARIANT].is_set)
      return mien_variant_series((MienVariant)values[MIEN_TRAIT_VARIANT].index);
  }
  return MIEN_SERIES_VECTOR;
}

MienVariant
mien_look_variant(const MienLook *look)
{
  MienVariant variant = (MienVariant)chosen(look, MIEN_TRAIT_VARIANT)->index;
  MienSeries series = series_of(look);

  return mien_variant_series(variant) == series ? variant : mien_series_default_variant(series);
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
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_traits_set(&self->own, MIEN_TRAIT_SHAPE, name, self->catalog, error);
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
  g_return_val_if_fail(self != NULL, NULL);

  const char *name = chosen(self, MIEN_TRAIT_SHAPE)->name;

  return name ? name : mien_builtin_shape_names()[self->picks.shape];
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
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_traits_set(&self->own, MIEN_TRAIT_COLOR, color, self->catalog, error);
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
  g_return_val_if_fail(self != NULL, NULL);

  return mien_look_color_spec(self)->name;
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
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_traits_set(&self->own, MIEN_TRAIT_FACE, name, self->catalog, error);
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
  g_return_val_if_fail(self != NULL, NULL);

  return mien_face_names[mien_look_face(self)];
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
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_traits_set(&self->own, MIEN_TRAIT_FACE_COLOR, color, self->catalog, error);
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
  g_return_val_if_fail(self != NULL, NULL);

  return chosen(self, MIEN_TRAIT_FACE_COLOR)->name;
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
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_traits_set(&self->own, MIEN_TRAIT_NOSE, name, self->catalog, error);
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
  g_return_val_if_fail(self != NULL, NULL);

  const MienNose *nose = mien_look_nose(self);

  return nose ? nose->name : MIEN_NO_NOSE;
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
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_traits_set(&self->own, MIEN_TRAIT_SERIES, name, self->catalog, error);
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
  g_return_val_if_fail(self != NULL, NULL);

  return mien_series_names[series_of(self)];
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
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_traits_set(&self->own, MIEN_TRAIT_VARIANT, name, self->catalog, error);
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
  g_return_val_if_fail(self != NULL, NULL);

  return mien_variant_names[mien_look_variant(self)];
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
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_traits_set_line_weight(&self->own, weight, error);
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
  g_return_if_fail(self != NULL);

  mien_traits_set(&self->own, MIEN_TRAIT_LINE_WEIGHT, NULL, NULL, NULL);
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

  const MienTraitValue *value = chosen(self, MIEN_TRAIT_LINE_WEIGHT);

  return value->is_set ? value->number : 1;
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
  g_return_val_if_fail(self != NULL, FALSE);

  return cells == 0 ? mien_traits_set(&self->own, MIEN_TRAIT_GRID, NULL, NULL, error)
                    : mien_traits_set_grid(&self->own, cells, error);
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
  g_return_val_if_fail(self != NULL, DEFAULT_GRID);

  const MienTraitValue *value = chosen(self, MIEN_TRAIT_GRID);

  return value->is_set ? (int)value->number : DEFAULT_GRID;
}
