#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/transaction.h"

#define STANDARD_OUTPUT "standard output"
#define PROGRESS_STEPS 200
#define EXIT_USAGE 2

gboolean
cli_print(const char *text, GError **error)
{
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));

  return mien_file_write_stream(stdout, STANDARD_OUTPUT, bytes, error);
}

/* A message may name a file or an option with a line break or an escape sequence in it. */
char *
cli_make_one_line(const char *message)
{
  GString *line = g_string_new(NULL);

  for (; *message; message++) {
    if (g_ascii_iscntrl(*message))
      g_string_append_printf(line, "\\x%02x", (guint)*message);
    else
      g_string_append_c(line, *message);
  }
  return g_string_free(line, FALSE);
}

int
cli_report(const GError *error)
{
  g_autofree char *message = cli_make_one_line(error->message);

  if (error->domain != G_OPTION_ERROR) {
    (void)fprintf(stderr, "mien: %s\n", message);
    return EXIT_FAILURE;
  }
  (void)fprintf(stderr, "mien: %s (see '%s --help')\n", message, g_get_prgname());
  return EXIT_USAGE;
}

void
cli_append_json(GString *text, cJSON *json)
{
  char *line = cJSON_PrintUnformatted(json);

  g_string_append(text, line);
  g_string_append_c(text, '\n');
  cJSON_free(line);
  cJSON_Delete(json);
}

gboolean
cli_write(GBytes *bytes, const char *output, GError **error)
{
  if (g_str_equal(output, "-"))
    return mien_file_write_stream(stdout, STANDARD_OUTPUT, bytes, error);

  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  return mien_transaction_make_parent(transaction, output, error) &&
         mien_transaction_write(transaction, output, bytes, error) &&
         mien_transaction_commit(transaction, error);
}

void
cli_show_progress(guint done, guint total)
{
  if ((done < total && done % MAX(total / PROGRESS_STEPS, 1) != 0) || !isatty(STDERR_FILENO))
    return;

  (void)fputs("\r\033[K", stderr);
  if (done < total)
    (void)fprintf(stderr, "%u of %u", done, total);
}
