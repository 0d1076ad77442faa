/* Finds open joints whose rings cannot meet, since they have different numbers of vertices. */
#include <string.h>

#include "base/error.h"
#include "bodies/lowpoly/plan.h"

/* How near to an end of a bone another must start to carry on from it, in its lengths. */
#define JOINT_REACH 0.1

static const MienForm *
form_of(const MienPart *part)
{
  return &g_array_index(part->forms, MienForm, 0);
}

static gboolean
is_readable(const MienPart *part)
{
  return part->forms && part->bone != MIEN_NO_BONE && form_of(part)->sides > 0;
}

/* Hair, horns and the like are moved away from the joint. */
static gboolean
starts_at_joint(const MienPart *part)
{
  const MienForm *form = form_of(part);

  return !form->has_instances &&
         mien_vector_length(g_array_index(form->placements, MienPlacement, 0).offset) == 0;
}

static int
rank(const MienPlan *plan, const MienPart *part)
{
  if (!part)
    return 0;
  if (strcmp(part->literal->key, mien_plan_bone(plan, part->bone)->name) == 0)
    return 3;
  return starts_at_joint(part) ? 2 : 1;
}

typedef struct {
  const MienPart *main;  /* of the parts on the bone, the one that stands for it */
  const MienPart *above; /* that of the nearest ancestor with any */
} BoneParts;

static BoneParts *
sort_by_bone(const MienPlan *plan)
{
  BoneParts *bones = g_new0(BoneParts, plan->bones->len + 1);

  for (guint i = 0; i < plan->parts->len; i++) {
    const MienPart *part = &g_array_index(plan->parts, MienPart, i);

    if (is_readable(part) && rank(plan, part) > rank(plan, bones[part->bone].main))
      bones[part->bone].main = part;
  }
  for (int i = 0; i < (int)plan->bones->len; i++) {
    int parent = mien_plan_bone(plan, i)->parent;

    if (parent != MIEN_NO_BONE)
      bones[i].above = bones[parent].main ? bones[parent].main : bones[parent].above;
  }
  return bones;
}

static gboolean
is_open(const MienPlan *plan, const MienPart *parent, const MienPart *child)
{
  const MienBone *bone = mien_plan_bone(plan, parent->bone);
  MienVector joint = mien_plan_bone(plan, child->bone)->head;
  double reach = JOINT_REACH * mien_vector_distance(bone->head, bone->tail);

  return !form_of(child)->caps[0] ||
         (!form_of(parent)->caps[0] && mien_vector_distance(joint, bone->head) <= reach) ||
         (!form_of(parent)->caps[1] && mien_vector_distance(joint, bone->tail) <= reach);
}

static void
check_joint(MienPlan *plan, const MienPart *parent, const MienPart *child)
{
  if (form_of(parent)->sides == form_of(child)->sides || !is_open(plan, parent, child))
    return;

  g_autofree char *quoted = mien_quote(parent->literal->key);
  mien_plan_set_subject(plan, "part", child->literal->key);
  mien_plan_report(plan, child->literal->line, MIEN_SEVERITY_WARNING, "seam-mismatch",
                   "it has %u vertices at its open joint with %s, which has %u",
                   form_of(child)->sides, quoted, form_of(parent)->sides);
  mien_plan_set_subject(plan, NULL, NULL);
}

void
mien_plan_check_joints(MienPlan *plan)
{
  g_autofree BoneParts *bones = sort_by_bone(plan);

  for (guint i = 0; i < plan->parts->len; i++) {
    const MienPart *part = &g_array_index(plan->parts, MienPart, i);

    if (is_readable(part) && bones[part->bone].above &&
        (part == bones[part->bone].main || starts_at_joint(part)))
      check_joint(plan, bones[part->bone].above, part);
  }
}
