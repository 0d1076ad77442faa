#include "bodies/live2d/rig.h"

#include <string.h>

#include "base/file.h"
#include "base/limit.h"
#include "bodies/live2d/rig-builder.h"

void
mien_rig_builder_fail(MienRigBuilder *builder, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  if (!builder->error)
    builder->error = g_error_new_valist(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, format, arguments);
  va_end(arguments);
}

void
mien_rig_builder_exceed(MienRigBuilder *builder, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  if (!builder->error)
    builder->error = g_error_new_valist(MIEN_ERROR, MIEN_ERROR_LIMIT, format, arguments);
  va_end(arguments);
}

void
mien_rig_builder_warn(MienRigBuilder *builder, const char *format, ...)
{
  va_list arguments;

  if (builder->warnings->len >= MIEN_MAX_MOC_WARNINGS)
    return;
  va_start(arguments, format);
  g_ptr_array_add(builder->warnings, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

gboolean
mien_rig_builder_spend(MienRigBuilder *builder, guint64 count, gsize size)
{
  guint64 cost;

  if (g_uint64_checked_mul(&cost, count, size) && cost <= builder->budget)
    builder->budget -= cost;
  else
    mien_rig_builder_exceed(builder,
                            "its counts and shared data expand to more than the limit, which is "
                            "%d times the file's size and at most %d MiB",
                            MIEN_MAX_MOC_EXPANSION, (int)(MIEN_MAX_EXPANDED_MOC_BYTES >> 20));
  return !builder->error;
}

gpointer
mien_rig_builder_allocate(MienRigBuilder *builder, guint count, gsize size)
{
  return mien_rig_builder_spend(builder, count, size) ? g_malloc0_n(MAX(count, 1), size) : NULL;
}

void
mien_rig_builder_append(MienRigBuilder *builder, GArray *array, gconstpointer element)
{
  if (mien_rig_builder_spend(builder, 1, g_array_get_element_size(array)))
    g_array_append_vals(array, element, 1);
}

guint32
mien_rig_builder_word(const MienRigBuilder *builder, gsize offset)
{
  guint32 word;

  memcpy(&word, builder->bytes + offset, sizeof word);
  return builder->is_big_endian ? GUINT32_FROM_BE(word) : GUINT32_FROM_LE(word);
}

float
mien_rig_builder_float(MienRigBuilder *builder, gsize offset)
{
  guint32 word = mien_rig_builder_word(builder, offset);
  float number;

  memcpy(&number, &word, sizeof number);
  if (isfinite(number))
    return number;
  mien_rig_builder_fail(builder, "the number at byte %" G_GSIZE_FORMAT " is not finite", offset);
  return 0;
}

char *
mien_rig_builder_text(MienRigBuilder *builder, gsize offset, gsize length)
{
  if (!mien_rig_builder_spend(builder, length, 1))
    return g_strdup("");
  return g_utf8_make_valid((const char *)builder->bytes + offset, (gssize)length);
}

MienRigRange
mien_rig_builder_add_numbers(MienRigBuilder *builder, gsize offset, guint count)
{
  GArray *numbers = builder->data->numbers;
  guint first = numbers->len;

  if (!mien_rig_builder_spend(builder, count, sizeof(float)))
    return (MienRigRange){ 0 };
  g_array_set_size(numbers, first + count);
  for (gsize i = 0; i < count; i++)
    g_array_index(numbers, float, first + i) = mien_rig_builder_float(builder, offset + 4 * i);
  return (MienRigRange){ first, count };
}

void
mien_rig_builder_reserve_parameters(MienRigBuilder *builder, guint count)
{
  builder->rig->parameters = mien_rig_builder_allocate(builder, count, sizeof(MienRigParameter));
  builder->rig->parameter_count = builder->error ? 0 : count;
}

void
mien_rig_builder_reserve_parts(MienRigBuilder *builder, guint count)
{
  builder->rig->parts = mien_rig_builder_allocate(builder, count, sizeof(MienRigPart));
  builder->data->parts = mien_rig_builder_allocate(builder, count, sizeof(MienPartObject));
  builder->rig->part_count = builder->error ? 0 : count;
}

void
mien_rig_builder_reserve_deformers(MienRigBuilder *builder, guint count)
{
  builder->data->deformers = mien_rig_builder_allocate(builder, count, sizeof(MienDeformer));
  builder->data->deformer_order = mien_rig_builder_allocate(builder, count, sizeof(guint));
  builder->data->deformer_count = builder->error ? 0 : count;
}

void
mien_rig_builder_reserve_meshes(MienRigBuilder *builder, guint count, guint layer_count,
                                guint64 vertex_count)
{
  builder->data->meshes = mien_rig_builder_allocate(builder, count, sizeof(MienRigObject));
  builder->data->layers = mien_rig_builder_allocate(builder, layer_count, sizeof(MienRigObject));
  if (!mien_rig_builder_spend(builder, count, sizeof(MienMesh)) ||
      !mien_rig_builder_spend(builder, vertex_count, sizeof(MienPoint)))
    return;
  builder->rig->meshes = mien_mesh_set_new(count, layer_count, (guint)vertex_count);
  builder->rig->mesh_ids = g_new0(char *, count + 1);
}

void
mien_rig_builder_set_parameter(MienRigBuilder *builder, guint index, MienRigParameter parameter)
{
  if (parameter.min > parameter.max) {
    g_autofree char *quoted = mien_quote(parameter.id);

    mien_rig_builder_fail(builder, "the minimum of parameter %s is above its maximum", quoted);
  }
  parameter.initial = mien_clamp(parameter.initial, parameter.min, parameter.max);
  builder->rig->parameters[index] = parameter;
  mien_id_index_add(builder->data->parameter_indices, parameter.id, index);
}

void
mien_rig_builder_set_grid(MienRigBuilder *builder, MienDeformer *warp, gint32 rows, gint32 columns)
{
  guint64 point_count;

  if (rows < 1 || columns < 1) {
    mien_rig_builder_fail(builder, "a warp has %d by %d cells", columns, rows);
    return;
  }
  point_count = ((guint64)rows + 1) * ((guint64)columns + 1);
  if (!mien_rig_builder_spend(builder, point_count, sizeof(MienPoint)))
    return;
  warp->rows = (guint)rows;
  warp->columns = (guint)columns;
  warp->object.point_count = (guint)point_count;
}

void
mien_rig_builder_set_texture(MienRigBuilder *builder, guint mesh, gint32 texture)
{
  if (texture < 0) {
    g_autofree char *quoted = mien_quote(builder->rig->mesh_ids[mesh]);

    mien_rig_builder_warn(builder, "mesh %s has no texture, and is not drawn", quoted);
  }
  builder->rig->meshes->meshes[mesh].texture = texture < 0 ? G_MAXINT : (guint)texture;
}

void
mien_rig_builder_set_uvs(MienRigBuilder *builder, guint mesh, gsize offset)
{
  MienMeshSet *set = builder->rig->meshes;

  MIEN_RIG_FOR (builder, i, set->meshes[mesh].vertex_count) {
    float u = mien_rig_builder_float(builder, offset + (gsize)8 * i);
    float v = mien_rig_builder_float(builder, offset + (gsize)8 * i + 4);

    set->uvs[set->meshes[mesh].first_vertex + i] =
        (MienPoint){ u, builder->data->is_y_up ? 1 - v : v };
  }
}

void
mien_rig_builder_reserve_triangles(MienRigBuilder *builder, guint mesh, guint index_count)
{
  MienMesh *drawn = &builder->rig->meshes->meshes[mesh];

  if (index_count % 3 != 0)
    mien_rig_builder_fail(builder, "mesh %u has %u indices, which make no whole triangles", mesh,
                          index_count);
  drawn->indices = mien_rig_builder_allocate(builder, index_count, sizeof(guint32));
  drawn->index_count = builder->error ? 0 : index_count;
}

void
mien_rig_builder_check_triangles(MienRigBuilder *builder, guint mesh)
{
  const MienMesh *drawn = &builder->rig->meshes->meshes[mesh];

  MIEN_RIG_FOR (builder, i, drawn->index_count) {
    if (drawn->indices[i] >= drawn->vertex_count)
      mien_rig_builder_fail(builder, "a triangle of mesh %u names vertex %u, but it has only %u",
                            mesh, drawn->indices[i], drawn->vertex_count);
  }
}

guint
mien_rig_builder_add_binding(MienRigBuilder *builder, guint first_axis)
{
  MienRigData *data = builder->data;
  MienRigBinding binding = { { first_axis, data->axes->len - first_axis }, 1, data->term_count };
  guint term_count = 1;

  if (binding.axes.count > MIEN_MAX_MOC_AXES)
    mien_rig_builder_exceed(builder, "an object has %u axes, and the limit is %d",
                            binding.axes.count, MIEN_MAX_MOC_AXES);
  MIEN_RIG_FOR (builder, i, binding.axes.count) {
    guint key_count = g_array_index(data->axes, MienRigAxis, first_axis + i).keys.count;

    if (key_count == 0)
      mien_rig_builder_fail(builder, "an axis has no keys");
    else if (!g_uint_checked_mul(&binding.keyform_count, binding.keyform_count, key_count))
      mien_rig_builder_fail(builder, "an object's axes call for more keyforms than a file holds");
    term_count *= MIN(key_count, 2);
  }
  /* A term is a keyform's number and its weight. */
  if (mien_rig_builder_spend(builder, term_count, sizeof(guint) + sizeof(float)))
    data->term_count += term_count;
  mien_rig_builder_append(builder, data->bindings, &binding);
  return data->bindings->len - 1;
}

guint
mien_rig_builder_keyform_count(const MienRigBuilder *builder, guint binding)
{
  if (builder->error)
    return 0;
  return g_array_index(builder->data->bindings, MienRigBinding, binding).keyform_count;
}

MienKeyforms
mien_rig_builder_next_keyforms(const MienRigBuilder *builder)
{
  return (MienKeyforms){ builder->data->keyforms->len, builder->data->numbers->len };
}

/* A tree, because a file could choose ids that all collide in a hash table. */
GTree *
mien_id_index_new(void)
{
  return g_tree_new((GCompareFunc)strcmp);
}

void
mien_id_index_add(GTree *index, char *id, guint value)
{
  if (!g_tree_lookup(index, id))
    g_tree_insert(index, id, GUINT_TO_POINTER(value + 1));
}

int
mien_id_index_find(GTree *index, const char *id)
{
  return GPOINTER_TO_INT(g_tree_lookup(index, id)) - 1;
}

/* Room for one, so that the data is never NULL and an empty range of it has an address. */
static GArray *
pool_new(guint element_size)
{
  return g_array_sized_new(FALSE, FALSE, element_size, 1);
}

static MienRig *
rig_new(void)
{
  MienRig *rig = g_new0(MienRig, 1);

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

void
mien_rig_free(MienRig *rig)
{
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
  g_free(rig);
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
