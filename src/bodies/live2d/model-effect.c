/* Whether a clip or an expression does anything to a model. */
#include <math.h>

#include "bodies/live2d/model-files.h"

/* A difference that no eye would see, and the least that turns a part's switch on. */
#define SLIGHT 0.001

static gboolean
is_visible(const MienModel *model, int parameter)
{
  return parameter >= 0 &&
         (model->rig->parameters[parameter].moves_something ||
          (model->physics && mien_physics_reads(model->physics, (guint)parameter)));
}

static gboolean
strays_from(const MienCurve *curve, double rest)
{
  for (guint i = 0; i < curve->keys->len; i++) {
    const MienKey *key = &g_array_index(curve->keys, MienKey, i);

    if (fabs(key->value - rest) > SLIGHT)
      return TRUE;
    if (key->approach == MIEN_APPROACH_BEZIER &&
        fmax(fabs(key->handle_values[0] - rest), fabs(key->handle_values[1] - rest)) > SLIGHT)
      return TRUE;
  }
  return FALSE;
}

static gboolean
switches_a_part(const MienPartGroups *groups, const MienCurve *curve)
{
  for (guint i = 0; groups && i < groups->choice_count; i++) {
    if (g_str_equal(groups->choices[i].switch_id, curve->id))
      return strays_from(curve, groups->choices[i].switch_initial);
  }
  return FALSE;
}

static gboolean
shows_curve(const MienModel *model, const MienCurve *curve)
{
  if (curve->target == MIEN_TARGET_EYE_BLINK)
    return model->blink_group->len > 0 && strays_from(curve, 1);
  if (curve->target == MIEN_TARGET_LIP_SYNC)
    return model->lip_group->len > 0 && strays_from(curve, 0);
  if (g_str_equal(curve->id, MIEN_ID_OPACITY))
    return strays_from(curve, 1);

  int parameter = mien_rig_find_parameter(model->rig, curve->id);
  return switches_a_part(model->part_groups, curve) ||
         (is_visible(model, parameter) && strays_from(curve, model->initial_values[parameter]));
}

gboolean
mien_model_shows_clip(const MienModel *model, const MienClip *clip)
{
  for (guint i = 0; i < clip->curves->len; i++) {
    if (shows_curve(model, &g_array_index(clip->curves, MienCurve, i)))
      return TRUE;
  }
  return FALSE;
}

gboolean
mien_model_shows_expression(const MienModel *model, const MienExpression *expression)
{
  for (guint i = 0; i < expression->tweaks->len; i++) {
    const char *id = g_array_index(expression->tweaks, MienTweak, i).id;

    if (is_visible(model, mien_rig_find_parameter(model->rig, id)))
      return TRUE;
  }
  return FALSE;
}
