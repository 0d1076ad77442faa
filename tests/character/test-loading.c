/* Models as people have them: incomplete, misspelt, sharing files, or without a manifest. */
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "bodies/live2d/model-files.h"
#include "character/model-folder.h"
#include "package/package.h"

MODEL_SUITE(loading);

static void
move(const char *from, const char *to)
{
  g_autofree char *folder = g_path_get_dirname(to);

  cr_assert_eq(g_mkdir_with_parents(folder, 0777), 0);
  cr_assert_eq(g_rename(from, to), 0);
}

static void
put_picture(const char *path)
{
  put_rig("spare/", 3);
  move("spare/skin.png", path);
}

static void
put_manifest(const char *path, const char *references)
{
  g_autofree char *text = g_strdup_printf("{'FileReferences': {%s}}", references);

  put(path, text);
}

/* Saves a model as the studio does, and returns that package, which must have no finding. */
static MienPackage *
import(const char *path)
{
  g_autoptr(MienPackage) bare = NULL;
  g_autofree char *folder = g_uuid_string_random();
  MienPackage *saved;

  assert_ok(bare = mien_package_new_from_path(path, &error));
  assert_ok(mien_package_save(bare, folder, &error));
  assert_ok(saved = mien_package_new_from_path(folder, &error));
  cr_assert_eq(mien_findings_get_length(saved->findings), 0, "%s",
               mien_findings_get_message(saved->findings, 0, NULL, NULL, NULL));
  cr_assert_eq(saved->clip_library->clips->len, bare->clip_library->clips->len);
  return saved;
}

static void
assert_named(const MienPackage *package, const char *key, const char *expected)
{
  const MienModelFiles *files = package->asset->data;

  assert_json(mien_manifest_from_json(files->manifest).files, key, expected);
}

Test(loading, a_missing_clip_leaves_the_others_their_numbers)
{
  put_clip("m/b.motion3.json");
  put_model("m/", ", 'Motions': {'Idle': ['a.motion3.json', 'b.motion3.json']}", "");
  assert_issues("m", "warning missing-asset");

  g_autoptr(MienPackage) saved = import("m");
  assert_named(saved, "Motions.Idle", "['','b.motion3.json']");
}

Test(loading, a_file_outside_the_root_is_neither_read_nor_imported)
{
  static const char *const ways[] = { "../private.wav", "/../private.wav", "link.wav", NULL };
  g_autofree char *absolute = g_canonicalize_filename("private.wav", NULL);

  put("private.wav", "");
  put_clip("m/a.motion3.json");
  cr_assert_eq(symlink("../private.wav", "m/link.wav"), 0);
  for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
    g_autofree char *motions =
        g_strdup_printf(", 'Motions': {'a': [{'File': 'a.motion3.json', 'Sound': '%s'}]}",
                        ways[i] ? ways[i] : absolute);

    put_model("m/", motions, "");
    assert_issues("m", "warning unsafe-path");

    g_autoptr(MienPackage) saved = import("m");
    assert_named(saved, "Motions.a.0.Sound", "''");
  }
}

Test(loading, an_oversized_sound_is_left_out)
{
  put("m/a.wav", "");
  cr_assert_eq(truncate("m/a.wav", (off_t)1 << 29), 0);
  put_model("m/", ", 'Motions': {'a': [{'Sound': 'a.wav'}]}", "");
  assert_issues("m", "warning oversized-asset");
  mien_package_unref(import("m"));
}

Test(loading, finds_a_texture_however_its_path_is_written)
{
  static const char *const cases[][2] = {
    { "a/skin.png", "m/a / skin.png" },
    { "Caf\u00e9.png", "m/cafe\u0301.PNG" },
    { "/b/skin.png", "m/b/skin.png" },
    { "/srv/live2d/m/c/skin.png", "m/c/skin.png" },
    { "D:\\\\work\\\\d\\\\skin.png", "m/d/skin.png" },
    { "https://example.invalid/e/skin.png", "m/e/skin.png" },
  };

  put_rig("m/", 3);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *files = g_strdup_printf("'Moc': 'rig.moc3', 'Textures': ['%s']", cases[i][0]);
    g_autofree char *expected = g_strdup_printf("['%s']", cases[i][1] + strlen("m/"));

    put_picture(cases[i][1]);
    put_manifest("m/pip.model3.json", files);
    assert_issues("m", "warning inexact-path");

    g_autoptr(MienPackage) saved = import("m");
    assert_named(saved, "Textures", expected);
  }
}

