/* `mien mesh --new`: starts a user's spec from one of ours. */
#pragma once

#include <glib.h>

/* `budget` and `output` are the options' values, or NULL. It never replaces a file. */
gboolean cli_mesh_new(const char *kind, const char *budget, const char *output, GError **error);
