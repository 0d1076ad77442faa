#include "face/traits.h"

#include <cJSON.h>

#include "base/error.h"
#include "base/name.h"
#include "base/number.h"
#include "face/catalog.h"
#include "face/entries.h"
#include "face/mouth.h"
#include "face/style.h"

#define THINNEST_LINE 0.8
#define THICKEST_LINE 1.25
#define COARSEST_GRID 8
#define FINEST_GRID 64

const char *const mien_acting_names[] = { "full", "quiet", NULL };
static const char *const BADGE_MODES[] = { "auto", "always", "never", NULL };
const char *const mien_series_names[] = { "vector", "pixel", "kaomoji", NULL };
const char *const mien_variant_names[] = { "solid", "outline", "glass", "sticker", "soft", "crisp",
                                           "dot",   "block",   "plain", "bubble",  NULL };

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
parse_shape(const MienTraitInfo *trait, const char *text, MienCatalog *catalog,
            MienTraitValue *value, GError **error)
{
  value->shape = mien_catalog_find_shape(catalog, text, error);
  value->text = value->shape ? g_strdup(value->shape->name) : NULL;
  return value->shape != NULL;
}

static gboolean
parse_color(const MienTraitInfo *trait, const char *text, MienCatalog *catalog,
            MienTraitValue *value, GError **error)
{
  gboolean is_body = trait == &mien_traits[MIEN_TRAIT_COLOR];

  value->color = g_new(MienColorSpec, 1);
  if (!mien_color_spec_parse(text, is_body, value->color, error))
    return FALSE;
  value->text = g_strdup(value->color->name);
  return is_body || mien_color_spec_is_flat(value->color) ||
         mien_fail(error, MIEN_ERROR_INVALID_VALUE, "a face has one color, not a gradient");
}

static gboolean
parse_entry(const MienTraitInfo *trait, const char *text, MienCatalog *catalog,
            MienTraitValue *value, GError **error)
{
  MienEntries *entries = mien_catalog_entries(catalog);

  value->entry = mien_entries_find(entries, trait->table, text, NULL);
  if (value->entry || (trait->may_be_none && mien_name_equal(text, MIEN_NONE))) {
    value->text = g_strdup(value->entry ? mien_entry_name(value->entry) : MIEN_NONE);
    return TRUE;
  }

  g_auto(GStrv) names = mien_entries_list(entries, trait->table);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)names);
  if (trait->may_be_none)
    g_strv_builder_add(builder, MIEN_NONE);

  g_auto(GStrv) choices = g_strv_builder_end(builder);
  mien_name_fail((const char *const *)choices, text, trait->table->kind, error);
  return FALSE;
}

static gboolean
parse_choice(const MienTraitInfo *trait, const char *text, MienCatalog *catalog,
             MienTraitValue *value, GError **error)
{
  value->index = mien_name_find(trait->choices, text, trait->option.name, error);
  value->text = value->index >= 0 ? g_strdup(trait->choices[value->index]) : NULL;
  return value->index >= 0;
}

static gboolean
parse_switch(const MienTraitInfo *trait, const char *text, MienCatalog *catalog,
             MienTraitValue *value, GError **error)
{
  /* Off and on in turn, as spreadsheets write them. */
  static const char *const spellings[] = { "false", "true", "no", "yes", "0", "1", NULL };
  int index = mien_name_index(spellings, text);

  if (index >= 0) {
    value->index = index % 2;
    value->text = g_strdup(spellings[value->index]);
    return TRUE;
  }

  g_autofree char *quoted = mien_quote(text);
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s must be true or false, not %s",
                   trait->option.name, quoted);
}

static gboolean
parse_line_weight(const MienTraitInfo *trait, const char *text, MienCatalog *catalog,
                  MienTraitValue *value, GError **error)
{
  if (!mien_option_parse_number(&trait->option, text, &value->number, error))
    return FALSE;
  value->number = mien_clamp(value->number, THINNEST_LINE, THICKEST_LINE);
  value->text = g_strdup(mien_number_text(value->number).text);
  return TRUE;
}

static gboolean
parse_grid(const MienTraitInfo *trait, const char *text, MienCatalog *catalog,
           MienTraitValue *value, GError **error)
{
  if (!mien_option_parse_number(&trait->option, text, &value->number, error) ||
      !mien_check_range("the grid", value->number, COARSEST_GRID, FINEST_GRID, error))
    return FALSE;
  value->text = g_strdup(mien_number_text(value->number).text);
  return value->number == floor(value->number) ||
         mien_fail(error, MIEN_ERROR_INVALID_VALUE, "the grid must be a whole number of cells");
}

