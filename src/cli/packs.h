/* Emote packs, as the command's arguments name them. */
#pragma once

#include "cli/cli.h"

/* A folder, or where there is none, a built-in pack. */
MienPack *cli_pack_load(const char *word, GError **error);

/* The packs of `words`, which may be NULL. It prints their warnings. */
GPtrArray *cli_packs_load(char **words, GError **error);
/* Gives them to a character. `packs` may be NULL. */
void cli_packs_add(const GPtrArray *packs, MienCharacter *character);

void cli_pack_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
