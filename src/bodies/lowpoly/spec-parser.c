#include "bodies/lowpoly/spec-parser.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/number.h"

/* Findings, and checked values. */

static const char *const KIND_NAMES[] = {
  [MIEN_LITERAL_NONE] = "None",       [MIEN_LITERAL_BOOLEAN] = "True or False",
  [MIEN_LITERAL_NUMBER] = "a number", [MIEN_LITERAL_STRING] = "a string",
  [MIEN_LITERAL_LIST] = "a list",     [MIEN_LITERAL_DICT] = "a dict",
};

void
mien_spec_set_subject(MienSpecParser *parser, const char *kind, const char *name)
{
  g_autofree char *quoted = name ? mien_quote(name) : NULL;

  g_free(parser->subject);
  parser->subject = name ? g_strconcat(kind, " ", quoted, NULL) : g_strdup(kind);
}

void
mien_spec_report(MienSpecParser *parser, guint line, MienSeverity severity, const char *code,
                 const char *format, ...)
{
  const MienSpecOptions *options = parser->options;
  va_list arguments;

  if (options->is_strict)
    severity = MIEN_SEVERITY_ERROR;

  gboolean is_first_error = severity == MIEN_SEVERITY_ERROR && !parser->has_failed;
  parser->has_failed |= is_first_error;
  if (parser->finding_count++ == MIEN_MAX_FINDINGS)
    options->report(severity, "too-many-findings",
                    g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT, "%s: over the limit of %d findings",
                                parser->source, MIEN_MAX_FINDINGS),
                    options->data);
  if (parser->finding_count > MIEN_MAX_FINDINGS && !is_first_error)
    return;

  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  int kind = g_str_has_prefix(code, "too-many-") ? MIEN_ERROR_LIMIT : MIEN_ERROR_INVALID_DATA;
  options->report(severity, code,
                  g_error_new(MIEN_ERROR, kind, "%s:%u: %s%s%s", parser->source, line,
                              parser->subject ? parser->subject : "", parser->subject ? ": " : "",
                              cause),
                  options->data);
}

void
mien_spec_refuse(MienSpecParser *parser, const MienLiteral *value, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  mien_spec_report(parser, value->line, MIEN_SEVERITY_ERROR, "invalid-field", "%s%s%s",
                   value->key ? value->key : "", value->key ? ": " : "", cause);
}

/* "; did you mean …?" for a name that is not among the keys of a tree, or else nothing. */
static char *
hint_name(const MienSpecParser *parser, GTree *names, const char *name)
{
  g_autoptr(GPtrArray) list = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (GTreeNode *node = parser->finding_count <= MIEN_MAX_FINDINGS ? g_tree_node_first(names)
                                                                    : NULL;
       node && list->len < MIEN_MOST_NAMES_COMPARED; node = g_tree_node_next(node))
    g_ptr_array_add(list, g_tree_node_key(node));
  return mien_name_hint((const char *const *)list->pdata, name);
}

void
mien_spec_check_keys(MienSpecParser *parser, const MienLiteral *dict, const char *const *keys)
{
  guint32 seen = 0; /* a bit for each of the keys */

  if (!dict || dict->kind != MIEN_LITERAL_DICT)
    return;
  for (const MienLiteral *member = dict->first;
       member && parser->finding_count <= MIEN_MAX_FINDINGS; member = member->next) {
    g_autoptr(GError) error = NULL;
    guint index = 0;

    while (keys[index] && strcmp(keys[index], member->key) != 0)
      index++;
    if (keys[index] && (seen & 1U << index))
      mien_spec_report(parser, member->line, MIEN_SEVERITY_WARNING, "unread-key",
                       "'%s' is given twice, and only the last is read", member->key);
    else if (!mien_json_check_key(member->key, keys, &error))
      mien_spec_report(parser, member->line, MIEN_SEVERITY_WARNING, "unknown-key", "%s",
                       error->message);
    seen |= 1U << index;
  }
}

