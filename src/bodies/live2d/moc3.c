/* Reads a .moc3, which is a set of tables stored column by column. Every access is checked: one
 * that is out of range fails the builder, and gives 0. */
#include <string.h>

#include "base/limit.h"
#include "bodies/live2d/moc3-tables.h"
#include "bodies/live2d/rig-builder.h"

typedef struct {
  MienRigBuilder *builder;
  int version;
  guint counts[MOC3_TABLE_COUNT];
  guint32 offsets[MOC3_SLOT_COUNT];
  guint slot_count;
} Moc3;

#define HEADER_SIZE 64
#define CANVAS_SIZE 21
#define ID_SIZE 64

#define DESCRIBE_TABLE(table) #table,
#define DESCRIBE_COLUMN(table, field, size)                                                        \
  [table##_##field] = { #table "." #field, TABLE_##table, size },

static const char *const table_names[] = { MOC3_TABLES(DESCRIBE_TABLE) };

static const struct {
  const char *name;
  Moc3Table table;
  guint size;
} columns[] = { MOC3_COLUMNS(DESCRIBE_COLUMN) };

/* Each version only adds to the one before. These are the first that it lacks. */
static const struct {
  Moc3Column slots;
  Moc3Table tables;
} versions[] = {
  [1] = { WARP_BILINEAR, TABLE_MULTIPLY },
  [2] = { PARAMETER_RESERVED_2, TABLE_MULTIPLY },
  [3] = { PARAMETER_RESERVED_2, TABLE_MULTIPLY },
  [4] = { WARP_FORM_MULTIPLY, TABLE_PART_SHAPES },
  [5] = { PART_LAYER, TABLE_LAYER },
  [6] = { MOC3_SLOT_COUNT, MOC3_TABLE_COUNT },
};

static gboolean
check_within(Moc3 *moc, guint64 offset, guint64 size, const char *what)
{
  if (offset + size > moc->builder->size) {
    g_autofree char *name = g_ascii_strdown(what, -1);

    mien_rig_builder_fail(moc->builder,
                          "the file is truncated or damaged: '%s' ends at byte %" G_GUINT64_FORMAT
                          " of %" G_GSIZE_FORMAT,
                          name, offset + size, moc->builder->size);
  }
  return !moc->builder->error;
}

/* Reads the header, and checks that the canvas and every column lie within the file. */
static gboolean
open_tables(Moc3 *moc)
{
  MienRigBuilder *builder = moc->builder;

  if (!check_within(moc, 0, HEADER_SIZE, "header"))
    return FALSE;
  moc->version = builder->bytes[4];
  builder->is_big_endian = builder->bytes[5] != 0;
  if (moc->version == 0 || moc->version >= (int)G_N_ELEMENTS(versions)) {
    mien_rig_builder_fail(builder, "version %d of .moc3 is not supported; only 1 to %d are",
                          moc->version, (int)G_N_ELEMENTS(versions) - 1);
    return FALSE;
  }

  moc->slot_count = versions[moc->version].slots;
  check_within(moc, HEADER_SIZE, (guint64)4 * moc->slot_count, "slots");
  MIEN_RIG_FOR (builder, i, moc->slot_count)
    moc->offsets[i] = mien_rig_builder_word(builder, HEADER_SIZE + 4 * i);

  check_within(moc, moc->offsets[0], (guint64)4 * versions[moc->version].tables, "counts");
  MIEN_RIG_FOR (builder, i, versions[moc->version].tables) {
    moc->counts[i] = mien_rig_builder_word(builder, moc->offsets[0] + (gsize)4 * i);
    if (moc->counts[i] > G_MAXINT32) {
      g_autofree char *name = g_ascii_strdown(table_names[i], -1);

      mien_rig_builder_fail(builder, "the count of table '%s' is negative", name);
    }
  }

  check_within(moc, moc->offsets[MOC3_CANVAS_SLOT], CANVAS_SIZE, "canvas");
  for (guint i = MOC3_CANVAS_SLOT + 1; i < moc->slot_count && !builder->error; i++) {
    guint64 size = (guint64)moc->counts[columns[i].table] * columns[i].size;

    if (size > 0)
      check_within(moc, moc->offsets[i], size, columns[i].name);
  }
  return !builder->error;
}

/* Whether the file's version has it. */
static gboolean
has_column(const Moc3 *moc, Moc3Column column)
{
  return column != NO_COLUMN && column < moc->slot_count;
}

/* Fails with a message that starts by naming a cell. */
G_GNUC_PRINTF(4, 5)
static void
fail_at(Moc3 *moc, Moc3Column column, guint row, const char *format, ...)
{
  g_autofree char *name = g_ascii_strdown(columns[column].name, -1);
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  mien_rig_builder_fail(moc->builder, "%s[%u]: %s", name, row, cause);
}

/* Where `count` rows start in the file. The answer is of no use if the builder has failed. */
static gsize
offset_of(Moc3 *moc, Moc3Column column, guint row, guint64 count)
{
  guint row_count = has_column(moc, column) ? moc->counts[columns[column].table] : 0;

  if (count == 0 || moc->builder->error)
    return 0;
  if (row + count > row_count)
    fail_at(moc, column, row, "%" G_GUINT64_FORMAT " rows from here are out of range, of %u", count,
            row_count);
  return moc->offsets[column] + (gsize)row * columns[column].size;
}

static gint32
get_integer(Moc3 *moc, Moc3Column column, guint row)
{
  const guint8 *data = moc->builder->bytes;
  gsize at = offset_of(moc, column, row, 1);

  if (moc->builder->error)
    return 0;
  if (columns[column].size == 1)
    return data[at];
  if (columns[column].size == 2)
    return moc->builder->is_big_endian ? data[at] << 8 | data[at + 1]
                                       : data[at + 1] << 8 | data[at];
  return (gint32)mien_rig_builder_word(moc->builder, at);
}

static guint
get_count(Moc3 *moc, Moc3Column column, guint row)
{
  gint32 count = get_integer(moc, column, row);

  if (count < 0)
    fail_at(moc, column, row, "%d is negative", count);
  return (guint)MAX(count, 0);
}

static float
get_float(Moc3 *moc, Moc3Column column, guint row)
{
  gsize at = offset_of(moc, column, row, 1);

  return moc->builder->error ? 0 : mien_rig_builder_float(moc->builder, at);
}

static char *
get_id(Moc3 *moc, Moc3Column column, guint row)
{
  gsize at = offset_of(moc, column, row, 1);

  if (moc->builder->error)
    return g_strdup("");
  return mien_rig_builder_text(moc->builder, at,
                               strnlen((const char *)moc->builder->bytes + at, ID_SIZE));
}

/* A cell that names a row of another table. */
static guint
get_row(Moc3 *moc, Moc3Column column, guint row, Moc3Table table)
{
  gint32 target = get_integer(moc, column, row);

  if ((guint)target < moc->counts[table])
    return (guint)target;
  fail_at(moc, column, row, "row %d is out of range, of %u", target, moc->counts[table]);
  return 0;
}

/* The same, but a negative row or a missing column gives MIEN_RIG_NONE. */
static guint
get_optional_row(Moc3 *moc, Moc3Column column, guint row, Moc3Table table)
{
  if (!has_column(moc, column) || get_integer(moc, column, row) < 0)
    return MIEN_RIG_NONE;
  return get_row(moc, column, row, table);
}

/* Rows of another table, from a column of firsts and the column of counts after it. They are
 * counted against the budget, as the caller will walk them. */
static MienRigRange
get_range(Moc3 *moc, Moc3Column firsts, guint row, Moc3Table table)
{
  gint32 first = get_integer(moc, firsts, row);
  guint count = get_count(moc, firsts + 1, row);

  if (count > 0 && (first < 0 || (guint64)first + count > moc->counts[table]))
    fail_at(moc, firsts, row, "%u rows from %d are out of range, of %u", count, first,
            moc->counts[table]);
  if (count == 0 || !mien_rig_builder_spend(moc->builder, count, sizeof(guint32)))
    return (MienRigRange){ 0 };
  return (MienRigRange){ (guint)first, count };
}

/* Adds rows of floats to the rig's numbers. */
static MienRigRange
add_numbers(Moc3 *moc, Moc3Column column, MienRigRange rows)
{
  gsize at = offset_of(moc, column, rows.first, rows.count);

  return mien_rig_builder_add_numbers(moc->builder, at, rows.count);
}

/* Bindings, keyforms and blend shapes. */

/* With more, the snapping distance would vanish in rounding and hide what is on its last key. */
#define MAX_DECIMALS 6
#define FIRST_VERSION_THAT_BLENDS_VALUES 5

/* The columns of each kind of object that has keyforms, by its table. */
typedef struct {
  Moc3Table forms, shape_lists;
  Moc3Column binding, first_form, first_color;
  Moc3Column values[MIEN_KEYED_MULTIPLY];
  Moc3Column first_coordinate;
  Moc3Column form_multiply; /* the screen color's follows */
  Moc3Column shape_target;  /* the range of shapes follows */
} Layout;

static const Layout layouts[] = {
  [TABLE_PART] = { TABLE_PART_FORM, TABLE_PART_SHAPES, PART_BINDING, PART_FIRST_FORM,
                   .values = { [MIEN_KEYED_ORDER] = PART_FORM_ORDER },
                   .shape_target = PART_SHAPES_TARGET },
  [TABLE_WARP] = { TABLE_WARP_FORM,
                   TABLE_WARP_SHAPES,
                   WARP_BINDING,
                   WARP_FIRST_FORM,
                   WARP_FIRST_COLOR,
                   { WARP_FORM_OPACITY },
                   WARP_FORM_FIRST_COORDINATE,
                   WARP_FORM_MULTIPLY,
                   WARP_SHAPES_TARGET },
  [TABLE_ROTATION] = { TABLE_ROTATION_FORM,
                       TABLE_ROTATION_SHAPES,
                       ROTATION_BINDING,
                       ROTATION_FIRST_FORM,
                       ROTATION_FIRST_COLOR,
                       { ROTATION_FORM_OPACITY, NO_COLUMN, ROTATION_FORM_ORIGIN_X,
                         ROTATION_FORM_ORIGIN_Y, ROTATION_FORM_ANGLE, ROTATION_FORM_SCALE },
                       NO_COLUMN,
                       ROTATION_FORM_MULTIPLY,
                       ROTATION_SHAPES_TARGET },
  [TABLE_MESH] = { TABLE_MESH_FORM,
                   TABLE_MESH_SHAPES,
                   MESH_BINDING,
                   MESH_FIRST_FORM,
                   MESH_FIRST_COLOR,
                   { MESH_FORM_OPACITY, MESH_FORM_ORDER },
                   MESH_FORM_FIRST_COORDINATE,
                   MESH_FORM_MULTIPLY,
                   MESH_SHAPES_TARGET },
  [TABLE_GLUE] = { TABLE_GLUE_FORM, TABLE_GLUE_SHAPES, GLUE_BINDING, GLUE_FIRST_FORM,
                   .values = { GLUE_FORM_INTENSITY }, .shape_target = GLUE_SHAPES_TARGET },
  [TABLE_LAYER] = { TABLE_LAYER_FORM, TABLE_LAYER_SHAPES, .values = { LAYER_FORM_OPACITY },
                    .form_multiply = LAYER_FORM_MULTIPLY, .shape_target = LAYER_SHAPES_TARGET },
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
    MienRigRange range = get_range(moc, firsts, parameter, axes);

    MIEN_RIG_FOR (moc->builder, i, range.count)
      owners[range.first + i] = parameter;
  }
  return owners;
}

