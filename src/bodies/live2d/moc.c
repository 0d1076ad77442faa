/* Reads a Cubism 2 .moc: parses its stream of tagged objects into a tree, and makes a rig of that.
 */
#include <string.h>

#include "base/limit.h"
#include "bodies/live2d/rig-builder.h"

typedef enum {
  MOC_NULL = 0,
  MOC_STRING = 1,
  MOC_LIST = 15,
  MOC_OLD_INTEGERS = 16,
  MOC_INTEGERS = 25,
  MOC_DOUBLES = 26,
  MOC_FLOATS = 27,
  MOC_BACK_REFERENCE = 33,
  MOC_MESH_ID = 50,
  MOC_DEFORMER_ID = 51,
  MOC_PARAMETER_ID = 60,
  MOC_WARP = 65,
  MOC_PIVOTS = 66,
  MOC_AXIS = 67,
  MOC_AFFINE = 68,
  MOC_AFFINE_KEYFORM = 69,
  MOC_MESH = 70,
  MOC_PARAMETER = 131,
  MOC_PART = 133,
  MOC_PART_ID = 134,
  MOC_MODEL = 136,
  MOC_PARAMETER_SET = 137,
  MOC_AVATAR_PART = 142,
  MOC_PLAIN = 1 << 30, /* a field without a tag */
} MocTag;

/* The fields of each kind of record. One that the file's version lacks is null. */
enum {
  MOC_MODEL_PARAMETERS,
  MOC_MODEL_PARTS,
  MOC_MODEL_WIDTH,
  MOC_MODEL_HEIGHT
};
enum {
  MOC_PARAMETER_MIN,
  MOC_PARAMETER_MAX,
  MOC_PARAMETER_DEFAULT,
  MOC_PARAMETER_NAME
};
enum {
  MOC_PART_FLAGS,
  MOC_PART_NAME,
  MOC_PART_DEFORMERS,
  MOC_PART_MESHES
};
enum {
  MOC_AXIS_PARAMETER,
  MOC_AXIS_KEY_COUNT,
  MOC_AXIS_KEYS
};
enum {
  MOC_OBJECT_NAME,
  MOC_OBJECT_PARENT
}; /* of deformers and meshes */
enum {
  MOC_WARP_ROWS = 2,
  MOC_WARP_COLUMNS,
  MOC_WARP_PIVOTS,
  MOC_WARP_GRIDS,
  MOC_WARP_OPACITIES
};
enum {
  MOC_AFFINE_PIVOTS = 2,
  MOC_AFFINE_KEYFORMS,
  MOC_AFFINE_OPACITIES
};
enum {
  MOC_KEYFORM_X,
  MOC_KEYFORM_Y,
  MOC_KEYFORM_SCALE_X,
  MOC_KEYFORM_SCALE_Y,
  MOC_KEYFORM_ANGLE,
  MOC_KEYFORM_MIRROR_X,
  MOC_KEYFORM_MIRROR_Y,
};
enum {
  MOC_MESH_PIVOTS = 2,
  MOC_MESH_AVERAGE_ORDER,
  MOC_MESH_ORDERS,
  MOC_MESH_OPACITIES,
  MOC_MESH_MASKS,
  MOC_MESH_TEXTURE,
  MOC_MESH_VERTEX_COUNT,
  MOC_MESH_TRIANGLE_COUNT,
  MOC_MESH_INDICES,
  MOC_MESH_POSITIONS,
  MOC_MESH_UVS,
  MOC_MESH_OPTIONS,
};

/* The members of a list or a record start `at` a place in the tree's values. Anything else lies
 * `at` an offset in the file, all within it. */
typedef struct {
  MocTag tag;
  guint at, count;
} MocValue;

#define NEWEST_VERSION 11
#define FIRST_VERSION_WITH_END_MARK 8
#define END_MARK 0x88888888
#define HAS_COLOR_GROUP 1

typedef enum {
  BODY_NOTHING,
  BODY_BYTES, /* `size` of them */
  BODY_ARRAY, /* of elements of `size` */
  BODY_LIST,
  BODY_RECORD,
} Body;

/* A record's fields are letters: an Object, a Word, a Byte, an Array of words, or a word that is
 * there if the one before says that a color Group follows. A number before one is the version that
 * brought it. */