void
mien_spec_check_unread(MienSpecParser *parser, const MienLiteral *dict, const char *const *keys,
                       const char *reason)
{
  for (; *keys; keys++) {
    const MienLiteral *member = mien_literal_get(dict, *keys);

    if (member)
      mien_spec_report(parser, member->line, MIEN_SEVERITY_WARNING, "unread-key",
                       "'%s' is not read: %s", *keys, reason);
  }
}

const MienLiteral *
mien_spec_require(MienSpecParser *parser, const MienLiteral *dict, const char *key)
{
  const MienLiteral *value = mien_literal_get(dict, key);

  if (!value)
    mien_spec_report(parser, dict->line, MIEN_SEVERITY_ERROR, "invalid-field", "'%s' is missing",
                     key);
  return value;
}

gboolean
mien_spec_expect(MienSpecParser *parser, const MienLiteral *value, MienLiteralKind kind)
{
  if (value && value->kind != kind)
    mien_spec_refuse(parser, value, "expected %s, not %s", KIND_NAMES[kind],
                     KIND_NAMES[value->kind]);
  return value && value->kind == kind;
}

static const MienLiteral *
first_item(MienSpecParser *parser, const MienLiteral *list)
{
  return mien_spec_expect(parser, list, MIEN_LITERAL_LIST) ? list->first : NULL;
}

static const char *
read_name(MienSpecParser *parser, const MienLiteral *value)
{
  if (!mien_spec_expect(parser, value, MIEN_LITERAL_STRING))
    return NULL;
  if (*value->text && strlen(value->text) <= MIEN_MAX_SPEC_NAME_BYTES)
    return value->text;
  mien_spec_refuse(parser, value, "expected a name of 1 to %d bytes", MIEN_MAX_SPEC_NAME_BYTES);
  return NULL;
}

gboolean
mien_spec_read_flag(MienSpecParser *parser, const MienLiteral *value, gboolean fallback)
{
  if (!value)
    return fallback;
  if (value->kind == MIEN_LITERAL_NUMBER && (value->number == 0 || value->number == 1))
    return value->number != 0;
  return mien_spec_expect(parser, value, MIEN_LITERAL_BOOLEAN) ? value->number != 0 : fallback;
}

static double
read_number(MienSpecParser *parser, const MienLiteral *value, double fallback)
{
  if (!mien_spec_expect(parser, value, MIEN_LITERAL_NUMBER))
    return fallback;
  if (fabs(value->number) <= MIEN_MAX_SPEC_NUMBER)
    return value->number;
  mien_spec_refuse(parser, value, "expected a number from -%d to %d, not %s", MIEN_MAX_SPEC_NUMBER,
                   MIEN_MAX_SPEC_NUMBER, mien_number_text(value->number).text);
  return fallback;
}

/* Returns how many numbers the list has, or 0 after a mistake. */
static guint
read_numbers(MienSpecParser *parser, const MienLiteral *list, guint fewest, guint most,
             double *numbers)
{
  guint count = 0;

  if (!mien_spec_expect(parser, list, MIEN_LITERAL_LIST))
    return 0;

  const MienLiteral *item = list->first;
  for (; item && count < most; item = item->next) {
    MienLiteral named = *item;

    named.key = list->key;
    double number = read_number(parser, &named, NAN);
    if (isnan(number))
      return 0;
    numbers[count++] = number;
  }
  if (!item && count >= fewest)
    return count;
  if (fewest == most)
    mien_spec_refuse(parser, list, "expected %u numbers", most);
  else
    mien_spec_refuse(parser, list, "expected %u to %u numbers", fewest, most);
  return 0;
}

static gboolean
read_vector(MienSpecParser *parser, const MienLiteral *list, MienVector *vector)
{
  double numbers[3] = { 0 };

  if (!read_numbers(parser, list, 3, 3, numbers))
    return FALSE;
  *vector = (MienVector){ numbers[0], numbers[1], numbers[2] };
  return TRUE;
}

/* Bones, and which of them mirror each other. */

#define SHORTEST_BONE 1e-6
#define MIDDLE_TOLERANCE 0.001

static int *
twin_of(const MienSpecParser *parser, int bone)
{
  return &g_array_index(parser->twins, int, bone);
}

