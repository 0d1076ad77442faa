/* What a command says on standard error about input that it goes on with. */
#pragma once

#include "animation/script.h"
#include "cli/cli.h"
#include "director/intent.h"

/* Prints one line, unless this run has printed it before. Any thread may call it. */
void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Names those of the characters that it has not named before. */
void cli_warn_of_missing(const char *characters);

/* These print the first few, and then how many more `mien validate PATH` lists. */
void cli_warn_of_findings(const MienFindings *findings, const char *path);
void cli_warn_of_pack(const MienPack *pack, const char *path);

/* Takes an object, and prints it with the findings as its "issues". An error among them fails. */
gboolean cli_print_findings(cJSON *json, const MienFindings *findings, GError **error);

/* Adds to an error that a file is of the wrong kind which option does take it. Returns FALSE. */
gboolean cli_suggest_option(const char *path, GError **error);

/* Loads a package, and prints its warnings even if it fails, since they may tell why. */
MienPackage *cli_package_load(const char *path, GError **error);

/* Warns of a custom gesture or emotion that has no binding. `package` and `name` may be NULL. */
void cli_warn_of_unbound(const MienPackage *package, MienIntentKind kind, const char *name);
/* The same for each step of a script, which may be NULL, in an animation of so many seconds. It
 * also warns of steps that the script's own duration cuts off. */
void cli_warn_of_script(const MienPackage *package, const MienScript *script, double duration);
