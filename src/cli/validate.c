#include "character/findings.h"
#include "cli/cli.h"

static gboolean
print_findings(const MienFindings *findings, GError **error)
{
  g_autoptr(GString) line = g_string_new(NULL);
  cJSON *json = cJSON_CreateObject();

  mien_findings_add_to_json(findings, json);
  cli_append_json(line, json);
  return cli_print(line->str, error);
}

gboolean
cli_validate(char **arguments, GError **error)
{
  g_autoptr(GOptionContext) context =
      cli_context_new("PATH...", "Prints all that is wrong with some character packages.",
                      (GOptionEntry[]){ G_OPTION_ENTRY_NULL });
  g_auto(GStrv) paths = cli_parse(context, arguments, G_MAXUINT, error);

  if (!paths)
    return FALSE;
  if (!paths[0])
    return cli_fail_usage(error, "give the folder of a package");

  g_autoptr(MienRegistry) registry = mien_registry_new();
  g_autoptr(MienFindings) findings = mien_registry_validate(registry, (const char *const *)paths);
  return print_findings(findings, error) && mien_findings_check(findings, error);
}
