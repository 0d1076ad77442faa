#include <glib/gstdio.h>
#include <libdeflate.h>
#include <png.h>
#include <string.h>
#include <unistd.h>

#include "bodies/live2d/model-files.h"
#include "character/model-folder.h"
#include "package/package.h"

MODEL_SUITE(scan);

static MienPackage *
load(const char *path)
{
  MienPackage *package;

  assert_ok(package = mien_package_new_from_path(path, &error));
  return package;
}

static const MienClip *
clip_at(const MienPackage *package, const char *group, guint index)
{
  return mien_clip_library_find_clip(package->clip_library,
                                     &(MienClipName){ .group = (char *)group, .index = index });
}

Test(scan, finds_a_manifest_by_its_content_from_any_folder_above)
{
  put_rig("a/b/", 2);
  put("a/b/2.json", "{'model': 'rig.moc', 'textures': ['skin.png'], 'pose': null, 'layout': 3}");
  put("a/b/items_pinned_to_model.json", "{}");
  put("a/b/old.model3.json.bak", "{'model': 'rig.moc', 'textures': []}");
  put("a/b/pip.vtube.json", "{'FileReferences': {'Model': ''}}");
  put("__MACOSX/a/2.json", "{'model': 'rig.moc', 'textures': []}");

  g_autoptr(cJSON) json = scan_json(".");
  g_autoptr(MienPackage) package = load("a");
  assert_json(json, "models", "['./a/b/2.json']");
  assert_json(json, "generation", "2");
  assert_json(json, "issues", "[]");
  assert_json(json, "parameters.0", "{'id':'PARAM_ANGLE_X','min':-30,'max':30,'default':0}");
  cr_assert_eq(mien_asset_get_model(package->asset)->textures->len, 1);
}

Test(scan, lists_several_models_and_keeps_their_loose_files_apart)
{
  put_model("m/", "", "");
  put_model("m/other/", "", "");
  put_clip("m/other/wave.motion3.json");

  g_auto(GStrv) models = mien_scan_find_models("m", NULL, NULL);
  g_autoptr(cJSON) outer = scan_json("m/pip.model3.json");
  cr_assert(g_strv_equal((const char *const *)models,
                         (const char *[]){ "m/other/pip.model3.json", "m/pip.model3.json", NULL }));
  assert_issues("m", "error several-models");
  assert_fails(mien_package_new_from_path("m", &error), MIEN_ERROR_INVALID_DATA,
               "'m/other/pip.model3.json'");
  assert_json(outer, "motionGroups", "{}");
}

Test(scan, says_why_there_is_no_model)
{
  static const char *const cases[][2] = {
    { "{", "error malformed-json" },
    { "[]", "error malformed-json" },
    { "{}", "error missing-moc" },
    { "{'Version': 4, 'FileReferences': {'Moc': 'rig.moc3', 'Textures': ['skin.png']}}",
      "error unsupported-version" },
    { "{'FileReferences': {'Moc': 'rig.moc3'}}", "error invalid-field" },
    { "{'FileReferences': {'Moc': 'skin.png', 'Textures': ['rig.moc3', 7]}}",
      "error malformed-asset, error malformed-asset, error invalid-field" },
  };

  assert_issues("nowhere", "error missing-model");
  assert_issues(".", "error missing-model");
  put_rig("", 3);
  assert_fails(mien_package_new_from_path("rig.moc3", &error), MIEN_ERROR_INVALID_DATA,
               "give its manifest");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    put("pip.model3.json", cases[i][0]);
    assert_issues(".", cases[i][1]);
  }
}

