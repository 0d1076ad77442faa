/* A .moc3 is tables, stored a column at a time. This is checked access to them: a question about
 * what is not there fails the builder, and is answered with 0. */
#pragma once

#include "bodies/live2d/rig-builder.h"

/* clang-format off */

/* In the order of their counts. A form is a keyform, a shape a blend shape and a layer an
 * offscreen. */
#define MOC3_TABLES(X) \
  X(PART) X(DEFORMER) X(WARP) X(ROTATION) X(MESH) X(PARAMETER) X(PART_FORM) X(WARP_FORM) \
  X(ROTATION_FORM) X(MESH_FORM) X(COORDINATE) X(AXIS_USE) X(BINDING) X(AXIS) X(KEY) X(UV) \
  X(INDEX) X(MASK) X(GROUP) X(ITEM) X(GLUE) X(GLUE_END) X(GLUE_FORM) X(MULTIPLY) X(SCREEN) \
  X(SHAPE_AXIS) X(SHAPE) X(WARP_SHAPES) X(MESH_SHAPES) X(LIMIT_USE) X(LIMIT) X(LIMIT_POINT) \
  X(PART_SHAPES) X(ROTATION_SHAPES) X(GLUE_SHAPES) X(LAYER) X(LAYER_FORM) X(LAYER_SHAPES)