static MienRigAxis
read_axis(Moc3 *moc, Moc3Column first_keys, guint row, const guint *owners)
{
  MienRigRange keys = get_range(moc, first_keys, row, TABLE_KEY);

  if (moc->builder->error)
    return (MienRigAxis){ 0 };
  if (owners[row] == MIEN_RIG_NONE)
    fail_at(moc, first_keys, row, "no parameter owns this axis");
  if (keys.count == 0)
    fail_at(moc, first_keys, row, "this axis has no keys");
  return (MienRigAxis){ owners[row], add_numbers(moc, KEY_VALUE, keys), 0 };
}

/* The rig's bindings get the numbers that they have in the file. */
static void
read_bindings(Moc3 *moc)
{
  MienRigBuilder *builder = moc->builder;
  g_autofree guint *owners = find_owners(moc, PARAMETER_FIRST_AXIS, TABLE_AXIS);

  MIEN_RIG_FOR (builder, binding, moc->counts[TABLE_BINDING]) {
    MienRigRange uses = get_range(moc, BINDING_FIRST_USE, binding, TABLE_AXIS_USE);
    guint first_axis = builder->data->axes->len;

    MIEN_RIG_FOR (builder, i, uses.count) {
      guint row = get_row(moc, AXIS_USE_AXIS, uses.first + i, TABLE_AXIS);
      MienRigAxis axis = read_axis(moc, AXIS_FIRST_KEY, row, owners);
      gint32 decimals = get_integer(moc, PARAMETER_DECIMALS, axis.parameter);

      axis.snap = pow(0.1, CLAMP(decimals, 0, MAX_DECIMALS));
      mien_rig_builder_append(builder, builder->data->axes, &axis);
    }
    mien_rig_builder_add_binding(builder, first_axis);
  }
}

