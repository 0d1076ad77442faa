#include "base/data.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/json-token.h"
#include "base/name.h"
#include "built-in-data.h"

/* Naming the resource here is what makes a static link keep it. */
GBytes *
mien_data_lookup(const char *path)
{
  g_autofree char *full = g_strconcat(MIEN_DATA_PREFIX, path, NULL);

  return g_resource_lookup_data(mien_data_get_resource(), full, 0, NULL);
}

char **
mien_data_list(const char *folder)
{
  g_autofree char *full = g_strconcat(MIEN_DATA_PREFIX, folder, NULL);
  char **names = g_resources_enumerate_children(full, 0, NULL);

  for (char **name = names; *name; name++)
    (*name)[strcspn(*name, "./")] = '\0';
  qsort(names, g_strv_length(names), sizeof *names, mien_name_compare_bytes);
  return names;
}

static GBytes *
require(const char *path)
{
  GBytes *bytes = mien_data_lookup(path);

  if (!bytes)
    g_error("%s is not built in", path);
  return bytes;
}

MienJsonReader *
mien_data_open(const char *path)
{
  g_autoptr(GBytes) bytes = require(path);

  return mien_json_reader_new(bytes, path);
}

void
mien_data_close(MienJsonReader *reader)
{
  GError *error = NULL;

  if (!mien_json_reader_finish(reader, &error))
    g_error("%s", error->message);
  mien_json_reader_free(reader);
}

/* What comes before each entry in memory. */
typedef struct {
  const MienTable *table;
  char *name;
  max_align_t entry[];
} Box;

static Box *
box_of(gconstpointer entry)
{
  return (Box *)((char *)entry - offsetof(Box, entry));
}

gpointer
mien_entry_new(const MienTable *table, const char *name)
{
  Box *box = g_atomic_rc_box_alloc0(sizeof(Box) + table->entry_size);

  box->table = table;
  box->name = g_strdup(name);
  return box->entry;
}

const char *
mien_entry_name(gconstpointer entry)
{
  return box_of(entry)->name;
}

gconstpointer
mien_entry_ref(gconstpointer entry)
{
  if (entry)
    (void)g_atomic_rc_box_acquire(box_of(entry));
  return entry;
}

static void
box_clear(gpointer data)
{
  Box *box = data;

  if (box->table->clear_entry)
    box->table->clear_entry(box->entry);
  g_free(box->name);
}

void
mien_entry_unref(gconstpointer entry)
{
  if (entry)
    g_atomic_rc_box_release_full(box_of(entry), box_clear);
}

struct MienTableRow {
  const char *text; /* in the resource, which is static and not compressed */
  gsize length;
  gconstpointer entry; /* NULL until it is used */
};

/* Returns the key of the member after a brace or a comma, and moves to its value. NULL if there is
 * none. Built-in files have no comments, and their keys no escapes. */
static char *
take_key(const char **cursor, const char *end)
{
  MienJsonToken before = mien_json_token(*cursor, end);
  MienJsonToken key = mien_json_token(before.end, end);

  if (before.type == MIEN_JSON_CLOSE || key.type != MIEN_JSON_STRING)
    return NULL;
  *cursor = mien_json_token(key.end, end).end;
  return g_strndup(key.start + 1, (gsize)(key.end - key.start) - 2);
}

static const char *
find_section(const MienTable *table, const char *cursor, const char *end)
{
  for (;; cursor = mien_json_skip_value(cursor, end)) {
    g_autofree char *key = take_key(&cursor, end);

    if (!key)
      g_error("%s has no '%s'", table->path, table->section);
    if (g_str_equal(key, table->section))
      return cursor;
  }
}

/* To parse a whole file would take most of the time of a program that draws one still. */
static void
list_rows(MienTable *table)
{
  g_autoptr(GBytes) file = require(table->path);
  const char *text = g_bytes_get_data(file, NULL);
  const char *end = text + g_bytes_get_size(file);
  const char *cursor = find_section(table, text, end);
  GPtrArray *names = g_ptr_array_new();
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(MienTableRow));

  for (char *name; (name = take_key(&cursor, end));) {
    MienTableRow row = { .text = cursor };

    cursor = mien_json_skip_value(cursor, end);
    row.length = (gsize)(cursor - row.text);
    g_ptr_array_add(names, name);
    g_array_append_val(rows, row);
  }
  g_ptr_array_add(names, NULL);
  table->names = (const char **)g_ptr_array_free(names, FALSE);
  table->rows = (gpointer)g_array_free(rows, FALSE);
}

const char *const *
mien_table_names(MienTable *table)
{
  if (g_once_init_enter(&table->listed)) {
    list_rows(table);
    g_once_init_leave(&table->listed, TRUE);
  }
  return table->names;
}

static gconstpointer
read_entry(const MienTable *table, const char *name, const MienTableRow *row)
{
  g_autoptr(GBytes) text = g_bytes_new_static(row->text, row->length);
  g_autofree char *source = g_strconcat(table->path, ": ", name, NULL);
  MienJsonReader *reader = mien_json_reader_new(text, source);
  gpointer entry = mien_entry_new(table, name);

  table->read_entry(mien_json_reader_root(reader), mien_entry_name(entry), NULL, entry);
  mien_data_close(reader);
  return entry;
}

gconstpointer
mien_table_entry(MienTable *table, guint index)
{
  const char *name = mien_table_names(table)[index];
  MienTableRow *row = &table->rows[index];

  if (g_once_init_enter(&row->entry))
    g_once_init_leave(&row->entry, read_entry(table, name, row));
  return row->entry;
}

gconstpointer
mien_table_find(MienTable *table, const char *name, GError **error)
{
  int index = mien_name_find(mien_table_names(table), name, table->kind, error);

  return index < 0 ? NULL : mien_table_entry(table, (guint)index);
}
