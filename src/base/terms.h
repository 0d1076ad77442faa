#pragma once

#include <glib.h>

/* Whether a file's name says that it is a license, a read-me or the like. */
gboolean mien_path_is_terms(const char *path);