static void
read_colors(Moc3 *moc, ColorRows first, guint number, MienKeyform *form)
{
  for (guint i = 0; i < 3 && first.multiply != MIEN_RIG_NONE; i++)
    form->values[MIEN_KEYED_MULTIPLY + i] =
        get_float(moc, MULTIPLY_RED + i, first.multiply + number);
  for (guint i = 0; i < 3 && first.screen != MIEN_RIG_NONE; i++)
    form->values[MIEN_KEYED_SCREEN + i] = get_float(moc, SCREEN_RED + i, first.screen + number);
}

static ColorRows
color_rows_of_form(Moc3 *moc, const Layout *layout, guint row)
{
  ColorRows rows = { MIEN_RIG_NONE, MIEN_RIG_NONE };

  if (has_column(moc, layout->form_multiply)) {
    rows.multiply = get_optional_row(moc, layout->form_multiply, row, TABLE_MULTIPLY);
    rows.screen = get_optional_row(moc, layout->form_multiply + 1, row, TABLE_SCREEN);
  }
  return rows;
}

static void
read_values(Moc3 *moc, const Layout *layout, guint row, MienKeyform *form)
{
  for (guint i = 0; i < G_N_ELEMENTS(layout->values); i++) {
    if (layout->values[i] != NO_COLUMN)
      form->values[i] = get_float(moc, layout->values[i], row);
  }
  if (layout->forms == TABLE_ROTATION_FORM) {
    form->flips_x = get_integer(moc, ROTATION_FORM_FLIP_X, row) != 0;
    form->flips_y = get_integer(moc, ROTATION_FORM_FLIP_Y, row) != 0;
  }
}

