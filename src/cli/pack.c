#include "director/pack.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/packs.h"

#define CONVERTER "mien-pack-convert"

static void
add_optional(cJSON *json, const char *key, const char *text)
{
  cJSON_AddItemToObject(json, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static cJSON *
describe_emote(const MienEmote *emote)
{
  cJSON *json = cJSON_CreateObject();

  cJSON_AddStringToObject(json, "name", emote->name);
  cJSON_AddStringToObject(json, "animation", emote->animation ? emote->animation : emote->name);
  add_optional(json, "emotion", emote->emotion);
  cJSON_AddBoolToObject(json, "found", emote->clip != NULL);
  return json;
}

static cJSON *
describe_pack(const MienPack *pack)
{
  cJSON *json = cJSON_CreateObject();

  cJSON_AddStringToObject(json, "id", pack->id);
  cJSON_AddStringToObject(json, "kind", mien_pack_get_kind(pack));
  add_optional(json, "extends", pack->extends);

  cJSON *emotes = cJSON_AddArrayToObject(json, "emotes");
  for (guint i = 0; i < pack->emotes->len; i++)
    cJSON_AddItemToArray(emotes, describe_emote(&g_array_index(pack->emotes, MienEmote, i)));

  cJSON *flavors = cJSON_AddArrayToObject(json, "flavors");
  for (guint i = 0; i < pack->flavors->len; i++)
    cJSON_AddItemToArray(flavors,
                         cJSON_CreateString(g_array_index(pack->flavors, MienEmote, i).name));

  cJSON *warnings = cJSON_AddArrayToObject(json, "warnings");
  for (guint i = 0; i < pack->warnings->len; i++)
    cJSON_AddItemToArray(warnings, cJSON_CreateString(pack->warnings->pdata[i]));
  return json;
}

static gboolean
list(char **words, GError **error)
{
  g_autoptr(GString) lines = g_string_new(NULL);

  for (; *words; words++) {
    g_autoptr(MienPack) pack = cli_pack_load(*words, error);

    if (!pack)
      return FALSE;
    cli_append_json(lines, describe_pack(pack));
  }
  return cli_print(lines->str, error);
}

/* The converter is a program of its own, beside this one, since loading Assimp doubles the time
 * that any command takes to start. It replaces this process, so this returns only on failure. */
static gboolean
run_converter(const char *source, const char *target, GError **error)
{
  g_autofree char *command = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = command ? g_path_get_dirname(command) : g_strdup("");
  g_autofree char *converter = g_build_filename(folder, CONVERTER, NULL);

  execlp(converter, CONVERTER, source, target, (char *)NULL);
  if (errno != ENOENT)
    return mien_file_fail("run", converter, errno, error);
  return mien_fail(error, MIEN_ERROR_UNSUPPORTED,
                   "this mien cannot read FBX: install Assimp (libassimp-dev on Debian), and build "
                   "it with -Dassimp=enabled");
}

gboolean
cli_pack(char **arguments, GError **error)
{
  static const char *const actions[] = { "list", "convert", NULL };
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    CLI_TEXT("output", 'o', &output, "DIR", "The folder for a converted pack"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      "list DIR... | convert DIR -o DIR",
      "Prints the emotes and flavors of packs, or turns a pack's FBX clips into .motion3.json.",
      entries);
  g_auto(GStrv) words = cli_parse(context, arguments, G_MAXUINT, error);
  int action = words ? cli_choose(actions, words[0], "action", error) : -1;

  if (action < 0)
    return FALSE;
  if (!words[1])
    return cli_fail_usage(error, "give the folder of a pack");
  if (action == 0)
    return output ? cli_fail_usage(error, "-o is for 'pack convert'") : list(words + 1, error);
  if (words[2] || !output)
    return cli_fail_usage(error, "give one pack to convert, and a folder for it with -o");
  return run_converter(words[1], output, error);
}
