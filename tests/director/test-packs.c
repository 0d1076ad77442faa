#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "character/character.h"
#include "support/support.h"

#define PERSONALITY "{\"kind\":\"personality\",\"id\":\"calm\"}"

/* Tests tell clips apart by their lengths. */
static char *
clip_text(double seconds, const char *meta, const char *segments)
{
  return g_strdup_printf("{\"Meta\":{\"Duration\":%g%s},\"Curves\":[{\"Target\":\"Parameter\","
                         "\"Id\":\"ParamArmL\",\"Segments\":[%s]}]}",
                         seconds, meta, segments);
}

/* Pairs of a file's name and its text. A text that is a number is a clip of so many seconds. */
static SupportFolder *
write_folder(const char *const *files)
{
  SupportFolder *folder = support_folder_new();

  for (; *files; files += 2) {
    g_autofree char *path = g_build_filename(folder, files[0], NULL);
    g_autofree char *text = g_ascii_isdigit(*files[1])
                                ? clip_text(g_ascii_strtod(files[1], NULL), "", "0,0")
                                : g_strdup(files[1]);

    assert_ok(g_file_set_contents(path, text, -1, &error));
  }
  return folder;
}

static MienPack *
try_files(GError **error, const char *const *files)
{
  g_autoptr(SupportFolder) folder = write_folder(files);

  return mien_pack_new_from_path(folder, error);
}

static MienPack *
load_files(const char *const *files)
{
  MienPack *pack;

  assert_ok(pack = try_files(&error, files));
  return pack;
}

#define FILES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define PACK(...) load_files(FILES(__VA_ARGS__))
#define assert_refused(text, ...)                                                                  \
  assert_fails(try_files(&error, FILES(__VA_ARGS__)), MIEN_ERROR_INVALID_DATA, text)

/* Takes the words. */
static void
assert_words(char **words, const char *expected)
{
  g_autofree char *joined = g_strjoinv(" ", words);

  cr_assert_str_eq(joined, expected);
  g_strfreev(words);
}

static void
assert_warns_once(const MienPack *pack, const char *text)
{
  g_auto(GStrv) warnings = mien_pack_list_warnings(pack);

  cr_assert_eq(g_strv_length(warnings), 1);
  cr_assert(strstr(warnings[0], text), "%s", warnings[0]);
}

static MienClip *
clip_of(const MienPack *pack, guint index)
{
  return g_array_index(pack->emotes, MienEmote, index).clip;
}

/* Takes the packs. */
static MienCharacter *
wearing(MienPack *const *packs)
{
  MienCharacter *character = mien_character_new(NULL);

  for (; *packs; packs++) {
    mien_character_add_pack(character, *packs);
    mien_pack_unref(*packs);
  }
  return character;
}

#define WEARING(...) wearing((MienPack *const[]){ __VA_ARGS__, NULL })

static const MienPackSet *
packs_of(MienCharacter *character)
{
  return mien_director_packs(mien_character_director(character));
}

static MienEmote
choose(const MienPackSet *set, const char *word, guint32 seed)
{
  MienEmote emote;

  assert_ok(mien_pack_set_choose(set, word, seed, &emote, &error));
  return emote;
}

static void
assert_polite(const MienPack *pack)
{
  cr_assert_str_eq(mien_pack_get_id(pack), "polite");
  cr_assert_str_eq(mien_pack_get_kind(pack), "emotion");
  cr_assert_null(mien_pack_get_extends(pack));
  assert_words(mien_pack_list_emotes(pack), "curtsy salute");
  assert_words(mien_pack_list_flavors(pack), "lean");
  assert_words(mien_pack_list_warnings(pack), "");
  cr_assert_float_eq(clip_of(pack, 0)->duration, 0.9, 1e-9);
}

Test(packs, a_folder_without_a_manifest_is_an_emotion_pack_of_its_name)
{
  g_autofree char *path = support_source_path("tests/fixtures/packs/polite/");
  g_autoptr(MienPack) pack = NULL;

  assert_ok(pack = mien_pack_new_from_path(path, &error));
  assert_polite(pack);
}

