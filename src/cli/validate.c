#include "cli/cli.h"

static cJSON *
describe_finding(const MienFindings *findings, guint index)
{
  cJSON *json = cJSON_CreateObject();
  MienSeverity severity;
  const char *code;
  const char *path;
  const char *message = mien_findings_get(findings, index, &severity, &code, &path);

  cJSON_AddStringToObject(json, "severity", severity == MIEN_SEVERITY_ERROR ? "error" : "warning");
  cJSON_AddStringToObject(json, "code", code);
  cJSON_AddStringToObject(json, "message", message);
  cJSON_AddStringToObject(json, "path", path);
  return json;
}

static gboolean
print_findings(const MienFindings *findings, GError **error)
{
  g_autoptr(GString) line = g_string_new(NULL);
  cJSON *json = cJSON_CreateObject();
  cJSON *issues = cJSON_AddArrayToObject(json, "issues");

  for (guint i = 0; i < mien_findings_get_length(findings); i++)
    cJSON_AddItemToArray(issues, describe_finding(findings, i));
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
