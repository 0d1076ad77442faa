/* Catalog names. Matching ignores letter case, '-', '_' and outer spaces. */
#pragma once

#include <glib.h>

/* The form in which equal names are the same bytes. */
char *mien_name_fold(const char *name);

gboolean mien_name_equal(const char *a, const char *b);

/* The index of a name in a NULL-terminated list, or -1. */
int mien_name_index(const char *const *names, const char *name);

/* The same, but a miss is an error. `kind` is a singular noun, such as "shape". */
int mien_name_find(const char *const *names, const char *name, const char *kind, GError **error);

/* Sets the error for a name that is not in a list. It offers the names that are near, or else tells
 * the choices. */
void mien_name_fail(const char *const *names, const char *name, const char *kind, GError **error);

/* A name is compared with no more than these, since a file may have a thousand mistakes. */
#define MIEN_MOST_NAMES_COMPARED 2048

/* The name of which `name` is most likely a typo or a short form, or NULL if none is near. */
const char *mien_name_nearest(const char *const *names, const char *name);
/* Ends for a message: "; did you mean 'a'?", which is empty if none is near, and "; use 'a' or
 * 'b'". */
char *mien_name_hint(const char *const *names, const char *name);
char *mien_name_choices(const char *const *names);

/* Checks a name that a user gives to an entry of their own. */
gboolean mien_name_check(const char *name, GError **error);
/* As much of some UTF-8 as makes such a name: "owl (1)" gives "owl 1". It may be empty. */
char *mien_name_from_text(const char *text);
/* "shapes/dog.json" names its shape "dog", and "dog (1).json" names it "dog 1". */
char *mien_name_from_path(const char *path);

/* Orders an array of strings by their exact bytes, for sorting and searching. */
int mien_name_compare_bytes(const void *a, const void *b);
