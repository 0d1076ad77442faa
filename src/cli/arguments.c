#include "cli/cli.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/name.h"
#include "base/number.h"
#include "cli/option-typos.h"

gboolean
cli_fail_usage(GError **error, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_propagate_error(error,
                    g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
  va_end(arguments);
  return FALSE;
}

GOptionContext *
cli_context_new(const char *synopsis, const char *summary, const GOptionEntry *entries)
{
  GOptionContext *context = g_option_context_new(synopsis);

  g_option_context_set_summary(context, summary);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_add_main_entries(context, entries, NULL);
  return context;
}

/* Returns an exit status. */
static int
print_help(GOptionContext *context)
{
  g_autofree char *help = g_option_context_get_help(context, FALSE, NULL);
  g_autoptr(GError) error = NULL;

  return cli_print(help, &error) ? EXIT_SUCCESS : cli_report(error);
}

char **
cli_parse(GOptionContext *context, char **arguments, guint most_words, GError **error)
{
  g_auto(GStrv) unparsed = g_strdupv(arguments);
  g_auto(GStrv) words = NULL;
  gboolean wants_help = FALSE;
  const GOptionEntry entries[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL },
    CLI_LIST(G_OPTION_REMAINING, &words, NULL, NULL),
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse_strv(context, &unparsed, error)) {
    cli_explain_unknown_option(context, arguments, error);
    return NULL;
  }
  if (!cli_check_flags(context, arguments, error))
    return NULL;
  if (wants_help)
    exit(print_help(context));
  if (!words)
    return g_new0(char *, 1);

  if (g_strv_length(words) > most_words) {
    g_autofree char *quoted = mien_quote(words[most_words]);

    cli_fail_usage(error, "unexpected word %s", quoted);
    return NULL;
  }
  return g_steal_pointer(&words);
}

gboolean
cli_run_unsupported(char **arguments, const char *what, const char *option, GError **error)
{
  GError *reason = mien_error_new_unsupported(NULL, what, option);
  g_autofree char *summary = g_strdup_printf("Does nothing, as %s.", reason->message);
  g_autoptr(GOptionContext) context =
      cli_context_new("", summary, (GOptionEntry[]){ G_OPTION_ENTRY_NULL });

  g_option_context_set_ignore_unknown_options(context, TRUE);
  g_strfreev(cli_parse(context, arguments, G_MAXUINT, NULL));
  g_propagate_error(error, reason);
  return FALSE;
}

int
cli_choose(const char *const *names, const char *word, const char *kind, GError **error)
{
  g_autoptr(GError) unknown = NULL;
  g_autofree char *choices = g_strjoinv(", ", (char **)names);
  int index = word ? mien_name_find(names, word, kind, &unknown) : -1;

  if (unknown)
    cli_fail_usage(error, "%s", unknown->message);
  else if (index < 0)
    cli_fail_usage(error, "give a %s: %s", kind, choices);
  return index;
}

gboolean
cli_parse_number(const char *option, const char *text, double *value, GError **error)
{
  if (!text || mien_number_parse_list(text, value, 1))
    return TRUE;

  g_autofree char *quoted = mien_quote(text);
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "--%s must be a finite number, not %s", option,
                   quoted);
}

gboolean
cli_parse_integer(const char *option, const char *text, int min, int max, int *value,
                  GError **error)
{
  gint64 number;

  if (!text)
    return TRUE;
  if (g_ascii_string_to_signed(text, 10, min, max, &number, NULL)) {
    *value = (int)number;
    return TRUE;
  }

  g_autofree char *quoted = mien_quote(text);
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "--%s must be a whole number from %d to the limit of %d, not %s", option, min,
                   max, quoted);
}
