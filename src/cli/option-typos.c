#include "cli/option-typos.h"

#include <string.h>

#include "base/name.h"
#include "cli/cli.h"

/* A context tells its options only in its help. */
static char **
list_options(GOptionContext *context)
{
  g_autofree char *help = g_option_context_get_help(context, FALSE, NULL);
  g_autoptr(GRegex) regex = g_regex_new("^  (?:-\\w, )?(--[\\w-]+)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GStrvBuilder) options = g_strv_builder_new();
  g_autoptr(GMatchInfo) match = NULL;

  for (g_regex_match(regex, help, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *option = g_match_info_fetch(match, 1);

    g_strv_builder_add(options, option);
  }
  return g_strv_builder_end(options);
}

void
cli_explain_unknown_option(GOptionContext *context, char **arguments, GError **error)
{
  if (!error || !g_error_matches(*error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION))
    return;

  g_auto(GStrv) options = list_options(context);
  const char *const *known = (const char *const *)options;
  for (; *arguments; arguments++) {
    g_autofree char *typed = g_strndup(*arguments, strcspn(*arguments, "="));

    /* The message, in whatever language, is all that tells which argument it was. */
    if (typed[0] == '-' && strstr((*error)->message, *arguments) &&
        !g_strv_contains(known, typed) && mien_name_nearest(known, typed)) {
      g_autoptr(GError) unknown = NULL;

      mien_name_fail(known, typed, "option", &unknown);
      g_clear_error(error);
      g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, unknown->message);
      return;
    }
  }
}

gboolean
cli_check_flags(GOptionContext *context, char **arguments, GError **error)
{
  for (; *arguments && !g_str_equal(*arguments, "--"); arguments++) {
    if (!g_str_has_prefix(*arguments, "--") || !strchr(*arguments, '='))
      continue;

    g_autofree char *help = g_option_context_get_help(context, FALSE, NULL);
    g_autofree char *name = g_strndup(*arguments, strcspn(*arguments, "="));
    g_autofree char *as_flag = g_strdup_printf("\n  %s ", name);
    if (strstr(help, as_flag))
      return cli_fail_usage(error, "%s takes no value", name);
  }
  return TRUE;
}
