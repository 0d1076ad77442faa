/* Tables as spreadsheets save them: separated by commas, semicolons or tabs, perhaps under a title.
 */
#pragma once

#include <glib.h>

typedef struct {
  const char *source;     /* names the text in messages */
  const char *key_column; /* or NULL, for one named "key" or "id", or the only one */
  const char *const *other_columns;

  /* Gets each row that is not empty: its key, and then its cell in each of the other columns.
   * Rows count from 1, as a spreadsheet shows them. */
  gboolean (*take_row)(guint number, char **cells, gpointer data, GError **error);
  gpointer data;
} CliTable;

gboolean cli_table_read(const CliTable *table, const char *text, GError **error);

/* Strips spaces in place, and the unseen characters of text that was pasted or joined. */
char *cli_strip(char *text);