Test(loading, finds_a_moved_clip_by_its_name_unless_two_have_it)
{
  put_clip("m/TextAsset/7.motion3.json");
  put_model("m/", ", 'Motions': {'Idle': ['motions/7.motion3.json']}", "");
  assert_issues("m", "warning inexact-path");

  g_autoptr(MienPackage) saved = import("m");
  assert_named(saved, "Motions.Idle", "['TextAsset/7.motion3.json']");
  put_clip("m/old/7.motion3.json");
  assert_issues("m", "warning missing-asset");
  move("m/skin.png", "m/winter/skin.png");
  assert_issues("m", "warning missing-asset, error missing-asset");
}

Test(loading, only_a_texture_that_is_drawn_is_needed)
{
  put_rig("m/", 3);
  put_manifest("m/pip.model3.json", "'Moc': 'rig.moc3', 'Textures': ['skin.png', 'gone.png']");
  assert_issues("m", "warning missing-asset");
  mien_package_unref(import("m"));
  put_manifest("m/pip.model3.json", "'Moc': 'rig.moc3', 'Textures': ['gone.png', 'skin.png']");
  assert_issues("m", "error missing-asset");
}

Test(loading, gets_past_an_odd_manifest)
{
  static const char *const cases[][2] = {
    { "{", "warning malformed-json, warning missing-manifest" },
    { "[]", "warning malformed-json, warning missing-manifest" },
    { "{'FileReferences': {'Textures': ['skin.png']}}",
      "warning missing-moc, warning missing-manifest" },
    { "{'FileReferences': {'Moc': 'rig.moc3', 'Textures': 3}}", "warning invalid-field" },
  };

  put_rig("m/", 3);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    put("m/pip.model3.json", cases[i][0]);
    assert_issues("m", cases[i][1]);
    mien_package_unref(import("m"));
  }
  put("m/pip.model3.json",
      "{'Version': 4, 'FileReferences': {'Moc': 'rig.moc3', 'Textures': ['skin.png']}}");
  assert_issues("m", "warning unsupported-version");
}

Test(loading, miscounted_motions_are_one_finding)
{
  put_model("", "", "");
  put("a.motion3.json", "{'Meta': {'Duration': 1, 'CurveCount': 3}, 'Curves': []}");
  put("b.motion3.json", "{'Meta': {'Duration': 1, 'CurveCount': 3}, 'Curves': []}");
  assert_issues(".", "warning wrong-counts");
}

Test(loading, an_expression_may_quote_its_numbers)
{
  put_model("m/", "", "");
  put("m/a.exp3.json", "{'Parameters': [{'Id': 'ParamAngleX', 'Value': '30'}]}");

  g_autoptr(MienPackage) saved = import("m");
  const MienExpression *expression = mien_clip_library_find_expression(saved->clip_library, "a");
  cr_assert_eq(g_array_index(expression->modifiers, MienModifier, 0).value, 30);
}

static void
put_family(void)
{
  put_rig("C#/all/a#1/", 3);
  move("C#/all/a#1/skin.png", "C#/all/skin.png");
  put_manifest("C#/all/a#1/pip.model3.json", "'Moc': 'rig.moc3', 'Textures': ['../skin.png']");
  put_model("C#/all/b/", "", "");
  put("C/decoy", "");
}

Test(loading, siblings_share_files_under_a_named_root)
{
  put_family();
  assert_issues("C#/all/a#1", "error unsafe-path");
  assert_issues("C#/all#a#1", "");
  assert_issues("C#/all#a#1/rig.moc3", "");
  assert_issues("C#/all#", "error several-models");

  g_autoptr(MienPackage) saved = import("C#/all#a#1/pip.model3.json");
  cr_assert_eq(g_hash_table_size(saved->asset->used), 3);
}

Test(loading, the_models_that_are_found_load_as_they_are_named)
{
  put_family();

  g_auto(GStrv) models = mien_scan_find_models("C#/all", NULL, NULL);
  cr_assert(g_strv_equal(
      (const char *const *)models,
      (const char *[]){ "C#/all#a#1/pip.model3.json", "C#/all/b/pip.model3.json", NULL }));
}