typedef struct {
  MocTag tag;
  const char *name;
  Body body;
  guint size;
  const char *fields;
} Kind;

static const Kind kinds[] = {
  { MOC_NULL, "null", BODY_NOTHING, 0, NULL },
  { MOC_FLOATS, "an array of floats", BODY_ARRAY, 4, NULL },
  { MOC_LIST, "a list", BODY_LIST, 0, NULL },
  { MOC_INTEGERS, "an array of integers", BODY_ARRAY, 4, NULL },
  { MOC_DOUBLES, "an array of doubles", BODY_ARRAY, 8, NULL },
  { MOC_STRING, "a string", BODY_ARRAY, 1, NULL },
  { MOC_MESH_ID, "a mesh's id", BODY_ARRAY, 1, NULL },
  { MOC_DEFORMER_ID, "a deformer's id", BODY_ARRAY, 1, NULL },
  { MOC_PARAMETER_ID, "a parameter's id", BODY_ARRAY, 1, NULL },
  { MOC_PART_ID, "a part's id", BODY_ARRAY, 1, NULL },
  { MOC_WARP, "a warp", BODY_RECORD, 7, "OOWWOO 10A" },
  { MOC_PIVOTS, "a pivot table", BODY_RECORD, 1, "O" },
  { MOC_AXIS, "an axis", BODY_RECORD, 3, "OWO" },
  { MOC_AFFINE, "a deformer", BODY_RECORD, 5, "OOOO 10A" },
  { MOC_AFFINE_KEYFORM, "an affine keyform", BODY_RECORD, 7, "WWWWW 10B 10B" },
  { MOC_MESH, "a mesh", BODY_RECORD, 15, "OOOWAA 11O WWWOOO 8W 8G" },
  { MOC_PARAMETER, "a parameter", BODY_RECORD, 4, "WWWO" },
  { MOC_PART, "a part", BODY_RECORD, 4, "BOOO" },
  { MOC_MODEL, "a model", BODY_RECORD, 4, "OOWW" },
  { MOC_PARAMETER_SET, "a set of parameters", BODY_RECORD, 1, "O" },
  { MOC_AVATAR_PART, "an avatar's part", BODY_RECORD, 3, "OOO" },
  { 10, "a color", BODY_BYTES, 4, NULL },
  { 11, "a rectangle", BODY_BYTES, 32, NULL },
  { 12, "a rectangle", BODY_BYTES, 16, NULL },
  { 13, "a point", BODY_BYTES, 16, NULL },
  { 14, "a point", BODY_BYTES, 8, NULL },
  { 17, "a matrix", BODY_BYTES, 48, NULL },
  { 21, "a rectangle", BODY_BYTES, 16, NULL },
  { 22, "a point", BODY_BYTES, 8, NULL },
};

/* A deformer or a mesh, and the part that lists it. */
typedef struct {
  MocValue record;
  guint part;
} Listed;

typedef struct {
  MienRigBuilder *builder;
  GArray *values;   /* of MocValue: the members of all lists and records */
  GArray *finished; /* of MocValue: the objects that back references can name */
  gsize offset;
  guint depth;
  GArray *deformers, *meshes; /* of Listed */
  GPtrArray *deformer_ids;
  GTree *deformer_indices;
} Reader;

static const MocValue null_value = { MOC_NULL, 0, 0 };

static const Kind *
find_kind(guint tag)
{
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    if (kinds[i].tag == tag)
      return &kinds[i];
  }
  return NULL;
}

static gboolean
has_room(Reader *reader, guint64 size)
{
  if (size > reader->builder->size - reader->offset)
    mien_rig_builder_fail(reader->builder,
                          "the file is truncated: what starts at byte %" G_GSIZE_FORMAT
                          " runs past its end",
                          reader->offset);
  return !reader->builder->error;
}

static MocValue
take(Reader *reader, MocTag tag, guint count, guint size)
{
  MocValue value = { tag, (guint)reader->offset, count };

  if (!has_room(reader, (guint64)count * size))
    return null_value;
  reader->offset += (gsize)count * size;
  return value;
}

static guint32
take_word(Reader *reader)
{
  MocValue word = take(reader, MOC_PLAIN, 1, 4);

  return word.count ? mien_rig_builder_word(reader->builder, word.at) : 0;
}