static int
find_bone(const MienSpecParser *parser, const char *name)
{
  return GPOINTER_TO_INT(g_tree_lookup(parser->bone_numbers, name)) - 1;
}

static int
read_reference(MienSpecParser *parser, const MienLiteral *value, const char *which)
{
  const char *name = read_name(parser, value);
  int bone = name ? find_bone(parser, name) : MIEN_NO_BONE;

  if (name && bone == MIEN_NO_BONE) {
    g_autofree char *quoted = mien_quote(name);
    g_autofree char *hint = hint_name(parser, parser->bone_numbers, name);

    mien_spec_report(parser, value->line, MIEN_SEVERITY_ERROR, "unknown-bone",
                     "%s: there is no %s called %s%s", value->key, which, quoted, hint);
  }
  return bone;
}

static int
find_renamed(const MienSpecParser *parser, int bone, const char *from, const char *to)
{
  g_autoptr(GString) name = g_string_new(mien_spec_bone(parser, bone)->name);

  return g_string_replace(name, from, to, 0) ? find_bone(parser, name->str) : MIEN_NO_BONE;
}

int
mien_spec_find_opposite(const MienSpecParser *parser, int bone)
{
  const MienBone *own = mien_spec_bone(parser, bone);
  int opposite = *twin_of(parser, bone);

  if (opposite == MIEN_NO_BONE)
    opposite = find_renamed(parser, bone, "_L", "_R");
  if (opposite == MIEN_NO_BONE)
    opposite = find_renamed(parser, bone, "_R", "_L");
  if (opposite == MIEN_NO_BONE && MAX(fabs(own->head.x), fabs(own->tail.x)) < MIDDLE_TOLERANCE)
    return bone;
  return opposite;
}

/* The format only renames "_L" to "_R". The mirror twin covers other naming schemes. */
static int
find_mirrored_parent(const MienSpecParser *parser, int parent)
{
  if (parent == MIEN_NO_BONE)
    return MIEN_NO_BONE;

  int renamed = find_renamed(parser, parent, "_L", "_R");
  if (renamed != MIEN_NO_BONE)
    return renamed;
  if (*twin_of(parser, parent) != MIEN_NO_BONE)
    return *twin_of(parser, parent);
  return strstr(mien_spec_bone(parser, parent)->name, "_L") ? MIEN_NO_BONE : parent;
}

static void
read_own_bone(MienSpecParser *parser, const MienLiteral *dict, MienBone *bone)
{
  gboolean has_head = read_vector(parser, mien_spec_require(parser, dict, "head"), &bone->head);
  gboolean has_tail = read_vector(parser, mien_spec_require(parser, dict, "tail"), &bone->tail);

  bone->parent = read_reference(parser, mien_literal_get(dict, "parent"), "earlier bone");
  if (has_head && has_tail && mien_vector_distance(bone->head, bone->tail) < SHORTEST_BONE)
    mien_spec_report(parser, dict->line, MIEN_SEVERITY_ERROR, "zero-length-bone",
                     "its head and tail are the same point, so it has no direction");
}

static void
read_bone(MienSpecParser *parser, const MienLiteral *dict)
{
  const char *name = read_name(parser, mien_spec_require(parser, dict, "bone"));
  const MienLiteral *mirror = mien_literal_get(dict, "mirror");
  MienBone bone = { .parent = MIEN_NO_BONE };

  if (name)
    mien_spec_set_subject(parser, "bone", name);
  mien_spec_check_keys(parser, dict, MIEN_JSON_KEYS("bone", "head", "tail", "parent", "mirror"));
  if (!name)
    return;
  if (mirror)
    mien_spec_check_unread(parser, dict, MIEN_JSON_KEYS("head", "tail", "parent"),
                           "a mirror takes it from its source");

  int source = read_reference(parser, mirror, "earlier bone");
  if (!mirror) {
    read_own_bone(parser, dict, &bone);
  } else if (source != MIEN_NO_BONE) {
    bone = *mien_spec_bone(parser, source);
    bone.head.x = -bone.head.x;
    bone.tail.x = -bone.tail.x;
    bone.parent = find_mirrored_parent(parser, bone.parent);
  }

  if (find_bone(parser, name) != MIEN_NO_BONE) {
    mien_spec_report(parser, dict->line, MIEN_SEVERITY_ERROR, "duplicate-bone",
                     "an earlier bone has this name");
    return;
  }
  if (parser->bones->len == MIEN_MAX_SPEC_BONES)
    mien_spec_report(parser, dict->line, MIEN_SEVERITY_ERROR, "too-many-bones",
                     "over the limit of %d bones", MIEN_MAX_SPEC_BONES);
  bone.name = g_string_chunk_insert(parser->names, name);
  if (source != MIEN_NO_BONE && *twin_of(parser, source) == MIEN_NO_BONE)
    *twin_of(parser, source) = (int)parser->bones->len;
  g_array_append_val(parser->bones, bone);
  g_array_append_val(parser->twins, source);
  g_tree_insert(parser->bone_numbers, bone.name, GUINT_TO_POINTER(parser->bones->len));
}

