#include "cli/cli.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

/* NaN if it is not a unit. A bare k is 1000, which fits a limit of either meaning. */
static double
bytes_in_unit(const char *unit)
{
  static const char prefixes[] = "kmg";
  const char *prefix = *unit ? strchr(prefixes, g_ascii_tolower(*unit)) : NULL;
  gboolean is_binary = prefix && g_ascii_tolower(unit[1]) == 'i';
  const char *rest = unit + (prefix != NULL) + is_binary;

  if (*mien_skip_spaces(rest + (g_ascii_tolower(*rest) == 'b')))
    return NAN;
  return prefix ? pow(is_binary ? 1024 : 1000, (double)(prefix - prefixes + 1)) : 1;
}

gboolean
cli_parse_bytes(const char *option, const char *text, guint64 *value, GError **error)
{
  if (!text)
    return TRUE;

  const char *cursor = mien_skip_spaces(text);
  double number = 0;
  double unit = mien_number_scan(&cursor, &number) ? bytes_in_unit(mien_skip_spaces(cursor)) : NAN;

  if (number * unit >= 1 && (unit > 1 || number == floor(number))) {
    /* 4.35 is a little less as a double, and 4.35k is still 4350. */
    *value = (guint64)fmin(number * unit + 1e-3, (double)G_MAXINT64);
    return TRUE;
  }

  g_autofree char *quoted = mien_quote(text);
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "--%s must be a size such as 512000, 512kB, 500KiB or 1.5MB, not %s", option,
                   quoted);
}
