/* Makes a rig of the tables in a .moc3. */
#include "bodies/live2d/moc3.h"

#define CANVAS_IS_Y_UP 1

enum {
  DEFORMER_IS_WARP,
  DEFORMER_IS_ROTATION
};

enum {
  FLAG_ADDITIVE = 1,
  FLAG_MULTIPLICATIVE = 2,
  FLAG_DOUBLE_SIDED = 4,
  FLAG_INVERTS_MASK = 8,
};

/* The objects of a table's rows, for its blend shapes to find. */
static MienRigObject **
targets_new(Moc3 *moc, Moc3Table table)
{
  return mien_rig_builder_allocate(moc->builder, moc->counts[table], sizeof(MienRigObject *));
}

static void
read_canvas(Moc3 *moc)
{
  MienRigBuilder *builder = moc->builder;
  gsize at = moc->offsets[MOC3_CANVAS_SLOT];
  double unit = mien_rig_builder_float(builder, at);
  double x = mien_rig_builder_float(builder, at + 4);
  double y = mien_rig_builder_float(builder, at + 8);
  double width = mien_rig_builder_float(builder, at + 12);
  double height = mien_rig_builder_float(builder, at + 16);
  MienBox *canvas = &builder->rig->canvas;

  builder->works->is_y_up = builder->data[at + 20] & CANVAS_IS_Y_UP;
  if (unit > 0)
    *canvas = (MienBox){ -x / unit, -y / unit, (width - x) / unit, (height - y) / unit };
  if (canvas->right <= canvas->left || canvas->bottom <= canvas->top)
    mien_rig_builder_fail(builder, "the canvas has no size");
}

static void
read_parameters(Moc3 *moc)
{
  mien_rig_builder_reserve_parameters(moc->builder, moc->counts[TABLE_PARAMETER]);
  MIEN_RIG_FOR (moc->builder, i, moc->counts[TABLE_PARAMETER]) {
    MienRigParameter parameter = { .id = mien_moc3_id(moc, PARAMETER_ID, i) };

    parameter.min = mien_moc3_float(moc, PARAMETER_MIN, i);
    parameter.max = mien_moc3_float(moc, PARAMETER_MAX, i);
    parameter.initial = mien_moc3_float(moc, PARAMETER_DEFAULT, i);
    parameter.wraps = mien_moc3_integer(moc, PARAMETER_WRAPS, i) != 0;
    mien_rig_builder_set_parameter(moc->builder, i, parameter);
  }
}

static guint
read_earlier_parent(Moc3 *moc, Moc3Column column, guint row, Moc3Table table)
{
  guint parent = mien_moc3_optional_row(moc, column, row, table);

  if (parent != MIEN_RIG_NONE && parent >= row)
    mien_moc3_fail(moc, column, row, "parent %u does not come first, which could make a cycle",
                   parent);
  return parent;
}

static void
read_parts(Moc3 *moc)
{
  MienRigBuilder *builder = moc->builder;
  g_autofree MienRigObject **targets = targets_new(moc, TABLE_PART);

  mien_rig_builder_reserve_parts(builder, moc->counts[TABLE_PART]);
  MIEN_RIG_FOR (builder, i, moc->counts[TABLE_PART]) {
    MienPartObject *part = &builder->works->parts[i];

    builder->rig->parts[i].id = mien_moc3_id(moc, PART_ID, i);
    builder->rig->parts[i].is_visible = mien_moc3_integer(moc, PART_VISIBLE, i) != 0;
    mien_id_index_add(builder->works->part_indices, builder->rig->parts[i].id, i);
    part->object = mien_rig_object();
    part->object.is_enabled = mien_moc3_integer(moc, PART_ENABLED, i) != 0;
    part->object.part = read_earlier_parent(moc, PART_PARENT, i, TABLE_PART);
    part->layer = mien_moc3_optional_row(moc, PART_LAYER, i, TABLE_LAYER);
    if (part->layer != MIEN_RIG_NONE &&
        mien_moc3_row(moc, LAYER_OWNER, part->layer, TABLE_PART) != i)
      mien_moc3_fail(moc, PART_LAYER, i, "another part owns offscreen %u", part->layer);
    mien_moc3_read_keyforms(moc, MOC3_PART, i, &part->object);
    targets[i] = &part->object;
  }
  mien_moc3_read_blend_shapes(moc, MOC3_PART, targets);
}