void
mien_spec_read_skeleton(MienSpecParser *parser, const MienLiteral *skeleton)
{
  if (!mien_spec_expect(parser, skeleton, MIEN_LITERAL_LIST))
    return;
  if (!skeleton->first)
    mien_spec_refuse(parser, skeleton, "there are no bones");
  for (const MienLiteral *item = skeleton->first; item; item = item->next) {
    mien_spec_set_subject(parser, "skeleton", NULL);
    if (mien_spec_expect(parser, item, MIEN_LITERAL_DICT))
      read_bone(parser, item);
  }
  mien_spec_set_subject(parser, NULL, NULL);
}

/* One step of a part, as a dict or as a string. */

#define DEFAULT_EXTRUSION 0.1

static const char *const OPERATIONS[] = { "extrude", "scale", "translate", "rotate",
                                          "bulge",   "tilt",  NULL };

static MienVector
read_scale(MienSpecParser *parser, const MienLiteral *value)
{
  double factors[3] = { 1, 1, 1 };

  if (value && value->kind == MIEN_LITERAL_LIST)
    read_numbers(parser, value, 2, 3, factors);
  else
    factors[0] = factors[1] = read_number(parser, value, 1);
  return (MienVector){ factors[0], factors[1], factors[2] };
}

/* A single number sets the item at index `lone`. */
static void
read_pair(MienSpecParser *parser, const MienLiteral *value, guint lone, double *first,
          double *second)
{
  double pair[2] = { 0 };

  if (value && value->kind == MIEN_LITERAL_LIST)
    read_numbers(parser, value, 1, 2, pair);
  else
    pair[lone] = read_number(parser, value, 0);
  *first = pair[0];
  *second = pair[1];
}

static MienStep
read_operations(MienSpecParser *parser, const MienLiteral *dict)
{
  MienStep step = { .line = dict->line };

  mien_spec_check_keys(parser, dict, OPERATIONS);
  step.extrude = read_number(parser, mien_literal_get(dict, "extrude"), DEFAULT_EXTRUSION);
  step.scale = read_scale(parser, mien_literal_get(dict, "scale"));
  read_vector(parser, mien_literal_get(dict, "translate"), &step.translate);
  step.rotate = read_number(parser, mien_literal_get(dict, "rotate"), 0);
  read_pair(parser, mien_literal_get(dict, "bulge"), 1, &step.bulge_sides, &step.bulge_front);
  read_pair(parser, mien_literal_get(dict, "tilt"), 0, &step.tilt_x, &step.tilt_y);
  return step;
}

/* Returns the member that "key: number" stands for, if any. */
static MienLiteral *
parse_clause(MienSpecParser *parser, const MienLiteral *string, char *clause)
{
  g_autofree char *quoted = mien_quote(g_strstrip(clause));
  char *colon = strchr(clause, ':');
  MienLiteral member = { .kind = MIEN_LITERAL_NUMBER, .line = string->line };

  if (!*clause)
    return NULL;
  if (colon)
    *colon = '\0';
  /* An unknown key is only a warning, whatever its value. */
  if (!colon || (g_strv_contains(OPERATIONS, g_strchomp(clause)) &&
                 !mien_number_parse_list(colon + 1, &member.number, 1))) {
    mien_spec_refuse(parser, string, "a step in a string takes 'key: number', not %s", quoted);
    return NULL;
  }
  member.key = g_strdup(clause);
  return g_memdup2(&member, sizeof member);
}

