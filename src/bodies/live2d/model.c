#include "bodies/live2d/model.h"

static void
hit_area_clear(gpointer area)
{
  g_free(((MienHitArea *)area)->name);
}

MienModel *
mien_model_new(MienRig *rig)
{
  MienModel *model = g_atomic_rc_box_new(MienModel);

  *model = (MienModel){
    .rig = rig,
    .hit_areas = g_array_new(FALSE, FALSE, sizeof(MienHitArea)),
    .initial_values = g_new(double, rig->parameter_count),
    .roles = g_new0(const char *, rig->parameter_count),
    .initial_opacities = g_new(float, rig->part_count),
    .blink_group = g_array_new(FALSE, FALSE, sizeof(int)),
    .lip_group = g_array_new(FALSE, FALSE, sizeof(int)),
  };
  g_array_set_clear_func(model->hit_areas, hit_area_clear);
  for (guint i = 0; i < rig->parameter_count; i++)
    model->initial_values[i] = rig->parameters[i].initial;
  for (guint i = 0; i < rig->part_count; i++)
    model->initial_opacities[i] = rig->parts[i].is_visible ? 1 : 0;
  return model;
}

double
mien_model_measure_overdraw(const MienModel *model)
{
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(model->rig);
  MienMeshFrame frame =
      mien_evaluator_run(evaluator, model->initial_values, model->initial_opacities);
  MienBox canvas = model->rig->canvas;
  double whole = ((double)canvas.right - canvas.left) * ((double)canvas.bottom - canvas.top);
  double covers = 0;

  for (guint i = 0; whole > 0 && i < frame.set->mesh_count; i++) {
    const MienMesh *mesh = &frame.set->meshes[i];
    const MienPoint *at = frame.vertices + mesh->first_vertex;

    for (guint j = 0; frame.mesh_tints[i].is_active && j + 2 < mesh->index_count; j += 3) {
      MienPoint a = at[mesh->indices[j]];
      MienPoint b = at[mesh->indices[j + 1]];
      MienPoint c = at[mesh->indices[j + 2]];
      double area = fabs((double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x)) / 2;

      covers += isfinite(area) ? fmin(area / whole, 1) : 0;
    }
  }
  return covers;
}

MienModel *
mien_model_ref(MienModel *model)
{
  return g_atomic_rc_box_acquire(model);
}

static void
model_clear(gpointer data)
{
  MienModel *model = data;

  g_clear_pointer(&model->textures, g_ptr_array_unref);
  g_clear_pointer(&model->physics, mien_physics_free);
  g_clear_pointer(&model->part_groups, mien_part_groups_free);
  g_array_unref(model->hit_areas);
  g_free(model->initial_values);
  g_free(model->roles);
  g_free(model->initial_opacities);
  g_array_unref(model->blink_group);
  g_array_unref(model->lip_group);
  mien_rig_unref(model->rig);
}

void
mien_model_unref(MienModel *model)
{
  g_atomic_rc_box_release_full(model, model_clear);
}