static guint
take_varint(Reader *reader)
{
  guint number = 0;

  for (int i = 0; i < 4 && has_room(reader, 1); i++) {
    guint8 byte = reader->builder->bytes[reader->offset++];

    number = number << 7 | (byte & 0x7FU);
    if (byte < 0x80)
      return number;
  }
  mien_rig_builder_fail(reader->builder, "the number before byte %" G_GSIZE_FORMAT " is too long",
                        reader->offset);
  return 0;
}

static MocValue parse_object(Reader *reader);

/* A container's members are consecutive, so their slots are reserved before any is parsed. */
static MocValue
reserve_members(Reader *reader, MocTag tag, guint count)
{
  MocValue container = { tag, reader->values->len, count };

  if (!mien_rig_builder_spend(reader->builder, count, sizeof(MocValue)))
    return null_value;
  g_array_set_size(reader->values, container.at + count);
  return container;
}

static MocValue
parse_list(Reader *reader)
{
  guint count = take_varint(reader);
  MocValue list = has_room(reader, count) ? reserve_members(reader, MOC_LIST, count) : null_value;

  MIEN_RIG_FOR (reader->builder, i, list.count) {
    MocValue member = parse_object(reader);

    g_array_index(reader->values, MocValue, list.at + i) = member;
  }
  return list;
}

static MocValue
parse_field(Reader *reader, char letter)
{
  switch (letter) {
  case 'O':
    return parse_object(reader);
  case 'W':
    return take(reader, MOC_PLAIN, 1, 4);
  case 'B':
    return take(reader, MOC_PLAIN, 1, 1);
  case 'A':
    return take(reader, MOC_PLAIN, take_varint(reader), 4);
  default:
    if (mien_rig_builder_word(reader->builder, reader->offset - 4) & HAS_COLOR_GROUP)
      return take(reader, MOC_PLAIN, 1, 4);
    return null_value;
  }
}

static MocValue
parse_record(Reader *reader, const Kind *kind)
{
  MocValue record = reserve_members(reader, kind->tag, kind->size);
  const char *letter = kind->fields;

  MIEN_RIG_FOR (reader->builder, i, record.count) {
    int since = 0;
    MocValue field = null_value;

    for (; !g_ascii_isalpha(*letter); letter++)
      since = 10 * since + MAX(g_ascii_digit_value(*letter), 0);
    if (reader->builder->rig->version >= since)
      field = parse_field(reader, *letter);
    g_array_index(reader->values, MocValue, record.at + i) = field;
    letter++;
  }
  return record;
}

static MocValue
follow_back_reference(Reader *reader)
{
  guint32 index = take_word(reader);

  if (index >= reader->finished->len)
    mien_rig_builder_fail(reader->builder, "a back reference names object %u, of only %u so far",
                          index, reader->finished->len);
  return reader->builder->error ? null_value : g_array_index(reader->finished, MocValue, index);
}

static MocValue
parse_object(Reader *reader)
{
  guint tag = take_varint(reader);
  const Kind *kind = find_kind(tag == MOC_OLD_INTEGERS ? MOC_INTEGERS : tag);
  MocValue value = null_value;

  if (tag == MOC_BACK_REFERENCE)
    return follow_back_reference(reader);
  if (!kind) {
    mien_rig_builder_fail(reader->builder, "unknown tag %u before byte %" G_GSIZE_FORMAT, tag,
                          reader->offset);
    return null_value;
  }
  if (reader->depth == MIEN_MAX_MOC_DEPTH) {
    mien_rig_builder_exceed(reader->builder, "objects nest more than %d deep", MIEN_MAX_MOC_DEPTH);
    return null_value;
  }

  reader->depth++;
  if (kind->body == BODY_LIST)
    value = parse_list(reader);
  else if (kind->body == BODY_RECORD)
    value = parse_record(reader, kind);
  else if (kind->body != BODY_NOTHING)
    value = take(reader, kind->tag, kind->body == BODY_ARRAY ? take_varint(reader) : 1, kind->size);
  reader->depth--;
  mien_rig_builder_append(reader->builder, reader->finished, &value);
  return value;
}

