#include "live2d/model.h"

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
