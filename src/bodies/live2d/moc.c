/* Makes a rig of the objects in a Cubism 2 .moc. */
#include <string.h>

#include "bodies/live2d/moc-stream.h"

#define SNAP 0.0001
#define CANVAS_ID "DST_BASE"
#define PART_IS_VISIBLE 0x40
#define MESH_IS_DOUBLE_SIDED 32

/* A deformer or a mesh, and the part that lists it. */
typedef struct {
  MocValue record;
  guint part;
} Listed;

typedef struct {
  MienRigBuilder *builder;
  MocTree tree;
  GArray *deformers, *meshes; /* of Listed */
  GPtrArray *deformer_ids;
  GTree *deformer_indices;
} Reader;

static gint32
get_integer(Reader *reader, MocValue record, guint field)
{
  MocValue value = mien_moc_member(&reader->tree, record, field);

  return value.count ? (gint32)mien_rig_builder_word(reader->builder, value.at) : 0;
}

static guint
get_count(Reader *reader, MocValue record, guint field)
{
  gint32 count = get_integer(reader, record, field);

  if (count < 0)
    mien_rig_builder_fail(reader->builder, "a count is negative: %d", count);
  return (guint)MAX(count, 0);
}

static float
get_float(Reader *reader, MocValue record, guint field)
{
  MocValue value = mien_moc_member(&reader->tree, record, field);

  return value.count ? mien_rig_builder_float(reader->builder, value.at) : 0;
}

static guint8
get_byte(Reader *reader, MocValue record, guint field)
{
  MocValue value = mien_moc_member(&reader->tree, record, field);

  return value.count ? reader->builder->data[value.at] : 0;
}

static char *
get_id(Reader *reader, MocValue record, guint field, MocTag tag)
{
  MocValue id = mien_moc_expect(&reader->tree, record, field, tag);

  return mien_rig_builder_text(reader->builder, id.at, id.count);
}

/* Empty for a null. */
static char *
get_optional_id(Reader *reader, MocValue record, guint field, MocTag tag)
{
  if (mien_moc_member(&reader->tree, record, field).tag == MOC_NULL)
    return g_strdup("");
  return get_id(reader, record, field, tag);
}

/* The list that is a record's only field. */
static MocValue
get_wrapped_list(Reader *reader, MocValue record, guint field, MocTag tag)
{
  MocValue wrapper = mien_moc_expect(&reader->tree, record, field, tag);

  return mien_moc_expect(&reader->tree, wrapper, 0, MOC_LIST);
}

static gboolean
check_length(Reader *reader, MocValue value, guint64 length, const char *what)
{
  if (value.count != length)
    mien_rig_builder_fail(reader->builder, "expected %" G_GUINT64_FORMAT " %s, not %u", length,
                          what, value.count);
  return !reader->builder->error;
}

static void
read_parameters(Reader *reader, MocValue model)
{
  MocValue list = get_wrapped_list(reader, model, MOC_MODEL_PARAMETERS, MOC_PARAMETER_SET);

  mien_rig_builder_reserve_parameters(reader->builder, list.count);
  MIEN_RIG_FOR (reader->builder, i, list.count) {
    MocValue record = mien_moc_expect(&reader->tree, list, i, MOC_PARAMETER);
    MienRigParameter parameter = { .id = get_id(reader, record, MOC_PARAMETER_NAME,
                                                MOC_PARAMETER_ID) };

    parameter.min = get_float(reader, record, MOC_PARAMETER_MIN);
    parameter.max = get_float(reader, record, MOC_PARAMETER_MAX);
    parameter.initial = get_float(reader, record, MOC_PARAMETER_DEFAULT);
    mien_rig_builder_set_parameter(reader->builder, i, parameter);
  }
}

static void
read_axis(Reader *reader, MocValue record)
{
  MienRigBuilder *builder = reader->builder;
  g_autofree char *id = get_id(reader, record, MOC_AXIS_PARAMETER, MOC_PARAMETER_ID);
  MocValue keys = mien_moc_expect(&reader->tree, record, MOC_AXIS_KEYS, MOC_FLOATS);
  MienRigAxis axis = { .parameter = (guint)mien_rig_find_parameter(builder->rig, id),
                       .snap = SNAP };

  if (axis.parameter == MIEN_RIG_NONE) {
    g_autofree char *quoted = mien_quote(id);

    mien_rig_builder_warn(builder, "parameter %s is not declared, and stays at 0", quoted);
  }
  check_length(reader, keys, get_count(reader, record, MOC_AXIS_KEY_COUNT), "keys");
  axis.keys = mien_rig_builder_add_numbers(builder, keys.at, keys.count);
  mien_rig_builder_append(builder, builder->works->axes, &axis);
}

