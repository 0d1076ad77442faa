#include "cli/packs.h"
#include "cli/request.h"

gboolean
cli_prompt(char **arguments, GError **error)
{
  g_autofree char *path = NULL;
  g_auto(GStrv) pack_names = NULL;
  gboolean wants_schema = FALSE;
  const GOptionEntry entries[] = {
    CLI_CHARACTER(&path),
    CLI_PACKS(&pack_names),
    CLI_FLAG("schema", &wants_schema, "Print a JSON tool schema in place of the text"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      NULL, "Prints the text that teaches a language model to direct a character.", entries);
  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  g_autoptr(GPtrArray) packs = words ? cli_packs_load(pack_names, error) : NULL;
  g_autoptr(MienCharacter) character = packs ? cli_character_new(path, error) : NULL;

  if (!character)
    return FALSE;
  cli_packs_add(packs, character);

  g_autofree char *text = wants_schema ? mien_character_dup_tool_schema(character)
                                       : mien_character_dup_prompt(character);
  return cli_print(text, error) && (!wants_schema || cli_print("\n", error));
}
