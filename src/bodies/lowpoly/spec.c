#include "bodies/lowpoly/spec.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/limit.h"
#include "bodies/lowpoly/spec-parser.h"

#define DEFAULT_BUDGET 500
#define SCHEMA_VERSION 1

#define CHARACTER_KEYS "name", "tri_budget", "skeleton", "parts", "texturing", "use_normal_maps"

/* A bone continues another if it starts this near to one of its ends, in that bone's lengths. */
#define JOINT_REACH 0.1

static const MienTubeShape *
shape_of(const MienPart *part)
{
  return &g_array_index(part->shapes, MienTubeShape, 0);
}

static gboolean
is_readable(const MienPart *part)
{
  return part->shapes && part->bone != MIEN_NO_BONE && shape_of(part)->sides > 0;
}

/* Hair, horns and the like are moved away from the joint. */
static gboolean
starts_at_joint(const MienPart *part)
{
  const MienTubeShape *shape = shape_of(part);

  return !shape->has_instances &&
         mien_vector_length(g_array_index(shape->placements, MienTubePlacement, 0).offset) == 0;
}

static int
rank(const MienSpecParser *parser, const MienPart *part)
{
  if (!part)
    return 0;
  if (strcmp(part->literal->key, mien_spec_bone(parser, part->bone)->name) == 0)
    return 3;
  return starts_at_joint(part) ? 2 : 1;
}

typedef struct {
  const MienPart *main;  /* the best-ranked part on the bone */
  const MienPart *above; /* the main part of the nearest ancestor that has one */
} BoneParts;

static BoneParts *
sort_by_bone(const MienSpecParser *parser)
{
  BoneParts *bones = g_new0(BoneParts, parser->bones->len + 1);

  for (guint i = 0; i < parser->parts->len; i++) {
    const MienPart *part = &g_array_index(parser->parts, MienPart, i);

    if (is_readable(part) && rank(parser, part) > rank(parser, bones[part->bone].main))
      bones[part->bone].main = part;
  }
  for (int i = 0; i < (int)parser->bones->len; i++) {
    int parent = mien_spec_bone(parser, i)->parent;

    if (parent != MIEN_NO_BONE)
      bones[i].above = bones[parent].main ? bones[parent].main : bones[parent].above;
  }
  return bones;
}

static gboolean
is_open(const MienSpecParser *parser, const MienPart *parent, const MienPart *child)
{
  const MienBone *bone = mien_spec_bone(parser, parent->bone);
  MienVector joint = mien_spec_bone(parser, child->bone)->head;
  double reach = JOINT_REACH * mien_vector_distance(bone->head, bone->tail);

  return !shape_of(child)->caps[0] ||
         (!shape_of(parent)->caps[0] && mien_vector_distance(joint, bone->head) <= reach) ||
         (!shape_of(parent)->caps[1] && mien_vector_distance(joint, bone->tail) <= reach);
}

static void
check_joint(MienSpecParser *parser, const MienPart *parent, const MienPart *child)
{
  if (shape_of(parent)->sides == shape_of(child)->sides || !is_open(parser, parent, child))
    return;

  g_autofree char *quoted = mien_quote(parent->literal->key);
  mien_spec_set_subject(parser, "part", child->literal->key);
  mien_spec_report(parser, child->literal->line, MIEN_SEVERITY_WARNING, "seam-mismatch",
                   "it has %u vertices at its open joint with %s, which has %u",
                   shape_of(child)->sides, quoted, shape_of(parent)->sides);
  mien_spec_set_subject(parser, NULL, NULL);
}

/* Warns of open joints whose rings cannot be welded, as their vertex counts differ. */
static void
check_joints(MienSpecParser *parser)
{
  g_autofree BoneParts *bones = sort_by_bone(parser);

  for (guint i = 0; i < parser->parts->len; i++) {
    const MienPart *part = &g_array_index(parser->parts, MienPart, i);

    if (is_readable(part) && bones[part->bone].above &&
        (part == bones[part->bone].main || starts_at_joint(part)))
      check_joint(parser, bones[part->bone].above, part);
  }
}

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

  g_clear_pointer(&part->shapes, g_array_unref);
}

/* Counts the triangles without building them, and refuses too many. */
static guint64
estimate_triangles(MienSpecParser *parser)
{
  double triangles = 0;
  double cost = 0;

  for (guint i = 0; i < parser->parts->len; i++) {
    const MienPart *part = &g_array_index(parser->parts, MienPart, i);

    if (cost <= MIEN_MAX_SPEC_TRIANGLES && cost + part->cost > MIEN_MAX_SPEC_TRIANGLES) {
      mien_spec_set_subject(parser, "part", part->literal->key);
      mien_spec_report(parser, part->literal->line, MIEN_SEVERITY_ERROR, "too-many-triangles",
                       "over the limit of %d triangles", MIEN_MAX_SPEC_TRIANGLES);
      mien_spec_set_subject(parser, NULL, NULL);
    }
    triangles += part->triangles;
    cost += part->cost;
  }
  return (guint64)MIN(triangles, 1e15);
}

