/* Expressions that stay on. */
#include <string.h>

#include "character/character.h"
#include "character/model-folder.h"
#include "character/settings.h"

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define NOTHING ((const char *const[]){ NULL })

MODEL_SUITE(wear);

/* It changes Param1, which runs from 0 to 1. It fades in for a second, and out for two. */
static void
put_toggle(const char *path, const char *blend, const char *value)
{
  g_autofree char *text = g_strdup_printf("{'FadeInTime': 1, 'FadeOutTime': 2, 'Parameters': "
                                          "[{'Id': 'Param1', 'Blend': '%s', 'Value': %s}]}",
                                          blend, value);

  put(path, text);
}

static void
put_wardrobe(void)
{
  put_model("pip/", ", 'Expressions': [{'Name': 'hat', 'File': 'props/v1.2 cap.exp3.json'}]", "");
  put_toggle("pip/props/v1.2 cap.exp3.json", "Add", "0.25");
  put_toggle("pip/coat.exp3.json", "Add", "0.5");
  put_toggle("pip/half.exp3.json", "Multiply", "0.5");
  put_toggle("pip/fixed.exp3.json", "Overwrite", "0.125");
}

static void
put_settings(const char *saved)
{
  g_autofree char *text = g_strdup_printf(
      "{'Hotkeys': [{'Name': '帽子', 'File': 'V1.2 Cap.exp3.json'},"
      "             {'Name': 'Coat, red (メガネ)', 'File': 'coat.exp3.json'},"
      "             {'Name': '帽子', 'File': 'half.exp3.json'}, {'Name': 'reset', 'File': ''}],"
      " 'SavedActiveExpressions': [%s]}",
      saved);

  put("pip/pip.vtube.json", text);
}

static void
put_record(const char *members)
{
  g_autofree char *text = g_strdup_printf(
      "{'id': 'pip', 'avatar': {'type': 'live2d-cubism', 'modelAssetId': 'pip.model3.json', %s}}",
      members);

  put("pip/character.json", text);
}

static MienCharacter *
load(const char *path)
{
  MienCharacter *character = mien_character_new(NULL);
  g_autoptr(MienPackage) package = NULL;

  assert_ok(package = mien_package_new_from_path(path, &error));
  assert_ok(mien_character_set_package(character, package, &error));
  return character;
}

#define assert_value(character, expected)                                                          \
  cr_assert_float_eq(mien_character_get_parameter(character, "Param1"), expected, 1e-6,            \
                     "it is %g", mien_character_get_parameter(character, "Param1"))

#define assert_wearing(character, names, expected)                                                 \
  do {                                                                                             \
    assert_ok(mien_character_set_wear(character, names, &error));                                  \
    assert_value(character, expected);                                                             \
  } while (0)

Test(wear, each_acts_on_the_result_of_the_last)
{
  put_wardrobe();

  g_autoptr(MienCharacter) pip = load("pip");
  assert_value(pip, 0);
  assert_wearing(pip, NAMES("hat", "coat"), 0.75);
  assert_wearing(pip, NAMES("coat", "half", "hat"), 0.5);
  assert_wearing(pip, NAMES("hat", "half", "coat"), 0.625);
  assert_wearing(pip, NAMES("fixed", "hat"), 0.375);
  assert_wearing(pip, NAMES("hat", "fixed"), 0.125);
  assert_wearing(pip, NAMES("hat", "v1.2 cap", "hat"), 0.25);
}

Test(wear, goes_by_any_name_that_a_user_sees)
{
  put_wardrobe();
  put_settings("");

  g_autoptr(MienCharacter) pip = load("pip");
  cr_assert(g_strv_equal(mien_package_list_expressions(mien_character_get_package(pip)),
                         NAMES("帽子", "Coat, red (メガネ)", "fixed", "half")));
  for (const char *const *name = NAMES("hat", "HAT", "帽子", "v1.2 cap", "v1.2 cap.exp3.json",
                                       "props\\v1.2 cap.exp3.json");
       *name; name++)
    assert_wearing(pip, NAMES(*name), 0.25);

  assert_ok(
      mien_character_set_by_text(pip, MIEN_SETTING_WEAR, "hat, Coat, red (メガネ),half", &error));
  assert_value(pip, 0.375);
  assert_fails(mien_character_set_wear(pip, NAMES("hat", "fixd"), &error), MIEN_ERROR_UNKNOWN_NAME,
               "did you mean 'fixed'");
  assert_fails(mien_character_set_wear(pip, NAMES("hta"), &error), MIEN_ERROR_UNKNOWN_NAME,
               "did you mean 'hat'");
  assert_value(pip, 0.375);
}

Test(wear, files_of_one_name_are_told_apart_by_their_folders)
{
  put_model("pip/", "", "");
  put_toggle("pip/a/hat.exp3.json", "Add", "0.25");
  put_toggle("pip/b/hat.exp3.json", "Add", "0.5");

  g_autoptr(MienCharacter) pip = load("pip");
  const char *const *names = mien_package_list_expressions(mien_character_get_package(pip));
  cr_assert(g_strv_equal(names, NAMES("hat", "b/hat.exp3.json")));
  assert_wearing(pip, names, 0.75);
}

Test(wear, fades_as_its_file_says_and_never_jumps)
{
  put_wardrobe();

  g_autoptr(MienCharacter) pip = load("pip");
  mien_character_advance(pip, 0);
  assert_wearing(pip, NAMES("coat"), 0);
  mien_character_advance(pip, SECOND / 2);
  assert_value(pip, 0.25);
  assert_wearing(pip, NOTHING, 0.25);
  mien_character_advance(pip, 3 * SECOND / 2);
  assert_value(pip, 0.125);
  mien_character_advance(pip, 5 * SECOND / 2);
  assert_wearing(pip, NAMES("hat"), 0);
  mien_character_settle(pip);
  assert_value(pip, 0.25);
  mien_character_set_reduced_motion(pip, TRUE);
  assert_wearing(pip, NAMES("coat"), 0.5);
}