static void
read_warp(Moc3 *moc, guint row, MienDeformer *warp)
{
  gboolean is_bilinear =
      mien_moc3_has(moc, WARP_BILINEAR) && mien_moc3_integer(moc, WARP_BILINEAR, row);
  gint32 rows = mien_moc3_integer(moc, WARP_ROWS, row);

  warp->kind = is_bilinear ? MIEN_DEFORMER_BILINEAR_WARP : MIEN_DEFORMER_TRIANGLE_WARP;
  mien_rig_builder_set_grid(moc->builder, warp, rows, mien_moc3_integer(moc, WARP_COLUMNS, row));
  if (mien_moc3_count(moc, WARP_POINTS, row) != warp->object.point_count)
    mien_moc3_fail(moc, WARP_POINTS, row, "its grid has %u points", warp->object.point_count);
  mien_moc3_read_keyforms(moc, MOC3_WARP, row, &warp->object);
}

static void
read_rotation(Moc3 *moc, guint row, MienDeformer *rotation)
{
  rotation->kind = MIEN_DEFORMER_ROTATION;
  rotation->base_angle = mien_moc3_float(moc, ROTATION_BASE_ANGLE, row);
  mien_moc3_read_keyforms(moc, MOC3_ROTATION, row, &rotation->object);
}

/* The row of a deformer's warp or rotation, which no other may have. */
static guint
claim_row(Moc3 *moc, guint deformer, Moc3Table table, MienRigObject **claims)
{
  guint row = mien_moc3_row(moc, DEFORMER_ROW, deformer, table);

  if (claims[row])
    mien_moc3_fail(moc, DEFORMER_ROW, deformer, "another deformer has row %u", row);
  claims[row] = &moc->builder->works->deformers[deformer].object;
  return row;
}

static void
read_deformers(Moc3 *moc)
{
  g_autofree MienRigObject **warps = targets_new(moc, TABLE_WARP);
  g_autofree MienRigObject **rotations = targets_new(moc, TABLE_ROTATION);

  mien_rig_builder_reserve_deformers(moc->builder, moc->counts[TABLE_DEFORMER]);
  MIEN_RIG_FOR (moc->builder, i, moc->counts[TABLE_DEFORMER]) {
    MienDeformer *deformer = &moc->builder->works->deformers[i];
    gint32 type = mien_moc3_integer(moc, DEFORMER_TYPE, i);

    moc->builder->works->deformer_order[i] = i;
    deformer->object = mien_rig_object();
    deformer->object.is_enabled = mien_moc3_integer(moc, DEFORMER_ENABLED, i) != 0;
    deformer->object.part = mien_moc3_optional_row(moc, DEFORMER_PART, i, TABLE_PART);
    deformer->object.deformer = read_earlier_parent(moc, DEFORMER_PARENT, i, TABLE_DEFORMER);
    if (type == DEFORMER_IS_WARP)
      read_warp(moc, claim_row(moc, i, TABLE_WARP, warps), deformer);
    else if (type == DEFORMER_IS_ROTATION)
      read_rotation(moc, claim_row(moc, i, TABLE_ROTATION, rotations), deformer);
    else
      mien_moc3_fail(moc, DEFORMER_TYPE, i, "%d is neither a warp nor a rotation", type);
  }
  mien_moc3_read_blend_shapes(moc, MOC3_WARP, warps);
  mien_moc3_read_blend_shapes(moc, MOC3_ROTATION, rotations);
}

static void
read_masks(Moc3 *moc, Moc3Column firsts, guint row, MienBlending *blending)
{
  MienRigRange masks = mien_moc3_range(moc, firsts, row, TABLE_MASK);

  blending->masks = g_new(guint, masks.count);
  MIEN_RIG_FOR (moc->builder, i, masks.count) {
    guint mesh = mien_moc3_optional_row(moc, MASK_MESH, masks.first + i, TABLE_MESH);

    if (mesh != MIEN_RIG_NONE)
      blending->masks[blending->mask_count++] = mesh;
  }
}

