/* Users' own families, eye styles, art, badges and states, read from the files that the built-in
 * ones use. Any thread may use a set. */
#pragma once

#include "base/data.h"

MienEntries *mien_entries_new(void);
void mien_entries_free(MienEntries *self);

/* Adds every entry of a file, or on error none. They may refer to each other, to those that are
 * there already, and to built-in ones. */
gboolean mien_entries_read(MienEntries *self, MienJsonReader *reader, GError **error);
void mien_entries_add_all(MienEntries *self, MienEntries *other);

/* In the rest, `self` may be NULL for the built-in entries alone. A user's entry hides a built-in
 * one of its name. */

/* The built-in names, and then the others. */
char **mien_entries_list(MienEntries *self, MienTable *table);
/* Returns a new reference. */
gconstpointer mien_entries_find(MienEntries *self, MienTable *table, const char *name,
                                GError **error);
/* A new reference to the entry that a JSON string names: to `fallback` if it is absent, and NULL if
 * it is "none". A wrong name fails the reader. */
gconstpointer mien_entries_choose(MienEntries *self, MienTable *table, MienJson json,
                                  gconstpointer fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienEntries, mien_entries_free)
