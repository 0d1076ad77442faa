/* A golden and the file that `mien diff` compares with it. */
#pragma once

#include "golden/diff.h"

typedef enum {
  CLI_PAIR_DIFFERS,
  CLI_PAIR_UNREADABLE,
  CLI_PAIR_MISSING, /* there is only the golden */
  CLI_PAIR_EXTRA,   /* there is no golden */
  CLI_PAIR_MATCHES,
} CliPairStatus;

typedef struct {
  guint tolerance, max_pixels;
  gboolean update;
} CliDiffRules;

typedef struct {
  char *path;
  /* These are NULL where the file cannot be read, and in a pair that is not loaded. */
  GBytes *contents;
  MienImage *image;
} CliPairFile;

typedef struct {
  char *name; /* valid UTF-8 */
  CliPairFile expected, actual;
  CliDiffRules rules;
  gboolean by_bytes; /* a picture that Mien has no reader for, such as an SVG */

  CliPairStatus status;
  char *message; /* NULL if they are the same */
  guint pixels, largest;
  gboolean is_loaded;
  MienDiff *diff; /* if it is loaded, and both are images */
} CliPair;

/* By a file's ending. */
gboolean cli_is_png_name(const char *name);
gboolean cli_is_picture_name(const char *name);

CliPair *cli_pair_new(const char *name, const char *expected, const char *actual,
                      CliDiffRules rules);
void cli_pair_free(CliPair *pair);

/* Reads and compares the files, unless it is loaded. Unloading keeps the result alone. */
void cli_pair_load(CliPair *pair);
void cli_pair_unload(CliPair *pair);

const char *cli_pair_status_name(CliPairStatus status);

/* The HTML report: one file, with no script, that loads nothing. `pairs` have been compared, and
 * the names are those of the two operands. */
GBytes *cli_diff_report(GPtrArray *pairs, const char *expected, const char *actual, GError **error);
