/* The HTML report of `mien diff`: one file, with no script, that loads nothing. */
#pragma once

#include "cli/diff-pair.h"

/* `pairs` are CliPairs that have been compared, and the names are those of the two operands. */
GBytes *cli_diff_report(GPtrArray *pairs, const char *expected, const char *actual, GError **error);
