/* Emote packs, as the command's arguments name them. */
#pragma once

#include "cli/cli.h"
#include "director/pack-set.h"

#define CLI_PACKS(target)                                                                          \
  CLI_LIST("pack", target, "DIR", "Add an emote pack: a folder, perky or mellow")

/* A folder, or where there is none, a built-in pack. */
MienPack *cli_pack_load(const char *word, GError **error);

/* The packs of `words`, which may be NULL. It prints their warnings. */
GPtrArray *cli_packs_load(char **words, GError **error);
/* Gives them to a character. `packs` may be NULL. */
void cli_packs_add(const GPtrArray *packs, MienCharacter *character);
/* What a character would have with them. */
MienPackSet *cli_packs_combine(const GPtrArray *packs);
