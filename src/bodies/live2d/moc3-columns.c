#include "bodies/live2d/moc3-columns.h"

#include <string.h>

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

static gboolean
read_header(Moc3 *moc)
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
  return !builder->error;
}

static void
read_counts(Moc3 *moc)
{
  guint table_count = versions[moc->version].tables;

  check_within(moc, moc->offsets[0], (guint64)4 * table_count, "counts");
  MIEN_RIG_FOR (moc->builder, i, table_count) {
    moc->counts[i] = mien_rig_builder_word(moc->builder, moc->offsets[0] + (gsize)4 * i);
    if (moc->counts[i] > G_MAXINT32) {
      g_autofree char *name = g_ascii_strdown(table_names[i], -1);

      mien_rig_builder_fail(moc->builder, "the count of table '%s' is negative", name);
    }
  }
}

gboolean
mien_moc3_open(Moc3 *moc, MienRigBuilder *builder)
{
  *moc = (Moc3){ .builder = builder };
  if (!read_header(moc))
    return FALSE;
  read_counts(moc);
  check_within(moc, moc->offsets[MOC3_CANVAS_SLOT], CANVAS_SIZE, "canvas");
  for (guint i = MOC3_CANVAS_SLOT + 1; i < moc->slot_count && !builder->error; i++) {
    guint64 size = (guint64)moc->counts[columns[i].table] * columns[i].size;

    if (size > 0)
      check_within(moc, moc->offsets[i], size, columns[i].name);
  }
  return !builder->error;
}

gboolean
mien_moc3_has(const Moc3 *moc, Moc3Column column)
{
  return column != NO_COLUMN && column < moc->slot_count;
}

void
mien_moc3_fail(Moc3 *moc, Moc3Column column, guint row, const char *format, ...)
{
  g_autofree char *name = g_ascii_strdown(columns[column].name, -1);
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start(arguments, format);
  cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  mien_rig_builder_fail(moc->builder, "%s[%u]: %s", name, row, cause);
}

gsize
mien_moc3_offset(Moc3 *moc, Moc3Column column, guint row, guint64 count)
{
  guint row_count = mien_moc3_has(moc, column) ? moc->counts[columns[column].table] : 0;

  if (count == 0 || moc->builder->error)
    return 0;
  if (row + count > row_count)
    mien_moc3_fail(moc, column, row, "%" G_GUINT64_FORMAT " rows from here are out of range, of %u",
                   count, row_count);
  return moc->offsets[column] + (gsize)row * columns[column].size;
}

gint32
mien_moc3_integer(Moc3 *moc, Moc3Column column, guint row)
{
  const guint8 *data = moc->builder->bytes;
  gsize at = mien_moc3_offset(moc, column, row, 1);

  if (moc->builder->error)
    return 0;
  if (columns[column].size == 1)
    return data[at];
  if (columns[column].size == 2)
    return moc->builder->is_big_endian ? data[at] << 8 | data[at + 1]
                                       : data[at + 1] << 8 | data[at];
  return (gint32)mien_rig_builder_word(moc->builder, at);
}

guint
mien_moc3_count(Moc3 *moc, Moc3Column column, guint row)
{
  gint32 count = mien_moc3_integer(moc, column, row);

  if (count < 0)
    mien_moc3_fail(moc, column, row, "%d is negative", count);
  return (guint)MAX(count, 0);
}

float
mien_moc3_float(Moc3 *moc, Moc3Column column, guint row)
{
  gsize at = mien_moc3_offset(moc, column, row, 1);

  return moc->builder->error ? 0 : mien_rig_builder_float(moc->builder, at);
}

char *
mien_moc3_id(Moc3 *moc, Moc3Column column, guint row)
{
  gsize at = mien_moc3_offset(moc, column, row, 1);

  if (moc->builder->error)
    return g_strdup("");
  return mien_rig_builder_text(moc->builder, at,
                               strnlen((const char *)moc->builder->bytes + at, ID_SIZE));
}

guint
mien_moc3_row(Moc3 *moc, Moc3Column column, guint row, Moc3Table table)
{
  gint32 target = mien_moc3_integer(moc, column, row);

  if ((guint)target < moc->counts[table])
    return (guint)target;
  mien_moc3_fail(moc, column, row, "row %d is out of range, of %u", target, moc->counts[table]);
  return 0;
}

guint
mien_moc3_optional_row(Moc3 *moc, Moc3Column column, guint row, Moc3Table table)
{
  if (!mien_moc3_has(moc, column) || mien_moc3_integer(moc, column, row) < 0)
    return MIEN_RIG_NONE;
  return mien_moc3_row(moc, column, row, table);
}

MienRigRange
mien_moc3_range(Moc3 *moc, Moc3Column firsts, guint row, Moc3Table table)
{
  gint32 first = mien_moc3_integer(moc, firsts, row);
  guint count = mien_moc3_count(moc, firsts + 1, row);

  if (count > 0 && (first < 0 || (guint64)first + count > moc->counts[table]))
    mien_moc3_fail(moc, firsts, row, "%u rows from %d are out of range, of %u", count, first,
                   moc->counts[table]);
  if (count == 0 || !mien_rig_builder_spend(moc->builder, count, sizeof(guint32)))
    return (MienRigRange){ 0 };
  return (MienRigRange){ (guint)first, count };
}

MienRigRange
mien_moc3_add_numbers(Moc3 *moc, Moc3Column column, MienRigRange rows)
{
  gsize at = mien_moc3_offset(moc, column, rows.first, rows.count);

  return mien_rig_builder_add_numbers(moc->builder, at, rows.count);
}
