/* The bones of a spec, and which of them mirror each other. */
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "bodies/lowpoly/plan.h"

#define SHORTEST_BONE 1e-6
#define MIDDLE_TOLERANCE 0.001

static int *
twin_of(const MienPlan *plan, int bone)
{
  return &g_array_index(plan->twins, int, bone);
}

int
mien_plan_find_bone(const MienPlan *plan, const char *name)
{
  return GPOINTER_TO_INT(g_tree_lookup(plan->bone_numbers, name)) - 1;
}

static int
read_reference(MienPlan *plan, const MienLiteral *value, const char *which)
{
  const char *name = value ? mien_plan_read_name(plan, value) : NULL;
  int bone = name ? mien_plan_find_bone(plan, name) : MIEN_NO_BONE;

  if (name && bone == MIEN_NO_BONE) {
    g_autofree char *quoted = mien_quote(name);
    g_autofree char *hint = mien_plan_hint(plan, plan->bone_numbers, name);

    mien_plan_report(plan, value->line, MIEN_SEVERITY_ERROR, "unknown-bone",
                     "%s: there is no %s called %s%s", value->key, which, quoted, hint);
  }
  return bone;
}

int
mien_plan_read_bone_name(MienPlan *plan, const MienLiteral *value)
{
  return read_reference(plan, value, "bone");
}

static int
find_renamed(const MienPlan *plan, int bone, const char *from, const char *to)
{
  g_autoptr(GString) name = g_string_new(mien_plan_bone(plan, bone)->name);

  return g_string_replace(name, from, to, 0) ? mien_plan_find_bone(plan, name->str) : MIEN_NO_BONE;
}

int
mien_plan_find_opposite(const MienPlan *plan, int bone)
{
  const MienBone *own = mien_plan_bone(plan, bone);
  int opposite = *twin_of(plan, bone);

  if (opposite == MIEN_NO_BONE)
    opposite = find_renamed(plan, bone, "_L", "_R");
  if (opposite == MIEN_NO_BONE)
    opposite = find_renamed(plan, bone, "_R", "_L");
  if (opposite == MIEN_NO_BONE && MAX(fabs(own->head.x), fabs(own->tail.x)) < MIDDLE_TOLERANCE)
    return bone;
  return opposite;
}

/* The format knows only "_L" to "_R". A twin serves a skeleton that is named in another way. */
static int
find_mirrored_parent(const MienPlan *plan, int parent)
{
  if (parent == MIEN_NO_BONE)
    return MIEN_NO_BONE;

  int renamed = find_renamed(plan, parent, "_L", "_R");
  if (renamed != MIEN_NO_BONE)
    return renamed;
  if (*twin_of(plan, parent) != MIEN_NO_BONE)
    return *twin_of(plan, parent);
  return strstr(mien_plan_bone(plan, parent)->name, "_L") ? MIEN_NO_BONE : parent;
}

static void
reflect_bone(const MienPlan *plan, int source, MienBone *bone)
{
  *bone = *mien_plan_bone(plan, source);
  bone->head.x = -bone->head.x;
  bone->tail.x = -bone->tail.x;
  bone->parent = find_mirrored_parent(plan, bone->parent);
}

static void
read_own_bone(MienPlan *plan, const MienLiteral *dict, MienBone *bone)
{
  gboolean has_head =
      mien_plan_read_vector(plan, mien_plan_require(plan, dict, "head"), &bone->head);
  gboolean has_tail =
      mien_plan_read_vector(plan, mien_plan_require(plan, dict, "tail"), &bone->tail);

  bone->parent = read_reference(plan, mien_literal_get(dict, "parent"), "earlier bone");
  if (has_head && has_tail && mien_vector_distance(bone->head, bone->tail) < SHORTEST_BONE)
    mien_plan_report(plan, dict->line, MIEN_SEVERITY_ERROR, "zero-length-bone",
                     "its head and tail are the same point, so it has no direction");
}

static void
add_bone(MienPlan *plan, MienBone bone, const char *name, int twin)
{
  int index = (int)plan->bones->len;

  bone.name = g_strdup(name);
  g_array_append_val(plan->bones, bone);
  g_array_append_val(plan->twins, twin);
  g_tree_insert(plan->bone_numbers, bone.name, GINT_TO_POINTER(index + 1));
  if (twin != MIEN_NO_BONE && *twin_of(plan, twin) == MIEN_NO_BONE)
    *twin_of(plan, twin) = index;
}

static void
read_bone(MienPlan *plan, const MienLiteral *dict)
{
  const char *name = mien_plan_read_name(plan, mien_plan_require(plan, dict, "bone"));
  const MienLiteral *mirror = mien_literal_get(dict, "mirror");
  MienBone bone = { .parent = MIEN_NO_BONE };

  if (name)
    mien_plan_set_subject(plan, "bone", name);
  mien_plan_check_keys(plan, dict, MIEN_JSON_KEYS("bone", "head", "tail", "parent", "mirror"));
  if (!name)
    return;
  if (mirror)
    mien_plan_check_unread(plan, dict, MIEN_JSON_KEYS("head", "tail", "parent"),
                           "a mirror takes it from its source");

  int source = read_reference(plan, mirror, "earlier bone");
  if (!mirror)
    read_own_bone(plan, dict, &bone);
  else if (source != MIEN_NO_BONE)
    reflect_bone(plan, source, &bone);

  if (mien_plan_find_bone(plan, name) != MIEN_NO_BONE) {
    mien_plan_report(plan, dict->line, MIEN_SEVERITY_ERROR, "duplicate-bone",
                     "an earlier bone has this name");
    return;
  }
  if (plan->bones->len == MIEN_MAX_SPEC_BONES)
    mien_plan_report(plan, dict->line, MIEN_SEVERITY_ERROR, "too-many-bones",
                     "over the limit of %d bones", MIEN_MAX_SPEC_BONES);
  add_bone(plan, bone, name, source);
}

void
mien_plan_read_skeleton(MienPlan *plan, const MienLiteral *skeleton)
{
  if (!mien_plan_expect(plan, skeleton, MIEN_LITERAL_LIST))
    return;
  if (!skeleton->first)
    mien_plan_refuse(plan, skeleton, "there are no bones");
  for (const MienLiteral *item = skeleton->first; item; item = item->next) {
    mien_plan_set_subject(plan, "skeleton", NULL);
    if (mien_plan_expect(plan, item, MIEN_LITERAL_DICT))
      read_bone(plan, item);
  }
  mien_plan_set_subject(plan, NULL, NULL);
}
