#pragma once

#include <glib.h>

/* Turns a humanoid's FBX animation into a .motion3.json file, and warns of what is lost. */
GBytes *cli_retarget(GBytes *fbx, const char *source, GError **error);
