/* Makes a rig of the tables in a .moc3. */
#include "base/limit.h"
#include "bodies/live2d/moc3-columns.h"

typedef enum {
  MOC3_PART,
  MOC3_WARP,
  MOC3_ROTATION,
  MOC3_MESH,
  MOC3_GLUE,
  MOC3_LAYER,
} Moc3Kind;

/* Bindings, keyforms and blend shapes. */

/* With more, the snapping distance would vanish in rounding and hide what is on its last key. */
#define MAX_DECIMALS 6
#define FIRST_VERSION_THAT_BLENDS_VALUES 5

/* The columns that an object of some kind has. */
typedef struct {
  Moc3Table objects, forms, shape_lists;
  Moc3Column binding, first_form, first_color;
  Moc3Column values[MIEN_KEYED_MULTIPLY];
  Moc3Column first_coordinate;
  Moc3Column form_multiply; /* the screen color's follows */
  Moc3Column shape_target;  /* the range of shapes follows */
} Layout;

static const Layout layouts[] = {
  [MOC3_PART] = { TABLE_PART, TABLE_PART_FORM, TABLE_PART_SHAPES, PART_BINDING, PART_FIRST_FORM,
                  .values = { [MIEN_KEYED_ORDER] = PART_FORM_ORDER },
                  .shape_target = PART_SHAPES_TARGET },
  [MOC3_WARP] = { TABLE_WARP,
                  TABLE_WARP_FORM,
                  TABLE_WARP_SHAPES,
                  WARP_BINDING,
                  WARP_FIRST_FORM,
                  WARP_FIRST_COLOR,
                  { WARP_FORM_OPACITY },
                  WARP_FORM_FIRST_COORDINATE,
                  WARP_FORM_MULTIPLY,
                  WARP_SHAPES_TARGET },
  [MOC3_ROTATION] = { TABLE_ROTATION,
                      TABLE_ROTATION_FORM,
                      TABLE_ROTATION_SHAPES,
                      ROTATION_BINDING,
                      ROTATION_FIRST_FORM,
                      ROTATION_FIRST_COLOR,
                      { ROTATION_FORM_OPACITY, NO_COLUMN, ROTATION_FORM_ORIGIN_X,
                        ROTATION_FORM_ORIGIN_Y, ROTATION_FORM_ANGLE, ROTATION_FORM_SCALE },
                      NO_COLUMN,
                      ROTATION_FORM_MULTIPLY,
                      ROTATION_SHAPES_TARGET },
  [MOC3_MESH] = { TABLE_MESH,
                  TABLE_MESH_FORM,
                  TABLE_MESH_SHAPES,
                  MESH_BINDING,
                  MESH_FIRST_FORM,
                  MESH_FIRST_COLOR,
                  { MESH_FORM_OPACITY, MESH_FORM_ORDER },
                  MESH_FORM_FIRST_COORDINATE,
                  MESH_FORM_MULTIPLY,
                  MESH_SHAPES_TARGET },
  [MOC3_GLUE] = { TABLE_GLUE, TABLE_GLUE_FORM, TABLE_GLUE_SHAPES, GLUE_BINDING, GLUE_FIRST_FORM,
                  .values = { GLUE_FORM_INTENSITY }, .shape_target = GLUE_SHAPES_TARGET },
  [MOC3_LAYER] = { TABLE_LAYER, TABLE_LAYER_FORM, TABLE_LAYER_SHAPES,
                   .values = { LAYER_FORM_OPACITY }, .form_multiply = LAYER_FORM_MULTIPLY,
                   .shape_target = LAYER_SHAPES_TARGET },
};

/* Rows of the two tables of colors. Either may be MIEN_RIG_NONE. */
typedef struct {
  guint multiply, screen;
} ColorRows;

/* An axis does not name its parameter: each parameter names a range of axes. */
static guint *
find_owners(Moc3 *moc, Moc3Column firsts, Moc3Table axes)
{
  guint *owners = mien_rig_builder_allocate(moc->builder, moc->counts[axes], sizeof(guint));

  MIEN_RIG_FOR (moc->builder, i, moc->counts[axes])
    owners[i] = MIEN_RIG_NONE;
  MIEN_RIG_FOR (moc->builder, parameter, moc->counts[TABLE_PARAMETER]) {
    MienRigRange range = mien_moc3_range(moc, firsts, parameter, axes);

    MIEN_RIG_FOR (moc->builder, i, range.count)
      owners[range.first + i] = parameter;
  }
  return owners;
}