Test(packs, a_resource_reads_as_a_folder_does)
{
  g_autoptr(SupportFolder) folder = write_folder(
      FILES("list.xml", "<gresources><gresource prefix='/app/polite'><file>emotes.json</file>"
                        "<file>upper_deep_bow_2.mtn</file><file>upper_salute.mtn</file>"
                        "<file>upper_idle_flavor_lean.mtn</file></gresource></gresources>"));
  g_autofree char *source = support_source_path("tests/fixtures/packs/polite");
  g_autofree char *compiled = g_build_filename(folder, "list.gresource", NULL);
  g_autoptr(GResource) resource = NULL;
  g_autoptr(MienPack) pack = NULL;

  assert_ok(g_spawn_sync(
      folder, (char **)FILES("glib-compile-resources", "--sourcedir", source, "list.xml"), NULL,
      G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, &error));
  assert_ok(resource = g_resource_load(compiled, &error));
  g_resources_register(resource);
  assert_ok(pack = mien_pack_new_from_resource("/app/polite", &error));
  assert_polite(pack);
  g_resources_unregister(resource);
}

static void
keep_result(GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **)place = g_object_ref(result);
}

static MienPack *
load_and_wait(GCancellable *cancellable, GError **error)
{
  g_autofree char *path = support_source_path("tests/fixtures/packs/polite");
  g_autoptr(GAsyncResult) result = NULL;

  mien_pack_new_from_path_async(path, cancellable, keep_result, &result);
  while (!result)
    g_main_context_iteration(NULL, TRUE);
  return mien_pack_new_from_path_finish(result, error);
}

Test(packs, a_load_can_be_asynchronous_and_cancelled)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(MienPack) pack = NULL;

  assert_ok(pack = load_and_wait(cancellable, &error));
  assert_polite(pack);
  g_cancellable_cancel(cancellable);
  assert_fails_in(load_and_wait(cancellable, &error), G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
}

Test(packs, the_built_in_ones_are_personalities_with_nothing_amiss)
{
  for (const char *const *name = FILES("default", "perky", "mellow"); *name; name++) {
    g_autoptr(MienPack) pack = NULL;

    assert_ok(pack = mien_pack_new_built_in(*name, &error));
    cr_assert_str_eq(mien_pack_get_id(pack), *name);
    cr_assert_str_eq(mien_pack_get_kind(pack), "personality");
    assert_words(mien_pack_list_warnings(pack), "");
  }
  assert_fails(mien_pack_new_built_in("perkey", &error), MIEN_ERROR_UNKNOWN_NAME, "perky");
}

Test(packs, a_key_finds_its_file_in_any_of_the_usual_spellings)
{
  const char *list =
      "\xef\xbb\xbf[{\"name\":\"a\",\"icon\":\"a.svg\"},\r\n{\"name\":\"angryFists\"}, // mad\r\n"
      "{\"name\":\"c\",\"animation\":\"headShake2\"},{\"name\":\"d\"},]";
  g_autoptr(MienPack) pack = PACK("Emotes.JSON", list, "upper_a.motion3.json", "1",
                                  "a.motion3.json", "9", "upper_angry_fists.motion3.json", "2",
                                  "head_shake_2.motion3.json", "3", "UPPER_D.Motion3.json", "4");

  for (guint i = 0; i < 4; i++)
    cr_assert_eq(clip_of(pack, i)->duration, i + 1);
}

Test(packs, a_clip_gets_short_fades_unless_it_has_its_own)
{
  g_autofree char *slow = clip_text(3, ",\"FadeInTime\":1", "0,0");
  g_autoptr(MienPack) pack =
      PACK("emotes.json", "[{\"name\":\"a\"},{\"name\":\"b\"}]", "upper_a.motion3.json", slow,
           "upper_b.mtn", "$fps=10\n$fadeout=1000\nParamArmL=0,0,0,0,0,0\n");

  cr_assert_eq(clip_of(pack, 0)->fade_in, 1);
  cr_assert_float_eq(clip_of(pack, 0)->fade_out, 0.2, 1e-9);
  cr_assert_float_eq(clip_of(pack, 1)->fade_in, 0.2, 1e-9);
  cr_assert_eq(clip_of(pack, 1)->fade_out, 1);
}

