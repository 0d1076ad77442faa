#pragma once

#include <glib.h>

/* Where parsing has failed on an unknown option that is near to a known one, says so instead. */
void cli_explain_unknown_option(GOptionContext *context, char **arguments, GError **error);