/* Returns how many keyforms the object needs, which have to be added next. */
static guint
read_pivots(Reader *reader, MocValue record, guint field, MienRigObject *object)
{
  MocValue axes = get_wrapped_list(reader, record, field, MOC_PIVOTS);
  guint first_axis = reader->builder->works->axes->len;

  MIEN_RIG_FOR (reader->builder, i, axes.count)
    read_axis(reader, mien_moc_expect(&reader->tree, axes, i, MOC_AXIS));
  object->binding = mien_rig_builder_add_binding(reader->builder, first_axis);
  object->keyforms = mien_rig_builder_next_keyforms(reader->builder);
  return mien_rig_builder_keyform_count(reader->builder, object->binding);
}

static void
read_points(Reader *reader, MocValue record, guint field, guint keyform_count, guint point_count)
{
  MocValue list = mien_moc_expect(&reader->tree, record, field, MOC_LIST);

  check_length(reader, list, keyform_count, "keyforms");
  MIEN_RIG_FOR (reader->builder, i, keyform_count) {
    MocValue points = mien_moc_expect(&reader->tree, list, i, MOC_FLOATS);

    if (check_length(reader, points, (guint64)2 * point_count, "coordinates"))
      mien_rig_builder_add_numbers(reader->builder, points.at, points.count);
  }
}

/* Adds keyforms that have only their opacities yet. NULL if the builder has failed. */
static MienKeyform *
read_opacities(Reader *reader, MocValue record, guint field, guint count)
{
  MienRigBuilder *builder = reader->builder;
  MocValue opacities = mien_moc_member(&reader->tree, record, field);
  guint first = builder->works->keyforms->len;

  if (opacities.tag != MOC_NULL)
    check_length(reader, opacities, count, "opacities");
  MIEN_RIG_FOR (builder, i, count) {
    MienKeyform form = mien_plain_keyform();

    if (opacities.tag != MOC_NULL)
      form.values[MIEN_KEYED_OPACITY] = mien_rig_builder_float(builder, opacities.at + 4 * i);
    mien_rig_builder_append(builder, builder->works->keyforms, &form);
  }
  return builder->error ? NULL : &g_array_index(builder->works->keyforms, MienKeyform, first);
}

static void
read_warp(Reader *reader, MocValue record, MienDeformer *warp)
{
  guint count = read_pivots(reader, record, MOC_WARP_PIVOTS, &warp->object);

  warp->kind = MIEN_DEFORMER_TRIANGLE_WARP;
  mien_rig_builder_set_grid(reader->builder, warp, get_integer(reader, record, MOC_WARP_ROWS),
                            get_integer(reader, record, MOC_WARP_COLUMNS));
  read_points(reader, record, MOC_WARP_GRIDS, count, warp->object.point_count);
  read_opacities(reader, record, MOC_WARP_OPACITIES, count);
}

static void
read_affine(Reader *reader, MocValue record, MienDeformer *rotation)
{
  guint count = read_pivots(reader, record, MOC_AFFINE_PIVOTS, &rotation->object);
  MocValue list = mien_moc_expect(&reader->tree, record, MOC_AFFINE_KEYFORMS, MOC_LIST);
  MienKeyform *forms;

  rotation->kind = MIEN_DEFORMER_ROTATION;
  check_length(reader, list, count, "keyforms");
  forms = read_opacities(reader, record, MOC_AFFINE_OPACITIES, count);
  MIEN_RIG_FOR (reader->builder, i, count) {
    MocValue keyform = mien_moc_expect(&reader->tree, list, i, MOC_AFFINE_KEYFORM);

    forms[i].values[MIEN_KEYED_X] = get_float(reader, keyform, MOC_KEYFORM_X);
    forms[i].values[MIEN_KEYED_Y] = get_float(reader, keyform, MOC_KEYFORM_Y);
    forms[i].values[MIEN_KEYED_SCALE] = get_float(reader, keyform, MOC_KEYFORM_SCALE_X);
    forms[i].values[MIEN_KEYED_ANGLE] = get_float(reader, keyform, MOC_KEYFORM_ANGLE);
    forms[i].flips_x = get_byte(reader, keyform, MOC_KEYFORM_MIRROR_X) != 0;
    forms[i].flips_y = get_byte(reader, keyform, MOC_KEYFORM_MIRROR_Y) != 0;
  }
}