static MienStep
read_step(MienSpecParser *parser, const MienLiteral *value)
{
  if (value->kind != MIEN_LITERAL_STRING) {
    mien_spec_expect(parser, value, MIEN_LITERAL_DICT);
    return read_operations(parser, value);
  }

  g_autoptr(MienLiteral) dict = g_new(MienLiteral, 1);
  g_auto(GStrv) clauses = g_strsplit_set(value->text, ",", -1);
  MienLiteral **link = &dict->first;

  *dict = (MienLiteral){ .kind = MIEN_LITERAL_DICT, .line = value->line };
  for (char **clause = clauses; *clause; clause++) {
    *link = parse_clause(parser, value, *clause);
    if (*link)
      link = &(*link)->next;
  }
  return read_operations(parser, dict);
}

/* The parts of a spec, with their instances, thumbs, fingers and mirrors. */

#define DEFAULT_SIDES 6

#define TUBE_KEYS                                                                                  \
  "bone", "base", "base_radius", "steps", "cap_start", "cap_end", "rotation", "offset",            \
      "instances", "skinning_type"
#define DIGIT_KEYS "thumb", "fingers"

static void
shape_clear(gpointer data)
{
  MienTubeShape *shape = data;

  g_free(shape->label);
  g_array_unref(shape->steps);
  g_array_unref(shape->placements);
}

static guint
read_sides(MienSpecParser *parser, const MienLiteral *base)
{
  if (!mien_spec_expect(parser, base, MIEN_LITERAL_STRING))
    return 0;

  const char *bracket = strchr(base->text, '(');
  if (!bracket)
    return DEFAULT_SIDES;

  const char *cursor = mien_skip_spaces(bracket + 1);
  double sides;
  if (mien_number_scan(&cursor, &sides) && *mien_skip_spaces(cursor) == ')' && sides >= 3 &&
      sides == floor(sides))
    return (guint)MIN(sides, G_MAXINT);

  g_autofree char *quoted = mien_quote(base->text);
  mien_spec_refuse(parser, base, "expected 3 or more sides, as in 'hexagon(6)', not %s", quoted);
  return 0;
}

static double
read_radius(MienSpecParser *parser, const MienLiteral *value)
{
  if (!value)
    return 0;

  MienLiteral first = value->kind == MIEN_LITERAL_LIST && value->first ? *value->first : *value;
  first.key = value->key;

  double radius = read_number(parser, &first, 0);
  if (radius < 0)
    mien_spec_refuse(parser, value, "a radius cannot be negative");
  return radius;
}

static gboolean
read_rigidity(MienSpecParser *parser, const MienLiteral *value, gboolean fallback)
{
  if (!mien_spec_expect(parser, value, MIEN_LITERAL_STRING))
    return fallback;
  if (g_ascii_strcasecmp(value->text, "rigid") == 0)
    return TRUE;
  if (g_ascii_strcasecmp(value->text, "soft") != 0)
    mien_spec_refuse(parser, value, "expected 'soft' or 'rigid'");
  return FALSE;
}

static void
add_placement(MienSpecParser *parser, MienTubeShape *shape, const MienLiteral *dict,
              const char *offset_key)
{
  MienTubePlacement placement = { 0 };

  read_vector(parser, mien_literal_get(dict, offset_key), &placement.offset);
  read_vector(parser, mien_literal_get(dict, "rotation"), &placement.rotation);
  g_array_append_val(shape->placements, placement);
}

static void
read_placements(MienSpecParser *parser, const MienLiteral *dict, MienTubeShape *shape)
{
  const MienLiteral *item = first_item(parser, mien_literal_get(dict, "instances"));

  shape->placements = g_array_new(FALSE, FALSE, sizeof(MienTubePlacement));
  shape->has_instances = item != NULL;
  if (!item)
    add_placement(parser, shape, dict, "offset");
  else
    mien_spec_check_unread(parser, dict, MIEN_JSON_KEYS("offset", "rotation"),
                           "each of the instances has its own position and rotation");
  for (; item; item = item->next) {
    mien_spec_check_keys(parser, item, MIEN_JSON_KEYS("position", "rotation"));
    if (mien_spec_expect(parser, item, MIEN_LITERAL_DICT))
      add_placement(parser, shape, item, "position");
  }
}