static MienRigAxis
read_axis(Moc3 *moc, Moc3Column first_keys, guint row, const guint *owners)
{
  MienRigRange keys = mien_moc3_range(moc, first_keys, row, TABLE_KEY);

  if (moc->builder->error)
    return (MienRigAxis){ 0 };
  if (owners[row] == MIEN_RIG_NONE)
    mien_moc3_fail(moc, first_keys, row, "no parameter owns this axis");
  if (keys.count == 0)
    mien_moc3_fail(moc, first_keys, row, "this axis has no keys");
  return (MienRigAxis){ owners[row], mien_moc3_add_numbers(moc, KEY_VALUE, keys), 0 };
}

/* The rig's bindings get the numbers that they have in the file. */
static void
read_bindings(Moc3 *moc)
{
  MienRigBuilder *builder = moc->builder;
  g_autofree guint *owners = find_owners(moc, PARAMETER_FIRST_AXIS, TABLE_AXIS);

  MIEN_RIG_FOR (builder, binding, moc->counts[TABLE_BINDING]) {
    MienRigRange uses = mien_moc3_range(moc, BINDING_FIRST_USE, binding, TABLE_AXIS_USE);
    guint first_axis = builder->data->axes->len;

    MIEN_RIG_FOR (builder, i, uses.count) {
      guint row = mien_moc3_row(moc, AXIS_USE_AXIS, uses.first + i, TABLE_AXIS);
      MienRigAxis axis = read_axis(moc, AXIS_FIRST_KEY, row, owners);
      gint32 decimals = mien_moc3_integer(moc, PARAMETER_DECIMALS, axis.parameter);

      axis.snap = pow(0.1, CLAMP(decimals, 0, MAX_DECIMALS));
      mien_rig_builder_append(builder, builder->data->axes, &axis);
    }
    mien_rig_builder_add_binding(builder, first_axis);
  }
}

static void
read_color(Moc3 *moc, Moc3Column red, guint first_row, guint number, float *channels)
{
  for (guint i = 0; i < 3 && first_row != MIEN_RIG_NONE; i++)
    channels[i] = mien_moc3_float(moc, red + i, first_row + number);
}

static void
read_colors(Moc3 *moc, ColorRows first, guint number, MienKeyform *form)
{
  read_color(moc, MULTIPLY_RED, first.multiply, number, &form->values[MIEN_KEYED_MULTIPLY]);
  read_color(moc, SCREEN_RED, first.screen, number, &form->values[MIEN_KEYED_SCREEN]);
}

static ColorRows
color_rows_of_form(Moc3 *moc, const Layout *layout, guint row)
{
  ColorRows rows = { MIEN_RIG_NONE, MIEN_RIG_NONE };

  if (mien_moc3_has(moc, layout->form_multiply)) {
    rows.multiply = mien_moc3_optional_row(moc, layout->form_multiply, row, TABLE_MULTIPLY);
    rows.screen = mien_moc3_optional_row(moc, layout->form_multiply + 1, row, TABLE_SCREEN);
  }
  return rows;
}

static void
read_values(Moc3 *moc, const Layout *layout, guint row, MienKeyform *form)
{
  for (guint i = 0; i < G_N_ELEMENTS(layout->values); i++) {
    if (layout->values[i] != NO_COLUMN)
      form->values[i] = mien_moc3_float(moc, layout->values[i], row);
  }
  if (layout->forms == TABLE_ROTATION_FORM) {
    form->flips_x = mien_moc3_integer(moc, ROTATION_FORM_FLIP_X, row) != 0;
    form->flips_y = mien_moc3_integer(moc, ROTATION_FORM_FLIP_Y, row) != 0;
  }
}

static void
add_keyform(Moc3 *moc, const Layout *layout, guint row, const MienKeyform *form, guint point_count)
{
  if (point_count > 0) {
    MienRigRange rows = { mien_moc3_count(moc, layout->first_coordinate, row), 2 * point_count };

    mien_moc3_add_numbers(moc, COORDINATE_VALUE, rows);
  }
  mien_rig_builder_append(moc->builder, moc->builder->data->keyforms, form);
}

