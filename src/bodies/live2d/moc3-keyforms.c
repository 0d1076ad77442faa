/* A .moc3's bindings, keyforms and blend shapes. */
#include "bodies/live2d/moc3.h"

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

void
mien_moc3_read_bindings(Moc3 *moc)
{
  MienRigBuilder *builder = moc->builder;
  g_autofree guint *owners = find_owners(moc, PARAMETER_FIRST_AXIS, TABLE_AXIS);

  MIEN_RIG_FOR (builder, binding, moc->counts[TABLE_BINDING]) {
    MienRigRange uses = mien_moc3_range(moc, BINDING_FIRST_USE, binding, TABLE_AXIS_USE);
    guint first_axis = builder->works->axes->len;

    MIEN_RIG_FOR (builder, i, uses.count) {
      guint row = mien_moc3_row(moc, AXIS_USE_AXIS, uses.first + i, TABLE_AXIS);
      MienRigAxis axis = read_axis(moc, AXIS_FIRST_KEY, row, owners);
      gint32 decimals = mien_moc3_integer(moc, PARAMETER_DECIMALS, axis.parameter);

      axis.snap = pow(0.1, CLAMP(decimals, 0, MAX_DECIMALS));
      mien_rig_builder_append(builder, builder->works->axes, &axis);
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
  mien_rig_builder_append(moc->builder, moc->builder->works->keyforms, form);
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

void
mien_moc3_read_keyforms(Moc3 *moc, Moc3Kind kind, guint row, MienRigObject *object)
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

void
mien_moc3_read_layer_keyforms(Moc3 *moc, guint owner, MienRigObject *layer)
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
  GArray *axes = moc->builder->works->axes;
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
  GArray *shapes = moc->builder->works->blend_shapes;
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

void
mien_moc3_read_blend_shapes(Moc3 *moc, Moc3Kind kind, MienRigObject **targets)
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