static void
read_modes(Moc3 *moc, Moc3Column blend, guint row, gint32 flags, MienBlending *blending)
{
  blending->inverts_mask = (flags & FLAG_INVERTS_MASK) != 0;
  if (mien_moc3_has(moc, blend)) {
    guint modes = (guint)mien_moc3_integer(moc, blend, row);
    guint color = modes & 0xFF;
    guint alpha = modes >> 8 & 0xFF;

    if (color >= MIEN_COLOR_MODE_COUNT || alpha >= MIEN_ALPHA_MODE_COUNT) {
      mien_rig_builder_warn(moc->builder, "blend mode %u, %u is unknown, and drawn as normal",
                            color, alpha);
      return;
    }
    blending->color_mode = color;
    blending->alpha_mode = alpha;
  } else if (flags & FLAG_ADDITIVE) {
    blending->color_mode = MIEN_COLOR_MODE_ADDITIVE;
  } else if (flags & FLAG_MULTIPLICATIVE) {
    blending->color_mode = MIEN_COLOR_MODE_MULTIPLICATIVE;
  }
}

static void
read_triangles(Moc3 *moc, guint row, MienMesh *mesh)
{
  MienRigRange indices = mien_moc3_range(moc, MESH_FIRST_INDEX, row, TABLE_INDEX);

  mien_rig_builder_reserve_triangles(moc->builder, row, indices.count);
  MIEN_RIG_FOR (moc->builder, i, indices.count) {
    guint corner = i % 3;
    guint to = moc->builder->works->is_y_up ? i - corner + (2 - corner) : i;

    mesh->indices[to] = mien_moc3_count(moc, INDEX_VERTEX, indices.first + i);
  }
  mien_rig_builder_check_triangles(moc->builder, row);
}

static void
read_surface(Moc3 *moc, guint row, MienMesh *mesh)
{
  gint32 flags = mien_moc3_integer(moc, MESH_FLAGS, row);
  guint first_uv = mesh->vertex_count > 0 ? mien_moc3_count(moc, MESH_FIRST_UV, row) : 0;
  gsize uvs = mien_moc3_offset(moc, UV_VALUE, first_uv, (guint64)2 * mesh->vertex_count);

  mien_rig_builder_set_uvs(moc->builder, row, uvs);
  mien_rig_builder_set_texture(moc->builder, row, mien_moc3_integer(moc, MESH_TEXTURE, row));
  read_triangles(moc, row, mesh);
  mesh->is_double_sided = (flags & FLAG_DOUBLE_SIDED) != 0;
  read_modes(moc, MESH_BLEND, row, flags, &mesh->blending);
  read_masks(moc, MESH_FIRST_MASK, row, &mesh->blending);
}

static void
read_mesh(Moc3 *moc, guint row, guint first_vertex)
{
  MienRig *rig = moc->builder->rig;
  MienMesh *mesh = &rig->meshes->meshes[row];
  MienRigObject *object = &rig->works->meshes[row];

  rig->mesh_ids[row] = mien_moc3_id(moc, MESH_ID, row);
  mien_id_index_add(rig->works->mesh_indices, rig->mesh_ids[row], row);
  mesh->first_vertex = first_vertex;
  mesh->vertex_count = mien_moc3_count(moc, MESH_VERTICES, row);
  read_surface(moc, row, mesh);

  *object = mien_rig_object();
  object->point_count = mesh->vertex_count;
  object->is_enabled = mien_moc3_integer(moc, MESH_ENABLED, row) != 0;
  object->part = mien_moc3_optional_row(moc, MESH_PART, row, TABLE_PART);
  object->deformer = mien_moc3_optional_row(moc, MESH_DEFORMER, row, TABLE_DEFORMER);
  mien_moc3_read_keyforms(moc, MOC3_MESH, row, object);
}

static void
read_meshes(Moc3 *moc)
{
  g_autofree MienRigObject **targets = targets_new(moc, TABLE_MESH);
  guint count = moc->counts[TABLE_MESH];
  guint64 vertex_count = 0;
  guint first_vertex = 0;

  MIEN_RIG_FOR (moc->builder, i, count)
    vertex_count += mien_moc3_count(moc, MESH_VERTICES, i);
  mien_rig_builder_reserve_meshes(moc->builder, count, moc->counts[TABLE_LAYER], vertex_count);
  MIEN_RIG_FOR (moc->builder, i, count) {
    read_mesh(moc, i, first_vertex);
    targets[i] = &moc->builder->works->meshes[i];
    first_vertex += targets[i]->point_count;
  }
  mien_moc3_read_blend_shapes(moc, MOC3_MESH, targets);
}