static void
add_keyforms(Moc3 *moc, const Layout *layout, guint first_row, ColorRows colors,
             MienRigObject *object)
{
  guint count = mien_rig_builder_keyform_count(moc->builder, object->binding);

  object->keyforms = mien_rig_builder_next_keyforms(moc->builder);
  MIEN_RIG_FOR (moc->builder, i, count) {
    MienKeyform form = mien_plain_keyform();

    read_values(moc, layout, first_row + i, &form);
    read_colors(moc, colors, i, &form);
    add_keyform(moc, layout, first_row + i, &form, object->point_count);
  }
}

/* The object's point count must be set already. */
static void
read_keyforms(Moc3 *moc, Moc3Kind kind, guint row, MienRigObject *object)
{
  const Layout *layout = &layouts[kind];
  MienRigRange rows = mien_moc3_range(moc, layout->first_form, row, layout->forms);
  guint color = mien_moc3_optional_row(moc, layout->first_color, row, TABLE_MULTIPLY);
  guint needed;

  object->binding = mien_moc3_row(moc, layout->binding, row, TABLE_BINDING);
  needed = mien_rig_builder_keyform_count(moc->builder, object->binding);
  if (rows.count != needed)
    mien_moc3_fail(moc, layout->first_form + 1, row, "its axes call for %u keyforms, not %u",
                   needed, rows.count);
  add_keyforms(moc, layout, rows.first, (ColorRows){ color, color }, object);
}

/* A layer's keyforms are found through the part that owns it. */
static void
read_layer_keyforms(Moc3 *moc, guint owner, MienRigObject *layer)
{
  const Layout *layout = &layouts[MOC3_LAYER];
  guint part_form = mien_moc3_row(moc, PART_FIRST_FORM, owner, TABLE_PART_FORM);
  guint first_row = mien_moc3_row(moc, PART_FORM_LAYER_FORM, part_form, TABLE_LAYER_FORM);

  layer->binding = mien_moc3_row(moc, PART_BINDING, owner, TABLE_BINDING);
  add_keyforms(moc, layout, first_row, color_rows_of_form(moc, layout, first_row), layer);
}

static MienRigRange
read_limits(Moc3 *moc, guint shape)
{
  GArray *axes = moc->builder->data->axes;
  MienRigRange uses = mien_moc3_range(moc, SHAPE_FIRST_LIMIT, shape, TABLE_LIMIT_USE);
  guint first = axes->len;

  MIEN_RIG_FOR (moc->builder, i, uses.count) {
    guint row = mien_moc3_row(moc, LIMIT_USE_LIMIT, uses.first + i, TABLE_LIMIT);
    MienRigRange points = mien_moc3_range(moc, LIMIT_FIRST_POINT, row, TABLE_LIMIT_POINT);
    MienRigAxis limit = { 0 };

    if (points.count == 0)
      continue;
    limit.parameter = mien_moc3_row(moc, LIMIT_PARAMETER, row, TABLE_PARAMETER);
    limit.keys = mien_moc3_add_numbers(moc, LIMIT_POINT_KEY, points);
    mien_moc3_add_numbers(moc, LIMIT_POINT_WEIGHT, points);
    mien_rig_builder_append(moc->builder, axes, &limit);
  }
  return (MienRigRange){ first, axes->len - first };
}

static MienKeyforms
read_differences(Moc3 *moc, const Layout *layout, MienRigRange rows, const MienRigObject *target)
{
  MienKeyforms differences = mien_rig_builder_next_keyforms(moc->builder);

  MIEN_RIG_FOR (moc->builder, i, rows.count) {
    MienKeyform form = { 0 };

    if (target->blends_values) {
      read_values(moc, layout, rows.first + i, &form);
      read_colors(moc, color_rows_of_form(moc, layout, rows.first + i), 0, &form);
    }
    add_keyform(moc, layout, rows.first + i, &form, target->point_count);
  }
  return differences;
}

