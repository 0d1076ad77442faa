#include "bodies/live2d/display-names.h"
#include "bodies/live2d/hints.h"
#include "character/model-folder.h"
#include "director/builtin.h"
#include "face/state.h"

MODEL_SUITE(mapping);

/* `names` are the display names of Param1, Param2 and so on, with '|' between them. */
static void
put_unnamed_model(const char *file, const char *references, const char *names)
{
  g_auto(GStrv) list = g_strsplit(names, "|", -1);
  g_autoptr(GString) display = g_string_new("{'Parameters': [7, {'Id': 'Gone', 'Name': 'x'}");
  g_autofree char *moc = NULL;
  gsize size;

  for (guint i = 0; list[i]; i++)
    g_string_append_printf(display, ", {'Id': 'Param%u', 'Name': '%s'}", i + 1, list[i]);
  put(file, g_string_append(display, "]}")->str);
  put_model("", references, "");
  assert_ok(g_file_get_contents(BUILD_ROOT "/tests/character/unnamed.moc3", &moc, &size, &error));
  assert_ok(g_file_set_contents("rig.moc3", moc, (gssize)size, &error));
}

static void
put_changes(const char *name, const char *parameters)
{
  g_autofree char *path = g_strconcat(name, ".exp3.json", NULL);
  g_autofree char *text = g_strdup_printf("{'Parameters': [%s]}", parameters);

  put(path, text);
}

