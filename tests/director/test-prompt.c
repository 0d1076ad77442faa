#include <string.h>

#include "base/json-parse.h"
#include "character/character.h"
#include "support/support.h"

/* It has a custom gesture and emotion, and a pack of its own. */
static MienCharacter *
actor_new(void)
{
  g_autofree char *path = support_source_path("tests/fixtures/packs/polite");
  g_autoptr(MienPack) pack = mien_pack_new_from_path(path, NULL);
  g_autoptr(MienProfile) profile = mien_profile_new();
  MienCharacter *character = mien_character_new(NULL);

  mien_profile_bind(profile, "gesture.custom.twirl");
  mien_profile_bind(profile, "emotion.custom.smug");
  mien_profile_bind(profile, "emotion.custom.two words");
  mien_character_equip(character, profile, NULL);
  mien_character_add_pack(character, pack);
  return character;
}

static void
play_cue(MienDirectiveFilter *filter, const char *expression, const char *motion, guint *count)
{
  g_autoptr(MienCharacter) character = actor_new();

  cr_assert_eq(mien_character_play_cue(character, expression, motion, NULL), MIEN_OUTCOME_PLAYING,
               "%s:%s", expression, motion);
  ++*count;
}

static void
play_emote(MienDirectiveFilter *filter, const char *word, guint *count)
{
  g_autoptr(MienCharacter) character = actor_new();

  cr_assert_eq(mien_character_play_emote(character, word, 0, NULL), MIEN_OUTCOME_PLAYING, "%s",
               word);
  cr_assert_not_null(mien_character_get_gesture(character), "%s", word);
  ++*count;
}

static guint
count_played(const char *reply)
{
  g_autoptr(MienDirectiveFilter) filter = mien_directive_filter_new();
  guint count = 0;

  g_signal_connect(filter, "cue", G_CALLBACK(play_cue), &count);
  g_signal_connect(filter, "emote", G_CALLBACK(play_emote), &count);
  mien_directive_filter_feed(filter, reply, -1);
  mien_directive_filter_finish(filter);
  return count;
}

Test(prompt, every_example_parses_and_plays)
{
  g_autoptr(MienCharacter) character = actor_new();
  g_autofree char *prompt = mien_character_dup_prompt(character);
  g_auto(GStrv) pieces = g_strsplit(prompt, "<!--", -1);

  cr_assert_eq(g_strv_length(pieces), 5);
  cr_assert_eq(count_played(prompt), 4);
}

Test(prompt, every_listed_word_parses_and_plays)
{
  static const char *const lists[][3] = {
    { "\nEmotions", "mien:", "custom.smug" }, { "\nGestures", "mien:happy:", "custom.twirl" },
    { "\nEmotions", "live2d:", "sleepy" },    { "\nMotions", "mien:sad:", "idle-3" },
    { "\nEmotes", "emote:", "curtsy" },       { "\nFeelings", "emote:", "grateful" },
    { "\nIdle flavors", "emote:", "lean" },
  };
  g_autoptr(MienCharacter) character = actor_new();
  g_autofree char *prompt = mien_character_dup_prompt(character);

  for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
    const char *start = strchr(strstr(prompt, lists[i][0]), ':') + 2;
    g_autofree char *line = g_strndup(start, strcspn(start, "\n"));
    g_auto(GStrv) words = g_strsplit(line, ", ", -1);

    cr_assert(g_strv_contains((const char *const *)words, lists[i][2]), "%s", line);
    for (char **word = words; *word; word++) {
      g_autofree char *reply = g_strconcat("<!--", lists[i][1], *word, "-->", NULL);

      cr_assert_eq(count_played(reply), 1, "%s", reply);
    }
  }
}

Test(prompt, every_word_of_the_schema_plays)
{
  g_autoptr(MienCharacter) character = actor_new();
  g_autofree char *text = mien_character_dup_tool_schema(character);
  g_autoptr(cJSON) tool = cJSON_Parse(text);
  const cJSON *properties =
      cJSON_GetObjectItem(cJSON_GetObjectItem(tool, "parameters"), "properties");
  const cJSON *word;
  guint count = 0;

  cJSON_ArrayForEach (word,
                      cJSON_GetObjectItem(cJSON_GetObjectItem(properties, "expression"), "enum"))
    play_cue(NULL, word->valuestring, NULL, &count);
  cr_assert_eq(count, 17 + 1);
  cJSON_ArrayForEach (word, cJSON_GetObjectItem(cJSON_GetObjectItem(properties, "motion"), "enum"))
    play_cue(NULL, "happy", word->valuestring, &count);
  cr_assert_eq(count, 18 + 6 + 1 + 7);
  cJSON_ArrayForEach (word, cJSON_GetObjectItem(cJSON_GetObjectItem(properties, "emote"), "enum"))
    play_emote(NULL, word->valuestring, &count);
  cr_assert(strstr(text, "\"curtsy\"") && strstr(text, "\"grateful\"") && strstr(text, "\"lean\""));
}