static void
read_layers(Moc3 *moc)
{
  g_autofree MienRigObject **targets = targets_new(moc, TABLE_LAYER);

  MIEN_RIG_FOR (moc->builder, i, moc->counts[TABLE_LAYER]) {
    MienBlending *blending = &moc->builder->rig->meshes->layers[i];

    targets[i] = &moc->builder->works->layers[i];
    *targets[i] = mien_rig_object();
    mien_moc3_read_layer_keyforms(moc, mien_moc3_row(moc, LAYER_OWNER, i, TABLE_PART), targets[i]);
    read_modes(moc, LAYER_BLEND, i, mien_moc3_integer(moc, LAYER_FLAGS, i), blending);
    read_masks(moc, LAYER_FIRST_MASK, i, blending);
  }
  mien_moc3_read_blend_shapes(moc, MOC3_LAYER, targets);
}

static void
read_glue_pair(Moc3 *moc, guint first_end, const MienGlue *glue)
{
  MienGluePair pair = { 0 };

  MIEN_RIG_FOR (moc->builder, side, 2) {
    const MienMesh *mesh = &moc->builder->rig->meshes->meshes[glue->meshes[side]];
    guint vertex = mien_moc3_count(moc, GLUE_END_VERTEX, first_end + side);

    if (vertex >= mesh->vertex_count)
      mien_moc3_fail(moc, GLUE_END_VERTEX, first_end + side, "its mesh has no vertex %u", vertex);
    pair.vertices[side] = mesh->first_vertex + vertex;
    pair.weights[side] = mien_moc3_float(moc, GLUE_END_WEIGHT, first_end + side);
  }
  mien_rig_builder_append(moc->builder, moc->builder->works->glue_pairs, &pair);
}

static void
read_glues(Moc3 *moc)
{
  MienRigWorks *works = moc->builder->works;
  g_autofree MienRigObject **targets = targets_new(moc, TABLE_GLUE);

  works->glue_count = moc->counts[TABLE_GLUE];
  works->glues = mien_rig_builder_allocate(moc->builder, works->glue_count, sizeof(MienGlue));
  MIEN_RIG_FOR (moc->builder, i, works->glue_count) {
    MienGlue *glue = &works->glues[i];
    MienRigRange ends = mien_moc3_range(moc, GLUE_FIRST_END, i, TABLE_GLUE_END);

    if (ends.count % 2 != 0)
      mien_moc3_fail(moc, GLUE_END_COUNT, i, "%u vertices make no whole pairs", ends.count);
    glue->object = mien_rig_object();
    glue->meshes[0] = mien_moc3_row(moc, GLUE_MESH_A, i, TABLE_MESH);
    glue->meshes[1] = mien_moc3_row(moc, GLUE_MESH_B, i, TABLE_MESH);
    glue->pairs = (MienRigRange){ works->glue_pairs->len, ends.count / 2 };
    MIEN_RIG_FOR (moc->builder, pair, glue->pairs.count)
      read_glue_pair(moc, ends.first + 2 * pair, glue);
    mien_moc3_read_keyforms(moc, MOC3_GLUE, i, &glue->object);
    targets[i] = &glue->object;
  }
  mien_moc3_read_blend_shapes(moc, MOC3_GLUE, targets);
}

void
mien_read_moc3(MienRigBuilder *builder)
{
  Moc3 moc;

  if (!mien_moc3_open(&moc, builder))
    return;
  builder->rig->generation = MIEN_CUBISM_3;
  builder->rig->version = moc.version;
  read_canvas(&moc);
  read_parameters(&moc);
  mien_moc3_read_bindings(&moc);
  read_parts(&moc);
  read_deformers(&moc);
  read_meshes(&moc);
  read_layers(&moc);
  read_glues(&moc);
  mien_moc3_read_order_groups(&moc);
}