static MienRigObject
object_under_parent(Reader *reader, MocValue record, const char *id)
{
  g_autofree char *parent = get_optional_id(reader, record, MOC_OBJECT_PARENT, MOC_DEFORMER_ID);
  MienRigObject object = mien_rig_object();

  if (!*parent || g_str_equal(parent, CANVAS_ID))
    return object;
  object.deformer = (guint)mien_id_index_find(reader->deformer_indices, parent);
  if (object.deformer == MIEN_RIG_NONE) {
    g_autofree char *quoted = mien_quote(id);
    g_autofree char *quoted_parent = mien_quote(parent);

    mien_rig_builder_warn(reader->builder, "%s is hidden, because its deformer %s is missing",
                          quoted, quoted_parent);
    object.is_enabled = FALSE;
  }
  return object;
}

/* Climbs from each deformer to one that is placed, and places those on the way, top first. */
static void
sort_deformers(Reader *reader)
{
  enum {
    UNSEEN,
    CLIMBED,
    PLACED
  };
  MienRigWorks *works = reader->builder->works;
  g_autofree guint8 *states = g_new0(guint8, works->deformer_count + 1);
  g_autofree guint *climbed = g_new(guint, works->deformer_count + 1);
  guint placed_count = 0;

  MIEN_RIG_FOR (reader->builder, i, works->deformer_count) {
    guint height = 0;
    guint at = i;

    for (; at != MIEN_RIG_NONE && states[at] == UNSEEN; at = works->deformers[at].object.deformer) {
      states[at] = CLIMBED;
      climbed[height++] = at;
    }
    if (at != MIEN_RIG_NONE && states[at] == CLIMBED) {
      g_autofree char *quoted = mien_quote(reader->deformer_ids->pdata[at]);

      mien_rig_builder_fail(reader->builder, "the parents of deformer %s form a cycle", quoted);
    }
    while (height > 0) {
      states[climbed[--height]] = PLACED;
      works->deformer_order[placed_count++] = climbed[height];
    }
  }
}

static void
read_deformers(Reader *reader)
{
  MienRigBuilder *builder = reader->builder;

  mien_rig_builder_reserve_deformers(builder, reader->deformers->len);
  MIEN_RIG_FOR (builder, i, reader->deformers->len) {
    MocValue record = g_array_index(reader->deformers, Listed, i).record;
    char *id = get_id(reader, record, MOC_OBJECT_NAME, MOC_DEFORMER_ID);

    g_ptr_array_add(reader->deformer_ids, id);
    mien_id_index_add(reader->deformer_indices, id, i);
  }
  MIEN_RIG_FOR (builder, i, reader->deformers->len) {
    MocValue record = g_array_index(reader->deformers, Listed, i).record;
    MienDeformer *deformer = &builder->works->deformers[i];

    deformer->object = object_under_parent(reader, record, reader->deformer_ids->pdata[i]);
    if (record.tag == MOC_WARP)
      read_warp(reader, record, deformer);
    else
      read_affine(reader, record, deformer);
  }
  sort_deformers(reader);
}

static void
read_mesh_keyforms(Reader *reader, MocValue record, MienRigObject *mesh)
{
  guint count = read_pivots(reader, record, MOC_MESH_PIVOTS, mesh);
  MocValue orders = mien_moc_member(&reader->tree, record, MOC_MESH_ORDERS);
  MienKeyform *forms;

  read_points(reader, record, MOC_MESH_POSITIONS, count, mesh->point_count);
  check_length(reader, orders, count, "draw orders");
  forms = read_opacities(reader, record, MOC_MESH_OPACITIES, count);
  MIEN_RIG_FOR (reader->builder, i, count)
    forms[i].values[MIEN_KEYED_ORDER] =
        (float)(gint32)mien_rig_builder_word(reader->builder, orders.at + 4 * i);
}