Test(scan, tells_fatal_paths_from_the_rest)
{
  static const char *const cases[][2] = {
    { ", 'Motions': {'': [{'File': 'gone.motion3.json'}]}", "error missing-asset" },
    { ", 'Expressions': [{'File': 'gone.exp3.json'}]", "error missing-asset" },
    { ", 'Expressions': [{'File': 'broken.json'}]", "error malformed-asset" },
    { ", 'Physics': 'gone.json', 'UserData': 'lost'",
      "warning missing-asset, warning missing-asset" },
    { ", 'Motions': {'a': [{'File': '', 'Sound': 'gone.wav'}]}", "warning missing-asset" },
    { ", 'Physics': 'broken.json'", "warning malformed-asset" },
    { ", 'Pose': 'broken.json'", "warning malformed-asset" },
    { ", 'Motions': {'a': {'File': 'b'}}, 'Expressions': {}", "warning invalid-field" },
    { ", 'Pose': '/outside.json'", "error unsafe-path" },
    { ", 'Pose': 'C:\\\\outside.json'", "error unsafe-path" },
    { ", 'Pose': '.\\\\..\\\\outside.json'", "error unsafe-path" },
    { ", 'Pose': 'link.json'", "error unsafe-path" },
    { ", 'Motions': {'a': [{'Sound': 'https://example.invalid/a.wav'}]}", "error unsafe-path" },
    { ", 'UserData': 'BROKEN.json '", "warning inexact-path" },
    { ", 'UserData': './/broken.json'", "" },
    { ", 'DisplayInfo': 'broken.json'", "warning malformed-json" },
  };

  put("outside.json", "{}");
  put("m/broken.json", "{");
  cr_assert_eq(symlink("../outside.json", "m/link.json"), 0);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienPackage) package = NULL;

    put_model("m/", cases[i][0], "");
    assert_issues("m", cases[i][1]);
    package = mien_package_new_from_path("m", NULL);
    cr_assert_eq(package == NULL, g_str_has_prefix(cases[i][1], "error"), "%s", cases[i][0]);
  }
}

Test(scan, an_entry_has_its_own_fades_and_keeps_its_number)
{
  put_clip("a.motion3.json");
  put_model("",
            ", 'Motions': {'': [{'File': ''}, {'File': 'a.motion3.json', 'FadeInTime': 0},"
            " {'File': 'a.motion3.json', 'FadeInTime': -1, 'FadeOutTime': 2}]}",
            "");

  g_autoptr(MienPackage) package = load(".");
  cr_assert_null(clip_at(package, "", 0));
  cr_assert(clip_at(package, "", 1)->fade_in == 0 && clip_at(package, "", 1)->fade_out == 1);
  cr_assert(clip_at(package, "", 2)->fade_in == 0.25 && clip_at(package, "", 2)->fade_out == 2);
}

Test(scan, offers_loose_files_and_gets_past_their_flaws)
{
  static const char padded[] =
      "{\"Parameters\": [{\"Id\": \"P\", \"Value\": 2, \"Blend\": 2}]}\0\0";

  put_expression("listed.exp3.json");
  put_model("", ", 'Expressions': [{'Name': 'One', 'File': 'listed.exp3.json'}]", "");
  assert_ok(g_file_set_contents("- -.exp3.json", padded, sizeof padded, &error));
  put("a/broken.motion3.json", "{");
  put("a/cut.motion3.json", "{'Meta': {'Duration': 1}, 'Curves': [{'Target': 'Parameter',"
                            " 'Id': 'P', 'Segments': [0,0, 0,1,1, 1,2,2]}]}");
  put("a/few.motion3.json", "{'Meta': {'Duration': 1, 'CurveCount': 3}, 'Curves': []}");
  put_clip("a/\xb4\xfd.motion3.json");
  assert_issues(".", "warning malformed-asset, warning odd-asset, warning wrong-counts, "
                     "warning unreadable-asset");

  g_autoptr(MienPackage) package = load(".");
  const MienExpression *loose = mien_clip_library_find_expression(package->clip_library, "- -");
  cr_assert_eq(package->clip_library->expressions->len, 2);
  cr_assert_eq(g_array_index(loose->modifiers, MienModifier, 0).blend, MIEN_BLEND_MULTIPLY);
  cr_assert_eq(g_array_index(clip_at(package, "cut", 0)->curves, MienCurve, 0).keys->len, 2);
}

Test(scan, goes_by_the_suffix_of_an_expression_among_the_motions)
{
  put("a.exp3.json", "{'Type': 'Live2D Expression', 'Meta': {}, 'Curves': null}");
  put_model("", ", 'Motions': {'': [{'File': 'a.exp3.json'}]}", "");

  g_autoptr(cJSON) json = scan_json(".");
  assert_json(json, "expressions", "[{'id':'a','file':'a.exp3.json','changes':[]}]");
  assert_json(json, "issues", "[]");
}

