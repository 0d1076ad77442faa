/* A zip does not say which code page its names are in, but its JSON files name the others in
 * UTF-8. The code page in which most of those are there is the one. */
#pragma once

#include <glib.h>

/* The names of a zip's `count` entries, in their order. One that cannot be read at all is NULL. */
GPtrArray *mien_zip_read_names(const char *path, guint count);