static void
add_keyform(Moc3 *moc, const Layout *layout, guint row, const MienKeyform *form, guint point_count)
{
  if (point_count > 0) {
    MienRigRange rows = { get_count(moc, layout->first_coordinate, row), 2 * point_count };

    add_numbers(moc, COORDINATE_VALUE, rows);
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
    MienKeyform form = MIEN_KEYFORM_DEFAULT;

    read_values(moc, layout, first_row + i, &form);
    read_colors(moc, colors, i, &form);
    add_keyform(moc, layout, first_row + i, &form, object->point_count);
  }
}

/* The object's point count must be set already. */
static void
read_keyforms(Moc3 *moc, Moc3Table kind, guint row, MienRigObject *object)
{
  const Layout *layout = &layouts[kind];
  MienRigRange rows = get_range(moc, layout->first_form, row, layout->forms);
  guint color = get_optional_row(moc, layout->first_color, row, TABLE_MULTIPLY);

  object->binding = get_row(moc, layout->binding, row, TABLE_BINDING);

  guint needed = mien_rig_builder_keyform_count(moc->builder, object->binding);
  if (rows.count != needed)
    fail_at(moc, layout->first_form + 1, row, "its axes call for %u keyforms, not %u", needed,
            rows.count);
  add_keyforms(moc, layout, rows.first, (ColorRows){ color, color }, object);
}

