/* Catalog names. Matching ignores letter case, '-', '_' and outer spaces. */
#pragma once

#include <glib.h>

/* The form in which equal names are the same bytes. */
char *mien_name_fold(const char *name);

gboolean mien_name_equal(const char *a, const char *b);

/* The index of a name in a NULL-terminated list, or -1. */
int mien_name_index(const char *const *names, const char *name);
/* Whether a name is one of them, or one slip of the finger away from one. */
gboolean mien_name_is_near(const char *const *names, const char *name);

/* The same, but a miss is an error. `kind` is a singular noun, such as "shape". */
int mien_name_find(const char *const *names, const char *name, const char *kind, GError **error);

/* Sets the error for a name that is not in a list, offering the nearest that are. */
void mien_name_fail(const char *const *names, const char *name, const char *kind, GError **error);

/* Checks a name that a user gives to an entry of their own. */
gboolean mien_name_check(const char *name, GError **error);

/* Orders an array of strings by their exact bytes, for sorting and searching. */
int mien_name_compare_bytes(const void *a, const void *b);
