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

/* Users' own entries, which face/entries.h keeps. */
typedef struct MienEntries MienEntries;

/* Fills a zeroed entry, so that it can be cleared even if the reader fails. `known` has what a
 * user's entry may refer to, and is NULL for a built-in one. */
typedef void (*MienEntryFunc)(MienJson json, const char *name, MienEntries *known, gpointer entry);

typedef struct MienTableRow MienTableRow;

/* The members of one object in a built-in file, as structs with their names. */
typedef struct {
  const char *path;
  const char *section;
  const char *kind; /* the noun for an entry in errors */
  gsize entry_size;
  MienEntryFunc read_entry;
  GDestroyNotify clear_entry; /* or NULL */
  gsize listed;
  const char **names;
  MienTableRow *rows;
} MienTable;

#define MIEN_TABLE(file, object, noun, Entry, read)                                                \
  MIEN_OPEN_TABLE(file, object, noun, Entry, read, NULL)
/* One that users can add to, whose entries may therefore be freed. */
#define MIEN_OPEN_TABLE(file, object, noun, Entry, read, clear)                                    \
  {                                                                                                \
    .path = (file), .section = (object), .kind = (noun), .entry_size = sizeof(Entry),              \
    .read_entry = (read), .clear_entry = (clear)                                                   \
  }

/* An entry is parsed on first use, from any thread. The results last for ever. */
const char *const *mien_table_names(MienTable *table);
gconstpointer mien_table_entry(MienTable *table, guint index);
gconstpointer mien_table_find(MienTable *table, const char *name, GError **error);

/* An entry of a table's kind, zeroed. Once it is filled it never changes, and any thread may count
 * its references. */
gpointer mien_entry_new(const MienTable *table, const char *name);
const char *mien_entry_name(gconstpointer entry);
/* These take NULL too. */
gconstpointer mien_entry_ref(gconstpointer entry);
void mien_entry_unref(gconstpointer entry);

/* Makes a pointer hold a reference to another entry, or to none. */
#define MIEN_ENTRY_SET(pointer, entry)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gconstpointer replaced = (pointer);                                                            \
    (pointer) = mien_entry_ref(entry);                                                             \
    mien_entry_unref(replaced);                                                                    \
  }                                                                                                \
  G_STMT_END