/* In the order of their slots, from the third: the table, the field, and its size in bytes. */
#define MOC3_COLUMNS(X) \
  X(PART, RESERVED, 8) X(PART, ID, 64) X(PART, BINDING, 4) X(PART, FIRST_FORM, 4) \
  X(PART, FORM_COUNT, 4) X(PART, VISIBLE, 4) X(PART, ENABLED, 4) X(PART, PARENT, 4) \
  X(DEFORMER, RESERVED, 8) X(DEFORMER, ID, 64) X(DEFORMER, BINDING, 4) X(DEFORMER, VISIBLE, 4) \
  X(DEFORMER, ENABLED, 4) X(DEFORMER, PART, 4) X(DEFORMER, PARENT, 4) X(DEFORMER, TYPE, 4) \
  X(DEFORMER, ROW, 4) \
  X(WARP, BINDING, 4) X(WARP, FIRST_FORM, 4) X(WARP, FORM_COUNT, 4) X(WARP, POINTS, 4) \
  X(WARP, ROWS, 4) X(WARP, COLUMNS, 4) \
  X(ROTATION, BINDING, 4) X(ROTATION, FIRST_FORM, 4) X(ROTATION, FORM_COUNT, 4) \
  X(ROTATION, BASE_ANGLE, 4) \
  X(MESH, RESERVED_1, 8) X(MESH, RESERVED_2, 8) X(MESH, RESERVED_3, 8) X(MESH, RESERVED_4, 8) \
  X(MESH, ID, 64) X(MESH, BINDING, 4) X(MESH, FIRST_FORM, 4) X(MESH, FORM_COUNT, 4) \
  X(MESH, VISIBLE, 4) X(MESH, ENABLED, 4) X(MESH, PART, 4) X(MESH, DEFORMER, 4) \
  X(MESH, TEXTURE, 4) X(MESH, FLAGS, 1) X(MESH, VERTICES, 4) X(MESH, FIRST_UV, 4) \
  X(MESH, FIRST_INDEX, 4) X(MESH, INDEX_COUNT, 4) X(MESH, FIRST_MASK, 4) X(MESH, MASK_COUNT, 4) \
  X(PARAMETER, RESERVED_1, 8) X(PARAMETER, ID, 64) X(PARAMETER, MAX, 4) X(PARAMETER, MIN, 4) \
  X(PARAMETER, DEFAULT, 4) X(PARAMETER, WRAPS, 4) X(PARAMETER, DECIMALS, 4) \
  X(PARAMETER, FIRST_AXIS, 4) X(PARAMETER, AXIS_COUNT, 4) \
  X(PART_FORM, ORDER, 4) \
  X(WARP_FORM, OPACITY, 4) X(WARP_FORM, FIRST_COORDINATE, 4) \
  X(ROTATION_FORM, OPACITY, 4) X(ROTATION_FORM, ANGLE, 4) X(ROTATION_FORM, ORIGIN_X, 4) \
  X(ROTATION_FORM, ORIGIN_Y, 4) X(ROTATION_FORM, SCALE, 4) X(ROTATION_FORM, FLIP_X, 4) \
  X(ROTATION_FORM, FLIP_Y, 4) \
  X(MESH_FORM, OPACITY, 4) X(MESH_FORM, ORDER, 4) X(MESH_FORM, FIRST_COORDINATE, 4) \
  X(COORDINATE, VALUE, 4) \
  X(AXIS_USE, AXIS, 4) \
  X(BINDING, FIRST_USE, 4) X(BINDING, USE_COUNT, 4) \
  X(AXIS, FIRST_KEY, 4) X(AXIS, KEY_COUNT, 4) \
  X(KEY, VALUE, 4) \
  X(UV, VALUE, 4) \
  X(INDEX, VERTEX, 2) \
  X(MASK, MESH, 4) \
  X(GROUP, FIRST_ITEM, 4) X(GROUP, ITEM_COUNT, 4) X(GROUP, TOTAL, 4) X(GROUP, MAX_ORDER, 4) \
  X(GROUP, MIN_ORDER, 4) \
  X(ITEM, TYPE, 4) X(ITEM, OBJECT, 4) X(ITEM, GROUP, 4) \
  X(GLUE, RESERVED, 8) X(GLUE, ID, 64) X(GLUE, BINDING, 4) X(GLUE, FIRST_FORM, 4) \
  X(GLUE, FORM_COUNT, 4) X(GLUE, MESH_A, 4) X(GLUE, MESH_B, 4) X(GLUE, FIRST_END, 4) \
  X(GLUE, END_COUNT, 4) \
  X(GLUE_END, WEIGHT, 4) X(GLUE_END, VERTEX, 2) \
  X(GLUE_FORM, INTENSITY, 4) \
  X(WARP, BILINEAR, 4) \
  X(PARAMETER, RESERVED_2, 8) X(PARAMETER, FIRST_KEY, 4) X(PARAMETER, KEY_COUNT, 4) \
  X(WARP, FIRST_COLOR, 4) \
  X(ROTATION, FIRST_COLOR, 4) \
  X(MESH, FIRST_COLOR, 4) \
  X(MULTIPLY, RED, 4) X(MULTIPLY, GREEN, 4) X(MULTIPLY, BLUE, 4) \
  X(SCREEN, RED, 4) X(SCREEN, GREEN, 4) X(SCREEN, BLUE, 4) \
  X(PARAMETER, TYPE, 4) X(PARAMETER, FIRST_SHAPE_AXIS, 4) X(PARAMETER, SHAPE_AXIS_COUNT, 4) \
  X(SHAPE_AXIS, FIRST_KEY, 4) X(SHAPE_AXIS, KEY_COUNT, 4) X(SHAPE_AXIS, NEUTRAL, 4) \
  X(SHAPE, AXIS, 4) X(SHAPE, FIRST_FORM, 4) X(SHAPE, FORM_COUNT, 4) X(SHAPE, FIRST_LIMIT, 4) \
  X(SHAPE, LIMIT_COUNT, 4) \
  X(WARP_SHAPES, TARGET, 4) X(WARP_SHAPES, FIRST, 4) X(WARP_SHAPES, COUNT, 4) \
  X(MESH_SHAPES, TARGET, 4) X(MESH_SHAPES, FIRST, 4) X(MESH_SHAPES, COUNT, 4) \
  X(LIMIT_USE, LIMIT, 4) \
  X(LIMIT, PARAMETER, 4) X(LIMIT, FIRST_POINT, 4) X(LIMIT, POINT_COUNT, 4) \
  X(LIMIT_POINT, KEY, 4) X(LIMIT_POINT, WEIGHT, 4) \
  X(WARP_FORM, MULTIPLY, 4) X(WARP_FORM, SCREEN, 4) \
  X(ROTATION_FORM, MULTIPLY, 4) X(ROTATION_FORM, SCREEN, 4) \
  X(MESH_FORM, MULTIPLY, 4) X(MESH_FORM, SCREEN, 4) \
  X(PART_SHAPES, TARGET, 4) X(PART_SHAPES, FIRST, 4) X(PART_SHAPES, COUNT, 4) \
  X(ROTATION_SHAPES, TARGET, 4) X(ROTATION_SHAPES, FIRST, 4) X(ROTATION_SHAPES, COUNT, 4) \
  X(GLUE_SHAPES, TARGET, 4) X(GLUE_SHAPES, FIRST, 4) X(GLUE_SHAPES, COUNT, 4) \
  X(PART, LAYER, 4) \
  X(MESH, BLEND, 4) \
  X(LAYER, RESERVED, 8) X(LAYER, OWNER, 4) X(LAYER, FLAGS, 1) X(LAYER, BLEND, 4) \
  X(LAYER, FIRST_MASK, 4) X(LAYER, MASK_COUNT, 4) \
  X(PART_FORM, LAYER_FORM, 4) \
  X(LAYER_FORM, OPACITY, 4) X(LAYER_FORM, MULTIPLY, 4) X(LAYER_FORM, SCREEN, 4) \
  X(LAYER_SHAPES, TARGET, 4) X(LAYER_SHAPES, FIRST, 4) X(LAYER_SHAPES, COUNT, 4)