/* `shape` already holds the inherited settings. */
static void
add_shape(MienSpecParser *parser, MienPart *part, const MienLiteral *dict, MienTubeShape shape)
{
  shape.sides = read_sides(parser, mien_spec_require(parser, dict, "base"));
  shape.radius = read_radius(parser, mien_spec_require(parser, dict, "base_radius"));
  shape.caps[0] = mien_spec_read_flag(parser, mien_literal_get(dict, "cap_start"), TRUE);
  shape.caps[1] = mien_spec_read_flag(parser, mien_literal_get(dict, "cap_end"), TRUE);
  shape.is_rigid = read_rigidity(parser, mien_literal_get(dict, "skinning_type"), shape.is_rigid);
  shape.steps = g_array_new(FALSE, FALSE, sizeof(MienStep));
  for (const MienLiteral *item = first_item(parser, mien_spec_require(parser, dict, "steps")); item;
       item = item->next) {
    MienStep step = read_step(parser, item);

    g_array_append_val(shape.steps, step);
  }
  read_placements(parser, dict, &shape);
  g_array_append_val(part->shapes, shape);

  double sides = shape.sides;
  double each = 2 * sides * shape.steps->len + MAX(sides - 2, 0) * (shape.caps[0] + shape.caps[1]);
  part->triangles += each * shape.placements->len;
  part->cost += MAX(each, sides) * shape.placements->len;
}

static void
read_digit(MienSpecParser *parser, MienPart *part, const MienLiteral *dict,
           const char *default_label)
{
  if (!mien_spec_expect(parser, dict, MIEN_LITERAL_DICT))
    return;

  const char *name = read_name(parser, mien_literal_get(dict, "name"));
  const MienLiteral *bone = mien_literal_get(dict, "bone");
  MienTubeShape shape = { .label = g_strdup(name ? name : default_label),
                          .is_rigid = g_array_index(part->shapes, MienTubeShape, 0).is_rigid };
  g_autofree char *path = g_strconcat(part->literal->key, ".", shape.label, NULL);

  mien_spec_set_subject(parser, "part", path);
  mien_spec_check_keys(parser, dict, MIEN_JSON_KEYS(TUBE_KEYS, "name"));
  shape.bone = bone ? read_reference(parser, bone, "bone") : part->bone;
  add_shape(parser, part, dict, shape);
  mien_spec_set_subject(parser, "part", part->literal->key);
}

static void
read_digits(MienSpecParser *parser, MienPart *part, const char *key)
{
  const MienLiteral *value = mien_literal_get(part->literal, key);
  guint count = 0;

  if (!value || value->kind != MIEN_LITERAL_LIST) {
    read_digit(parser, part, value, key);
    return;
  }
  for (const MienLiteral *item = value->first; item; item = item->next) {
    g_autofree char *label = g_strdup_printf("%s[%u]", key, count++);

    read_digit(parser, part, item, label);
  }
}

static void
read_part(MienSpecParser *parser, MienPart *part)
{
  part->bone = read_reference(parser, mien_spec_require(parser, part->literal, "bone"), "bone");
  part->shapes = g_array_new(FALSE, FALSE, sizeof(MienTubeShape));
  g_array_set_clear_func(part->shapes, shape_clear);
  add_shape(parser, part, part->literal, (MienTubeShape){ .bone = part->bone });
  read_digits(parser, part, "thumb");
  read_digits(parser, part, "fingers");
}

static MienPart *
find_part(const MienSpecParser *parser, GTree *numbers, const char *name)
{
  guint number = GPOINTER_TO_UINT(g_tree_lookup(numbers, name));

  return number ? &g_array_index(parser->parts, MienPart, number - 1) : NULL;
}

