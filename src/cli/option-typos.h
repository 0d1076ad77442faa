#pragma once

#include <glib.h>

/* Where parsing has failed on an unknown option that is near to a known one, says so instead. */
void cli_explain_unknown_option(GOptionContext *context, char **arguments, GError **error);
/* GLib would take --outfit=false as --outfit, so a flag with a value is wrong usage. */
gboolean cli_check_flags(GOptionContext *context, char **arguments, GError **error);
