/* The keys of a command, from its words, a list or a table, and each key's own settings. */
#pragma once

#include "cli/request.h"

typedef struct {
  /* As typed. NULL is not given. */
  char *path, *column;
  char **map;
  gboolean is_roster;

  /* After cli_keys_load(). */
  const CliRequest *request;
  char *source;
  GStringChunk *texts;
  GPtrArray *cells;   /* for each row, its key and then a cell for each setting */
  GArray *numbers;    /* of the rows of a table */
  GArray *settings;   /* the offsets of their texts in a CliRequest */
  MienRoster *roster; /* or NULL */
} CliKeys;

void cli_keys_add_options(CliKeys *keys, GOptionContext *context);
/* For a command that works without --keys too: refuses the options that need it. */
gboolean cli_keys_check_usage(const CliKeys *keys, const CliRequest *request, GError **error);

/* Reads the file of --keys, or else takes the words, and checks every row. The request is loaded,
 * and outlives the keys. */
gboolean cli_keys_load(CliKeys *keys, char **words, const CliRequest *request, GError **error);
void cli_keys_clear(CliKeys *keys);

guint cli_keys_count(const CliKeys *keys);
/* The options as a row has them. It borrows all, so it is not cleared. */
CliRequest cli_keys_request(const CliKeys *keys, guint index);
/* A row's look, and the name and the state that the table gives it. */
cJSON *cli_keys_describe(const CliKeys *keys, guint index);
/* Puts the place of a table's row before an error. */
void cli_keys_prefix_error(const CliKeys *keys, guint index, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliKeys, cli_keys_clear)