Test(scan, takes_groups_from_the_manifest_then_vtube_then_the_standard)
{
  put_model("", "", ", 'Groups': [{'Target': 'Parameter', 'Name': 'LipSync', 'Ids': []}]");
  g_autoptr(cJSON) standard = scan_json(".");
  assert_json(standard, "lipSyncParameterIds", "['ParamA']");
  assert_json(standard, "eyeBlinkParameterIds", "['ParamEyeLOpen']");
  assert_json(standard, "supportsGaze", "false");

  put("pip.vtube.json", "{'ParameterSettings': [{'Input': 'MouthOpen', 'OutputLive2D': 'Param1'},"
                        " {'Input': 'EyeRightX', 'OutputLive2D': 'Param2'}]}");
  g_autoptr(cJSON) tracked = scan_json(".");
  assert_json(tracked, "lipSyncParameterIds", "['Param1']");
  assert_json(tracked, "supportsGaze", "true");

  put_model("", "", ", 'Groups': [{'Name': 'LipSync', 'Ids': ['Gone', 'Param2']}]");
  g_autoptr(cJSON) listed = scan_json(".");
  assert_json(listed, "lipSyncParameterIds", "['Param2']");
}

Test(scan, sets_up_an_old_model)
{
  put_rig("", 2);
  put("pip.model3.json",
      "{'model': 'rig.moc', 'textures': ['skin.png'],"
      " 'hit_areas': [{'name': 'gone', 'id': 'X'}, {'name': 'head', 'id': 'Face'}],"
      " 'init_param': [{'id': 'PARAM_ANGLE_X', 'val': 99}],"
      " 'init_opacities': [{'id': 'Head', 'value': 0.5}]}");

  g_autoptr(MienPackage) package = load("pip.model3.json");
  const MienModel *model = mien_asset_get_model(package->asset);
  cr_assert_eq(model->hit_areas->len, 1);
  cr_assert_str_eq(g_array_index(model->hit_areas, MienHitArea, 0).name, "head");
  cr_assert_eq(model->initial_values[0], 30);
  cr_assert_eq(model->initial_opacities[mien_rig_find_part(model->rig, "Head")], 0.5F);
  cr_assert_str_eq(model->roles[mien_rig_find_parameter(model->rig, "PARAM_BODY_X")],
                   "ParamBodyAngleX");
}

Test(scan, refuses_a_texture_by_its_header)
{
  static const char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\x01\0\0\0\x01";

  put_model("", "", "");
  assert_ok(g_file_set_contents("skin.png", header, sizeof header, &error));
  assert_issues(".", "error oversized-asset");
}

Test(scan, refuses_textures_that_together_are_too_large)
{
  /* The header of the largest texture, in a file that is long enough to hold it. */
  static guint8 png[40000] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0\x01\0\0\0\0"
                             "....\0\0\0\x10IDAT";

  put_rig("", 2);
  png_save_uint_32(png + 29, libdeflate_crc32(0, png + 12, 17));
  assert_ok(g_file_set_contents("a.png", (const char *)png, sizeof png, &error));
  put("model.json", "{'model': 'rig.moc', 'textures': ['a.png', 'a.png']}");
  assert_issues(".", "");
  put("model.json", "{'model': 'rig.moc', 'textures': ['a.png', 'a.png', 'skin.png']}");
  assert_fails(mien_package_new_from_path(".", &error), MIEN_ERROR_LIMIT, "limit of 2 GiB");
}

Test(scan, loads_a_model_from_a_resource)
{
  g_autoptr(GResource) resource = NULL;
  g_autoptr(MienPackage) above = NULL;
  g_autoptr(MienPackage) direct = NULL;

  put_model("m/", "", "");
  put_clip("m/idle.motion3.json");
  put("r.xml", "<gresources><gresource prefix='/r'><file>m/pip.model3.json</file>"
               "<file>m/rig.moc3</file><file>m/skin.png</file><file>m/idle.motion3.json</file>"
               "</gresource></gresources>");
  assert_ok(g_spawn_command_line_sync("glib-compile-resources r.xml", NULL, NULL, NULL, &error));
  assert_ok(resource = g_resource_load("r.gresource", &error));
  g_resources_register(resource);
  assert_ok(above = mien_package_new_from_resource("/r", &error));
  assert_ok(direct = mien_package_new_from_resource("/r/m/pip.model3.json", &error));
  cr_assert(clip_at(above, "idle", 0) && clip_at(direct, "idle", 0));
  g_resources_unregister(resource);
}

