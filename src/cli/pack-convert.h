#pragma once

#include <glib.h>

/* Writes a pack into a folder, which may be its own, with its FBX clips as .motion3.json. */
gboolean cli_pack_convert(const char *source, const char *target, GError **error);
