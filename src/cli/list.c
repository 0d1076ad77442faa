#include "cli/kinds.h"
#include "cli/packs.h"

gboolean
cli_list(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_autofree char *kinds = g_strjoinv(" ", (char **)cli_kinds);
  g_autofree char *summary =
      g_strconcat("Prints names, one a line. WHAT is one of:\n  ", kinds, NULL);
  const GOptionEntry entries[] = {
    CLI_CHARACTER(&request.character),
    CLI_PACKS(&request.pack_names),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new("WHAT", summary, entries);

  cli_sources_add_options(&request.sources, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 1, error);
  int kind = words ? cli_choose(cli_kinds, words[0], "list", error) : -1;
  if (kind < 0 || !cli_request_load(&request, error))
    return FALSE;

  g_auto(GStrv) names = cli_kind_list(&request, kind);
  g_autofree char *lines = g_strjoinv("\n", names);
  return cli_print(lines, error) && cli_print(*names ? "\n" : "", error);
}