static void
read_triangles(Reader *reader, MocValue record, guint index)
{
  MienMesh *mesh = &reader->builder->rig->meshes->meshes[index];
  MocValue indices = mien_moc_expect(&reader->tree, record, MOC_MESH_INDICES, MOC_INTEGERS);
  guint count = get_count(reader, record, MOC_MESH_TRIANGLE_COUNT);

  if (count > indices.count / 3)
    mien_rig_builder_fail(reader->builder, "mesh %u has %u indices for %u triangles", index,
                          indices.count, count);
  mien_rig_builder_reserve_triangles(reader->builder, index, 3 * count);
  MIEN_RIG_FOR (reader->builder, i, mesh->index_count)
    mesh->indices[i] = mien_rig_builder_word(reader->builder, indices.at + 4 * i);
  mien_rig_builder_check_triangles(reader->builder, index);
}

static void
read_masks(Reader *reader, MocValue record, MienBlending *blending)
{
  g_autofree char *ids = get_optional_id(reader, record, MOC_MESH_MASKS, MOC_MESH_ID);
  GArray *masks = g_array_new(FALSE, FALSE, sizeof(guint));
  char *rest = NULL;

  for (char *id = strtok_r(ids, ",", &rest); id; id = strtok_r(NULL, ",", &rest)) {
    guint mask = (guint)mien_rig_find_mesh(reader->builder->rig, id);

    if (mask == MIEN_RIG_NONE) {
      g_autofree char *quoted = mien_quote(id);

      mien_rig_builder_warn(reader->builder, "the mask %s is missing", quoted);
    } else {
      mien_rig_builder_append(reader->builder, masks, &mask);
    }
  }
  blending->mask_count = masks->len;
  blending->masks = (guint *)g_array_free(masks, FALSE);
}

static void
read_options(Reader *reader, MocValue record, MienMesh *mesh)
{
  guint options = (guint)get_integer(reader, record, MOC_MESH_OPTIONS);
  guint mode = options >> 1 & 15;

  mesh->is_double_sided = (options & MESH_IS_DOUBLE_SIDED) != 0;
  if (mode <= MIEN_COLOR_MODE_MULTIPLICATIVE)
    mesh->blending.color_mode = mode;
  else
    mien_rig_builder_warn(reader->builder, "blend mode %u is unknown, and drawn as normal", mode);
}

static void
read_mesh(Reader *reader, guint index)
{
  MienRigBuilder *builder = reader->builder;
  Listed listed = g_array_index(reader->meshes, Listed, index);
  MienMesh *mesh = &builder->rig->meshes->meshes[index];
  MienRigObject *object = &builder->works->meshes[index];
  MocValue uvs = mien_moc_expect(&reader->tree, listed.record, MOC_MESH_UVS, MOC_FLOATS);
  MienOrderItem item = { index, MIEN_RIG_NONE };

  *object = object_under_parent(reader, listed.record, builder->rig->mesh_ids[index]);
  object->part = listed.part;
  object->point_count = mesh->vertex_count;
  read_mesh_keyforms(reader, listed.record, object);
  read_triangles(reader, listed.record, index);
  if (check_length(reader, uvs, (guint64)2 * mesh->vertex_count, "texture coordinates"))
    mien_rig_builder_set_uvs(builder, index, uvs.at);
  mien_rig_builder_set_texture(builder, index,
                               get_integer(reader, listed.record, MOC_MESH_TEXTURE));
  read_masks(reader, listed.record, &mesh->blending);
  read_options(reader, listed.record, mesh);
  mien_rig_builder_append(builder, builder->works->items, &item);
}

static void
read_meshes(Reader *reader)
{
  MienRigBuilder *builder = reader->builder;
  guint count = reader->meshes->len;
  guint64 vertex_count = 0;
  guint first_vertex = 0;

  MIEN_RIG_FOR (builder, i, count)
    vertex_count +=
        get_count(reader, g_array_index(reader->meshes, Listed, i).record, MOC_MESH_VERTEX_COUNT);
  mien_rig_builder_reserve_meshes(builder, count, 0, vertex_count);

  /* A mask may name a later mesh. */
  MIEN_RIG_FOR (builder, i, count) {
    MocValue record = g_array_index(reader->meshes, Listed, i).record;
    MienMesh *mesh = &builder->rig->meshes->meshes[i];

    builder->rig->mesh_ids[i] = get_id(reader, record, MOC_OBJECT_NAME, MOC_MESH_ID);
    mien_id_index_add(builder->works->mesh_indices, builder->rig->mesh_ids[i], i);
    mesh->first_vertex = first_vertex;
    mesh->vertex_count = get_count(reader, record, MOC_MESH_VERTEX_COUNT);
    first_vertex += mesh->vertex_count;
  }
  MIEN_RIG_FOR (builder, i, count)
    read_mesh(reader, i);

  builder->works->groups = g_new(MienOrderGroup, 1);
  builder->works->groups[0] = (MienOrderGroup){ { 0, count }, G_MININT, G_MAXINT };
  builder->works->group_count = 1;
}

