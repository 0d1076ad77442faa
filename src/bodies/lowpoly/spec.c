#include "bodies/lowpoly/spec.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/limit.h"
#include "bodies/lowpoly/plan.h"

#define DEFAULT_BUDGET 500
#define SCHEMA_VERSION 1

#define CHARACTER_KEYS "name", "tri_budget", "skeleton", "parts", "texturing", "use_normal_maps"

static const MienLiteral *
find_character(const MienLiteral *top)
{
  const MienLiteral *inner = mien_literal_get(top, "character");

  return inner ? inner : top;
}

static void
part_clear(gpointer data)
{
  MienPart *part = data;

  g_clear_pointer(&part->forms, g_array_unref);
}

static void
plan_clear(MienPlan *plan)
{
  g_free(plan->source);
  g_free(plan->subject);
  g_array_unref(plan->twins);
  g_tree_unref(plan->bone_numbers);
  g_array_unref(plan->parts);
}

/* Counts the triangles without building them, and refuses too many. */
static guint64
estimate_triangles(MienPlan *plan)
{
  double triangles = 0;
  double cost = 0;

  for (guint i = 0; i < plan->parts->len; i++) {
    const MienPart *part = &g_array_index(plan->parts, MienPart, i);

    if (cost <= MIEN_MAX_SPEC_TRIANGLES && cost + part->cost > MIEN_MAX_SPEC_TRIANGLES) {
      mien_plan_set_subject(plan, "part", part->literal->key);
      mien_plan_report(plan, part->literal->line, MIEN_SEVERITY_ERROR, "too-many-triangles",
                       "over the limit of %d triangles", MIEN_MAX_SPEC_TRIANGLES);
      mien_plan_set_subject(plan, NULL, NULL);
    }
    triangles += part->triangles;
    cost += part->cost;
  }
  return (guint64)MIN(triangles, 1e15);
}

static const MienPart *
find_largest_part(const MienPlan *plan)
{
  const MienPart *largest = &g_array_index(plan->parts, MienPart, 0);

  for (guint i = 1; i < plan->parts->len; i++) {
    if (g_array_index(plan->parts, MienPart, i).triangles > largest->triangles)
      largest = &g_array_index(plan->parts, MienPart, i);
  }
  return largest;
}

static void
check_budget(MienPlan *plan, const MienLiteral *character, guint64 triangles)
{
  const MienLiteral *value = mien_literal_get(character, "tri_budget");
  double budget = value ? value->number : DEFAULT_BUDGET;

  if (value && (value->kind != MIEN_LITERAL_NUMBER || !isfinite(budget) || budget < 0)) {
    mien_plan_refuse(plan, value, "expected a number of triangles");
  } else if ((double)triangles > budget) {
    const MienPart *largest = find_largest_part(plan);
    g_autofree char *quoted = mien_quote(largest->literal->key);

    mien_plan_report(plan, (value ? value : character)->line, MIEN_SEVERITY_WARNING, "over-budget",
                     "%" G_GUINT64_FORMAT " triangles are over the %stri_budget of %.0f; the "
                     "largest part is %s, with %.0f",
                     triangles, value ? "" : "default ", floor(budget), quoted, largest->triangles);
  }
}

static void
check_keys(MienPlan *plan, const MienLiteral *top)
{
  const MienLiteral *character = find_character(top);
  const MienLiteral *texturing = mien_literal_get(character, "texturing");

  mien_plan_check_keys(plan, top, MIEN_JSON_KEYS(CHARACTER_KEYS, "schemaVersion", "character"));
  if (character != top) {
    mien_plan_check_unread(plan, top, MIEN_JSON_KEYS(CHARACTER_KEYS), "it is outside 'character'");
    mien_plan_check_keys(plan, character, MIEN_JSON_KEYS(CHARACTER_KEYS, "schemaVersion"));
  }
  if (texturing && texturing->kind != MIEN_LITERAL_DICT)
    mien_plan_check_unread(plan, character, MIEN_JSON_KEYS("texturing"), "it is not a dict");
  mien_plan_check_keys(plan, texturing, MIEN_JSON_KEYS("uv_mode", "regions", "use_normal_maps"));
  mien_plan_check_unread(plan, texturing, MIEN_JSON_KEYS("uv_mode", "regions"),
                         "each wall and cap gets a UV island of its own");
}

