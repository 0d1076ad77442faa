/* The parts of a spec, with their instances, thumbs, fingers and mirrors. */
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/number.h"
#include "bodies/lowpoly/plan.h"

#define DEFAULT_SIDES 6

#define TUBE_KEYS                                                                                  \
  "bone", "base", "base_radius", "steps", "cap_start", "cap_end", "rotation", "offset",            \
      "instances", "skinning_type"
#define DIGIT_KEYS "thumb", "fingers"

static void
form_clear(gpointer data)
{
  MienForm *form = data;

  g_free(form->label);
  g_array_unref(form->steps);
  g_array_unref(form->placements);
}

static guint
read_sides(MienPlan *plan, const MienLiteral *base)
{
  if (!mien_plan_expect(plan, base, MIEN_LITERAL_STRING))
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
  mien_plan_refuse(plan, base, "expected 3 or more sides, as in 'hexagon(6)', not %s", quoted);
  return 0;
}

static double
read_radius(MienPlan *plan, const MienLiteral *value)
{
  if (!value)
    return 0;

  MienLiteral first = value->kind == MIEN_LITERAL_LIST && value->first ? *value->first : *value;
  first.key = value->key;

  double radius = mien_plan_read_number(plan, &first, 0);
  if (radius < 0)
    mien_plan_refuse(plan, value, "a radius cannot be negative");
  return radius;
}

static gboolean
read_rigidity(MienPlan *plan, const MienLiteral *value, gboolean fallback)
{
  if (!mien_plan_expect(plan, value, MIEN_LITERAL_STRING))
    return fallback;
  if (g_ascii_strcasecmp(value->text, "rigid") == 0)
    return TRUE;
  if (g_ascii_strcasecmp(value->text, "soft") != 0)
    mien_plan_refuse(plan, value, "expected 'soft' or 'rigid'");
  return FALSE;
}

static void
add_placement(MienPlan *plan, MienForm *form, const MienLiteral *dict, const char *offset_key)
{
  MienPlacement placement = { 0 };

  mien_plan_read_vector(plan, mien_literal_get(dict, offset_key), &placement.offset);
  mien_plan_read_vector(plan, mien_literal_get(dict, "rotation"), &placement.rotation);
  g_array_append_val(form->placements, placement);
}

static void
read_placements(MienPlan *plan, const MienLiteral *dict, MienForm *form)
{
  const MienLiteral *item = mien_plan_first_item(plan, mien_literal_get(dict, "instances"));

  form->placements = g_array_new(FALSE, FALSE, sizeof(MienPlacement));
  form->has_instances = item != NULL;
  if (!item)
    add_placement(plan, form, dict, "offset");
  else
    mien_plan_check_unread(plan, dict, MIEN_JSON_KEYS("offset", "rotation"),
                           "each of the instances has its own position and rotation");
  for (; item; item = item->next) {
    mien_plan_check_keys(plan, item, MIEN_JSON_KEYS("position", "rotation"));
    if (mien_plan_expect(plan, item, MIEN_LITERAL_DICT))
      add_placement(plan, form, item, "position");
  }
}

/* `form` comes with what it inherits. */
static void
add_form(MienPlan *plan, MienPart *part, const MienLiteral *dict, MienForm form)
{
  form.sides = read_sides(plan, mien_plan_require(plan, dict, "base"));
  form.radius = read_radius(plan, mien_plan_require(plan, dict, "base_radius"));
  form.caps[0] = mien_plan_read_flag(plan, mien_literal_get(dict, "cap_start"), TRUE);
  form.caps[1] = mien_plan_read_flag(plan, mien_literal_get(dict, "cap_end"), TRUE);
  form.is_rigid = read_rigidity(plan, mien_literal_get(dict, "skinning_type"), form.is_rigid);
  form.steps = g_array_new(FALSE, FALSE, sizeof(MienStep));
  for (const MienLiteral *item = mien_plan_first_item(plan, mien_plan_require(plan, dict, "steps"));
       item; item = item->next) {
    MienStep step = mien_plan_read_step(plan, item);

    g_array_append_val(form.steps, step);
  }
  read_placements(plan, dict, &form);
  g_array_append_val(part->forms, form);

  double sides = form.sides;
  double each = 2 * sides * form.steps->len + MAX(sides - 2, 0) * (form.caps[0] + form.caps[1]);
  part->triangles += each * form.placements->len;
  part->cost += MAX(each, sides) * form.placements->len;
}

static void
read_digit(MienPlan *plan, MienPart *part, const MienLiteral *dict, const char *default_label)
{
  if (!mien_plan_expect(plan, dict, MIEN_LITERAL_DICT))
    return;

  const char *name = mien_plan_read_name(plan, mien_literal_get(dict, "name"));
  const MienLiteral *bone = mien_literal_get(dict, "bone");
  MienForm form = { .label = g_strdup(name ? name : default_label),
                    .is_rigid = g_array_index(part->forms, MienForm, 0).is_rigid };
  g_autofree char *path = g_strconcat(part->literal->key, ".", form.label, NULL);

  mien_plan_set_subject(plan, "part", path);
  mien_plan_check_keys(plan, dict, MIEN_JSON_KEYS(TUBE_KEYS, "name"));
  form.bone = bone ? mien_plan_read_bone_name(plan, bone) : part->bone;
  add_form(plan, part, dict, form);
  mien_plan_set_subject(plan, "part", part->literal->key);
}