static void
read_blend_shape(Moc3 *moc, const Layout *layout, guint row, const guint *owners,
                 MienRigObject *target)
{
  GArray *shapes = moc->builder->data->blend_shapes;
  guint axis = mien_moc3_row(moc, SHAPE_AXIS, row, TABLE_SHAPE_AXIS);
  MienRigRange forms = mien_moc3_range(moc, SHAPE_FIRST_FORM, row, layout->forms);
  MienBlendShape shape = { .next = target->blend_shape };

  shape.axis = read_axis(moc, SHAPE_AXIS_FIRST_KEY, axis, owners);
  shape.neutral_key = mien_moc3_count(moc, SHAPE_AXIS_NEUTRAL, axis);
  if (shape.neutral_key >= shape.axis.keys.count)
    mien_moc3_fail(moc, SHAPE_AXIS_NEUTRAL, axis, "there is no key %u", shape.neutral_key);
  if (forms.count != shape.axis.keys.count)
    mien_moc3_fail(moc, SHAPE_FORM_COUNT, row, "its axis calls for %u keyforms, not %u",
                   shape.axis.keys.count, forms.count);
  shape.limits = read_limits(moc, row);
  shape.differences = read_differences(moc, layout, forms, target);
  target->blend_shape = shapes->len;
  mien_rig_builder_append(moc->builder, shapes, &shape);
}

/* `targets` has the object of each row in that kind's table, or NULL if nothing uses the row. */
static void
read_blend_shapes(Moc3 *moc, Moc3Kind kind, MienRigObject **targets)
{
  const Layout *layout = &layouts[kind];
  g_autofree guint *owners = NULL;

  if (moc->counts[layout->shape_lists] == 0)
    return;
  owners = find_owners(moc, PARAMETER_FIRST_SHAPE_AXIS, TABLE_SHAPE_AXIS);
  MIEN_RIG_FOR (moc->builder, list, moc->counts[layout->shape_lists]) {
    guint row = mien_moc3_row(moc, layout->shape_target, list, layout->objects);
    MienRigRange shapes = mien_moc3_range(moc, layout->shape_target + 1, list, TABLE_SHAPE);

    if (moc->builder->error || !targets[row])
      continue;
    targets[row]->blends_values = moc->version >= FIRST_VERSION_THAT_BLENDS_VALUES;
    MIEN_RIG_FOR (moc->builder, i, shapes.count)
      read_blend_shape(moc, layout, shapes.first + i, owners, targets[row]);
  }
}

/* Draw order groups, which must form a tree. */

enum {
  ITEM_IS_MESH,
  ITEM_IS_PART
};

/* What has been listed so far. */
typedef struct {
  guint8 *meshes, *parts;
  guint8 *group_depths; /* 0 for one that is not in another */
} Seen;

static void
note_once(Moc3 *moc, guint row, guint8 *is_seen, guint object)
{
  if (moc->builder->error)
    return;
  if (is_seen[object])
    mien_moc3_fail(moc, ITEM_OBJECT, row, "%u is listed twice", object);
  is_seen[object] = TRUE;
}

static guint
read_inner_group(Moc3 *moc, guint row, guint outer, guint8 *depths)
{
  guint inner = mien_moc3_row(moc, ITEM_GROUP, row, TABLE_GROUP);

  if (inner <= outer || depths[inner] > 0)
    mien_moc3_fail(moc, ITEM_GROUP, row, "group %u is used twice, or in a cycle", inner);
  else if (depths[outer] == MIEN_MAX_MOC_DEPTH)
    mien_rig_builder_exceed(moc->builder, "draw order groups nest more than %d deep",
                            MIEN_MAX_MOC_DEPTH);
  else
    depths[inner] = (guint8)(depths[outer] + 1);
  return inner;
}

static void
read_item(Moc3 *moc, guint row, guint group, const Seen *seen)
{
  gint32 type = mien_moc3_integer(moc, ITEM_TYPE, row);
  MienOrderItem item = { 0, MIEN_RIG_NONE };

  if (type == ITEM_IS_MESH) {
    item.object = mien_moc3_row(moc, ITEM_OBJECT, row, TABLE_MESH);
    note_once(moc, row, seen->meshes, item.object);
  } else if (type == ITEM_IS_PART) {
    item.object = mien_moc3_row(moc, ITEM_OBJECT, row, TABLE_PART);
    note_once(moc, row, seen->parts, item.object);
    item.group = read_inner_group(moc, row, group, seen->group_depths);
  } else {
    mien_moc3_fail(moc, ITEM_TYPE, row, "%d is neither a mesh nor a part", type);
  }
  mien_rig_builder_append(moc->builder, moc->builder->data->items, &item);
}

