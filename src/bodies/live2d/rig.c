#include "bodies/live2d/rig.h"

#include <string.h>

#include "base/file.h"
#include "base/limit.h"
#include "bodies/live2d/rig-builder.h"

/* Room for one, so that the data is never NULL and an empty range of it has an address. */
static GArray *
pool_new(guint element_size)
{
  return g_array_sized_new(FALSE, FALSE, element_size, 1);
}

static MienRig *
rig_new(void)
{
  MienRig *rig = g_atomic_rc_box_new0(MienRig);

  rig->data = g_new(MienRigData, 1);
  *rig->data = (MienRigData){
    .numbers = pool_new(sizeof(float)),
    .axes = pool_new(sizeof(MienRigAxis)),
    .bindings = pool_new(sizeof(MienRigBinding)),
    .keyforms = pool_new(sizeof(MienKeyform)),
    .blend_shapes = pool_new(sizeof(MienBlendShape)),
    .glue_pairs = pool_new(sizeof(MienGluePair)),
    .items = pool_new(sizeof(MienOrderItem)),
    .parameter_indices = mien_id_index_new(),
    .part_indices = mien_id_index_new(),
    .mesh_indices = mien_id_index_new(),
  };
  return rig;
}

static gboolean
starts_with(const MienRigBuilder *builder, const char *magic)
{
  return builder->size >= strlen(magic) && memcmp(builder->bytes, magic, strlen(magic)) == 0;
}

static void
read_by_content(MienRigBuilder *builder)
{
  if (starts_with(builder, "MOC3"))
    mien_read_moc3(builder);
  else if (starts_with(builder, "moc"))
    mien_read_moc(builder);
  else if (starts_with(builder, "version https://git-lfs"))
    mien_rig_builder_fail(builder, "this is a Git LFS pointer, and not the model itself; fetch "
                                   "that with 'git lfs pull'");
  else if (builder->size < strlen("MOC3"))
    mien_rig_builder_fail(builder, "the file is %s", builder->size ? "truncated" : "empty");
  else
    mien_rig_builder_fail(builder, "it starts with neither 'MOC3' nor 'moc', so it is encrypted "
                                   "or is not a Live2D model");
}

static void
mark_moving_parameters(MienRig *rig)
{
  const MienRigData *data = rig->data;

  for (guint i = 0; i < data->axes->len; i++) {
    guint parameter = g_array_index(data->axes, MienRigAxis, i).parameter;

    if (parameter != MIEN_RIG_NONE)
      rig->parameters[parameter].moves_something = TRUE;
  }
  for (guint i = 0; i < data->blend_shapes->len; i++) {
    guint parameter = g_array_index(data->blend_shapes, MienBlendShape, i).axis.parameter;

    rig->parameters[parameter].moves_something = TRUE;
  }
}

MienRig *
mien_rig_read(GBytes *bytes, const char *source, GError **error)
{
  g_autoptr(MienRig) rig = rig_new();
  g_autofree char *name = g_filename_display_name(source);
  MienRigBuilder builder = { .rig = rig, .data = rig->data };

  builder.bytes = g_bytes_get_data(bytes, &builder.size);
  if (!mien_file_check_size(source, builder.size, MIEN_MAX_MOC_BYTES, error))
    return NULL;
  builder.budget =
      MIN((guint64)builder.size * MIEN_MAX_MOC_EXPANSION + MIEN_MOC_EXPANSION_ALLOWANCE,
          MIEN_MAX_EXPANDED_MOC_BYTES);
  builder.warnings = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  read_by_content(&builder);
  rig->warnings = (char **)g_ptr_array_free(builder.warnings, FALSE);
  if (builder.error) {
    g_propagate_prefixed_error(error, builder.error, "%s: ", name);
    return NULL;
  }
  mark_moving_parameters(rig);
  return g_steal_pointer(&rig);
}

MienRig *
mien_rig_ref(MienRig *rig)
{
  return g_atomic_rc_box_acquire(rig);
}

static void
data_free(MienRigData *data)
{
  g_free(data->parts);
  g_free(data->deformers);
  g_free(data->deformer_order);
  g_free(data->meshes);
  g_free(data->layers);
  g_free(data->glues);
  g_free(data->groups);
  g_array_unref(data->numbers);
  g_array_unref(data->axes);
  g_array_unref(data->bindings);
  g_array_unref(data->keyforms);
  g_array_unref(data->blend_shapes);
  g_array_unref(data->glue_pairs);
  g_array_unref(data->items);
  g_tree_unref(data->parameter_indices);
  g_tree_unref(data->part_indices);
  g_tree_unref(data->mesh_indices);
  g_free(data);
}

static void
rig_clear(gpointer box)
{
  MienRig *rig = box;

  for (guint i = 0; i < rig->parameter_count; i++)
    g_free(rig->parameters[i].id);
  for (guint i = 0; i < rig->part_count; i++)
    g_free(rig->parts[i].id);
  g_free(rig->parameters);
  g_free(rig->parts);
  g_clear_pointer(&rig->meshes, mien_mesh_set_unref);
  g_strfreev(rig->mesh_ids);
  g_strfreev(rig->warnings);
  data_free(rig->data);
}

void
mien_rig_unref(MienRig *rig)
{
  g_atomic_rc_box_release_full(rig, rig_clear);
}

int
mien_rig_find_parameter(const MienRig *rig, const char *id)
{
  return mien_id_index_find(rig->data->parameter_indices, id);
}

int
mien_rig_find_part(const MienRig *rig, const char *id)
{
  return mien_id_index_find(rig->data->part_indices, id);
}

int
mien_rig_find_mesh(const MienRig *rig, const char *id)
{
  return mien_id_index_find(rig->data->mesh_indices, id);
}

double
mien_rig_parameter_fit(const MienRigParameter *parameter, double value)
{
  double range = parameter->max - parameter->min;

  if (parameter->wraps && range > 0)
    value = parameter->min + range * mien_fraction((value - parameter->min) / range);
  return isnan(value) ? parameter->initial : mien_clamp(value, parameter->min, parameter->max);
}