static MocValue
parse_file(Reader *reader)
{
  MienRigBuilder *builder = reader->builder;
  int version = has_room(reader, 1) ? builder->bytes[reader->offset++] : 0;

  builder->is_big_endian = TRUE;
  builder->rig->version = version;
  if (version > NEWEST_VERSION)
    mien_rig_builder_fail(builder, "version %d of .moc is not supported; the newest is %d", version,
                          NEWEST_VERSION);

  MocValue root = parse_object(reader);
  if (version >= FIRST_VERSION_WITH_END_MARK && take_word(reader) != END_MARK)
    mien_rig_builder_fail(builder, "the end mark does not follow the model");
  return root;
}

/* Null where a list or a record has no such member. */
static MocValue
get_member(const Reader *reader, MocValue container, guint index)
{
  if (index >= container.count || reader->builder->error)
    return null_value;
  return g_array_index(reader->values, MocValue, container.at + index);
}

static MocValue
check_tag(const Reader *reader, MocValue value, MocTag tag)
{
  gboolean may_be_null = tag == MOC_LIST || tag == MOC_FLOATS || tag == MOC_INTEGERS;

  if (value.tag == tag || (value.tag == MOC_NULL && may_be_null))
    return value;
  mien_rig_builder_fail(reader->builder, "expected %s, not %s", find_kind(tag)->name,
                        find_kind(value.tag)->name);
  return null_value;
}

/* A member that must have a tag. Otherwise it fails the builder and gives null. A null counts as an
 * empty list or array. */
static MocValue
expect_member(const Reader *reader, MocValue container, guint index, MocTag tag)
{
  return check_tag(reader, get_member(reader, container, index), tag);
}

/* From the tree to the rig. */

#define SNAP 0.0001
#define CANVAS_ID "DST_BASE"
#define PART_IS_VISIBLE 0x40
#define MESH_IS_DOUBLE_SIDED 32

static gint32
get_integer(Reader *reader, MocValue record, guint field)
{
  MocValue value = get_member(reader, record, field);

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
  MocValue value = get_member(reader, record, field);

  return value.count ? mien_rig_builder_float(reader->builder, value.at) : 0;
}

static guint8
get_byte(Reader *reader, MocValue record, guint field)
{
  MocValue value = get_member(reader, record, field);

  return value.count ? reader->builder->bytes[value.at] : 0;
}

static char *
get_id(Reader *reader, MocValue record, guint field, MocTag tag)
{
  MocValue id = expect_member(reader, record, field, tag);

  return mien_rig_builder_text(reader->builder, id.at, id.count);
}

/* Empty for a null. */
static char *
get_optional_id(Reader *reader, MocValue record, guint field, MocTag tag)
{
  if (get_member(reader, record, field).tag == MOC_NULL)
    return g_strdup("");
  return get_id(reader, record, field, tag);
}

/* The list that is a record's only field. */
static MocValue
get_wrapped_list(Reader *reader, MocValue record, guint field, MocTag tag)
{
  MocValue wrapper = expect_member(reader, record, field, tag);

  return expect_member(reader, wrapper, 0, MOC_LIST);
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
    MocValue record = expect_member(reader, list, i, MOC_PARAMETER);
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
  MocValue keys = expect_member(reader, record, MOC_AXIS_KEYS, MOC_FLOATS);
  MienRigAxis axis = { .parameter = (guint)mien_rig_find_parameter(builder->rig, id),
                       .snap = SNAP };

  if (axis.parameter == MIEN_RIG_NONE) {
    g_autofree char *quoted = mien_quote(id);

    mien_rig_builder_warn(builder, "parameter %s is not declared, and stays at 0", quoted);
  }
  check_length(reader, keys, get_count(reader, record, MOC_AXIS_KEY_COUNT), "keys");
  axis.keys = mien_rig_builder_add_numbers(builder, keys.at, keys.count);
  mien_rig_builder_append(builder, builder->data->axes, &axis);
}

/* Returns how many keyforms the object needs, which have to be added next. */
static guint
read_pivots(Reader *reader, MocValue record, guint field, MienRigObject *object)
{
  MocValue axes = get_wrapped_list(reader, record, field, MOC_PIVOTS);
  guint first_axis = reader->builder->data->axes->len;

  MIEN_RIG_FOR (reader->builder, i, axes.count)
    read_axis(reader, expect_member(reader, axes, i, MOC_AXIS));
  object->binding = mien_rig_builder_add_binding(reader->builder, first_axis);
  object->keyforms = mien_rig_builder_next_keyforms(reader->builder);
  return mien_rig_builder_keyform_count(reader->builder, object->binding);
}

