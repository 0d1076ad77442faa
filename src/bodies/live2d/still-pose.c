#include "bodies/live2d/still-pose.h"

#include <stdlib.h>

#include "bodies/live2d/hints.h"
#include "scene/texture.h"

#define SAMPLE_COUNT 9

static gboolean
says_idle(const char *text)
{
  return g_strcmp0(mien_hint_find(MIEN_INTENT_STATE, text).name, "idle") == 0;
}

const MienClip *
mien_idle_clip_find(const MienClipLibrary *library, const cJSON *vtube)
{
  const char *file = mien_loose_text(mien_loose_object(vtube, "FileReferences"), "IdleAnimation");
  const MienClip *clip =
      file ? mien_clip_library_find_clip(library, &(MienClipName){ .file = (char *)file }) : NULL;
  const char *group = NULL;

  for (guint i = 0; !clip && i < library->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(library->clips, MienListedClip, i);

    if (g_strcmp0(group, listed->group) != 0 && says_idle(listed->group))
      clip = listed->clip;
    group = listed->group;
  }
  for (guint i = 0; !clip && i < library->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(library->clips, MienListedClip, i);
    g_autofree char *name = g_path_get_basename(listed->file);

    if (says_idle(name))
      clip = listed->clip;
  }
  return clip;
}

static int
compare_values(const void *first, const void *second)
{
  double a = *(const double *)first;
  double b = *(const double *)second;

  return (a > b) - (a < b);
}

static double
find_median(const MienClip *clip, const char *id, double range, double otherwise)
{
  double samples[SAMPLE_COUNT];

  for (guint i = 0; clip && i < clip->curves->len; i++) {
    const MienCurve *curve = &g_array_index(clip->curves, MienCurve, i);

    if (!g_str_equal(curve->id, id))
      continue;
    for (int j = 0; j < SAMPLE_COUNT; j++)
      samples[j] = mien_clip_value(clip, curve, clip->duration * j / SAMPLE_COUNT, range);
    qsort(samples, SAMPLE_COUNT, sizeof *samples, compare_values);
    return samples[SAMPLE_COUNT / 2];
  }
  return otherwise;
}

static void
choose_parts(MienStillPose *pose, const MienClip *idle)
{
  const MienPartGroups *groups = pose->model->part_groups;
  g_autofree double *switches = g_new(double, groups->choice_count);

  for (guint i = 0; i < groups->choice_count; i++) {
    const MienPartChoice *choice = &groups->choices[i];

    switches[i] = find_median(idle, choice->switch_id, 1, choice->switch_initial) >= 0.5;
  }
  mien_part_groups_update(groups, switches, HUGE_VAL, pose->opacities);
}

static void
fade_parts(MienStillPose *pose, const MienClip *idle)
{
  const MienRig *rig = pose->model->rig;

  for (guint i = 0; i < rig->part_count; i++) {
    g_autofree char *id =
        g_strconcat(mien_part_curve_prefix(rig->generation), rig->parts[i].id, NULL);

    pose->opacities[i] = (float)mien_clamp(find_median(idle, id, 1, pose->opacities[i]), 0, 1);
  }
}

static GPtrArray *
make_opaque_textures(const MienMeshSet *set)
{
  g_autoptr(MienTexture) white =
      mien_texture_new((const guint8[]){ 255, 255, 255, 255 }, 1, 1, NULL);
  GPtrArray *textures = g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref);

  /* No model needs more textures than it has meshes. */
  for (guint i = 0; i < set->mesh_count; i++)
    g_ptr_array_add(textures, mien_texture_ref(white));
  return textures;
}

static MienStillPose *
make_pose(const MienModel *model, const double *values, const float *opacities, GPtrArray *textures)
{
  MienStillPose *pose = g_new(MienStillPose, 1);

  *pose = (MienStillPose){
    model,
    g_memdup2(values, model->rig->parameter_count * sizeof *values),
    g_memdup2(opacities, model->rig->part_count * sizeof *opacities),
    mien_evaluator_new(model->rig),
    textures ? g_ptr_array_ref(textures) : make_opaque_textures(model->rig->meshes),
  };
  return pose;
}

MienStillPose *
mien_still_pose_new(const MienModel *model, const MienClip *idle)
{
  MienStillPose *pose =
      make_pose(model, model->initial_values, model->initial_opacities, model->textures);

  for (guint i = 0; i < model->rig->parameter_count; i++) {
    const MienRigParameter *own = &model->rig->parameters[i];

    pose->values[i] = find_median(idle, own->id, own->max - own->min, pose->values[i]);
  }
  if (mien_model_has_part_groups(model))
    choose_parts(pose, idle);
  else
    fade_parts(pose, idle);
  return pose;
}

MienStillPose *
mien_still_pose_copy(const MienStillPose *pose)
{
  return make_pose(pose->model, pose->values, pose->opacities, pose->textures);
}

void
mien_still_pose_free(MienStillPose *pose)
{
  g_free(pose->values);
  g_free(pose->opacities);
  mien_evaluator_free(pose->evaluator);
  g_ptr_array_unref(pose->textures);
  g_free(pose);
}

MienMeshFrame
mien_still_pose_evaluate(MienStillPose *pose)
{
  MienMeshFrame frame = mien_evaluator_run(pose->evaluator, pose->values, pose->opacities);

  frame.textures = pose->textures;
  return frame;
}
