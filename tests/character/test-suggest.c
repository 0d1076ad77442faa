#include "bodies/live2d/hints.h"
#include "character/model-folder.h"
#include "director/request.h"
#include "package/package.h"

MODEL_SUITE(suggest);

Test(suggest, reads_names_by_whole_words_in_three_languages)
{
  static const struct {
    MienIntentKind kind;
    const char *text, *name;
  } cases[] = {
    { MIEN_INTENT_GESTURE, "Nod", "nod" },
    { MIEN_INTENT_GESTURE, "HEADNod02", "nod" },
    { MIEN_INTENT_GESTURE, "say_no", "shake_head" },
    { MIEN_INTENT_GESTURE, "Disagree", "shake_head" },
    { MIEN_INTENT_GESTURE, "不同意", "shake_head" },
    { MIEN_INTENT_GESTURE, "點頭", "nod" },
    { MIEN_INTENT_GESTURE, "手を振る", "wave" },
    { MIEN_INTENT_GESTURE, "ﾊﾞｲﾊﾞｲ", "wave" },
    { MIEN_INTENT_GESTURE, "うなす\u3099き", "nod" },
    { MIEN_INTENT_GESTURE, "Normal", NULL },
    { MIEN_INTENT_GESTURE, "Microwave", NULL },
    { MIEN_INTENT_GESTURE, "look_down", NULL },
    { MIEN_INTENT_GESTURE, "Eyes", NULL },
    { MIEN_INTENT_STATE, "待机动画", "idle" },
    { MIEN_INTENT_STATE, "ＩＤＬＥ１", "idle" },
    { MIEN_INTENT_STATE, "idel", "idle" },
    { MIEN_INTENT_STATE, "Talking", "speaking" },
    { MIEN_INTENT_STATE, "think_loop", "thinking" },
    { MIEN_INTENT_STATE, "考え中", "thinking" },
    { MIEN_INTENT_STATE, "Heart", NULL },
    { MIEN_INTENT_STATE, "Mask", NULL },
    { MIEN_INTENT_STATE, "", NULL },
    { MIEN_INTENT_EMOTION, "F_NOMAL", "neutral" },
    { MIEN_INTENT_EMOTION, "Surprised", "surprised" },
    { MIEN_INTENT_EMOTION, "F_SAD", "sad" },
    { MIEN_INTENT_EMOTION, "Worried", "concerned" },
    { MIEN_INTENT_EMOTION, "F_FUN", "excited" },
    { MIEN_INTENT_EMOTION, "F_DOWN", "sleepy" },
    { MIEN_INTENT_EMOTION, "hand_down", NULL },
    { MIEN_INTENT_EMOTION, "HeartEyes", "love" },
    { MIEN_INTENT_EMOTION, "Scarf", NULL },
    { MIEN_INTENT_EMOTION, "惊恐", "scared" },
    { MIEN_INTENT_EMOTION, "大笑", "laughing" },
    { MIEN_INTENT_EMOTION, "ドヤ顔", "proud" },
    { MIEN_INTENT_EMOTION, "苦笑", "embarrassed" },
    { MIEN_INTENT_EMOTION, "照れ", "embarrassed" },
    { MIEN_INTENT_EMOTION, "生氣", "angry" },
    { MIEN_INTENT_EMOTION, "不开心", "sad" },
    { MIEN_INTENT_EMOTION, "not_happy", NULL },
    { MIEN_INTENT_EMOTION, "Made\xff", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *name = mien_hint_find(cases[i].kind, cases[i].text).name;

    cr_expect_eq(g_strcmp0(name, cases[i].name), 0, "%s: %s", cases[i].text, name ? name : "none");
  }
}

Test(suggest, follows_vtube_studio_but_not_its_toggles)
{
  put_model("", "", "");
  put_clip("animations/Scene1.motion3.json");
  put_clip("animations/Scene2.motion3.json");
  put_clip("wave_loop.motion3.json");
  put_expression("e1.exp3.json");
  put_expression("HappyHat.exp3.json");
  put_expression("默认水印.exp3.json");
  put("pip.vtube.json",
      "{'FileReferences': {'IdleAnimation': 'scene2.motion3.json'}, 'Hotkeys': ["
      "{'Name': '点头', 'File': 'Scene1.motion3.json'}, {'Name': 'Shy', 'File': 'e1.exp3.json'}]}");

  g_autoptr(cJSON) json = scan_json(".");
  assert_json(json, "suggested.states",
              "{'idle':{'motions':[{'group':'Scene2','index':0}],'loop':true}}");
  assert_json(json, "suggested.gestures.nod.motions.0.group", "'Scene1'");
  assert_json(json, "suggested.gestures.wave.motions.0.group", "'wave_loop'");
  assert_json(json, "suggested.emotions", "{'embarrassed':{'expression':'e1'}}");
}

Test(suggest, a_near_expression_also_serves_a_core_emotion_that_has_none)
{
  put_model("", "", "");
  put_expression("angry.exp3.json");
  put_expression("love.exp3.json");
  put_expression("sad.exp3.json");

  g_autoptr(cJSON) json = scan_json(".");
  assert_json(json, "suggested.emotions",
              "{'annoyed':{'expression':'angry'},"
              "'sad':{'expression':'sad'},'angry':{'expression':'angry'},"
              "'love':{'expression':'love'}}");
}

Test(suggest, leaves_out_clips_that_move_nothing)
{
  put_model("", "", "");
  put("idle.motion3.json",
      "{'Meta': {'Duration': 2.5}, 'Curves': ["
      "{'Target': 'Parameter', 'Id': 'Gone', 'Segments': [0,0, 0,1,1]},"
      "{'Target': 'Parameter', 'Id': 'Unused', 'Segments': [0,0, 0,1,1]},"
      "{'Target': 'Parameter', 'Id': 'ParamAngleX', 'Segments': [0,0, 0,1,0]}]}");

  g_autoptr(cJSON) json = scan_json(".");
  assert_json(json, "motionGroups.idle",
              "[{'index':0,'file':'idle.motion3.json','duration':2.5,'movesNothing':true}]");
  assert_json(json, "suggested.states", "{}");
}

static char *
list_entries(const char *stems)
{
  g_auto(GStrv) names = g_strsplit(stems, " ", -1);
  g_autofree char *joined = g_strjoinv(".mtn'}, {'file': 'mtn/", names);

  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strdup_printf("mtn/%s.mtn", *name);

    put_clip(path);
  }
  return g_strdup_printf("[{'file': 'mtn/%s.mtn'}]", joined);
}