static MienRigRange
read_limits(Moc3 *moc, guint shape)
{
  GArray *axes = moc->builder->data->axes;
  MienRigRange uses = get_range(moc, SHAPE_FIRST_LIMIT, shape, TABLE_LIMIT_USE);
  guint first = axes->len;

  MIEN_RIG_FOR (moc->builder, i, uses.count) {
    guint row = get_row(moc, LIMIT_USE_LIMIT, uses.first + i, TABLE_LIMIT);
    MienRigRange points = get_range(moc, LIMIT_FIRST_POINT, row, TABLE_LIMIT_POINT);
    MienRigAxis limit = { 0 };

    if (points.count == 0)
      continue;
    limit.parameter = get_row(moc, LIMIT_PARAMETER, row, TABLE_PARAMETER);
    limit.keys = add_numbers(moc, LIMIT_POINT_KEY, points);
    add_numbers(moc, LIMIT_POINT_WEIGHT, points);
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
  guint axis = get_row(moc, SHAPE_AXIS, row, TABLE_SHAPE_AXIS);
  MienRigRange forms = get_range(moc, SHAPE_FIRST_FORM, row, layout->forms);
  MienBlendShape shape = { .next = target->blend_shape };

  shape.axis = read_axis(moc, SHAPE_AXIS_FIRST_KEY, axis, owners);
  shape.neutral_key = get_count(moc, SHAPE_AXIS_NEUTRAL, axis);
  if (shape.neutral_key >= shape.axis.keys.count)
    fail_at(moc, SHAPE_AXIS_NEUTRAL, axis, "there is no key %u", shape.neutral_key);
  if (forms.count != shape.axis.keys.count)
    fail_at(moc, SHAPE_FORM_COUNT, row, "its axis calls for %u keyforms, not %u",
            shape.axis.keys.count, forms.count);
  shape.limits = read_limits(moc, row);
  shape.differences = read_differences(moc, layout, forms, target);
  target->blend_shape = shapes->len;
  mien_rig_builder_append(moc->builder, shapes, &shape);
}

/* `targets` has the object of each row in that kind's table, or NULL if nothing uses the row. */
static void
read_blend_shapes(Moc3 *moc, Moc3Table kind, MienRigObject **targets)
{
  const Layout *layout = &layouts[kind];

  if (moc->counts[layout->shape_lists] == 0)
    return;

  g_autofree guint *owners = find_owners(moc, PARAMETER_FIRST_SHAPE_AXIS, TABLE_SHAPE_AXIS);
  MIEN_RIG_FOR (moc->builder, list, moc->counts[layout->shape_lists]) {
    guint row = get_row(moc, layout->shape_target, list, kind);
    MienRigRange shapes = get_range(moc, layout->shape_target + 1, list, TABLE_SHAPE);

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
    fail_at(moc, ITEM_OBJECT, row, "%u is listed twice", object);
  is_seen[object] = TRUE;
}

static guint
read_inner_group(Moc3 *moc, guint row, guint outer, guint8 *depths)
{
  guint inner = get_row(moc, ITEM_GROUP, row, TABLE_GROUP);

  if (inner <= outer || depths[inner] > 0)
    fail_at(moc, ITEM_GROUP, row, "group %u is used twice, or in a cycle", inner);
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
  gint32 type = get_integer(moc, ITEM_TYPE, row);
  MienOrderItem item = { 0, MIEN_RIG_NONE };

  if (type == ITEM_IS_MESH) {
    item.object = get_row(moc, ITEM_OBJECT, row, TABLE_MESH);
    note_once(moc, row, seen->meshes, item.object);
  } else if (type == ITEM_IS_PART) {
    item.object = get_row(moc, ITEM_OBJECT, row, TABLE_PART);
    note_once(moc, row, seen->parts, item.object);
    item.group = read_inner_group(moc, row, group, seen->group_depths);
  } else {
    fail_at(moc, ITEM_TYPE, row, "%d is neither a mesh nor a part", type);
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
    MienRigRange items = get_range(moc, GROUP_FIRST_ITEM, group, TABLE_ITEM);

    data->groups[group].items = (MienRigRange){ data->items->len, items.count };
    data->groups[group].min_order = get_integer(moc, GROUP_MIN_ORDER, group);
    data->groups[group].max_order = get_integer(moc, GROUP_MAX_ORDER, group);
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
    MienRigParameter parameter = { .id = get_id(moc, PARAMETER_ID, i) };

    parameter.min = get_float(moc, PARAMETER_MIN, i);
    parameter.max = get_float(moc, PARAMETER_MAX, i);
    parameter.initial = get_float(moc, PARAMETER_DEFAULT, i);
    parameter.wraps = get_integer(moc, PARAMETER_WRAPS, i) != 0;
    mien_rig_builder_set_parameter(moc->builder, i, parameter);
  }
}

static guint
read_earlier_parent(Moc3 *moc, Moc3Column column, guint row, Moc3Table table)
{
  guint parent = get_optional_row(moc, column, row, table);

  if (parent != MIEN_RIG_NONE && parent >= row)
    fail_at(moc, column, row, "parent %u does not come first, which could make a cycle", parent);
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

    builder->rig->parts[i].id = get_id(moc, PART_ID, i);
    builder->rig->parts[i].is_visible = get_integer(moc, PART_VISIBLE, i) != 0;
    mien_id_index_add(builder->data->part_indices, builder->rig->parts[i].id, i);
    part->object = MIEN_RIG_OBJECT_DEFAULT;
    part->object.is_enabled = get_integer(moc, PART_ENABLED, i) != 0;
    part->object.part = read_earlier_parent(moc, PART_PARENT, i, TABLE_PART);
    part->layer = get_optional_row(moc, PART_LAYER, i, TABLE_LAYER);
    if (part->layer != MIEN_RIG_NONE && get_row(moc, LAYER_OWNER, part->layer, TABLE_PART) != i)
      fail_at(moc, PART_LAYER, i, "another part owns offscreen %u", part->layer);
    read_keyforms(moc, TABLE_PART, i, &part->object);
    targets[i] = &part->object;
  }
  read_blend_shapes(moc, TABLE_PART, targets);
}

static void
read_warp(Moc3 *moc, guint row, MienDeformer *warp)
{
  gboolean is_bilinear = has_column(moc, WARP_BILINEAR) && get_integer(moc, WARP_BILINEAR, row);
  gint32 rows = get_integer(moc, WARP_ROWS, row);

  warp->kind = is_bilinear ? MIEN_DEFORMER_BILINEAR_WARP : MIEN_DEFORMER_TRIANGLE_WARP;
  mien_rig_builder_set_grid(moc->builder, warp, rows, get_integer(moc, WARP_COLUMNS, row));
  if (get_count(moc, WARP_POINTS, row) != warp->object.point_count)
    fail_at(moc, WARP_POINTS, row, "its grid has %u points", warp->object.point_count);
  read_keyforms(moc, TABLE_WARP, row, &warp->object);
}

static void
read_rotation(Moc3 *moc, guint row, MienDeformer *rotation)
{
  rotation->kind = MIEN_DEFORMER_ROTATION;
  rotation->base_angle = get_float(moc, ROTATION_BASE_ANGLE, row);
  read_keyforms(moc, TABLE_ROTATION, row, &rotation->object);
}

/* The row of a deformer's warp or rotation, which no other may have. */
static guint
claim_row(Moc3 *moc, guint deformer, Moc3Table table, MienRigObject **claims)
{
  guint row = get_row(moc, DEFORMER_ROW, deformer, table);

  if (claims[row])
    fail_at(moc, DEFORMER_ROW, deformer, "another deformer has row %u", row);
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
    gint32 type = get_integer(moc, DEFORMER_TYPE, i);

    moc->builder->data->deformer_order[i] = i;
    deformer->object = MIEN_RIG_OBJECT_DEFAULT;
    deformer->object.is_enabled = get_integer(moc, DEFORMER_ENABLED, i) != 0;
    deformer->object.part = get_optional_row(moc, DEFORMER_PART, i, TABLE_PART);
    deformer->object.deformer = read_earlier_parent(moc, DEFORMER_PARENT, i, TABLE_DEFORMER);
    if (type == DEFORMER_IS_WARP)
      read_warp(moc, claim_row(moc, i, TABLE_WARP, warps), deformer);
    else if (type == DEFORMER_IS_ROTATION)
      read_rotation(moc, claim_row(moc, i, TABLE_ROTATION, rotations), deformer);
    else
      fail_at(moc, DEFORMER_TYPE, i, "%d is neither a warp nor a rotation", type);
  }
  read_blend_shapes(moc, TABLE_WARP, warps);
  read_blend_shapes(moc, TABLE_ROTATION, rotations);
}