Test(packs, a_clip_that_ends_away_from_the_idle_is_blended_back)
{
  g_autofree char *idle = clip_text(2, "", "0,0.5");
  g_autofree char *dropped = clip_text(1, ",\"FadeOutTime\":0", "0,0.5,0,1,0");
  g_autoptr(MienPack) pack = PACK("pack.json", PERSONALITY, "upper_idle.motion3.json", idle,
                                  "emotes.json", "[{\"name\":\"a\"},{\"name\":\"b\"}]",
                                  "upper_a.motion3.json", dropped, "upper_b.motion3.json", idle);

  assert_warns_once(pack, "upper_a.motion3.json: 'ParamArmL' ends away");
  cr_assert_float_eq(clip_of(pack, 0)->fade_out, 0.2, 1e-9);
}

Test(packs, an_idle_that_ends_away_from_its_start_goes_back_without_a_jump)
{
  g_autofree char *idle = clip_text(2, "", "0,0,0,2,1");
  g_autoptr(MienPack) pack = PACK("pack.json", PERSONALITY, "upper_idle.motion3.json", idle);
  const MienCurve *curve = &g_array_index(pack->idle->curves, MienCurve, 0);

  cr_assert_float_eq(mien_clip_looped_value(pack->idle, curve, 2.1, 1), 0.5, 1e-6);
}

Test(packs, broken_ones_are_refused_with_the_cause)
{
  assert_refused("not an emote pack", "notes.txt", "x");
  assert_refused("needs an idle clip", "pack.json", PERSONALITY, "emotes.json", "[]");
  assert_refused("run: mien pack convert '", "emotes.json", "[]", "upper_a.fbx", "x");
  assert_refused("emotes.json", "emotes.json", "{}");
  assert_refused("[1]", "emotes.json", "[{\"name\":\"a\"},{\"emotion\":\"joy\"}]");
  assert_refused("[0].animation", "emotes.json", "[{\"name\":\"a\",\"animation\":\"../a\"}]");
  assert_refused("upper_a.mtn:1", "emotes.json", "[{\"name\":\"a\"}]", "upper_a.mtn", "A=1,x");
  assert_refused("schemaVersion", "pack.json", "{\"schemaVersion\":2}", "emotes.json", "[]");
}

Test(packs, no_link_leads_out_of_one)
{
  g_autoptr(SupportFolder) folder = write_folder(FILES("emotes.json", "[{\"name\":\"a\"}]"));
  g_autofree char *outside = support_source_path("tests/fixtures/packs/polite/upper_salute.mtn");
  g_autofree char *link = g_build_filename(folder, "upper_a.mtn", NULL);

  cr_assert_eq(symlink(outside, link), 0);
  assert_fails(mien_pack_new_from_path(folder, &error), MIEN_ERROR_INVALID_DATA, "upper_a.mtn");
}

Test(packs, an_extension_is_used_only_under_its_personality)
{
  g_autoptr(MienPack) flavors = PACK("pack.json", "{\"kind\":\"idle-flavor\",\"extends\":\"calm\"}",
                                     "upper_idle_flavor_sniff.motion3.json", "3");
  g_autoptr(MienPack) calm = PACK("pack.json", PERSONALITY, "upper_idle.motion3.json", "2");
  g_autoptr(MienPack) perky = mien_pack_new_built_in("perky", NULL);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  cr_assert_not(mien_character_add_pack(character, flavors));
  cr_assert(mien_character_add_pack(character, calm));
  cr_assert_eq(packs_of(character)->idle->duration, 2);
  cr_assert_eq(choose(packs_of(character), "sniff", 0).clip->duration, 3);
  cr_assert(mien_character_add_pack(character, perky));
  assert_fails(mien_character_play_emote(character, "sniff", 0, &error), MIEN_ERROR_UNKNOWN_NAME,
               "sniff");
}