/* One group with every clip, and Cubism 2 settings under both generations' names. */
static void
put_speed_model(const char *group, const char *idle_stems)
{
  g_autofree char *all = list_entries("I_FUN I_FUN_S I_FUN_W I_SURPRISE I_SURPRISE_S I_SURPRISE_W "
                                      "IDLING_01 IDLING_02 IDLING_03 REPEAT_01");
  g_autofree char *idle = list_entries(idle_stems);
  g_autofree char *settings = g_strdup_printf(
      "{'model': 'rig.moc', 'textures': ['skin.png'], 'motions': {'idle': %s, '%s': %s},"
      " 'expressions': [{'name': 'F_NOMAL', 'file': 'F_NOMAL.exp.json'},"
      " {'name': 'F_SURPRISE', 'file': 'F_SURPRISE.exp.json'}]}",
      idle, group, all);

  put_rig("", 2);
  put("mtn/REPEAT_01.mtn", "__DURATION__=0,0,0");
  put("F_NOMAL.exp.json", "{'type': 'Live2D Expression', 'fade_in': 500}");
  put_expression("F_SURPRISE.exp.json");
  put("pip.model.json", settings);
  put("pip.model3.json", settings);
}

static void
assert_cue(const MienPackage *package, const char *word, const char *motion, const char *expression,
           const char *file)
{
  MienCapabilities capabilities = { &(MienBody){ 0 }, package->profile, package->clip_library };
  const MienClip *clip =
      mien_clip_library_find_clip(package->clip_library, &(MienClipName){ .file = (char *)file });
  MienCuePlan plan;

  assert_ok(mien_cue_plan(&capabilities, NULL, NULL, word, motion, 0, &plan, &error));
  cr_assert_eq(plan.mood.expression,
               mien_clip_library_find_expression(package->clip_library, expression));
  cr_assert_eq(plan.motion->clip->curves, clip->curves, "%s is not %s", motion, file);
  mien_mood_clear(&plan.mood);
  mien_request_free(plan.motion);
}

Test(suggest, directives_reach_the_right_files_however_the_groups_lie)
{
  static const char *const copies[][2] = { { "", "IDLING_01" },
                                           { "", "IDLING_01 IDLING_02 IDLING_03" },
                                           { "tap_body", "IDLING_02 IDLING_03" } };

  for (gsize i = 0; i < G_N_ELEMENTS(copies); i++) {
    put_speed_model(copies[i][0], copies[i][1]);

    g_autoptr(MienPackage) package = NULL;
    g_autoptr(cJSON) json = scan_json(".");
    assert_ok(package = mien_package_new_from_path(".", &error));
    assert_cue(package, "surprise", "fast", "F_SURPRISE", "I_SURPRISE_S.mtn");
    assert_cue(package, "neutral", "idle-1", "F_NOMAL", "IDLING_01.mtn");
    assert_cue(package, "neutral", "idle-2", "F_NOMAL", "IDLING_02.mtn");
    assert_cue(package, "neutral", "idle-3", "F_NOMAL", "IDLING_03.mtn");
    assert_json(json, "suggested.states.idle.motions.3", NULL);
    assert_json(json, "suggested.gestures.celebrate.motions.0.index", "0");
    assert_json(json, "families.0",
                "{'name':'I_FUN','normal':'mtn/I_FUN.mtn',"
                "'fast':'mtn/I_FUN_S.mtn','slow':'mtn/I_FUN_W.mtn'}");
    assert_json(json, "families.2", NULL);
  }
}