static guint64
read_character(MienPlan *plan, const MienLiteral *character, MienSculpture *sculpture)
{
  const MienLiteral *name = mien_literal_get(character, "name");

  if (name && !name->text)
    mien_plan_check_unread(plan, character, MIEN_JSON_KEYS("name"), "it is not a string");
  sculpture->name = name && name->text && *name->text ? g_strdup(name->text) : NULL;
  sculpture->wants_tangents =
      mien_plan_read_flag(plan, mien_literal_get(character, "use_normal_maps"), FALSE) ||
      mien_plan_read_flag(
          plan, mien_literal_get(mien_literal_get(character, "texturing"), "use_normal_maps"),
          FALSE);
  mien_plan_read_skeleton(plan, mien_plan_require(plan, character, "skeleton"));
  mien_plan_read_parts(plan, mien_plan_require(plan, character, "parts"));

  guint64 triangles = estimate_triangles(plan);
  if (!plan->has_failed)
    mien_plan_build(plan, sculpture);
  if (sculpture->tubes->len > 0)
    triangles = mien_sculpture_count_triangles(sculpture, plan->options->counts_lids);
  if (!plan->has_failed && mien_sculpture_count_triangles(sculpture, FALSE) == 0)
    mien_plan_report(plan, character->line, MIEN_SEVERITY_ERROR, "empty-mesh",
                     "the parts make no triangles");
  mien_plan_check_joints(plan);
  check_budget(plan, character, triangles);
  return triangles;
}

static gboolean
check_version(MienPlan *plan, const MienLiteral *dict)
{
  const MienLiteral *value = mien_literal_get(dict, "schemaVersion");
  g_autoptr(GError) error = NULL;

  if (!value || mien_check_version(value->kind == MIEN_LITERAL_NUMBER ? value->number : NAN,
                                   SCHEMA_VERSION, &error))
    return TRUE;
  mien_plan_report(plan, value->line, MIEN_SEVERITY_ERROR, "unsupported-version",
                   "schemaVersion: %s", error->message);
  return FALSE;
}

static MienLiteral *
parse(GBytes *bytes, const char *source, GError **error)
{
  const char *expected = mien_format_describe(MIEN_FORMAT_SPEC);
  g_autoptr(MienLiteral) top = mien_literal_parse(bytes, source, error);

  if (!top) {
    mien_file_type_explain(bytes, source, expected, error);
    return NULL;
  }

  MienFormat format = mien_literal_get(find_character(top), "skeleton")
                          ? MIEN_FORMAT_SPEC
                          : mien_format_of_bytes(bytes, MIEN_FORMAT_SPEC);
  if (format == MIEN_FORMAT_SPEC || format == MIEN_FORMAT_UNKNOWN)
    return g_steal_pointer(&top);
  mien_file_type_fail(source, mien_format_describe(format), expected, error);
  return NULL;
}

MienSculpture *
mien_spec_build(GBytes *bytes, const char *source, const MienSpecOptions *options,
                MienSpecTally *tally)
{
  GError *error = NULL;
  g_autoptr(MienLiteral) top = parse(bytes, source, &error);
  guint64 triangles = 0;

  if (tally)
    *tally = (MienSpecTally){ 0 };
  if (!top) {
    options->report(MIEN_SEVERITY_ERROR,
                    error->code == MIEN_ERROR_LIMIT ? "oversized-asset" : "malformed-spec", error,
                    options->data);
    return NULL;
  }

  g_autoptr(MienSculpture) sculpture = mien_sculpture_new();
  MienPlan plan = { .options = options,
                    .source = g_filename_display_name(source),
                    .bones = sculpture->bones,
                    .twins = g_array_new(FALSE, FALSE, sizeof(int)),
                    .bone_numbers = g_tree_new((GCompareFunc)strcmp),
                    .parts = g_array_new(FALSE, FALSE, sizeof(MienPart)) };
  g_array_set_clear_func(plan.parts, part_clear);

  if (check_version(&plan, top) && check_version(&plan, find_character(top)) &&
      mien_plan_expect(&plan, find_character(top), MIEN_LITERAL_DICT)) {
    check_keys(&plan, top);
    triangles = read_character(&plan, find_character(top), sculpture);
  }
  if (tally)
    *tally = (MienSpecTally){ triangles, sculpture->bones->len };
  plan_clear(&plan);
  return plan.has_failed ? NULL : g_steal_pointer(&sculpture);
}

gboolean
mien_spec_recognize(GBytes *bytes)
{
  g_autoptr(MienLiteral) top = mien_literal_parse(bytes, "", NULL);

  return mien_literal_get(find_character(top), "skeleton") && !mien_literal_get(top, "avatar");
}
