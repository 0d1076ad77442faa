/* File names for keys that are safe and distinct on any file system, whatever its letter case. */
#pragma once

#include <glib.h>

typedef struct CliFileNames CliFileNames;

CliFileNames *cli_file_names_new(void);
void cli_file_names_free(CliFileNames *names);

/* A name without an extension. A key that is safe as it is keeps its spelling; any other gets a
 * hash of itself, so that its name does not depend on the other keys. */
char *cli_file_names_claim(CliFileNames *names, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliFileNames, cli_file_names_free)