static void
read_order_groups(Moc3 *moc)
{
  MienRigBuilder *builder = moc->builder;
  MienRigData *data = builder->data;
  guint count = moc->counts[TABLE_GROUP];
  g_autofree guint8 *meshes = mien_rig_builder_allocate(builder, moc->counts[TABLE_MESH], 1);
  g_autofree guint8 *parts = mien_rig_builder_allocate(builder, moc->counts[TABLE_PART], 1);
  g_autofree guint8 *depths = mien_rig_builder_allocate(builder, count, 1);
  Seen seen = { meshes, parts, depths };

  data->groups = mien_rig_builder_allocate(builder, count, sizeof(MienOrderGroup));
  data->group_count = count;
  MIEN_RIG_FOR (builder, group, count) {
    MienRigRange items = mien_moc3_range(moc, GROUP_FIRST_ITEM, group, TABLE_ITEM);

    data->groups[group].items = (MienRigRange){ data->items->len, items.count };
    data->groups[group].min_order = mien_moc3_integer(moc, GROUP_MIN_ORDER, group);
    data->groups[group].max_order = mien_moc3_integer(moc, GROUP_MAX_ORDER, group);
    MIEN_RIG_FOR (builder, i, items.count)
      read_item(moc, items.first + i, group, &seen);
  }
}

/* The objects. */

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

  builder->data->is_y_up = builder->bytes[at + 20] & CANVAS_IS_Y_UP;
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
    MienPartObject *part = &builder->data->parts[i];

    builder->rig->parts[i].id = mien_moc3_id(moc, PART_ID, i);
    builder->rig->parts[i].is_visible = mien_moc3_integer(moc, PART_VISIBLE, i) != 0;
    mien_id_index_add(builder->data->part_indices, builder->rig->parts[i].id, i);
    part->object = mien_rig_object();
    part->object.is_enabled = mien_moc3_integer(moc, PART_ENABLED, i) != 0;
    part->object.part = read_earlier_parent(moc, PART_PARENT, i, TABLE_PART);
    part->layer = mien_moc3_optional_row(moc, PART_LAYER, i, TABLE_LAYER);
    if (part->layer != MIEN_RIG_NONE &&
        mien_moc3_row(moc, LAYER_OWNER, part->layer, TABLE_PART) != i)
      mien_moc3_fail(moc, PART_LAYER, i, "another part owns offscreen %u", part->layer);
    read_keyforms(moc, MOC3_PART, i, &part->object);
    targets[i] = &part->object;
  }
  read_blend_shapes(moc, MOC3_PART, targets);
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
  read_keyforms(moc, MOC3_WARP, row, &warp->object);
}

static void
read_rotation(Moc3 *moc, guint row, MienDeformer *rotation)
{
  rotation->kind = MIEN_DEFORMER_ROTATION;
  rotation->base_angle = mien_moc3_float(moc, ROTATION_BASE_ANGLE, row);
  read_keyforms(moc, MOC3_ROTATION, row, &rotation->object);
}

/* The row of a deformer's warp or rotation, which no other may have. */
static guint
claim_row(Moc3 *moc, guint deformer, Moc3Table table, MienRigObject **claims)
{
  guint row = mien_moc3_row(moc, DEFORMER_ROW, deformer, table);

  if (claims[row])
    mien_moc3_fail(moc, DEFORMER_ROW, deformer, "another deformer has row %u", row);
  claims[row] = &moc->builder->data->deformers[deformer].object;
  return row;
}

