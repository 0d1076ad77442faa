/* The files of shapes/ and faces/, compiled into the library by src/data.gresource.xml. */
#pragma once

#include "base/json.h"

#define MIEN_DATA_PREFIX "/mien/data/"

/* By a path such as "shapes/cat.json". NULL if there is no such file. */
GBytes *mien_data_lookup(const char *path);
/* The names in a folder, in order and without their endings. */
char **mien_data_list(const char *folder);

/* A broken built-in file is a fault of the build, so these abort on one. */
MienJsonReader *mien_data_open(const char *path);
void mien_data_close(MienJsonReader *reader);

/* The members of one object in a built-in file, as an array of structs with their names. */
typedef struct {
  const char *path;
  const char *section;
  const char *kind; /* the noun for an entry in errors */
  gsize entry_size;
  void (*read_entry)(MienJson json, const char *name, gpointer entry);
  gsize loaded;
  const char **names;
  guint8 *entries;
} MienTable;

#define MIEN_TABLE(file, object, noun, Entry, read)                                                \
  {                                                                                                \
    .path = (file), .section = (object), .kind = (noun), .entry_size = sizeof(Entry),              \
    .read_entry = (read)                                                                           \
  }

/* Each parses the file on first use, from any thread. The results last for ever. */
const char *const *mien_table_names(MienTable *table);
gconstpointer mien_table_entry(MienTable *table, guint index);
gconstpointer mien_table_find(MienTable *table, const char *name, GError **error);
/* The entry that a JSON string names. NULL if it is absent; a wrong name fails the reader. */
gconstpointer mien_table_choose(MienTable *table, MienJson json);