Test(mapping, a_name_in_doubt_suggests_nothing)
{
  static const struct {
    MienIntentKind kind;
    const char *text, *name;
  } cases[] = {
    { MIEN_INTENT_GESTURE, "shake_01", NULL },
    { MIEN_INTENT_GESTURE, "HeadShake", "shake_head" },
    { MIEN_INTENT_GESTURE, "烦躁-摇头", "shake_head" },
    { MIEN_INTENT_GESTURE, "tail_wave", NULL },
    { MIEN_INTENT_GESTURE, "jump", NULL },
    { MIEN_INTENT_GESTURE, "疑惑-转开心", NULL },
    { MIEN_INTENT_GESTURE, "girl_diantou", "nod" },
    { MIEN_INTENT_STATE, "talk_angry", NULL },
    { MIEN_INTENT_STATE, "难过-说话", NULL },
    { MIEN_INTENT_STATE, "微笑-說話", "speaking" },
    { MIEN_INTENT_STATE, "wait_1", "idle" },
    { MIEN_INTENT_STATE, "Wait", "waiting_user" },
    { MIEN_INTENT_STATE, "WaitingUser", "waiting_user" },
    { MIEN_INTENT_STATE, "mission_complete", NULL },
    { MIEN_INTENT_STATE, "idle_dress", "idle" },
    { MIEN_INTENT_STATE, "sleep_idle", "sleeping" },
    { MIEN_INTENT_STATE, "睡覺", "sleeping" },
    { MIEN_INTENT_STATE, "あくび", "drowsy" },
    { MIEN_INTENT_STATE, "Single", NULL },
    { MIEN_INTENT_EMOTION, "Normal Face", "neutral" },
    { MIEN_INTENT_EMOTION, "默认表情", "neutral" },
    { MIEN_INTENT_EMOTION, "默认姿势", NULL },
    { MIEN_INTENT_EMOTION, "Face", NULL },
    { MIEN_INTENT_EMOTION, "脸红开关", "embarrassed" },
    { MIEN_INTENT_EMOTION, "Blush off", NULL },
    { MIEN_INTENT_EMOTION, "涙なし", NULL },
    { MIEN_INTENT_EMOTION, "愛心髮夾", NULL },
    { MIEN_INTENT_EMOTION, "ジト目", "annoyed" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *name = mien_hint_find(cases[i].kind, cases[i].text).name;

    cr_expect_eq(g_strcmp0(name, cases[i].name), 0, "%s: %s", cases[i].text, name ? name : "none");
  }
}

Test(mapping, a_shaken_device_and_a_normal_jump_are_unbound_but_a_toggled_face_is)
{
  put_model("", ", 'Motions': {'shake': [{'File': 'm07.motion3.json'}]}", "");
  put_clip("m07.motion3.json");
  put_expression("normal jump.exp3.json");
  put_expression("Confused Toggle.exp3.json");

  g_autoptr(cJSON) json = scan_json(".");
  assert_json(json, "suggested.gestures", "{}");
  assert_json(json, "suggested.emotions", "{'confused':{'expression':'Confused Toggle'}}");
}

Test(mapping, a_display_name_gives_a_role_if_it_says_no_more_and_the_range_suits)
{
  static const struct {
    const char *name;
    MienRigParameter parameter;
    const char *role;
  } cases[] = {
    { "左目　開閉", { .max = 1, .initial = 1 }, "ParamEyeLOpen" },
    { "右眼 开闭", { .max = 2, .initial = 1 }, "ParamEyeROpen" },
    { "EyeL Open", { .max = 1, .initial = 1 }, "ParamEyeLOpen" },
    { "左眼 开闭", { .max = 1 }, NULL },
    { "猫 左眼 开闭", { .max = 1, .initial = 1 }, NULL },
    { "照れ", { .max = 1 }, "ParamCheek" },
    { "臉頰泛紅", { .max = 1 }, "ParamCheek" },
    { "Cheek Puff", { .max = 1 }, NULL },
    { "嘴巴 张开和闭合", { .max = 1 }, "ParamMouthOpenY" },
    { "体の回転 Z", { .min = -10, .max = 10 }, "ParamBodyAngleZ" },
    { "Eyeball X", { .min = -1, .max = 1 }, "ParamEyeBallX" },
    { "角度 X", { .min = -30, .max = 30 }, "ParamAngleX" },
    { "角度 X", { .min = -1, .max = 1 }, NULL },
    { "", { .max = 1 }, NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *role = mien_display_name_find_role(cases[i].name, &cases[i].parameter);

    cr_expect_eq(g_strcmp0(role, cases[i].role), 0, "%s: %s", cases[i].name, role ? role : "none");
  }
}

Test(mapping, an_expression_is_named_by_all_that_it_raises)
{
  /* The manifest need not list the names. */
  put_unnamed_model("pip.cdi3.json", "", "生氣|帽子|左眼 微笑|照れ");
  put_changes("e1", "{'Id': 'Param1', 'Value': 1}, {'Id': 'Param2', 'Value': 0}");
  put_changes("e0", "{'Id': 'Param1', 'Value': 1}, {'Id': 'Param5', 'Value': 9}");
  put_changes("e3", "{'Id': 'Param3', 'Value': 1}");
  put_changes("e4", "{'Id': 'Param4', 'Value': -1}");
  put_changes("proud", "{'Id': 'Param2', 'Value': 1}");

  g_autoptr(cJSON) json = scan_json(".");
  assert_json(json, "expressions.0.changes", "['生氣','Param5']");
  assert_json(json, "suggested.emotions",
              "{'annoyed':{'expression':'e1'},'angry':{'expression':'e1'}}");
}

static MienCharacter *
character_from(const char *path)
{
  g_autoptr(MienPackage) package = NULL;
  MienCharacter *character = mien_character_new(NULL);

  assert_ok(package = mien_package_new_from_path(path, &error));
  assert_ok(mien_character_set_package(character, package, &error));
  return character;
}

static double
settle(MienCharacter *character, const char *id)
{
  mien_character_settle(character);
  return mien_character_get_parameter(character, id);
}

Test(mapping, emotions_reach_parameters_by_their_display_names)
{
  put_unnamed_model("names.json", ", 'DisplayInfo': 'names.json'",
                    "脸红|涙|嘴 开闭|左眼 开闭|角度 X|口 変形");
  put_changes("e1", "{'Id': 'Param1', 'Value': 1}");

  g_autoptr(cJSON) json = scan_json(".");
  g_autoptr(MienCharacter) character = character_from(".");
  assert_json(json, "suggested.emotions", "{}");
  assert_json(json, "eyeBlinkParameterIds", "['Param4']");
  assert_json(json, "lipSyncParameterIds", "['Param3']");
  assert_ok(mien_character_set_emotion(character, "embarrassed", &error));
  cr_assert_gt(settle(character, "Param1"), 0.9);
  assert_ok(mien_character_set_emotion(character, "sad", &error));
  cr_assert_gt(settle(character, "Param2"), 0.9);
  /* This mouth smiles at rest. */
  assert_ok(mien_character_set_emotion(character, "concerned", &error));
  cr_assert_lt(settle(character, "Param6"), -0.5);
}

Test(mapping, finer_states_are_suggested_and_play_once_imported)
{
  put_model("pip/", "", "");
  put("pip/a.motion3.json", "{'Meta': {'Duration': 9}, 'Curves': [{'Target': 'Parameter',"
                            " 'Id': 'ParamAngleX', 'Segments': [0,-30, 0,9,-30]}]}");
  put_clip("pip/wake_up.motion3.json");
  put("pip/pip.vtube.json", "{'Hotkeys': [{'Name': '睡觉', 'File': 'a.motion3.json'}]}");

  g_autoptr(cJSON) json = scan_json("pip");
  g_autoptr(MienScan) scan = mien_scan_new_from_path("pip");
  assert_json(json, "suggested.states.sleeping.loop", "true");
  assert_json(json, "suggested.states.waking.loop", "false");
  assert_ok(mien_scan_save_package(scan, "package", &error));

  g_autoptr(MienCharacter) character = character_from("package");
  cr_assert_gt(settle(character, "ParamAngleX"), -15);
  assert_ok(mien_character_set_state(character, "sleeping", &error));
  cr_assert_lt(settle(character, "ParamAngleX"), -20);
}

Test(mapping, a_package_may_bind_every_state)
{
  const char *const *names = mien_intent_names(MIEN_INTENT_STATE);
  g_autoptr(GString) record = g_string_new("{'schemaVersion': 1, 'id': 'pip', 'name': 'Pip', "
                                           "'version': '1', 'avatar': {'type': 'live2d-cubism',"
                                           " 'modelAssetId': 'pip.model3.json', 'states': {");

  put_model("", "", "");
  put_clip("a.motion3.json");
  for (const char *const *name = names; *name; name++)
    g_string_append_printf(record, "'%s': {'motions': [{'file': 'a.motion3.json'}]}%s", *name,
                           name[1] ? "," : "}}}");
  put("character.json", record->str);

  g_autoptr(MienCharacter) character = character_from(".");
  for (const char *const *name = names; *name; name++) {
    g_autofree char *intent = mien_intent_join(MIEN_INTENT_STATE, *name);
    g_autoptr(MienTrace) trace = mien_character_resolve(character, intent, NULL);
    gboolean is_found = FALSE;

    cr_assert_str_eq(mien_trace_get_step(trace, 0, NULL, &is_found), intent);
    cr_assert(is_found, "%s", intent);
  }
}

/* What an emotion makes of a parameter that rests at 0, or of an eye, which rests at 1. */
static double
value_in(const char *emotion, const char *id)
{
  const GArray *modifiers = mien_builtin_expression(emotion)->modifiers;
  double value = g_str_has_suffix(id, "Open");

  for (guint i = 0; i < modifiers->len; i++) {
    if (g_str_equal(g_array_index(modifiers, MienModifier, i).id, id))
      value = mien_modifier_apply(&g_array_index(modifiers, MienModifier, i), value, 1);
  }
  return CLAMP(value, -1, 1);
}

Test(mapping, any_two_emotions_differ_in_the_parts_of_the_face_that_most_models_have)
{
  static const char *const ids[] = { "ParamEyeLOpen",   "ParamEyeROpen",   "ParamBrowLY",
                                     "ParamBrowLAngle", "ParamEyeBallX",   "ParamEyeBallY",
                                     "ParamMouthForm",  "ParamMouthOpenY", "ParamCheek" };

  for (const char *const *a = mien_emotion_names + 1; *a; a++) {
    for (const char *const *b = a + 1; *b; b++) {
      double distance = 0;

      for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        distance += fabs(value_in(*a, ids[i]) - value_in(*b, ids[i]));
      cr_expect_geq(distance, 1, "%s and %s: %g", *a, *b, distance);
    }
  }
}
