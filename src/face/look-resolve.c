/* Which source wins each trait: the look itself, its preset, a cast or its key. */
#include "face/look-private.h"

#include "base/error.h"
#include "base/name.h"
#include "face/builtin-shapes.h"
#include "face/key.h"
#include "face/outfit.h"

gboolean
mien_look_deals(const MienLook *look, MienTrait trait)
{
  MienDealt dealt = mien_traits[trait].dealt;

  return look->key && (dealt == MIEN_DEALT_IN_OUTFIT ? mien_look_choice(look, MIEN_TRAIT_OUTFIT)
                                                     : dealt == MIEN_DEALT_ALWAYS);
}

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

int
mien_look_dealt_color(const MienLook *look)
{
  return mien_look_given(look, MIEN_TRAIT_COLOR) ? -1 : (int)look->picks.color;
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