static void
read_masks(Moc3 *moc, Moc3Column firsts, guint row, MienBlending *blending)
{
  MienRigRange masks = get_range(moc, firsts, row, TABLE_MASK);

  blending->masks = g_new(guint, masks.count);
  MIEN_RIG_FOR (moc->builder, i, masks.count) {
    guint mesh = get_optional_row(moc, MASK_MESH, masks.first + i, TABLE_MESH);

    if (mesh != MIEN_RIG_NONE)
      blending->masks[blending->mask_count++] = mesh;
  }
}

static void
read_modes(Moc3 *moc, Moc3Column blend, guint row, gint32 flags, MienBlending *blending)
{
  blending->inverts_mask = (flags & FLAG_INVERTS_MASK) != 0;
  if (has_column(moc, blend)) {
    guint modes = (guint)get_integer(moc, blend, row);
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
  MienRigRange indices = get_range(moc, MESH_FIRST_INDEX, row, TABLE_INDEX);

  mien_rig_builder_reserve_triangles(moc->builder, row, indices.count);
  MIEN_RIG_FOR (moc->builder, i, indices.count) {
    guint corner = i % 3;
    guint to = moc->builder->data->is_y_up ? i - corner + (2 - corner) : i;

    mesh->indices[to] = get_count(moc, INDEX_VERTEX, indices.first + i);
  }
  mien_rig_builder_check_triangles(moc->builder, row);
}

static void
read_surface(Moc3 *moc, guint row, MienMesh *mesh)
{
  gint32 flags = get_integer(moc, MESH_FLAGS, row);
  guint first_uv = mesh->vertex_count > 0 ? get_count(moc, MESH_FIRST_UV, row) : 0;
  gsize uvs = offset_of(moc, UV_VALUE, first_uv, (guint64)2 * mesh->vertex_count);

  mien_rig_builder_set_uvs(moc->builder, row, uvs);
  mien_rig_builder_set_texture(moc->builder, row, get_integer(moc, MESH_TEXTURE, row));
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

  rig->mesh_ids[row] = get_id(moc, MESH_ID, row);
  mien_id_index_add(rig->data->mesh_indices, rig->mesh_ids[row], row);
  mesh->first_vertex = first_vertex;
  mesh->vertex_count = get_count(moc, MESH_VERTICES, row);
  read_surface(moc, row, mesh);

  *object = MIEN_RIG_OBJECT_DEFAULT;
  object->point_count = mesh->vertex_count;
  object->is_enabled = get_integer(moc, MESH_ENABLED, row) != 0;
  object->part = get_optional_row(moc, MESH_PART, row, TABLE_PART);
  object->deformer = get_optional_row(moc, MESH_DEFORMER, row, TABLE_DEFORMER);
  read_keyforms(moc, TABLE_MESH, row, object);
}

static void
read_meshes(Moc3 *moc)
{
  g_autofree MienRigObject **targets = targets_new(moc, TABLE_MESH);
  guint count = moc->counts[TABLE_MESH];
  guint64 vertex_count = 0;
  guint first_vertex = 0;

  MIEN_RIG_FOR (moc->builder, i, count)
    vertex_count += get_count(moc, MESH_VERTICES, i);
  mien_rig_builder_reserve_meshes(moc->builder, count, moc->counts[TABLE_LAYER], vertex_count);
  MIEN_RIG_FOR (moc->builder, i, count) {
    read_mesh(moc, i, first_vertex);
    targets[i] = &moc->builder->data->meshes[i];
    first_vertex += targets[i]->point_count;
  }
  read_blend_shapes(moc, TABLE_MESH, targets);
}

static void
read_layers(Moc3 *moc)
{
  const Layout *layout = &layouts[TABLE_LAYER];
  g_autofree MienRigObject **targets = targets_new(moc, TABLE_LAYER);

  MIEN_RIG_FOR (moc->builder, i, moc->counts[TABLE_LAYER]) {
    MienBlending *blending = &moc->builder->rig->meshes->layers[i];
    /* A layer's keyforms are found through the part that owns it. */
    guint owner = get_row(moc, LAYER_OWNER, i, TABLE_PART);
    guint part_form = get_row(moc, PART_FIRST_FORM, owner, TABLE_PART_FORM);
    guint first_row = get_row(moc, PART_FORM_LAYER_FORM, part_form, TABLE_LAYER_FORM);

    targets[i] = &moc->builder->data->layers[i];
    *targets[i] = MIEN_RIG_OBJECT_DEFAULT;
    targets[i]->binding = get_row(moc, PART_BINDING, owner, TABLE_BINDING);
    add_keyforms(moc, layout, first_row, color_rows_of_form(moc, layout, first_row), targets[i]);
    read_modes(moc, LAYER_BLEND, i, get_integer(moc, LAYER_FLAGS, i), blending);
    read_masks(moc, LAYER_FIRST_MASK, i, blending);
  }
  read_blend_shapes(moc, TABLE_LAYER, targets);
}

static void
read_glue_pair(Moc3 *moc, guint first_end, const MienGlue *glue)
{
  MienGluePair pair = { 0 };

  MIEN_RIG_FOR (moc->builder, side, 2) {
    const MienMesh *mesh = &moc->builder->rig->meshes->meshes[glue->meshes[side]];
    guint vertex = get_count(moc, GLUE_END_VERTEX, first_end + side);

    if (vertex >= mesh->vertex_count)
      fail_at(moc, GLUE_END_VERTEX, first_end + side, "its mesh has no vertex %u", vertex);
    pair.vertices[side] = mesh->first_vertex + vertex;
    pair.weights[side] = get_float(moc, GLUE_END_WEIGHT, first_end + side);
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
    MienRigRange ends = get_range(moc, GLUE_FIRST_END, i, TABLE_GLUE_END);

    if (ends.count % 2 != 0)
      fail_at(moc, GLUE_END_COUNT, i, "%u vertices make no whole pairs", ends.count);
    glue->object = MIEN_RIG_OBJECT_DEFAULT;
    glue->meshes[0] = get_row(moc, GLUE_MESH_A, i, TABLE_MESH);
    glue->meshes[1] = get_row(moc, GLUE_MESH_B, i, TABLE_MESH);
    glue->pairs = (MienRigRange){ data->glue_pairs->len, ends.count / 2 };
    MIEN_RIG_FOR (moc->builder, pair, glue->pairs.count)
      read_glue_pair(moc, ends.first + 2 * pair, glue);
    read_keyforms(moc, TABLE_GLUE, i, &glue->object);
    targets[i] = &glue->object;
  }
  read_blend_shapes(moc, TABLE_GLUE, targets);
}

void
mien_read_moc3(MienRigBuilder *builder)
{
  Moc3 moc = { .builder = builder };

  if (!open_tables(&moc))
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
