/* A folder with a file for each key, and an index of them. It changes whole or not at all. */
#pragma once

#include "base/transaction.h"
#include "cli/keys.h"

typedef struct {
  const char *path;   /* as typed */
  const char *ending; /* of the files, with no dot */
  /* Makes a row's file, on any thread. It adds any other that goes with it to the transaction. */
  GBytes *(*make_file)(const CliRequest *row, const char *path, MienTransaction *transaction,
                       gconstpointer data, GError **error);
  gconstpointer data;
  gboolean has_side_json; /* whether NAME.json goes with each file */
} CliFolder;

gboolean cli_folder_check_usage(const char *path, GError **error);
gboolean cli_folder_write(const CliFolder *folder, const CliKeys *keys, GError **error);
