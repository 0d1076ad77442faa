#include "director/prompt.h"

#include <cJSON.h>
#include <string.h>

#include "base/json-parse.h"
#include "base/name.h"
#include "director/directives.h"
#include "director/request.h"

/* Each is a NULL-terminated list of borrowed words. */
typedef struct {
  GPtrArray *emotions, *gestures, *emotes, *feelings, *flavors;
} Choices;

static GPtrArray *
words_new(void)
{
  return g_ptr_array_new_null_terminated(1, NULL, TRUE);
}

static const char *const *
words_of(const GPtrArray *words)
{
  return (const char *const *)words->pdata;
}

static GPtrArray *
list_intents(const MienProfile *profile, MienIntentKind kind, const char *head)
{
  GPtrArray *words = words_new();

  for (const char *const *name = mien_intent_names(kind); *name; name++)
    g_ptr_array_add(words, (char *)*name);
  if (!profile)
    return words;

  for (const char *const *intent = mien_name_map_names(profile->bindings); *intent; intent++) {
    const char *name = mien_intent_name(*intent);

    if (mien_intent_kind(*intent) == kind && g_str_has_prefix(name, MIEN_CUSTOM_PREFIX) &&
        mien_directive_can_hold(head, name))
      g_ptr_array_add(words, (char *)name);
  }
  return words;
}

static gboolean
shows_something(const MienCapabilities *capabilities, const MienPackSet *packs, const char *word)
{
  MienEmote emote;

  if (!mien_pack_set_choose(packs, word, 0, &emote, NULL))
    return FALSE;

  MienRequest *request = mien_request_new_emote(capabilities, &emote, 0);
  gboolean shows = request->clip || request->mood.expression;
  mien_request_free(request);
  return shows;
}

typedef struct {
  const MienCapabilities *capabilities;
  const MienPackSet *packs;
  GHashTable *seen; /* folded, since all kinds of word share one directive */
} Offer;

static void
offer_word(const Offer *offer, GPtrArray *words, char *word)
{
  if (word && g_hash_table_add(offer->seen, mien_name_fold(word)) &&
      mien_directive_can_hold("emote:", word) &&
      shows_something(offer->capabilities, offer->packs, word))
    g_ptr_array_add(words, word);
}

static Choices
choices_new(const MienCapabilities *capabilities, const MienPackSet *packs)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const Offer offer = { capabilities, packs, seen };
  const GArray *built_in = mien_pack_default()->flavors;
  Choices choices = { list_intents(capabilities->profile, MIEN_INTENT_EMOTION, "mien:"),
                      list_intents(capabilities->profile, MIEN_INTENT_GESTURE, "mien:neutral:"),
                      words_new(), words_new(), words_new() };

  for (guint i = 0; i < packs->emotes->len; i++)
    offer_word(&offer, choices.emotes, ((MienEmote *)packs->emotes->pdata[i])->name);
  for (guint i = 0; i < packs->flavors->len; i++)
    offer_word(&offer, choices.flavors, ((MienEmote *)packs->flavors->pdata[i])->name);
  for (guint i = 0; packs->flavors->len == 0 && i < built_in->len; i++)
    offer_word(&offer, choices.flavors, g_array_index(built_in, MienEmote, i).name);
  for (guint i = 0; i < packs->emotes->len; i++)
    offer_word(&offer, choices.feelings, ((MienEmote *)packs->emotes->pdata[i])->emotion);
  return choices;
}

static void
choices_clear(Choices *choices)
{
  g_ptr_array_unref(choices->emotions);
  g_ptr_array_unref(choices->gestures);
  g_ptr_array_unref(choices->emotes);
  g_ptr_array_unref(choices->feelings);
  g_ptr_array_unref(choices->flavors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choices, choices_clear)

static void
append_words(GString *text, const char *label, const char *const *words)
{
  if (!words || !words[0])
    return;

  g_autofree char *joined = g_strjoinv(", ", (char **)words);
  g_string_append_printf(text, "%s: %s\n", label, joined);
}

static void
append_emotes(GString *text, const Choices *choices)
{
  const GPtrArray *examples = choices->emotes->len > 0 ? choices->emotes : choices->flavors;

  if (examples->len == 0)
    return;
  g_string_append_printf(text,
                         "\nTo act something out, name an emote, a feeling or an idle flavor, as "
                         "in <!--emote:%s-->\n",
                         words_of(examples)[0]);
  append_words(text, "Emotes", words_of(choices->emotes));
  append_words(text, "Feelings, each of which picks an emote", words_of(choices->feelings));
  append_words(text, "Idle flavors, for a pause", words_of(choices->flavors));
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

  append_words(text, "Emotions", words_of(choices.emotions));
  append_words(text, "Gestures", words_of(choices.gestures));
  g_string_append(text, "\nFor a stronger feeling, give an expression and a motion, as in "
                        "<!--live2d:surprise:fast-->\n");
  append_words(text, "Expressions", mien_cue_expression_names);
  append_words(text, "Motions", mien_cue_motion_names);
  append_emotes(text, &choices);
  return g_string_free(text, FALSE);
}

/* Returns the property's list of words. */
static cJSON *
add_property(cJSON *properties, const char *name, const char *description)
{
  cJSON *property = cJSON_AddObjectToObject(properties, name);

  cJSON_AddStringToObject(property, "type", "string");
  cJSON_AddStringToObject(property, "description", description);
  return cJSON_AddArrayToObject(property, "enum");
}

static void
add_words(cJSON *list, const char *const *words)
{
  for (; words && *words; words++)
    cJSON_AddItemToArray(list, cJSON_CreateString(*words));
}

static void
add_properties(cJSON *properties, const Choices *choices)
{
  cJSON *list = add_property(properties, "expression", "A feeling, shown until the next one.");

  add_words(list, words_of(choices->emotions));
  add_words(list, mien_cue_expression_names);

  list = add_property(properties, "motion",
                      "A gesture, the speed at which to act the expression out, or an idle move.");
  add_words(list, words_of(choices->gestures));
  add_words(list, mien_cue_motion_names);

  /* JSON Schema has no empty enum. */
  if (choices->emotes->len + choices->flavors->len == 0)
    return;
  list = add_property(properties, "emote",
                      "Something to act out once: an emote, a feeling or an idle flavor.");
  add_words(list, words_of(choices->emotes));
  add_words(list, words_of(choices->feelings));
  add_words(list, words_of(choices->flavors));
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
  add_properties(cJSON_AddObjectToObject(parameters, "properties"), &choices);
  cJSON_AddFalseToObject(parameters, "additionalProperties");

  char *printed = cJSON_PrintUnformatted(tool);
  char *text = g_strdup(printed);
  cJSON_free(printed);
  return text;
}
