#include "bodies/live2d/rig-builder.h"

#include <string.h>

#include "base/limit.h"

G_GNUC_PRINTF(3, 0)
static void
keep_error(MienRigBuilder *builder, MienError code, const char *format, va_list arguments)
{
  if (!builder->error)
    builder->error = g_error_new_valist(MIEN_ERROR, (int)code, format, arguments);
}

void
mien_rig_builder_fail(MienRigBuilder *builder, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  keep_error(builder, MIEN_ERROR_INVALID_DATA, format, arguments);
  va_end(arguments);
}

void
mien_rig_builder_exceed(MienRigBuilder *builder, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  keep_error(builder, MIEN_ERROR_LIMIT, format, arguments);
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

MienRigObject
mien_rig_object(void)
{
  return (MienRigObject){
    .blend_shape = MIEN_RIG_NONE,
    .is_enabled = TRUE,
    .part = MIEN_RIG_NONE,
    .deformer = MIEN_RIG_NONE,
  };
}

MienKeyform
mien_plain_keyform(void)
{
  return (MienKeyform){ .values = { [MIEN_KEYED_OPACITY] = 1, [MIEN_KEYED_MULTIPLY] = 1, 1, 1 } };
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