static void
read_deformers(Moc3 *moc)
{
  g_autofree MienRigObject **warps = targets_new(moc, TABLE_WARP);
  g_autofree MienRigObject **rotations = targets_new(moc, TABLE_ROTATION);

  mien_rig_builder_reserve_deformers(moc->builder, moc->counts[TABLE_DEFORMER]);
  MIEN_RIG_FOR (moc->builder, i, moc->counts[TABLE_DEFORMER]) {
    MienDeformer *deformer = &moc->builder->data->deformers[i];
    gint32 type = mien_moc3_integer(moc, DEFORMER_TYPE, i);

    moc->builder->data->deformer_order[i] = i;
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
  read_blend_shapes(moc, MOC3_WARP, warps);
  read_blend_shapes(moc, MOC3_ROTATION, rotations);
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
    guint to = moc->builder->data->is_y_up ? i - corner + (2 - corner) : i;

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
  MienRigObject *object = &rig->data->meshes[row];

  rig->mesh_ids[row] = mien_moc3_id(moc, MESH_ID, row);
  mien_id_index_add(rig->data->mesh_indices, rig->mesh_ids[row], row);
  mesh->first_vertex = first_vertex;
  mesh->vertex_count = mien_moc3_count(moc, MESH_VERTICES, row);
  read_surface(moc, row, mesh);

  *object = mien_rig_object();
  object->point_count = mesh->vertex_count;
  object->is_enabled = mien_moc3_integer(moc, MESH_ENABLED, row) != 0;
  object->part = mien_moc3_optional_row(moc, MESH_PART, row, TABLE_PART);
  object->deformer = mien_moc3_optional_row(moc, MESH_DEFORMER, row, TABLE_DEFORMER);
  read_keyforms(moc, MOC3_MESH, row, object);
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
    targets[i] = &moc->builder->data->meshes[i];
    first_vertex += targets[i]->point_count;
  }
  read_blend_shapes(moc, MOC3_MESH, targets);
}

static void
read_layers(Moc3 *moc)
{
  g_autofree MienRigObject **targets = targets_new(moc, TABLE_LAYER);

  MIEN_RIG_FOR (moc->builder, i, moc->counts[TABLE_LAYER]) {
    MienBlending *blending = &moc->builder->rig->meshes->layers[i];

    targets[i] = &moc->builder->data->layers[i];
    *targets[i] = mien_rig_object();
    read_layer_keyforms(moc, mien_moc3_row(moc, LAYER_OWNER, i, TABLE_PART), targets[i]);
    read_modes(moc, LAYER_BLEND, i, mien_moc3_integer(moc, LAYER_FLAGS, i), blending);
    read_masks(moc, LAYER_FIRST_MASK, i, blending);
  }
  read_blend_shapes(moc, MOC3_LAYER, targets);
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
  mien_rig_builder_append(moc->builder, moc->builder->data->glue_pairs, &pair);
}

static void
read_glues(Moc3 *moc)
{
  MienRigData *data = moc->builder->data;
  g_autofree MienRigObject **targets = targets_new(moc, TABLE_GLUE);

  data->glue_count = moc->counts[TABLE_GLUE];
  data->glues = mien_rig_builder_allocate(moc->builder, data->glue_count, sizeof(MienGlue));
  MIEN_RIG_FOR (moc->builder, i, data->glue_count) {
    MienGlue *glue = &data->glues[i];
    MienRigRange ends = mien_moc3_range(moc, GLUE_FIRST_END, i, TABLE_GLUE_END);

    if (ends.count % 2 != 0)
      mien_moc3_fail(moc, GLUE_END_COUNT, i, "%u vertices make no whole pairs", ends.count);
    glue->object = mien_rig_object();
    glue->meshes[0] = mien_moc3_row(moc, GLUE_MESH_A, i, TABLE_MESH);
    glue->meshes[1] = mien_moc3_row(moc, GLUE_MESH_B, i, TABLE_MESH);
    glue->pairs = (MienRigRange){ data->glue_pairs->len, ends.count / 2 };
    MIEN_RIG_FOR (moc->builder, pair, glue->pairs.count)
      read_glue_pair(moc, ends.first + 2 * pair, glue);
    read_keyforms(moc, MOC3_GLUE, i, &glue->object);
    targets[i] = &glue->object;
  }
  read_blend_shapes(moc, MOC3_GLUE, targets);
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
  read_bindings(&moc);
  read_parts(&moc);
  read_deformers(&moc);
  read_meshes(&moc);
  read_layers(&moc);
  read_glues(&moc);
  read_order_groups(&moc);
}
