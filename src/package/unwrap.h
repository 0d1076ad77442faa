/* People zip a package's folder, or the folder above that, as often as its files. */
#pragma once

#include "base/root.h"

/* Takes a root in a zip, and the name of a file in it or NULL. Returns the root of the package
 * there, in which `name` is then NULL; or the same root if there is no package. */
MienRoot *mien_package_unwrap(MienRoot *root, char **name, GError **error);
