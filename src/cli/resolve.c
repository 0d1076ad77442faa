#include "cli/request.h"
#include "cli/warnings.h"

static cJSON *
describe_step(const MienTrace *trace, guint index)
{
  cJSON *json = cJSON_CreateObject();
  const char *kind;
  gboolean is_found;

  cJSON_AddStringToObject(json, "try", mien_trace_get_step(trace, index, &kind, &is_found));
  cJSON_AddStringToObject(json, "kind", kind);
  cJSON_AddBoolToObject(json, "found", is_found);
  return json;
}

static gboolean
print_trace(const MienTrace *trace, GError **error)
{
  g_autoptr(GString) line = g_string_new(NULL);
  cJSON *json = cJSON_CreateObject();
  cJSON *steps = cJSON_AddArrayToObject(json, "steps");
  guint length = mien_trace_get_length(trace);

  for (guint i = 0; i < length; i++)
    cJSON_AddItemToArray(steps, describe_step(trace, i));
  cJSON_AddItemToObject(json, "chosen", describe_step(trace, length - 1));
  cli_append_json(line, json);
  return cli_print(line->str, error);
}

gboolean
cli_resolve(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_autoptr(GOptionContext) context = cli_context_new(
      "INTENT", "Prints the steps that a character tries for an intent such as gesture.nod.",
      (GOptionEntry[]){ CLI_CHARACTER(&request.character), CLI_CATALOG(&request.sources),
                        G_OPTION_ENTRY_NULL });
  g_auto(GStrv) words = cli_parse(context, arguments, 1, error);

  if (!words)
    return FALSE;
  if (!words[0])
    return cli_fail_usage(error, "give an intent, such as gesture.nod");
  if (!cli_request_load(&request, error))
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  if (!mien_character_set_package(character, request.package, error) ||
      !cli_request_apply_settings(&request, character, error))
    return FALSE;

  g_autoptr(MienTrace) trace = mien_character_resolve(character, words[0], error);
  if (!trace)
    return FALSE;

  const char *intent = mien_trace_get_step(trace, 0, NULL, NULL);
  cli_warn_of_unbound(request.package, mien_intent_kind(intent), mien_intent_name(intent));
  return print_trace(trace, error);
}
