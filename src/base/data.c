#include "base/data.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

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

MienJsonReader *
mien_data_open(const char *path)
{
  g_autoptr(GBytes) bytes = mien_data_lookup(path);

  if (!bytes)
    g_error("%s is not built in", path);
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

static void
load(MienTable *table)
{
  if (!g_once_init_enter(&table->loaded))
    return;

  MienJsonReader *reader = mien_data_open(table->path);
  MienJson section = mien_json_require(mien_json_reader_root(reader), table->section);
  gsize count = 0;

  MIEN_JSON_FOREACH (member, mien_json_first_member(section))
    count++;
  table->names = g_new0(const char *, count + 1);
  table->entries = g_new(gconstpointer, count);

  gsize index = 0;
  MIEN_JSON_FOREACH (member, mien_json_first_member(section)) {
    gpointer entry = mien_entry_new(table, member.key);

    table->read_entry(member, mien_entry_name(entry), NULL, entry);
    table->names[index] = mien_entry_name(entry);
    table->entries[index++] = entry;
  }
  mien_data_close(reader);
  g_once_init_leave(&table->loaded, TRUE);
}

const char *const *
mien_table_names(MienTable *table)
{
  load(table);
  return table->names;
}

gconstpointer
mien_table_entry(MienTable *table, guint index)
{
  load(table);
  return table->entries[index];
}

gconstpointer
mien_table_find(MienTable *table, const char *name, GError **error)
{
  int index = mien_name_find(mien_table_names(table), name, table->kind, error);

  return index < 0 ? NULL : mien_table_entry(table, (guint)index);
}