/* clang-format off */
const MienTraitInfo mien_traits[MIEN_TRAIT_COUNT] = {
  [MIEN_TRAIT_KEY] = {
    .option = { "key", "key", MIEN_VALUE_TEXT, "TEXT",
                "Any text, such as an agent's id; picks a shape, color and features" } },
  [MIEN_TRAIT_PRESET] = {
    .option = { "preset", "preset", MIEN_VALUE_TEXT, "NAME", "A named look" } },
  [MIEN_TRAIT_SHAPE] = {
    { "shape", "shape", MIEN_VALUE_TEXT, "NAME", "A shape, or the path of a shape file or an SVG" },
    .parse = parse_shape, .dealt = MIEN_DEALT_ALWAYS, .scope = MIEN_SCOPE_MARKS },
  [MIEN_TRAIT_COLOR] = {
    { "color", "color", MIEN_VALUE_TEXT, "COLOR",
      "A palette name, a CSS color, or a gradient as A,B" },
    .parse = parse_color, .dealt = MIEN_DEALT_ALWAYS, .scope = MIEN_SCOPE_ALL },
  [MIEN_TRAIT_FACE] = {
    { "face", "face", MIEN_VALUE_TEXT, "NAME", "A family of faces, or none; 'mien list faces' has them" },
    parse_entry, .table = &mien_families_table, .kind = MIEN_KIND_FACE },
  [MIEN_TRAIT_FACE_COLOR] = {
    { "face-color", "faceColor", MIEN_VALUE_TEXT, "COLOR", "A CSS color for the face" },
    .parse = parse_color },
  [MIEN_TRAIT_NOSE] = {
    { "nose", "nose", MIEN_VALUE_TEXT, "NAME", "The nose of the line face, or none" },
    parse_entry, .table = &mien_noses_table, .may_be_none = TRUE, .kind = MIEN_KIND_NOSE,
    .dealt = MIEN_DEALT_ALWAYS },
  [MIEN_TRAIT_LINE_WEIGHT] = {
    { "line-weight", "lineWeight", MIEN_VALUE_NUMBER, "N",
      "The pen of the line face, 0.8 to 1.25" },
    parse_line_weight, .fallback = "1", .scope = MIEN_SCOPE_ALL },
  [MIEN_TRAIT_SERIES] = {
    { "series", "series", MIEN_VALUE_TEXT, "NAME", "vector, pixel or kaomoji" },
    parse_choice, .choices = mien_series_names, .kind = MIEN_KIND_SERIES,
    .scope = MIEN_SCOPE_MARKS },
  [MIEN_TRAIT_VARIANT] = {
    { "variant", "variant", MIEN_VALUE_TEXT, "NAME", "A finish; 'mien list variants' has them" },
    parse_choice, .choices = mien_variant_names, .kind = MIEN_KIND_VARIANT,
    .scope = MIEN_SCOPE_MARKS },
  [MIEN_TRAIT_GRID] = {
    { "grid", "grid", MIEN_VALUE_NUMBER, "CELLS", "The cells across the pixel series, 8 to 64" },
    parse_grid, .fallback = "24", .scope = MIEN_SCOPE_MARKS },
  [MIEN_TRAIT_EYE_STYLE] = {
    { "eye-style", "eyeStyle", MIEN_VALUE_TEXT, "NAME", "The form of the eyes, or none for round" },
    parse_entry, .table = &mien_eye_styles_table, .may_be_none = TRUE,
    .kind = MIEN_KIND_EYE_STYLE, .dealt = MIEN_DEALT_ALWAYS },
  [MIEN_TRAIT_REST_MOUTH] = {
    { "rest-mouth", "restMouth", MIEN_VALUE_TEXT, "NAME", "The mouth of an idle face" },
    parse_entry, .table = &mien_rest_mouths_table, .kind = MIEN_KIND_REST_MOUTH,
    .dealt = MIEN_DEALT_ALWAYS },
  [MIEN_TRAIT_OUTFIT] = {
    { "outfit", "outfit", MIEN_VALUE_SWITCH, NULL, "The key also deals an accessory and a coat" },
    parse_switch, .fallback = "false" },
  [MIEN_TRAIT_ACCESSORY] = {
    { "accessory", "accessory", MIEN_VALUE_TEXT, "NAME", "A hat, glasses or the like, or none" },
    parse_entry, .table = &mien_accessories_table, .may_be_none = TRUE,
    .kind = MIEN_KIND_ACCESSORY, .dealt = MIEN_DEALT_IN_OUTFIT },
  [MIEN_TRAIT_COAT] = {
    { "coat", "coat", MIEN_VALUE_TEXT, "NAME", "Markings on the body, or none" },
    parse_entry, .table = &mien_coats_table, .may_be_none = TRUE,
    .kind = MIEN_KIND_COAT, .dealt = MIEN_DEALT_IN_OUTFIT },
  [MIEN_TRAIT_ACTING] = {
    { "acting", "acting", MIEN_VALUE_TEXT, "NAME",
      "With or without hands and props: full or quiet (default: as the face has it)" },
    parse_choice, .choices = mien_acting_names },
  [MIEN_TRAIT_BADGE] = {
    { "badge", "badge", MIEN_VALUE_TEXT, "WHEN",
      "When the state's corner sign shows: auto, always or never" },
    parse_choice, .choices = BADGE_MODES, .scope = MIEN_SCOPE_ALL },
};
/* clang-format on */

