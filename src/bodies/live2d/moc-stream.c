#include "bodies/live2d/moc-stream.h"

#include <string.h>

#include "base/limit.h"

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

typedef struct {
  MienRigBuilder *builder;
  GArray *values;
  GArray *finished; /* what back references count in */
  gsize offset;
  guint depth;
} Parser;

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
has_room(Parser *parser, guint64 size)
{
  if (size > parser->builder->size - parser->offset)
    mien_rig_builder_fail(parser->builder,
                          "the file is truncated: what starts at byte %" G_GSIZE_FORMAT
                          " runs past its end",
                          parser->offset);
  return !parser->builder->error;
}

static MocValue
take(Parser *parser, MocTag tag, guint count, guint size)
{
  MocValue value = { tag, (guint)parser->offset, count };

  if (!has_room(parser, (guint64)count * size))
    return null_value;
  parser->offset += (gsize)count * size;
  return value;
}

static guint32
take_word(Parser *parser)
{
  MocValue word = take(parser, MOC_PLAIN, 1, 4);

  return word.count ? mien_rig_builder_word(parser->builder, word.at) : 0;
}

static guint
take_varint(Parser *parser)
{
  guint number = 0;

  for (int i = 0; i < 4 && has_room(parser, 1); i++) {
    guint8 byte = parser->builder->data[parser->offset++];

    number = number << 7 | (byte & 0x7FU);
    if (byte < 0x80)
      return number;
  }
  mien_rig_builder_fail(parser->builder, "the number before byte %" G_GSIZE_FORMAT " is too long",
                        parser->offset);
  return 0;
}

static MocValue parse_object(Parser *parser);

/* Members lie side by side, so their room is taken before that of their own members. */
static MocValue
reserve_members(Parser *parser, MocTag tag, guint count)
{
  MocValue container = { tag, parser->values->len, count };

  if (!mien_rig_builder_spend(parser->builder, count, sizeof(MocValue)))
    return null_value;
  g_array_set_size(parser->values, container.at + count);
  return container;
}

static MocValue
parse_list(Parser *parser)
{
  guint count = take_varint(parser);
  MocValue list = has_room(parser, count) ? reserve_members(parser, MOC_LIST, count) : null_value;

  MIEN_RIG_FOR (parser->builder, i, list.count) {
    MocValue member = parse_object(parser);

    g_array_index(parser->values, MocValue, list.at + i) = member;
  }
  return list;
}

static MocValue
parse_field(Parser *parser, char letter)
{
  switch (letter) {
  case 'O':
    return parse_object(parser);
  case 'W':
    return take(parser, MOC_PLAIN, 1, 4);
  case 'B':
    return take(parser, MOC_PLAIN, 1, 1);
  case 'A':
    return take(parser, MOC_PLAIN, take_varint(parser), 4);
  default:
    if (mien_rig_builder_word(parser->builder, parser->offset - 4) & HAS_COLOR_GROUP)
      return take(parser, MOC_PLAIN, 1, 4);
    return null_value;
  }
}

static MocValue
parse_record(Parser *parser, const Kind *kind)
{
  MocValue record = reserve_members(parser, kind->tag, kind->size);
  const char *letter = kind->fields;

  MIEN_RIG_FOR (parser->builder, i, record.count) {
    int since = 0;
    MocValue field = null_value;

    for (; !g_ascii_isalpha(*letter); letter++)
      since = 10 * since + MAX(g_ascii_digit_value(*letter), 0);
    if (parser->builder->rig->version >= since)
      field = parse_field(parser, *letter);
    g_array_index(parser->values, MocValue, record.at + i) = field;
    letter++;
  }
  return record;
}

static MocValue
parse_body(Parser *parser, const Kind *kind)
{
  switch (kind->body) {
  case BODY_BYTES:
    return take(parser, kind->tag, 1, kind->size);
  case BODY_ARRAY:
    return take(parser, kind->tag, take_varint(parser), kind->size);
  case BODY_LIST:
    return parse_list(parser);
  case BODY_RECORD:
    return parse_record(parser, kind);
  default:
    return null_value;
  }
}

static MocValue
follow_back_reference(Parser *parser)
{
  guint32 index = take_word(parser);

  if (index >= parser->finished->len)
    mien_rig_builder_fail(parser->builder, "a back reference names object %u, of only %u so far",
                          index, parser->finished->len);
  return parser->builder->error ? null_value : g_array_index(parser->finished, MocValue, index);
}

static MocValue
parse_object(Parser *parser)
{
  guint tag = take_varint(parser);
  const Kind *kind = find_kind(tag == MOC_OLD_INTEGERS ? MOC_INTEGERS : tag);
  MocValue value;

  if (tag == MOC_BACK_REFERENCE)
    return follow_back_reference(parser);
  if (!kind) {
    mien_rig_builder_fail(parser->builder, "unknown tag %u before byte %" G_GSIZE_FORMAT, tag,
                          parser->offset);
    return null_value;
  }
  if (parser->depth == MIEN_MAX_MOC_DEPTH) {
    mien_rig_builder_exceed(parser->builder, "objects nest more than %d deep", MIEN_MAX_MOC_DEPTH);
    return null_value;
  }

  parser->depth++;
  value = parse_body(parser, kind);
  parser->depth--;
  mien_rig_builder_append(parser->builder, parser->finished, &value);
  return value;
}

void
mien_moc_tree_parse(MocTree *tree, MienRigBuilder *builder)
{
  g_autoptr(GArray) finished = g_array_new(FALSE, FALSE, sizeof(MocValue));
  Parser parser = { builder, g_array_new(FALSE, TRUE, sizeof(MocValue)), finished, strlen("moc"),
                    0 };
  int version = has_room(&parser, 1) ? builder->data[parser.offset++] : 0;

  builder->is_big_endian = TRUE;
  builder->rig->version = version;
  if (version > NEWEST_VERSION)
    mien_rig_builder_fail(builder, "version %d of .moc is not supported; the newest is %d", version,
                          NEWEST_VERSION);
  *tree = (MocTree){ builder, parser.values, parse_object(&parser) };
  if (version >= FIRST_VERSION_WITH_END_MARK && take_word(&parser) != END_MARK)
    mien_rig_builder_fail(builder, "the end mark does not follow the model");
}

void
mien_moc_tree_clear(MocTree *tree)
{
  g_array_unref(tree->values);
}

MocValue
mien_moc_member(const MocTree *tree, MocValue container, guint index)
{
  if (index >= container.count || tree->builder->error)
    return null_value;
  return g_array_index(tree->values, MocValue, container.at + index);
}

MocValue
mien_moc_check(const MocTree *tree, MocValue value, MocTag tag)
{
  gboolean may_be_null = tag == MOC_LIST || tag == MOC_FLOATS || tag == MOC_INTEGERS;

  if (value.tag == tag || (value.tag == MOC_NULL && may_be_null))
    return value;
  mien_rig_builder_fail(tree->builder, "expected %s, not %s", find_kind(tag)->name,
                        find_kind(value.tag)->name);
  return null_value;
}

MocValue
mien_moc_expect(const MocTree *tree, MocValue container, guint index, MocTag tag)
{
  return mien_moc_check(tree, mien_moc_member(tree, container, index), tag);
}
