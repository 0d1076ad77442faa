#include "director/prompt.h"

#include <cJSON.h>

#include "base/json-parse.h"
#include "base/name.h"
#include "director/directives.h"
#include "director/request.h"

typedef struct {
  GStrv emotions, gestures, emotes, feelings, flavors;
} Choices;

static char **
list_intents(const MienProfile *profile, MienIntentKind kind, const char *head)
{
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_auto(GStrv) custom = mien_profile_list_custom(profile, kind);

  g_strv_builder_addv(words, (const char **)mien_intent_names(kind));
  for (char **name = custom; *name; name++) {
    if (mien_directive_can_hold(head, *name))
      g_strv_builder_add(words, *name);
  }
  return g_strv_builder_end(words);
}

typedef struct {
  const MienCapabilities *capabilities;
  const MienPackSet *packs;
  GHashTable *seen; /* folded, since all kinds of word share one directive */
  GStrvBuilder *words;
} EmoteList;

/* Adds a word once, if a directive can hold it and the body shows something for it. */
static void
add_emote(const EmoteList *list, const char *word)
{
  MienEmote emote;

  if (!word || !g_hash_table_add(list->seen, mien_name_fold(word)) ||
      !mien_directive_can_hold("emote:", word) ||
      !mien_pack_set_choose(list->packs, word, 0, &emote, NULL))
    return;

  g_autoptr(MienRequest) request = mien_request_new_emote(list->capabilities, &emote, 0);
  if (request->clip || mien_mood_shows(&request->mood))
    g_strv_builder_add(list->words, word);
}

static Choices
choices_new(const MienCapabilities *capabilities, const MienPackSet *packs)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  const EmoteList list = { capabilities, packs, seen, words };
  const GArray *built_in = mien_pack_default()->flavors;
  Choices choices = { .emotions = list_intents(capabilities->profile, MIEN_INTENT_EMOTION, "mien:"),
                      .gestures = list_intents(capabilities->profile, MIEN_INTENT_GESTURE,
                                               "mien:neutral:") };

  for (guint i = 0; i < packs->emotes->len; i++)
    add_emote(&list, ((MienEmote *)packs->emotes->pdata[i])->name);
  choices.emotes = g_strv_builder_end(words);
  for (guint i = 0; i < packs->flavors->len; i++)
    add_emote(&list, ((MienEmote *)packs->flavors->pdata[i])->name);
  for (guint i = 0; packs->flavors->len == 0 && i < built_in->len; i++)
    add_emote(&list, g_array_index(built_in, MienEmote, i).name);
  choices.flavors = g_strv_builder_end(words);
  for (guint i = 0; i < packs->emotes->len; i++)
    add_emote(&list, ((MienEmote *)packs->emotes->pdata[i])->emotion);
  choices.feelings = g_strv_builder_end(words);
  return choices;
}

static void
choices_clear(Choices *choices)
{
  g_strfreev(choices->emotions);
  g_strfreev(choices->gestures);
  g_strfreev(choices->emotes);
  g_strfreev(choices->feelings);
  g_strfreev(choices->flavors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choices, choices_clear)

static void
append_words(GString *text, const char *label, char **words)
{
  if (!words[0])
    return;

  g_autofree char *joined = g_strjoinv(", ", words);
  g_string_append_printf(text, "%s: %s\n", label, joined);
}

char *
mien_prompt_to_text(const MienCapabilities *capabilities, const MienPackSet *packs)
{
  g_auto(Choices) choices = choices_new(capabilities, packs);
  GString *text = g_string_new(
      "The user sees you as an animated character, which you direct with comments in your reply. "
      "They are hidden from the user. Put one just before the words that it goes with, and only "
      "where your feeling changes or a movement adds something. Write them as in the examples, "
      "with no spaces and only the words listed here, and do not mention them. Never put one in "
      "code or between backticks, where it would show and do nothing.\n"
      "\nTo show an emotion until your next one, write it as in <!--mien:focused--> or add a "
      "gesture, as in <!--mien:happy:wave-->\n");

  append_words(text, "Emotions", choices.emotions);
  append_words(text, "Gestures", choices.gestures);
  g_string_append(text, "\nFor a stronger feeling, add a motion in place of the gesture, as in "
                        "<!--mien:surprised:fast-->\n");
  append_words(text, "Motions", (char **)mien_cue_motion_names);

  const char *example = choices.emotes[0] ? choices.emotes[0] : choices.flavors[0];
  if (example) {
    g_string_append_printf(text,
                           "\nTo act something out, name an emote, a feeling or an idle flavor, as "
                           "in <!--emote:%s-->\n",
                           example);
    append_words(text, "Emotes", choices.emotes);
    append_words(text, "Feelings, each of which picks an emote", choices.feelings);
    append_words(text, "Idle flavors, for a pause", choices.flavors);
  }
  return g_string_free(text, FALSE);
}

/* A string property whose values are the words of a NULL-terminated array of lists. */
static void
add_enum(cJSON *properties, const char *name, const char *description, char **const *lists)
{
  cJSON *property = cJSON_AddObjectToObject(properties, name);

  cJSON_AddStringToObject(property, "type", "string");
  cJSON_AddStringToObject(property, "description", description);
  for (cJSON *values = cJSON_AddArrayToObject(property, "enum"); *lists; lists++) {
    for (char **word = *lists; *word; word++)
      cJSON_AddItemToArray(values, cJSON_CreateString(*word));
  }
}

char *
mien_prompt_to_tool_schema(const MienCapabilities *capabilities, const MienPackSet *packs)
{
  g_auto(Choices) choices = choices_new(capabilities, packs);
  g_autoptr(cJSON) tool = cJSON_CreateObject();

  cJSON_AddStringToObject(tool, "name", "perform");
  cJSON_AddStringToObject(tool, "description",
                          "Directs the animated character that the user sees you as. Give an "
                          "expression, with a motion if you like, or else an emote.");

  cJSON *parameters = cJSON_AddObjectToObject(tool, "parameters");
  cJSON_AddStringToObject(parameters, "type", "object");

  cJSON *properties = cJSON_AddObjectToObject(parameters, "properties");
  add_enum(properties, "expression", "A feeling, shown until the next one.",
           (GStrv[]){ choices.emotions, NULL });
  add_enum(properties, "motion",
           "A gesture, the speed at which to act the expression out, or an idle move.",
           (GStrv[]){ choices.gestures, (char **)mien_cue_motion_names, NULL });
  /* JSON Schema has no empty enum. */
  if (choices.emotes[0] || choices.flavors[0])
    add_enum(properties, "emote",
             "Something to act out once: an emote, a feeling or an idle flavor.",
             (GStrv[]){ choices.emotes, choices.feelings, choices.flavors, NULL });
  cJSON_AddFalseToObject(parameters, "additionalProperties");
  return mien_json_print(tool);
}