Test(loading, the_model_must_lie_in_its_root)
{
  put_family();
  assert_fails_in(mien_package_new_from_path("C#/all/b#../a#1", &error), G_FILE_ERROR,
                  G_FILE_ERROR_NOENT, "leaves the root");
  assert_fails_in(mien_package_new_from_path("C#/all#c", &error), G_FILE_ERROR, G_FILE_ERROR_NOENT,
                  "is missing");
  assert_issues("C#/all/skin.png#b", "error missing-model");
}

Test(loading, a_resource_can_be_a_named_root)
{
  g_autoptr(GResource) resource = NULL;
  g_autoptr(MienPackage) package = NULL;

  put_rig("", 3);
  put_manifest("a/pip.model3.json", "'Moc': '../rig.moc3', 'Textures': ['../skin.png']");
  put("r.xml", "<gresources><gresource prefix='/r'><file>a/pip.model3.json</file>"
               "<file>rig.moc3</file><file>skin.png</file></gresource></gresources>");
  assert_ok(g_spawn_command_line_sync("glib-compile-resources r.xml", NULL, NULL, NULL, &error));
  assert_ok(resource = g_resource_load("r.gresource", &error));
  g_resources_register(resource);
  assert_ok(package = mien_package_new_from_resource("/r#a", &error));
  g_resources_unregister(resource);
}

Test(loading, a_lone_moc_takes_the_files_around_it)
{
  put_rig("m/", 3);
  move("m/skin.png", "m/rig.1024/texture_00.png");
  put_picture("m/photo.png");
  put_clip("m/motions/idle.motion3.json");
  put_expression("m/happy.exp3.json");
  put("m/rig.pose3.json", "{'Groups': []}");
  put("m/old.pose3.json", "{'Groups': []}");
  assert_issues("m/rig.moc3", "warning missing-manifest");

  g_autoptr(MienPackage) saved = import("m");
  assert_named(saved, "Textures", "['rig.1024/texture_00.png']");
  assert_named(saved, "Pose", "'rig.pose3.json'");
  cr_assert_eq(saved->clip_library->expressions->len, 1);
  cr_assert_eq(mien_profile_find(saved->profile, "state.idle")->motions->len, 1);
}

Test(loading, an_old_moc_takes_the_files_beside_its_folder)
{
  put_rig("m/moc/", 2);
  put_clip("m/mtn/idle.mtn");
  put("m/pose.json", "{'parts_visible': []}");

  g_autoptr(MienPackage) saved = import("m");
  assert_named(saved, "model", "'moc/rig.moc'");
  assert_named(saved, "pose", "'pose.json'");
  cr_assert_eq(saved->clip_library->clips->len, 1);
}

Test(loading, a_lone_moc_never_picks_between_textures)
{
  put_rig("m/", 3);
  put_picture("m/icon.png");
  assert_issues("m", "warning missing-manifest");
  put_picture("m/winter.png");
  assert_issues("m", "warning missing-manifest, error ambiguous-asset");
  assert_fails(mien_package_new_from_path("m", &error), MIEN_ERROR_INVALID_DATA,
               "'skin.png' or 'winter.png'");
  put_picture("m/textures/00.png");
  assert_issues("m", "warning missing-manifest");
  put_picture("m/rig.1024/texture_00.png");
  put_picture("m/rig.2048/texture_00.png");
  assert_fails(mien_package_new_from_path("m", &error), MIEN_ERROR_INVALID_DATA,
               "'rig.1024/texture_00.png' or 'rig.2048/texture_00.png'");
}

Test(loading, a_lone_moc_leaves_another_its_textures)
{
  put_rig("m/", 3);
  move("m/rig.moc3", "m/twin.moc3");
  put_rig("m/", 3);
  move("m/skin.png", "m/twin.1024/texture_00.png");
  assert_issues("m", "error several-models");
  assert_issues("m/twin.moc3", "warning missing-manifest");
  assert_issues("m/rig.moc3", "warning missing-manifest, error missing-asset");
}

Test(loading, a_moc_stands_for_its_manifest_once_there_is_one)
{
  put_rig("", 3);
  assert_issues("rig.moc3", "warning missing-manifest");
  put_model("", "", "");
  assert_issues("rig.moc3", "");
}
