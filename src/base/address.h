/* How a user names a root and a path in it with one string: "family#a/pip.model3.json". */
#pragma once

#include "base/root.h"

/* Opens the root of an address. `path` gets what the address names in it, or NULL for all of it.
 * A path with no '#', or one that exists as it is written, is as for mien_root_new_around(). */
MienRoot *mien_address_open(const char *address, char **path, GError **error);
MienRoot *mien_address_open_resource(const char *address, char **path, GError **error);

char *mien_address_of(const MienRoot *root, const char *path);
/* The address of the same path in a root that is some folders higher, or NULL if there is none. It
 * does not depend on the working directory. */
char *mien_address_widen(const MienRoot *root, const char *path, guint levels);
