/* What `list` and `sheet` take: the kinds of catalog entry, in the order of MienKind, emotes and
 * expressions. */
#pragma once

#include "cli/request.h"

#define CLI_KIND_EMOTE (MIEN_KIND_COAT + 1)
#define CLI_KIND_EXPRESSION (CLI_KIND_EMOTE + 1)

extern const char *const cli_kinds[];

/* The names of one kind, with those that a loaded request's files add. */
char **cli_kind_list(const CliRequest *request, int kind);