Test(wear, a_resting_character_asks_for_frames_only_during_a_fade)
{
  put_wardrobe();

  g_autoptr(MienCharacter) pip = load("pip");
  mien_character_set_resting(pip, TRUE);
  mien_character_advance(pip, 0);
  assert_wearing(pip, NAMES("coat"), 0);
  mien_character_advance(pip, SECOND / 2);
  cr_assert_eq(mien_character_get_next_redraw(pip), SECOND / 2);
  mien_character_advance(pip, 5 * SECOND);
  cr_assert_eq(mien_character_get_next_redraw(pip), MIEN_NEVER);
}

Test(wear, lasts_through_every_state_emotion_and_clip_and_in_copies)
{
  put_wardrobe();
  put("pip/bare.motion3.json", "{'Meta': {'Duration': 4}, 'Curves': [{'Target': 'Parameter',"
                               " 'Id': 'Param1', 'Segments': [0,0, 0,4,0]}]}");

  g_autoptr(MienCharacter) pip = load("pip");
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);
  g_auto(GStrv) emotions = support_list(MIEN_KIND_EMOTION);
  gint64 now = 0;

  assert_wearing(pip, NAMES("coat"), 0.5);
  for (guint i = 0; states[i]; i++) {
    assert_ok(mien_character_set_state(pip, states[i], &error));
    assert_ok(mien_character_set_emotion(pip, emotions[i % g_strv_length(emotions)], &error));
    assert_ok(mien_character_play_motion(pip, "bare", MIEN_PRIORITY_CRITICAL, &error));
    mien_character_advance(pip, now += 2 * SECOND);
    assert_value(pip, 0.5);
  }
  mien_character_end_reply(pip);
  mien_character_settle(pip);

  g_autoptr(MienCharacter) copy = mien_character_new_like(pip, pip);
  assert_value(pip, 0.5);
  assert_value(copy, 0.5);
}

Test(wear, lies_under_the_emotion_and_never_applies_twice)
{
  put_wardrobe();
  put_record("'emotions': {'happy': {'expression': 'hat'}, 'sad': {'expression': 'half'}}");

  g_autoptr(MienCharacter) pip = load("pip");
  assert_ok(mien_character_set_emotion(pip, "sad", &error));
  assert_wearing(pip, NAMES("coat"), 0.25);
  assert_ok(mien_character_set_emotion(pip, "happy", &error));
  assert_wearing(pip, NOTHING, 0.25);

  mien_character_advance(pip, 0);
  assert_wearing(pip, NAMES("hat"), 0.25);
  for (int i = 1; i <= 16; i++) {
    mien_character_advance(pip, i * SECOND / 4);
    assert_value(pip, 0.25);
    if (i == 6)
      assert_ok(mien_character_set_emotion(pip, NULL, &error));
  }
}

Test(wear, keeps_a_look_that_neutral_holds_in_the_error_state)
{
  put_model("pip/", "", "");
  put_toggle("pip/neutral.exp3.json", "Add", "0.25");
  put_expression("pip/concerned.exp3.json");

  g_autoptr(MienCharacter) pip = load("pip");
  assert_value(pip, 0.25);
  assert_wearing(pip, NAMES("neutral"), 0.25);
  assert_ok(mien_character_set_state(pip, "error", &error));
  assert_value(pip, 0.25);
  assert_wearing(pip, NULL, 0);
}

Test(wear, the_host_replaces_or_clears_the_packages_own)
{
  put_wardrobe();
  put_record("'wear': ['v1.2 cap', 'fixd', 'coat']");

  g_autoptr(MienCharacter) pip = load("pip");
  MienPackage *package = mien_character_get_package(pip);
  const char *code;
  const char *message =
      mien_findings_get_message(mien_package_get_findings(package), 0, NULL, &code, NULL);

  cr_assert_str_eq(code, "missing-expression");
  cr_assert(strstr(message, "wear[1]") && strstr(message, "did you mean 'fixed'"), "%s", message);
  cr_assert(g_strv_equal(mien_package_get_wear(package), NAMES("hat", "fixd", "coat")));
  assert_value(pip, 0.75);
  assert_wearing(pip, NAMES("coat"), 0.5);
  assert_wearing(pip, NOTHING, 0);
  assert_wearing(pip, NULL, 0.75);

  put_record("'wear': 'hat'");
  assert_fails(mien_package_new_from_path("pip", &error), MIEN_ERROR_INVALID_DATA, "avatar.wear");
}

Test(wear, what_was_on_in_vtube_studio_is_worn_and_imported)
{
  put_wardrobe();
  put_settings("'coat.exp3.json', 'gone.exp3.json', 7, 'HALF.exp3.json', 'coat.exp3.json'");

  g_autoptr(cJSON) json = scan_json("pip");
  g_autoptr(MienScan) scan = mien_scan_new_from_path("pip");
  assert_json(json, "suggested.wear", "['Coat, red (メガネ)','half']");
  assert_ok(mien_scan_save_package(scan, "imported", &error));

  g_autoptr(MienCharacter) bare = load("pip");
  g_autoptr(MienCharacter) imported = load("imported");
  assert_value(bare, 0.25);
  assert_value(imported, 0.25);
}
