/* Lists of keys, from a file or from the command line. */
#pragma once

#include <mien/mien.h>

/* One key a line; "-" is standard input. Blank lines and spaces round a key do not count. */
char **cli_keys_read(const char *path, GError **error);

/* Checks every key. With `distinct` the looks come from a roster of them, which this returns in
 * `roster`; otherwise that is NULL. */
gboolean cli_keys_prepare(char **keys, gboolean distinct, MienRoster **roster, GError **error);
MienLook *cli_keys_look(MienRoster *roster, const char *key);