/* clang-format on */

#define MOC3_NAME_TABLE(table) TABLE_##table,
#define MOC3_NAME_COLUMN(table, field, size) table##_##field,

typedef enum {
  MOC3_TABLES(MOC3_NAME_TABLE) MOC3_TABLE_COUNT
} Moc3Table;

typedef enum {
  NO_COLUMN,
  MOC3_CANVAS_SLOT,
  MOC3_COLUMNS(MOC3_NAME_COLUMN) MOC3_SLOT_COUNT
} Moc3Column;

typedef struct {
  MienRigBuilder *builder;
  int version;
  guint counts[MOC3_TABLE_COUNT];
  guint32 offsets[MOC3_SLOT_COUNT];
  guint slot_count;
} Moc3;

/* Reads the header, and checks that the canvas and every column lie within the file. */
gboolean mien_moc3_open(Moc3 *moc, MienRigBuilder *builder);

/* Whether the file's version has it. */
gboolean mien_moc3_has(const Moc3 *moc, Moc3Column column);
/* Fails with a message that starts by naming a cell. */
void mien_moc3_fail(Moc3 *moc, Moc3Column column, guint row, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Where `count` rows start in the file. The answer is of no use if the builder has failed. */
gsize mien_moc3_offset(Moc3 *moc, Moc3Column column, guint row, guint64 count);
gint32 mien_moc3_integer(Moc3 *moc, Moc3Column column, guint row);
guint mien_moc3_count(Moc3 *moc, Moc3Column column, guint row);
float mien_moc3_float(Moc3 *moc, Moc3Column column, guint row);
char *mien_moc3_id(Moc3 *moc, Moc3Column column, guint row);

/* A row of another table. A negative one is MIEN_RIG_NONE where it is optional. */
guint mien_moc3_row(Moc3 *moc, Moc3Column column, guint row, Moc3Table table);
guint mien_moc3_optional_row(Moc3 *moc, Moc3Column column, guint row, Moc3Table table);
/* Rows of another table, from a column of firsts and the column of counts after it. They are
 * counted against the budget, as the caller will walk them. */
MienRigRange mien_moc3_range(Moc3 *moc, Moc3Column firsts, guint row, Moc3Table table);
/* Adds rows of floats to the rig's numbers. */
MienRigRange mien_moc3_add_numbers(Moc3 *moc, Moc3Column column, MienRigRange rows);