static void
reflect_part(MienSpecParser *parser, MienPart *part, const MienPart *source)
{
  part->shapes = g_array_ref(source->shapes);
  part->triangles = source->triangles;
  part->cost = source->cost;
  part->bone = find_bone(parser, part->literal->key);
  if (part->bone != MIEN_NO_BONE || source->bone == MIEN_NO_BONE)
    return;

  part->bone = mien_spec_find_opposite(parser, source->bone);
  if (part->bone == MIEN_NO_BONE) {
    g_autofree char *quoted = mien_quote(mien_spec_bone(parser, source->bone)->name);

    mien_spec_report(parser, part->literal->line, MIEN_SEVERITY_ERROR, "unknown-bone",
                     "no bone has this part's name, and none mirrors %s", quoted);
  }
}

static void
read_mirror(MienSpecParser *parser, GTree *numbers, MienPart *part)
{
  const MienLiteral *value = mien_literal_get(part->literal, "mirror");
  const char *name = read_name(parser, value);

  mien_spec_check_unread(parser, part->literal, MIEN_JSON_KEYS(TUBE_KEYS, DIGIT_KEYS),
                         "a mirror takes it from its source");
  if (!name)
    return;

  const MienPart *source = find_part(parser, numbers, name);
  g_autofree char *quoted = mien_quote(name);
  g_autofree char *hint = source ? NULL : hint_name(parser, numbers, name);
  if (!source)
    mien_spec_report(parser, value->line, MIEN_SEVERITY_ERROR, "invalid-mirror",
                     "there is no part called %s%s", quoted, hint);
  else if (source->is_mirror)
    mien_spec_report(parser, value->line, MIEN_SEVERITY_ERROR, "invalid-mirror",
                     "%s is itself a mirror", quoted);
  else
    reflect_part(parser, part, source);
}

/* As in Python, a repeated key keeps its first place and its last value. */
static void
list_part(MienSpecParser *parser, GTree *numbers, const MienLiteral *member)
{
  MienPart part = { member, MIEN_NO_BONE, .is_mirror = mien_literal_get(member, "mirror") != NULL };
  MienPart *earlier = find_part(parser, numbers, member->key);

  mien_spec_set_subject(parser, "part", member->key);
  mien_spec_check_keys(parser, member, MIEN_JSON_KEYS(TUBE_KEYS, DIGIT_KEYS, "mirror"));
  if (strlen(member->key) > MIEN_MAX_SPEC_NAME_BYTES) {
    mien_spec_report(parser, member->line, MIEN_SEVERITY_ERROR, "invalid-field",
                     "its name is over %d bytes", MIEN_MAX_SPEC_NAME_BYTES);
  } else if (member->kind != MIEN_LITERAL_DICT) {
    mien_spec_report(parser, member->line, MIEN_SEVERITY_ERROR, "invalid-field", "expected a dict");
  } else if (earlier) {
    mien_spec_report(parser, member->line, MIEN_SEVERITY_WARNING, "duplicate-part",
                     "it replaces the part of that name on line %u", earlier->literal->line);
    *earlier = part;
  } else {
    g_array_append_val(parser->parts, part);
    g_tree_insert(numbers, member->key, GUINT_TO_POINTER(parser->parts->len));
  }
}

void
mien_spec_read_parts(MienSpecParser *parser, const MienLiteral *parts)
{
  g_autoptr(GTree) numbers = g_tree_new((GCompareFunc)strcmp);

  if (!mien_spec_expect(parser, parts, MIEN_LITERAL_DICT))
    return;
  for (const MienLiteral *member = parts->first; member; member = member->next)
    list_part(parser, numbers, member);

  /* A mirror may come before its source. */
  for (int mirrors = FALSE; mirrors <= TRUE; mirrors++) {
    for (guint i = 0; i < parser->parts->len; i++) {
      MienPart *part = &g_array_index(parser->parts, MienPart, i);

      mien_spec_set_subject(parser, "part", part->literal->key);
      if (mirrors && part->is_mirror)
        read_mirror(parser, numbers, part);
      else if (!mirrors && !part->is_mirror)
        read_part(parser, part);
    }
  }
  mien_spec_set_subject(parser, NULL, NULL);
}
