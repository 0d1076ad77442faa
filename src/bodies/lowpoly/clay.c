/* Takes a plan through the stages of building. */
#include "bodies/lowpoly/clay.h"

#include "base/limit.h"

static char *
name_stack(const MienRingStack *stack)
{
  GString *name = g_string_new(stack->part->literal->key);

  if (stack->form->label)
    g_string_append_printf(name, ".%s", stack->form->label);
  if (stack->form->has_instances)
    g_string_append_printf(name, "[%u]", stack->instance);
  return g_string_free(name, FALSE);
}

static int
choose_bone(const MienPlan *plan, const MienPart *part, const MienForm *form)
{
  if (form->bone == g_array_index(part->forms, MienForm, 0).bone)
    return part->bone;

  int opposite = part->is_mirror ? mien_plan_find_opposite(plan, form->bone) : MIEN_NO_BONE;
  return opposite == MIEN_NO_BONE ? form->bone : opposite;
}

static void
name_subject(MienPlan *plan, const MienRingStack *stack)
{
  g_autofree char *name = name_stack(stack);

  mien_plan_set_subject(plan, "part", name);
}

static void
add_form(MienPlan *plan, MienClay *clay, const MienPart *part, const MienForm *form)
{
  MienRingStack stack = { part, form, .bone = (guint)choose_bone(plan, part, form) };

  for (; stack.instance < form->placements->len; stack.instance++) {
    const MienStep *runaway = mien_clay_add_rings(clay, stack);

    if (runaway) {
      name_subject(plan, &stack);
      mien_plan_report(plan, runaway->line, MIEN_SEVERITY_ERROR, "invalid-field",
                       "this step takes it over %d metres from its bone", MIEN_MAX_SPEC_NUMBER);
      return;
    }
  }
}

static void
add_tube(MienPlan *plan, MienClay *clay, const MienRingStack *stack)
{
  MienTube tube = { .name = name_stack(stack), .bone = stack->bone };

  mien_clay_add_faces(clay, stack, &tube);
  g_array_append_val(clay->sculpture->tubes, tube);
  if (tube.triangle_count == 0 && stack->instance == 0) {
    name_subject(plan, stack);
    mien_plan_report(plan, stack->part->literal->line, MIEN_SEVERITY_WARNING, "empty-part",
                     "it has no triangles once vertices within 2 mm are welded");
  }
}

void
mien_plan_build(MienPlan *plan, MienSculpture *sculpture)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienRingPoint));
  g_autoptr(GArray) stacks = g_array_new(FALSE, FALSE, sizeof(MienRingStack));
  MienClay clay = { sculpture, points, stacks };

  for (guint i = 0; i < plan->parts->len; i++) {
    const MienPart *part = &g_array_index(plan->parts, MienPart, i);

    for (guint j = 0; j < part->forms->len; j++)
      add_form(plan, &clay, part, &g_array_index(part->forms, MienForm, j));
  }
  if (!plan->has_failed && stacks->len > 0) {
    mien_clay_weld(&clay);
    mien_clay_weigh(&clay);
    mien_clay_find_holes(&clay);
    mien_clay_unwrap(&clay);
    for (guint i = 0; i < stacks->len; i++)
      add_tube(plan, &clay, mien_clay_stack(&clay, i));
  }
  mien_plan_set_subject(plan, NULL, NULL);
}
