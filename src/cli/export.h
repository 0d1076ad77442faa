/* What the commands that draw share: their options, and the file or folder that they write. */
#pragma once

#include "cli/keys.h"
#include "formats/format.h"

typedef enum {
  CLI_KEYS_NONE,
  CLI_KEYS_IN_ONE_FILE,
  CLI_KEYS_MAKE_FOLDER, /* with --keys, -o is a folder with a file for each */
  CLI_KEYS_ONLY_FOLDER,
} CliKeysUse;

typedef struct {
  /* Set by the command. */
  const char *synopsis, *summary;
  const GOptionEntry *entries; /* its own options, or NULL */
  const char *refused_option;  /* a shared one that it has no use for, or NULL */
  guint most_words;
  CliKeysUse keys_use;
  gboolean is_moving, takes_text;

  /* After cli_export_parse(). */
  CliRequest request;
  CliKeys keys;
  char **words;
  char *path, *format_name; /* as typed, or NULL */
  GPtrArray *formats;       /* to choose from */

  /* After cli_export_load(). */
  const MienFileFormat *format;
  gboolean is_folder;
} CliExport;

gboolean cli_export_parse(CliExport *job, char **arguments, GError **error);
/* Decides the format from -o and --format, and loads the request and any keys. */
gboolean cli_export_load(CliExport *job, GError **error);
void cli_export_clear(CliExport *job);

/* Draws the still of the request, or on any thread that of a key. */
typedef MienPicture *CliDraw(const CliRequest *request, gconstpointer data, GError **error);
/* Writes the file, or the folder. */
gboolean cli_export_stills(const CliExport *job, CliDraw *draw, gconstpointer data, GError **error);

/* Makes a key's file, on any thread. It adds any other that goes with it to the transaction. */
typedef GBytes *CliMakeFile(const CliRequest *row, const char *path, MienTransaction *transaction,
                            gconstpointer data, GError **error);
/* Writes a file for each key, and an index of them. The folder changes whole or not at all. */
gboolean cli_export_folder(const CliExport *job, CliMakeFile *make_file, gconstpointer data,
                           GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliExport, cli_export_clear)