static void
list_contents(Reader *reader, MocValue record, guint part)
{
  MocValue deformers = mien_moc_expect(&reader->tree, record, MOC_PART_DEFORMERS, MOC_LIST);
  MocValue meshes = mien_moc_expect(&reader->tree, record, MOC_PART_MESHES, MOC_LIST);

  MIEN_RIG_FOR (reader->builder, i, deformers.count) {
    Listed listed = { mien_moc_member(&reader->tree, deformers, i), part };

    if (listed.record.tag != MOC_WARP)
      mien_moc_check(&reader->tree, listed.record, MOC_AFFINE);
    mien_rig_builder_append(reader->builder, reader->deformers, &listed);
  }
  MIEN_RIG_FOR (reader->builder, i, meshes.count) {
    Listed listed = { mien_moc_expect(&reader->tree, meshes, i, MOC_MESH), part };

    mien_rig_builder_append(reader->builder, reader->meshes, &listed);
  }
}

static void
read_parts(Reader *reader, MocValue model)
{
  MienRigBuilder *builder = reader->builder;
  MocValue list = mien_moc_expect(&reader->tree, model, MOC_MODEL_PARTS, MOC_LIST);
  MienKeyform form = mien_plain_keyform();
  MienPartObject unkeyed = { mien_rig_object(), MIEN_RIG_NONE };

  /* These parts have no keyforms, so all share one. */
  unkeyed.object.binding = mien_rig_builder_add_binding(builder, builder->works->axes->len);
  unkeyed.object.keyforms = mien_rig_builder_next_keyforms(builder);
  mien_rig_builder_append(builder, builder->works->keyforms, &form);

  mien_rig_builder_reserve_parts(builder, list.count);
  MIEN_RIG_FOR (builder, i, list.count) {
    MocValue record = mien_moc_expect(&reader->tree, list, i, MOC_PART);
    MienRigPart *part = &builder->rig->parts[i];

    part->id = get_id(reader, record, MOC_PART_NAME, MOC_PART_ID);
    part->is_visible = (get_byte(reader, record, MOC_PART_FLAGS) & PART_IS_VISIBLE) != 0;
    mien_id_index_add(builder->works->part_indices, part->id, i);
    builder->works->parts[i] = unkeyed;
    list_contents(reader, record, i);
  }
}

static void
read_canvas(Reader *reader, MocValue model)
{
  gint32 width = get_integer(reader, model, MOC_MODEL_WIDTH);
  gint32 height = get_integer(reader, model, MOC_MODEL_HEIGHT);

  if (width <= 0 || height <= 0)
    mien_rig_builder_fail(reader->builder, "the canvas is %d by %d", width, height);
  reader->builder->rig->canvas = (MienBox){ 0, 0, width, height };
}

void
mien_read_moc(MienRigBuilder *builder)
{
  g_autoptr(GArray) deformers = g_array_new(FALSE, FALSE, sizeof(Listed));
  g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(Listed));
  g_autoptr(GPtrArray) deformer_ids = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GTree) deformer_indices = mien_id_index_new();
  Reader reader = { builder, { 0 }, deformers, meshes, deformer_ids, deformer_indices };
  MocValue model;

  builder->rig->generation = MIEN_CUBISM_2;
  mien_moc_tree_parse(&reader.tree, builder);
  model = mien_moc_check(&reader.tree, reader.tree.root, MOC_MODEL);
  read_canvas(&reader, model);
  read_parameters(&reader, model);
  read_parts(&reader, model);
  read_deformers(&reader);
  read_meshes(&reader);
  mien_moc_tree_clear(&reader.tree);
}