Test(scan, is_shared_until_a_file_changes_appears_or_goes)
{
  put_model("", ", 'DisplayInfo': '.hidden/names.json'", "");
  put_clip("a.motion3.json");

  g_autoptr(MienPackage) first = load(".");
  g_autoptr(MienPackage) second = load("pip.model3.json");
  cr_assert_eq(mien_asset_get_model(first->asset), mien_asset_get_model(second->asset));

  assert_issues(".", "warning missing-asset");
  put(".hidden/names.json", "{}");
  assert_issues(".", "");
  put("b.motion3.json", "{");
  assert_issues(".", "warning malformed-asset");
  put_clip("b.motion3.json");
  assert_issues(".", "");
  cr_assert_eq(g_remove("skin.png"), 0);
  assert_issues(".", "error missing-asset");
}

static void
keep_result(GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **)kept = g_object_ref(result);
}

Test(scan, runs_on_threads_and_can_be_cancelled)
{
  g_autoptr(GCancellable) cancelled = g_cancellable_new();
  GAsyncResult *results[6] = { NULL };

  put_model("", "", "");
  g_cancellable_cancel(cancelled);
  for (gsize i = 0; i < G_N_ELEMENTS(results); i++)
    mien_scan_new_from_path_async(".", i == 0 ? cancelled : NULL, keep_result, &results[i]);
  for (gsize i = 0; i < G_N_ELEMENTS(results); i++) {
    g_autoptr(GError) failure = NULL;

    while (!results[i])
      g_main_context_iteration(NULL, TRUE);

    g_autoptr(MienScan) scan = mien_scan_new_from_path_finish(results[i], &failure);
    cr_assert(i == 0 ? g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)
                     : mien_findings_check(mien_scan_get_findings(scan), NULL));
    g_object_unref(results[i]);
  }
}

Test(scan, saves_a_package_of_the_models_files_alone)
{
  put_clip("zip/Shared/Idle.motion3.json");
  put_model("zip/m/", ", 'Motions': {'Rest': [{'File': '..\\\\shared\\\\idle.motion3.json'}]}", "");
  put("zip/m/diary.txt", "private");
  put("zip/m/LICENSE.md", "terms");

  g_autoptr(MienPackage) bare = load("zip");
  assert_ok(mien_package_save(bare, "new/pip", &error));
  assert_fails_in(mien_package_save(bare, "zip", &error), G_FILE_ERROR, G_FILE_ERROR_FAILED, "zip");
  cr_assert_eq(g_rename("new/pip", "moved"), 0);
  cr_assert(g_file_test("moved/avatar/m/LICENSE.md", G_FILE_TEST_EXISTS));
  cr_assert_not(g_file_test("moved/avatar/m/diary.txt", G_FILE_TEST_EXISTS));

  g_autoptr(MienPackage) moved = load("moved");
  assert_ok(mien_package_save(moved, "copy", &error));

  g_autoptr(MienPackage) copy = load("copy");
  cr_assert_str_eq(mien_package_get_id(copy), "pip");
  cr_assert_eq(mien_findings_get_length(copy->findings), 0);
  cr_assert_eq(mien_profile_find(copy->profile, "state.idle")->motions->len, 1);
}

Test(scan, a_record_is_checked_against_its_model)
{
  put_model("avatar/m/", "", "");
  put_clip("avatar/m/a.motion3.json");
  put("character.json",
      "{'id': 'p', 'avatar': {'type': 'live2d-cubism', 'modelAssetId':"
      " 'm/pip.model3.json', 'display': {'scale': 2, 'offsetY': -0.5}, 'gestures': {'nod':"
      " {'motions': [{'file': 'a.motion3.json'}, {'group': 'Gone'}]}}}}");

  g_autoptr(MienPackage) package = load(".");
  cr_assert(package->display.scale == 2 && package->display.offset_y == -0.5);
  cr_assert_eq(package->clip_library->clips->len, 1);
  cr_assert_eq(mien_findings_get_length(package->findings), 1);
  cr_assert(
      strstr(mien_findings_get_message(package->findings, 0, NULL, NULL, NULL), "group 'Gone'"));

  put("character.json", "{'id': 'p', 'avatar': {'type': 'live2d-cubism', 'modelAssetId':"
                        " 'm/pip.model3.json', 'display': {'scale': 0}}}");
  assert_fails(mien_package_new_from_path(".", &error), MIEN_ERROR_INVALID_DATA, "display.scale");
}