static void
read_points(Reader *reader, MocValue record, guint field, guint keyform_count, guint point_count)
{
  MocValue list = expect_member(reader, record, field, MOC_LIST);

  check_length(reader, list, keyform_count, "keyforms");
  MIEN_RIG_FOR (reader->builder, i, keyform_count) {
    MocValue points = expect_member(reader, list, i, MOC_FLOATS);

    if (check_length(reader, points, (guint64)2 * point_count, "coordinates"))
      mien_rig_builder_add_numbers(reader->builder, points.at, points.count);
  }
}

/* Adds keyforms that have only their opacities yet. NULL if the builder has failed. */
static MienKeyform *
read_opacities(Reader *reader, MocValue record, guint field, guint count)
{
  MienRigBuilder *builder = reader->builder;
  MocValue opacities = get_member(reader, record, field);
  guint first = builder->data->keyforms->len;

  if (opacities.tag != MOC_NULL)
    check_length(reader, opacities, count, "opacities");
  MIEN_RIG_FOR (builder, i, count) {
    MienKeyform form = MIEN_KEYFORM_DEFAULT;

    if (opacities.tag != MOC_NULL)
      form.values[MIEN_KEYED_OPACITY] = mien_rig_builder_float(builder, opacities.at + 4 * i);
    mien_rig_builder_append(builder, builder->data->keyforms, &form);
  }
  return builder->error ? NULL : &g_array_index(builder->data->keyforms, MienKeyform, first);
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
  MocValue list = expect_member(reader, record, MOC_AFFINE_KEYFORMS, MOC_LIST);

  rotation->kind = MIEN_DEFORMER_ROTATION;
  check_length(reader, list, count, "keyforms");
  MienKeyform *forms = read_opacities(reader, record, MOC_AFFINE_OPACITIES, count);
  MIEN_RIG_FOR (reader->builder, i, count) {
    MocValue keyform = expect_member(reader, list, i, MOC_AFFINE_KEYFORM);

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
  MienRigObject object = MIEN_RIG_OBJECT_DEFAULT;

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

/* A topological sort, parents first, that also finds cycles. */
static void
sort_deformers(Reader *reader)
{
  enum {
    UNSEEN,
    CLIMBED,
    PLACED
  };
  MienRigData *data = reader->builder->data;
  g_autofree guint8 *states = g_new0(guint8, data->deformer_count + 1);
  g_autofree guint *climbed = g_new(guint, data->deformer_count + 1);
  guint placed_count = 0;

  MIEN_RIG_FOR (reader->builder, i, data->deformer_count) {
    guint height = 0;
    guint at = i;

    for (; at != MIEN_RIG_NONE && states[at] == UNSEEN; at = data->deformers[at].object.deformer) {
      states[at] = CLIMBED;
      climbed[height++] = at;
    }
    if (at != MIEN_RIG_NONE && states[at] == CLIMBED) {
      g_autofree char *quoted = mien_quote(reader->deformer_ids->pdata[at]);

      mien_rig_builder_fail(reader->builder, "the parents of deformer %s form a cycle", quoted);
    }
    while (height > 0) {
      states[climbed[--height]] = PLACED;
      data->deformer_order[placed_count++] = climbed[height];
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
    MienDeformer *deformer = &builder->data->deformers[i];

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
  MocValue orders = get_member(reader, record, MOC_MESH_ORDERS);

  read_points(reader, record, MOC_MESH_POSITIONS, count, mesh->point_count);
  check_length(reader, orders, count, "draw orders");
  MienKeyform *forms = read_opacities(reader, record, MOC_MESH_OPACITIES, count);
  MIEN_RIG_FOR (reader->builder, i, count)
    forms[i].values[MIEN_KEYED_ORDER] =
        (float)(gint32)mien_rig_builder_word(reader->builder, orders.at + 4 * i);
}

static void
read_triangles(Reader *reader, MocValue record, guint index)
{
  MienMesh *mesh = &reader->builder->rig->meshes->meshes[index];
  MocValue indices = expect_member(reader, record, MOC_MESH_INDICES, MOC_INTEGERS);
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
read_mesh(Reader *reader, guint index)
{
  MienRigBuilder *builder = reader->builder;
  Listed listed = g_array_index(reader->meshes, Listed, index);
  MienMesh *mesh = &builder->rig->meshes->meshes[index];
  MienRigObject *object = &builder->data->meshes[index];
  MocValue uvs = expect_member(reader, listed.record, MOC_MESH_UVS, MOC_FLOATS);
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

  guint options = (guint)get_integer(reader, listed.record, MOC_MESH_OPTIONS);
  guint mode = options >> 1 & 15;
  mesh->is_double_sided = (options & MESH_IS_DOUBLE_SIDED) != 0;
  if (mode <= MIEN_COLOR_MODE_MULTIPLICATIVE)
    mesh->blending.color_mode = mode;
  else
    mien_rig_builder_warn(reader->builder, "blend mode %u is unknown, and drawn as normal", mode);
  mien_rig_builder_append(builder, builder->data->items, &item);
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
    mien_id_index_add(builder->data->mesh_indices, builder->rig->mesh_ids[i], i);
    mesh->first_vertex = first_vertex;
    mesh->vertex_count = get_count(reader, record, MOC_MESH_VERTEX_COUNT);
    first_vertex += mesh->vertex_count;
  }
  MIEN_RIG_FOR (builder, i, count)
    read_mesh(reader, i);

  builder->data->groups = g_new(MienOrderGroup, 1);
  builder->data->groups[0] = (MienOrderGroup){ { 0, count }, G_MININT, G_MAXINT };
  builder->data->group_count = 1;
}

static void
list_contents(Reader *reader, MocValue record, guint part)
{
  MocValue deformers = expect_member(reader, record, MOC_PART_DEFORMERS, MOC_LIST);
  MocValue meshes = expect_member(reader, record, MOC_PART_MESHES, MOC_LIST);

  MIEN_RIG_FOR (reader->builder, i, deformers.count) {
    Listed listed = { get_member(reader, deformers, i), part };

    if (listed.record.tag != MOC_WARP)
      check_tag(reader, listed.record, MOC_AFFINE);
    mien_rig_builder_append(reader->builder, reader->deformers, &listed);
  }
  MIEN_RIG_FOR (reader->builder, i, meshes.count) {
    Listed listed = { expect_member(reader, meshes, i, MOC_MESH), part };

    mien_rig_builder_append(reader->builder, reader->meshes, &listed);
  }
}

static void
read_parts(Reader *reader, MocValue model)
{
  MienRigBuilder *builder = reader->builder;
  MocValue list = expect_member(reader, model, MOC_MODEL_PARTS, MOC_LIST);
  MienKeyform form = MIEN_KEYFORM_DEFAULT;
  MienPartObject unkeyed = { MIEN_RIG_OBJECT_DEFAULT, MIEN_RIG_NONE };

  /* These parts have no keyforms, so all share one. */
  unkeyed.object.binding = mien_rig_builder_add_binding(builder, builder->data->axes->len);
  unkeyed.object.keyforms = mien_rig_builder_next_keyforms(builder);
  mien_rig_builder_append(builder, builder->data->keyforms, &form);

  mien_rig_builder_reserve_parts(builder, list.count);
  MIEN_RIG_FOR (builder, i, list.count) {
    MocValue record = expect_member(reader, list, i, MOC_PART);
    MienRigPart *part = &builder->rig->parts[i];

    part->id = get_id(reader, record, MOC_PART_NAME, MOC_PART_ID);
    part->is_visible = (get_byte(reader, record, MOC_PART_FLAGS) & PART_IS_VISIBLE) != 0;
    mien_id_index_add(builder->data->part_indices, part->id, i);
    builder->data->parts[i] = unkeyed;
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
  g_autoptr(GArray) values = g_array_new(FALSE, TRUE, sizeof(MocValue));
  g_autoptr(GArray) finished = g_array_new(FALSE, FALSE, sizeof(MocValue));
  Reader reader = { builder,   values, finished,     strlen("moc"),   0,
                    deformers, meshes, deformer_ids, deformer_indices };
  MocValue model = check_tag(&reader, parse_file(&reader), MOC_MODEL);

  builder->rig->generation = MIEN_CUBISM_2;
  read_canvas(&reader, model);
  read_parameters(&reader, model);
  read_parts(&reader, model);
  read_deformers(&reader);
  read_meshes(&reader);
}
