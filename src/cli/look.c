#include "cli/cli.h"
#include "cli/keys.h"

#define CHUNK_BYTES 65536

static gboolean
print_looks(char **keys, MienRoster *roster, GError **error)
{
  g_autoptr(GString) lines = g_string_new(NULL);

  for (; *keys; keys++) {
    g_autoptr(MienLook) look = cli_keys_look(roster, *keys);

    cli_append_json(lines, cli_describe_look(look));
    if (lines->len < CHUNK_BYTES && keys[1])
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
  g_autofree char *path = NULL;
  gboolean distinct = FALSE;
  const GOptionEntry entries[] = {
    CLI_TEXT("keys", 0, &path, "FILE", "One key a line, or - for standard input"),
    CLI_FLAG("roster", &distinct, "Give twins distinct looks"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context =
      cli_context_new("KEY...", "Prints the look of each key, as a line of JSON.", entries);
  g_auto(GStrv) words = cli_parse(context, arguments, G_MAXUINT, error);

  if (!words)
    return FALSE;
  if (!path == !words[0])
    return cli_fail_usage(error, "give either some keys or --keys FILE");

  g_auto(GStrv) keys = path ? cli_keys_read(path, error) : g_steal_pointer(&words);
  g_autoptr(MienRoster) roster = NULL;
  return keys && cli_keys_prepare(keys, distinct, &roster, error) &&
         print_looks(keys, roster, error);
}
