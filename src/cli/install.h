/* `mien hook --install`, `--uninstall` and `--status`: connects an agent through its settings. */
#pragma once

#include "cli/cli.h"

/* For the help of `mien hook`. */
extern const GOptionEntry install_options[];

/* Whether the arguments of `mien hook` have one of those options. */
gboolean install_is_wanted(char **arguments);
CliRun install_run;
