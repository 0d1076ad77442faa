/* The FBX converter is a program of its own, since loading Assimp doubles the time that any other
 * command takes to start. */
#pragma once

#include <glib.h>

/* Replaces this process with the converter, and so returns only if that fails. */
gboolean cli_launch_converter(const char *source, const char *target, GError **error);
