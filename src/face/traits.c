#include "face/traits.h"

#include "base/error.h"
#include "base/name.h"
#include "face/catalog.h"

#define THINNEST_LINE 0.8
#define THICKEST_LINE 1.25
#define COARSEST_GRID 8
#define FINEST_GRID 64

const char *const mien_face_names[] = { "cute", "eyes", "line", NULL };
const char *const mien_series_names[] = { "vector", "pixel", "kaomoji", NULL };
const char *const mien_variant_names[] = { "solid", "outline", "glass", "sticker", "soft", "crisp",
                                           "dot",   "block",   "plain", "bubble",  NULL };

static const char *const JSON_KEYS[MIEN_TRAIT_COUNT + 1] = {
  "shape", "color", "face", "faceColor", "nose", "series", "variant", "lineWeight", "grid", NULL,
};

MienSeries
mien_variant_series(MienVariant variant)
{
  if (variant >= MIEN_VARIANT_PLAIN)
    return MIEN_SERIES_KAOMOJI;
  return variant >= MIEN_VARIANT_CRISP ? MIEN_SERIES_PIXEL : MIEN_SERIES_VECTOR;
}

MienVariant
mien_series_default_variant(MienSeries series)
{
  MienVariant variant = MIEN_VARIANT_SOLID;

  while (mien_variant_series(variant) != series)
    variant++;
  return variant;
}

static gboolean
is_color_spec(MienTrait trait)
{
  return trait == MIEN_TRAIT_COLOR || trait == MIEN_TRAIT_FACE_COLOR;
}

/* Takes the value's reference. */
static void
replace(MienTraits *traits, MienTrait trait, MienTraitValue value)
{
  MienTraitValue *old = &traits->at[trait];

  if (old->is_set && trait == MIEN_TRAIT_SHAPE)
    mien_shape_unref(old->shape);
  if (old->is_set && is_color_spec(trait))
    g_atomic_rc_box_release(old->color_spec);
  *old = value;
}

void
mien_traits_clear(MienTraits *traits)
{
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++)
    replace(traits, trait, (MienTraitValue){ 0 });
}

void
mien_traits_overlay(MienTraits *traits, const MienTraits *other)
{
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    MienTraitValue value = other->at[trait];

    if (!value.is_set)
      continue;
    if (trait == MIEN_TRAIT_SHAPE)
      value.shape = mien_shape_ref(value.shape);
    if (is_color_spec(trait))
      value.color_spec = g_atomic_rc_box_acquire(value.color_spec);
    replace(traits, trait, value);
  }
}

/* Each of these returns a value that is not set on error. */

static MienTraitValue
parse_shape(const char *text, MienCatalog *catalog, GError **error)
{
  MienShape *shape = mien_catalog_find_shape(catalog, text, error);

  return shape ? (MienTraitValue){ TRUE, shape->name, .shape = shape } : (MienTraitValue){ 0 };
}

static MienTraitValue
parse_color_spec(const char *text, gboolean is_body, GError **error)
{
  MienColorSpec parsed;

  if (!mien_color_spec_parse(text, is_body, &parsed, error))
    return (MienTraitValue){ 0 };
  if (!is_body && !mien_color_spec_is_flat(&parsed)) {
    mien_fail(error, MIEN_ERROR_INVALID_VALUE, "a face has one color, not a gradient");
    return (MienTraitValue){ 0 };
  }

  MienColorSpec *color_spec = g_atomic_rc_box_dup(sizeof parsed, &parsed);
  return (MienTraitValue){ TRUE, color_spec->name, .color_spec = color_spec };
}

static MienTraitValue
parse_nose(const char *text, GError **error)
{
  if (mien_name_equal(text, MIEN_NO_NOSE))
    return (MienTraitValue){ TRUE, MIEN_NO_NOSE, .nose = NULL };

  const MienNose *nose = mien_table_find(&mien_noses_table, text, NULL);
  if (nose)
    return (MienTraitValue){ TRUE, nose->name, .nose = nose };

  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)mien_table_names(&mien_noses_table));
  g_strv_builder_add(builder, MIEN_NO_NOSE);

  g_auto(GStrv) choices = g_strv_builder_end(builder);
  mien_name_fail((const char *const *)choices, text, "nose", error);
  return (MienTraitValue){ 0 };
}

static MienTraitValue
parse_choice(const char *text, const char *const *names, const char *kind, GError **error)
{
  int index = mien_name_find(names, text, kind, error);

  return index < 0 ? (MienTraitValue){ 0 } : (MienTraitValue){ TRUE, names[index], .index = index };
}

static MienTraitValue
parse(MienTrait trait, const char *text, MienCatalog *catalog, GError **error)
{
  switch (trait) {
  case MIEN_TRAIT_SHAPE:
    return parse_shape(text, catalog, error);
  case MIEN_TRAIT_COLOR:
  case MIEN_TRAIT_FACE_COLOR:
    return parse_color_spec(text, trait == MIEN_TRAIT_COLOR, error);
  case MIEN_TRAIT_FACE:
    return parse_choice(text, mien_face_names, "face", error);
  case MIEN_TRAIT_NOSE:
    return parse_nose(text, error);
  case MIEN_TRAIT_SERIES:
    return parse_choice(text, mien_series_names, "series", error);
  case MIEN_TRAIT_VARIANT:
    return parse_choice(text, mien_variant_names, "variant", error);
  default:
    g_return_val_if_reached((MienTraitValue){ 0 });
  }
}

gboolean
mien_traits_set(MienTraits *traits, MienTrait trait, const char *text, MienCatalog *catalog,
                GError **error)
{
  MienTraitValue value = text ? parse(trait, text, catalog, error) : (MienTraitValue){ 0 };

  if (text && !value.is_set)
    return FALSE;
  replace(traits, trait, value);
  return TRUE;
}

gboolean
mien_traits_set_line_weight(MienTraits *traits, double weight, GError **error)
{
  if (!mien_check_finite("the line weight", weight, error))
    return FALSE;
  replace(traits, MIEN_TRAIT_LINE_WEIGHT,
          (MienTraitValue){ TRUE, .number = mien_clamp(weight, THINNEST_LINE, THICKEST_LINE) });
  return TRUE;
}

gboolean
mien_traits_set_grid(MienTraits *traits, double cells, GError **error)
{
  if (!mien_check_range("the grid", cells, COARSEST_GRID, FINEST_GRID, error))
    return FALSE;
  if (cells != floor(cells))
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "the grid must be a whole number of cells");
  replace(traits, MIEN_TRAIT_GRID, (MienTraitValue){ TRUE, .number = cells });
  return TRUE;
}

void
mien_traits_read(MienTraits *traits, MienJson json, MienCatalog *catalog)
{
  mien_json_allow_keys(json, JSON_KEYS);

  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    MienJson member = mien_json_get(json, JSON_KEYS[trait]);
    GError *error = NULL;

    if (!mien_json_exists(member))
      continue;
    if (trait == MIEN_TRAIT_LINE_WEIGHT)
      mien_traits_set_line_weight(traits, mien_json_number(member, -HUGE_VAL, HUGE_VAL, 1), &error);
    else if (trait == MIEN_TRAIT_GRID)
      mien_traits_set_grid(traits, mien_json_number(member, -HUGE_VAL, HUGE_VAL, 0), &error);
    else
      mien_traits_set(traits, trait, mien_json_string(member, NULL), catalog, &error);
    if (error)
      mien_json_take_error(member, error);
  }
}