static void
read_digits(MienPlan *plan, MienPart *part, const char *key)
{
  const MienLiteral *value = mien_literal_get(part->literal, key);
  guint count = 0;

  if (!value || value->kind != MIEN_LITERAL_LIST) {
    read_digit(plan, part, value, key);
    return;
  }
  for (const MienLiteral *item = value->first; item; item = item->next) {
    g_autofree char *label = g_strdup_printf("%s[%u]", key, count++);

    read_digit(plan, part, item, label);
  }
}

static void
read_part(MienPlan *plan, MienPart *part)
{
  part->bone = mien_plan_read_bone_name(plan, mien_plan_require(plan, part->literal, "bone"));
  part->forms = g_array_new(FALSE, FALSE, sizeof(MienForm));
  g_array_set_clear_func(part->forms, form_clear);
  add_form(plan, part, part->literal, (MienForm){ .bone = part->bone });
  read_digits(plan, part, "thumb");
  read_digits(plan, part, "fingers");
}

static MienPart *
find_part(const MienPlan *plan, GTree *numbers, const char *name)
{
  guint number = GPOINTER_TO_UINT(g_tree_lookup(numbers, name));

  return number ? &g_array_index(plan->parts, MienPart, number - 1) : NULL;
}

static void
reflect_part(MienPlan *plan, MienPart *part, const MienPart *source)
{
  part->forms = g_array_ref(source->forms);
  part->triangles = source->triangles;
  part->cost = source->cost;
  part->bone = mien_plan_find_bone(plan, part->literal->key);
  if (part->bone != MIEN_NO_BONE || source->bone == MIEN_NO_BONE)
    return;

  part->bone = mien_plan_find_opposite(plan, source->bone);
  if (part->bone == MIEN_NO_BONE) {
    g_autofree char *quoted = mien_quote(mien_plan_bone(plan, source->bone)->name);

    mien_plan_report(plan, part->literal->line, MIEN_SEVERITY_ERROR, "unknown-bone",
                     "no bone has this part's name, and none mirrors %s", quoted);
  }
}

static void
read_mirror(MienPlan *plan, GTree *numbers, MienPart *part)
{
  const MienLiteral *value = mien_literal_get(part->literal, "mirror");
  const char *name = mien_plan_read_name(plan, value);

  mien_plan_check_unread(plan, part->literal, MIEN_JSON_KEYS(TUBE_KEYS, DIGIT_KEYS),
                         "a mirror takes it from its source");
  if (!name)
    return;

  const MienPart *source = find_part(plan, numbers, name);
  g_autofree char *quoted = mien_quote(name);
  g_autofree char *hint = source ? NULL : mien_plan_hint(plan, numbers, name);
  if (!source)
    mien_plan_report(plan, value->line, MIEN_SEVERITY_ERROR, "invalid-mirror",
                     "there is no part called %s%s", quoted, hint);
  else if (source->is_mirror)
    mien_plan_report(plan, value->line, MIEN_SEVERITY_ERROR, "invalid-mirror",
                     "%s is itself a mirror", quoted);
  else
    reflect_part(plan, part, source);
}

/* As in Python, a repeated key keeps its first place and its last value. */
static void
list_part(MienPlan *plan, GTree *numbers, const MienLiteral *member)
{
  MienPart part = { member, MIEN_NO_BONE, .is_mirror = mien_literal_get(member, "mirror") != NULL };
  MienPart *earlier = find_part(plan, numbers, member->key);

  mien_plan_set_subject(plan, "part", member->key);
  mien_plan_check_keys(plan, member, MIEN_JSON_KEYS(TUBE_KEYS, DIGIT_KEYS, "mirror"));
  if (strlen(member->key) > MIEN_MAX_SPEC_NAME_BYTES) {
    mien_plan_report(plan, member->line, MIEN_SEVERITY_ERROR, "invalid-field",
                     "its name is over %d bytes", MIEN_MAX_SPEC_NAME_BYTES);
  } else if (member->kind != MIEN_LITERAL_DICT) {
    mien_plan_report(plan, member->line, MIEN_SEVERITY_ERROR, "invalid-field", "expected a dict");
  } else if (earlier) {
    mien_plan_report(plan, member->line, MIEN_SEVERITY_WARNING, "duplicate-part",
                     "it replaces the part of that name on line %u", earlier->literal->line);
    *earlier = part;
  } else {
    g_array_append_val(plan->parts, part);
    g_tree_insert(numbers, member->key, GUINT_TO_POINTER(plan->parts->len));
  }
}

void
mien_plan_read_parts(MienPlan *plan, const MienLiteral *parts)
{
  g_autoptr(GTree) numbers = g_tree_new((GCompareFunc)strcmp);

  if (!mien_plan_expect(plan, parts, MIEN_LITERAL_DICT))
    return;
  for (const MienLiteral *member = parts->first; member; member = member->next)
    list_part(plan, numbers, member);

  /* A mirror may come before its source. */
  for (int mirrors = FALSE; mirrors <= TRUE; mirrors++) {
    for (guint i = 0; i < plan->parts->len; i++) {
      MienPart *part = &g_array_index(plan->parts, MienPart, i);

      mien_plan_set_subject(plan, "part", part->literal->key);
      if (mirrors && part->is_mirror)
        read_mirror(plan, numbers, part);
      else if (!mirrors && !part->is_mirror)
        read_part(plan, part);
    }
  }
  mien_plan_set_subject(plan, NULL, NULL);
}
