#include "motion/expression.h"

#include <cJSON.h>

#include "base/json.h"
#include "base/maths.h"
#include "base/name.h"
#include "base/number.h"
#include "motion/clip.h"

/* Files that are written by hand for VTube Studio have numbers in quotes. */
static double
read_number(MienJson json, double fallback)
{
  const char *text = cJSON_GetStringValue(json.node);
  double value;

  if (text && mien_number_parse_list(text, &value, 1) && fabs(value) <= MIEN_CLIP_LARGEST_NUMBER)
    return value;
  return mien_json_number(json, -MIEN_CLIP_LARGEST_NUMBER, MIEN_CLIP_LARGEST_NUMBER, fallback);
}

/* Both formats add unless they say otherwise, in words of their own. */
static MienBlend
read_blend(MienExpression *expression, MienJson json, const char *multiply, const char *overwrite)
{
  const char *word = mien_json_string(json, "");

  if (mien_name_equal(word, multiply))
    return MIEN_BLEND_MULTIPLY;
  if (mien_name_equal(word, overwrite))
    return MIEN_BLEND_OVERWRITE;
  if (*word && !mien_name_equal(word, "add"))
    expression->flaw = "a parameter has an unknown way to blend, so its value is added";
  return MIEN_BLEND_ADD;
}

/* Files extracted from games give the blend as a number. */
static MienBlend
read_cubism3_blend(MienExpression *expression, MienJson json)
{
  if (!cJSON_IsNumber(json.node))
    return read_blend(expression, json, "Multiply", "Overwrite");
  if (json.node->valuedouble == 0)
    return MIEN_BLEND_OVERWRITE;
  return json.node->valuedouble == 2 ? MIEN_BLEND_MULTIPLY : MIEN_BLEND_ADD;
}

static void
read_cubism3(MienExpression *expression, MienJson root)
{
  double fade_in = read_number(mien_json_get(root, "FadeInTime"), -1);
  double fade_out = read_number(mien_json_get(root, "FadeOutTime"), -1);

  expression->fade_in = fade_in < 0 ? 1 : fade_in;
  expression->fade_out = fade_out < 0 ? 1 : fade_out;
  MIEN_JSON_FOREACH (item, mien_json_first_item(mien_json_get(root, "Parameters"))) {
    MienModifier modifier = { .id = g_strdup(mien_json_string(mien_json_require(item, "Id"), "")) };

    modifier.blend = read_cubism3_blend(expression, mien_json_get(item, "Blend"));
    modifier.value = read_number(mien_json_require(item, "Value"), 0);
    g_array_append_val(expression->modifiers, modifier);
  }
}

static MienModifier
read_cubism2_modifier(MienExpression *expression, MienJson json)
{
  MienModifier modifier = { .id = g_strdup(mien_json_string(mien_json_require(json, "id"), "")) };
  double rest = read_number(mien_json_get(json, "def"), 0);

  modifier.blend = read_blend(expression, mien_json_get(json, "calc"), "mult", "set");
  modifier.value = read_number(mien_json_require(json, "val"), 0);
  if (modifier.blend == MIEN_BLEND_ADD)
    modifier.value -= rest;
  else if (modifier.blend == MIEN_BLEND_MULTIPLY && fabs(rest) > 1 / MIEN_CLIP_LARGEST_NUMBER)
    modifier.value /= rest;
  return modifier;
}

static void
read_cubism2(MienExpression *expression, MienJson root)
{
  double fade_in = read_number(mien_json_get(root, "fade_in"), 0);
  double fade_out = read_number(mien_json_get(root, "fade_out"), 0);
  MienJson list = mien_json_get(root, "params");
  guint left = mien_json_length(list);

  expression->fade_in = fade_in > 0 ? fade_in / 1000 : 1;
  expression->fade_out = fade_out > 0 ? fade_out / 1000 : 1;
  /* These apply from the last to the first. */
  g_array_set_size(expression->modifiers, left);
  MIEN_JSON_FOREACH (item, mien_json_first_item(list))
    g_array_index(expression->modifiers, MienModifier, --left) =
        read_cubism2_modifier(expression, item);
}

static gboolean
has(MienJson object, const char *key)
{
  return mien_json_exists(mien_json_get(object, key));
}

static void
modifier_clear(gpointer modifier)
{
  g_free(((MienModifier *)modifier)->id);
}

MienExpression *
mien_expression_read(GBytes *bytes, const char *source, GError **error)
{
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  g_autoptr(MienExpression) expression = g_atomic_rc_box_new0(MienExpression);
  MienJson root = mien_json_reader_root(reader);

  expression->modifiers = g_array_new(FALSE, TRUE, sizeof(MienModifier));
  g_array_set_clear_func(expression->modifiers, modifier_clear);
  if (has(root, "Parameters") || has(root, "Type") || has(root, "FadeInTime")) {
    read_cubism3(expression, root);
  } else if (has(root, "params") || has(root, "type") || has(root, "fade_in")) {
    read_cubism2(expression, root);
  } else {
    mien_json_check_format(root, MIEN_FORMAT_EXPRESSION);
    mien_json_fail(root, "not an expression: it has neither 'Parameters' nor 'params'");
  }
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&expression) : NULL;
}

MienExpression *
mien_expression_ref(MienExpression *expression)
{
  return g_atomic_rc_box_acquire(expression);
}

static void
expression_clear(gpointer expression)
{
  g_array_unref(((MienExpression *)expression)->modifiers);
}

void
mien_expression_unref(MienExpression *expression)
{
  g_atomic_rc_box_release_full(expression, expression_clear);
}

double
mien_modifier_apply(const MienModifier *modifier, double value, double weight)
{
  switch (modifier->blend) {
  case MIEN_BLEND_MULTIPLY:
    return value * mien_lerp(1, modifier->value, weight);
  case MIEN_BLEND_OVERWRITE:
    return mien_lerp(value, modifier->value, weight);
  default:
    return value + modifier->value * weight;
  }
}