static void
value_clear(gpointer data)
{
  MienTraitValue *value = data;

  g_free(value->text);
  g_free(value->color);
  mien_entry_unref(value->entry);
  g_clear_pointer(&value->shape, mien_shape_unref);
}

/* Takes the value, which may be NULL. */
static void
replace(MienTraits *traits, MienTrait trait, MienTraitValue *value)
{
  if (traits->at[trait])
    g_atomic_rc_box_release_full(traits->at[trait], value_clear);
  traits->at[trait] = value;
}

void
mien_traits_clear(MienTraits *traits)
{
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++)
    replace(traits, trait, NULL);
}

void
mien_traits_overlay(MienTraits *traits, const MienTraits *other)
{
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    if (other->at[trait])
      replace(traits, trait, g_atomic_rc_box_acquire(other->at[trait]));
  }
}

gboolean
mien_traits_set(MienTraits *traits, MienTrait trait, const char *text, MienCatalog *catalog,
                GError **error)
{
  const MienTraitInfo *info = &mien_traits[trait];
  MienTraitValue value = { 0 };

  if (text && !info->parse(info, text, catalog, &value, error)) {
    value_clear(&value);
    return FALSE;
  }
  replace(traits, trait, text ? g_atomic_rc_box_dup(sizeof value, &value) : NULL);
  return TRUE;
}

const char *const *
mien_trait_keys(void)
{
  static const char *keys[MIEN_TRAIT_COUNT + 2] = { [MIEN_TRAIT_COUNT] = MIEN_LOOK_TEXT_KEY };
  static gsize is_listed;

  if (g_once_init_enter(&is_listed)) {
    for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++)
      keys[trait] = mien_traits[trait].option.key;
    g_once_init_leave(&is_listed, TRUE);
  }
  return keys;
}

/* Reports it if not. */
static gboolean
is_list_of_strings(MienJson json)
{
  MIEN_JSON_FOREACH (item, mien_json_first_item(json))
    mien_json_string(item, NULL);
  return !mien_json_has_failed(json);
}

char *
mien_option_read(const MienOption *option, MienJson json)
{
  double numbers[6] = { 0 };
  guint count = option->type == MIEN_VALUE_PAIR ? 2 : G_N_ELEMENTS(numbers);

  if (!mien_json_exists(json))
    return NULL;
  if (option->type == MIEN_VALUE_LIST && !is_list_of_strings(json))
    return NULL;
  if (option->type == MIEN_VALUE_OBJECT || option->type == MIEN_VALUE_LIST)
    return cJSON_PrintUnformatted(json.node);
  if (option->type == MIEN_VALUE_SWITCH)
    return g_strdup(mien_json_boolean(json, FALSE) ? "true" : "false");
  if (option->type == MIEN_VALUE_TEXT ||
      (option->type == MIEN_VALUE_MOUTH && !mien_json_is_list(json)))
    return g_strdup(mien_json_string(json, NULL));

  if (option->type == MIEN_VALUE_NUMBER) {
    numbers[0] = mien_json_number(json, -HUGE_VAL, HUGE_VAL, NAN);
    count = 1;
  } else {
    mien_json_numbers(json, -HUGE_VAL, HUGE_VAL, numbers, count);
  }

  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append_printf(text, ",%s", g_ascii_dtostr(digits, sizeof digits, numbers[i]));
  }
  return isnan(numbers[0]) ? NULL : g_strdup(text->str + 1);
}

cJSON *
mien_option_write(const MienOption *option, const char *text)
{
  if (option->type == MIEN_VALUE_SWITCH)
    return cJSON_CreateBool(g_str_equal(text, "true"));
  return option->type == MIEN_VALUE_NUMBER ? cJSON_CreateRaw(text) : cJSON_CreateString(text);
}

gboolean
mien_option_parse_number(const MienOption *option, const char *text, double *number, GError **error)
{
  if (!text || mien_number_parse_list(text, number, 1))
    return TRUE;

  g_autofree char *quoted = mien_quote(text);
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s must be a finite number, not %s",
                   option->name, quoted);
}
