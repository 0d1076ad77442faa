/* `mien mesh --new`: starts a user's spec from one of ours. */
#pragma once

#include "base/data.h"

/* The files of starters/, written by embed.py. */
extern const MienDataFile cli_starter_files[];

/* `budget` and `output` are the options' values, or NULL. It never replaces a file. */
gboolean cli_mesh_new(const char *kind, const char *budget, const char *output, GError **error);