static void
check_budget(MienSpecParser *parser, const MienLiteral *character, guint64 triangles)
{
  const MienLiteral *value = mien_literal_get(character, "tri_budget");
  double budget = value ? value->number : DEFAULT_BUDGET;

  if (value && (value->kind != MIEN_LITERAL_NUMBER || !isfinite(budget) || budget < 0)) {
    mien_spec_refuse(parser, value, "expected a number of triangles");
  } else if ((double)triangles > budget) {
    const MienPart *parts = (const MienPart *)parser->parts->data;
    const MienPart *largest = parts;

    for (guint i = 1; i < parser->parts->len; i++)
      largest = parts[i].triangles > largest->triangles ? &parts[i] : largest;

    g_autofree char *quoted = mien_quote(largest->literal->key);
    mien_spec_report(parser, (value ? value : character)->line, MIEN_SEVERITY_WARNING,
                     "over-budget",
                     "%" G_GUINT64_FORMAT " triangles are over the %stri_budget of %.0f; the "
                     "largest part is %s, with %.0f",
                     triangles, value ? "" : "default ", floor(budget), quoted, largest->triangles);
  }
}

static void
check_keys(MienSpecParser *parser, const MienLiteral *top)
{
  const MienLiteral *character = find_character(top);
  const MienLiteral *texturing = mien_literal_get(character, "texturing");

  mien_spec_check_keys(parser, top, MIEN_JSON_KEYS(CHARACTER_KEYS, "schemaVersion", "character"));
  if (character != top) {
    mien_spec_check_unread(parser, top, MIEN_JSON_KEYS(CHARACTER_KEYS),
                           "it is outside 'character'");
    mien_spec_check_keys(parser, character, MIEN_JSON_KEYS(CHARACTER_KEYS, "schemaVersion"));
  }
  if (texturing && texturing->kind != MIEN_LITERAL_DICT)
    mien_spec_check_unread(parser, character, MIEN_JSON_KEYS("texturing"), "it is not a dict");
  mien_spec_check_keys(parser, texturing, MIEN_JSON_KEYS("uv_mode", "regions", "use_normal_maps"));
  mien_spec_check_unread(parser, texturing, MIEN_JSON_KEYS("uv_mode", "regions"),
                         "each wall and cap gets a UV island of its own");
}

static guint64
read_character(MienSpecParser *parser, const MienLiteral *character, MienSkinnedMesh *mesh)
{
  const MienLiteral *name = mien_literal_get(character, "name");

  if (name && !name->text)
    mien_spec_check_unread(parser, character, MIEN_JSON_KEYS("name"), "it is not a string");
  mesh->name =
      name && name->text && *name->text ? g_string_chunk_insert(mesh->names, name->text) : NULL;
  mesh->wants_tangents =
      mien_spec_read_flag(parser, mien_literal_get(character, "use_normal_maps"), FALSE) ||
      mien_spec_read_flag(
          parser, mien_literal_get(mien_literal_get(character, "texturing"), "use_normal_maps"),
          FALSE);
  mien_spec_read_skeleton(parser, mien_spec_require(parser, character, "skeleton"));
  mien_spec_read_parts(parser, mien_spec_require(parser, character, "parts"));

  guint64 triangles = estimate_triangles(parser);
  if (!parser->has_failed)
    mien_spec_build_mesh(parser, mesh);
  if (mesh->tubes->len > 0)
    triangles = mien_skinned_mesh_count_triangles(mesh, parser->options->counts_lids);
  if (!parser->has_failed && mien_skinned_mesh_count_triangles(mesh, FALSE) == 0)
    mien_spec_report(parser, character->line, MIEN_SEVERITY_ERROR, "empty-mesh",
                     "the parts make no triangles");
  check_joints(parser);
  check_budget(parser, character, triangles);
  return triangles;
}

static gboolean
check_version(MienSpecParser *parser, const MienLiteral *dict)
{
  const MienLiteral *value = mien_literal_get(dict, "schemaVersion");
  g_autoptr(GError) error = NULL;

  if (!value || mien_check_version(value->kind == MIEN_LITERAL_NUMBER ? value->number : NAN,
                                   SCHEMA_VERSION, &error))
    return TRUE;
  mien_spec_report(parser, value->line, MIEN_SEVERITY_ERROR, "unsupported-version",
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

MienSkinnedMesh *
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

  g_autoptr(MienSkinnedMesh) mesh = mien_skinned_mesh_new();
  g_autofree char *name = g_filename_display_name(source);
  g_autoptr(GArray) twins = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GTree) bone_numbers = g_tree_new((GCompareFunc)strcmp);
  g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(MienPart));
  MienSpecParser parser = { options, name,         mesh->names, mesh->bones,
                            twins,   bone_numbers, parts,       .subject = NULL };

  g_array_set_clear_func(parts, part_clear);
  if (check_version(&parser, top) && check_version(&parser, find_character(top)) &&
      mien_spec_expect(&parser, find_character(top), MIEN_LITERAL_DICT)) {
    check_keys(&parser, top);
    triangles = read_character(&parser, find_character(top), mesh);
  }
  if (tally)
    *tally = (MienSpecTally){ triangles, mesh->bones->len };
  g_free(parser.subject);
  return parser.has_failed ? NULL : g_steal_pointer(&mesh);
}

gboolean
mien_spec_recognize(GBytes *bytes)
{
  g_autoptr(MienLiteral) top = mien_literal_parse(bytes, "", NULL);

  return mien_literal_get(find_character(top), "skeleton") && !mien_literal_get(top, "avatar");
}
