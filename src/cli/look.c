#include "cli/keys.h"

#define CHUNK_BYTES 65536

static gboolean
print_looks(const CliKeys *keys, GError **error)
{
  g_autoptr(GString) lines = g_string_new(NULL);
  guint count = cli_keys_count(keys);

  for (guint i = 0; i < count; i++) {
    cli_append_json(lines, cli_keys_describe(keys, i));
    if (lines->len < CHUNK_BYTES && i + 1 < count)
      continue;
    if (!cli_print(lines->str, error))
      return FALSE;
    g_string_truncate(lines, 0);
  }
  return TRUE;
}

gboolean
cli_look(char **arguments, GError **error)
{
  g_auto(CliKeys) keys = { 0 };
  g_auto(CliRequest) request = { 0 };
  gboolean has_outfit = FALSE;
  const MienOption *outfit = mien_setting_option(MIEN_TRAIT_OUTFIT);
  const GOptionEntry entries[] = { CLI_FLAG(outfit->name, &has_outfit, outfit->help),
                                   CLI_LOOK(&request.look_text), G_OPTION_ENTRY_NULL };
  g_autoptr(GOptionContext) context =
      cli_context_new("KEY...", "Prints the look of each key, as a line of JSON.", entries);

  cli_keys_add_options(&keys, context);
  cli_sources_add_options(&request.sources, context);

  g_auto(GStrv) words = cli_parse(context, arguments, G_MAXUINT, error);
  if (!words)
    return FALSE;
  if (!keys.path == !words[0])
    return cli_fail_usage(error, "give either some keys or --keys FILE");
  request.settings[MIEN_TRAIT_OUTFIT] = has_outfit ? g_strdup("true") : NULL;
  return cli_keys_check_usage(&keys, &request, error) && cli_request_load(&request, error) &&
         cli_keys_load(&keys, words, &request, error) && print_looks(&keys, error);
}
