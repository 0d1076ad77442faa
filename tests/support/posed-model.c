#include "posed-model.h"

#include "bodies/live2d/model-files.h"
#include "package/package.h"

static int
compare_paths(gconstpointer a, gconstpointer b)
{
  return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

void
posed_model_find(const char *folder, GPtrArray *manifests)
{
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  const char *name;

  while (entries && (name = g_dir_read_name(entries))) {
    g_autofree char *path = g_build_filename(folder, name, NULL);

    if (g_str_has_suffix(name, ".model.json") || g_str_has_suffix(name, ".model3.json"))
      g_ptr_array_add(manifests, g_steal_pointer(&path));
    else if (g_file_test(path, G_FILE_TEST_IS_DIR))
      posed_model_find(path, manifests);
  }
  g_ptr_array_sort(manifests, compare_paths);
}

static void
start_pose(PosedModel *model, const MienPartGroups *groups)
{
  g_autofree double *switches = g_new(double, groups->choice_count);

  for (guint i = 0; i < groups->choice_count; i++)
    switches[i] = groups->choices[i].switch_initial;
  mien_part_groups_update(groups, switches, HUGE_VAL, model->part_opacities);
}

PosedModel *
posed_model_load(const char *manifest, GError **error)
{
  MienPackage *package = mien_package_new_from_path(manifest, error);

  if (!package)
    return NULL;

  const MienRig *rig = mien_asset_get_model(package->asset)->rig;
  PosedModel *model = g_new(PosedModel, 1);
  *model = (PosedModel){
    .package = package,
    .rig = rig,
    .textures = mien_asset_get_model(package->asset)->textures,
    .evaluator = mien_evaluator_new(rig),
    .values = g_new(double, rig->parameter_count),
    .part_opacities = g_memdup2(mien_asset_get_model(package->asset)->initial_opacities,
                                rig->part_count * sizeof(float)),
  };
  for (guint i = 0; i < rig->parameter_count; i++)
    model->values[i] = rig->parameters[i].initial;
  if (mien_asset_get_model(package->asset)->part_groups)
    start_pose(model, mien_asset_get_model(package->asset)->part_groups);
  return model;
}

void
posed_model_free(PosedModel *model)
{
  mien_evaluator_free(model->evaluator);
  mien_package_unref(model->package);
  g_free(model->values);
  g_free(model->part_opacities);
  g_free(model);
}

void
posed_model_write(PosedModel *model, MienBox view, int side, MienScene *scene)
{
  double scale = side / fmax(view.right - view.left, view.bottom - view.top);
  MienMatrix matrix = { scale, 0, 0, scale, -view.left * scale, -view.top * scale };
  MienBox clip = { 0, 0, round((view.right - view.left) * scale),
                   round((view.bottom - view.top) * scale) };
  MienMeshFrame frame = mien_evaluator_run(model->evaluator, model->values, model->part_opacities);

  frame.textures = model->textures;
  mien_scene_begin_frame(scene, clip.right, clip.bottom);
  mien_scene_draw_meshes(scene, &frame, &matrix, clip, 1);
  mien_scene_end_frame(scene);
}