Test(packs, the_later_wins_a_clash)
{
  g_autoptr(MienPack) twice =
      PACK("emotes.json", "[{\"name\":\"Bow\",\"animation\":\"x\"},{\"name\":\"bow\"}]",
           "upper_bow.motion3.json", "8");
  g_autoptr(MienCharacter) character =
      WEARING(PACK("emotes.json", "[{\"name\":\"bow\"}]", "upper_bow.motion3.json", "7"),
              mien_pack_ref(twice));

  assert_warns_once(twice, "'bow' is there twice");
  cr_assert_eq(choose(packs_of(character), "bow", 0).clip->duration, 8);
}

Test(packs, a_word_is_a_name_and_then_an_emotion_chosen_by_the_seed)
{
  const char *list = "[{\"name\":\"a\",\"emotion\":\"smug\"},{\"name\":\"b\",\"emotion\":\"smug\"},"
                     "{\"name\":\"c\",\"emotion\":\"a\"}]";
  g_autoptr(MienCharacter) character =
      WEARING(PACK("emotes.json", list, "upper_a.motion3.json", "1", "upper_b.motion3.json", "2",
                   "upper_c.motion3.json", "3"));
  guint counts[3] = { 0 };

  for (guint32 seed = 0; seed < 100; seed++) {
    cr_assert_str_eq(choose(packs_of(character), "a", seed).name, "a");
    counts[choose(packs_of(character), "smug", seed).name[0] - 'a']++;
  }
  cr_assert(counts[0] > 30 && counts[1] > 30 && counts[2] == 0);
}

Test(packs, an_absent_clip_falls_back_to_a_built_in_then_an_emotion_then_nothing)
{
  g_autoptr(MienCharacter) character = WEARING(
      PACK("emotes.json", "[{\"name\":\"bow\",\"emotion\":\"angry\"},"
                          "{\"name\":\"rage\",\"emotion\":\"furious\"},{\"name\":\"zorp\"}]"));
  const MienPackSet *set = packs_of(character);

  cr_assert_eq(((MienPack *)set->packs->pdata[0])->warnings->len, 3);
  cr_assert_eq(choose(set, "bow", 0).clip, choose(mien_pack_set_default(), "bow", 0).clip);
  cr_assert_eq(choose(set, "rage", 0).clip, choose(mien_pack_set_default(), "fume", 0).clip);
  cr_assert_null(choose(set, "zorp", 0).clip);
  assert_ok(mien_character_play_emote(character, "zorp", 0, &error));
}

/* The idle lasts two seconds and leaves the arm down; the flavor raises it for one. */
static MienCharacter *
fidgeter_new(void)
{
  g_autofree char *raise = clip_text(1, "", "0,0,0,0.5,1,0,1,0");
  MienCharacter *character = WEARING(PACK("pack.json", PERSONALITY, "upper_idle.motion3.json", "2",
                                          "upper_idle_flavor_raise.motion3.json", raise));

  mien_character_advance(character, 0);
  return character;
}

static double
arm_at(MienCharacter *character, gint64 time)
{
  MienMixer *mixer = mien_character_mixer(character);
  const MienBody *body = mien_mixer_body(mixer);

  mien_character_advance(character, time);
  return mien_mixer_values(
      mixer)[mien_parameter_find(body->parameters, body->parameter_count, "ParamArmL")];
}

Test(packs, a_flavor_follows_a_whole_lap_by_chance_at_any_frame_rate)
{
  g_autoptr(MienCharacter) fast = fidgeter_new();
  g_autoptr(MienCharacter) slow = fidgeter_new();
  gint64 last_raised = 0;
  guint peaks = 0;

  for (gint64 time = 0; time < 120 * SECOND; time += SECOND / 50) {
    double arm = arm_at(fast, time);

    if (time % (SECOND / 2) == 0)
      cr_assert_float_eq(arm_at(slow, time), arm, 1e-9);
    if (arm > 0.99) {
      cr_assert_eq(time % (2 * SECOND), SECOND / 2);
      cr_assert_geq(time - last_raised, 5 * SECOND / 2);
      last_raised = time;
      peaks++;
    }
  }
  cr_assert(peaks > 5 && peaks < 30, "%u flavors", peaks);
}
