#include "cli/request.h"

#include "cli/kinds.h"

gboolean
cli_list(char **arguments, GError **error)
{
  g_auto(CliSources) sources = { 0 };
  g_autofree char *kinds = g_strjoinv(" ", (char **)CLI_KINDS);
  g_autofree char *summary =
      g_strconcat("Prints names, one a line. WHAT is one of:\n  ", kinds, NULL);
  g_autoptr(GOptionContext) context =
      cli_context_new("WHAT", summary, (GOptionEntry[]){ G_OPTION_ENTRY_NULL });

  cli_sources_add_options(&sources, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 1, error);
  int kind = words ? cli_choose(CLI_KINDS, words[0], "list", error) : -1;
  g_autoptr(MienCatalog) catalog = kind >= 0 ? cli_sources_load(&sources, error) : NULL;
  if (!catalog)
    return FALSE;

  g_auto(GStrv) names = mien_catalog_list(catalog, (MienKind)kind);
  g_autofree char *lines = g_strjoinv("\n", names);
  return cli_print(lines, error) && cli_print("\n", error);
}
