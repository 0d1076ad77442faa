#include "cli/shell.h"

#define DOLL "--character '" BUILD_ROOT "/tests/live2d/doll'"

SHELL_SUITE(model);

Test(model, inspect_prints_the_bare_rig_with_y_upwards)
{
  g_autofree char *rest = shell_read("mien inspect " DOLL);
  g_autofree char *moved = shell_read("mien inspect " DOLL " --set Jaw=7 --set paramanglex=30");

  assert_contains(rest, "{\"id\":\"Lids\",\"min\":0,\"max\":1,\"default\":1,\"value\":1}");
  assert_contains(rest, "{\"id\":\"Up\",\"visible\":true,\"opacity\":1,\"order\":2,"
                        "\"vertices\":[[130,-100],[160,-100],[130,-200],[160,-200]]}");
  assert_contains(moved, "[[102,-80],[118,-80],[102,-95],[118,-95]]");
}

Test(model, inspect_says_what_is_wrong)
{
  assert_refused("mien inspect", 2, "--character");
  assert_refused("mien inspect " DOLL " --set Jaws=1", 1, "'Jaw'");
  assert_refused("mien inspect " DOLL " --set Jaw", 1, "ID=VALUE");
  assert_refused("mien inspect " DOLL " --set Jaw=wide", 1, "wide");
  assert_refused("mien inspect --character '" SOURCE_ROOT "/demos/packages/quill'", 1,
                 "not a Live2D model");
}

Test(model, every_format_shows_the_same_picture)
{
  shell_run("for f in png svg pdf; do mien render " DOLL " --motion Tap --framing whole --size 400 "
            "--background white -o a.$f || exit; done");
  shell_run("rsvg-convert a.svg -o svg.png && mien diff a.png svg.png --tolerance 4 >/dev/null");
  shell_run("pdftoppm -r 72 -png -singlefile a.pdf pdf");
  assert_prints("convert pdf.png -format '%[hex:p{245,150}]' info:", "FF0000");
  assert_prints("mien render " DOLL " --format txt -o - | wc -l", "24\n");
}

Test(model, options_for_marks_are_a_warning_and_bad_ones_an_error)
{
  g_auto(ShellResult) result = shell_try("mien render " DOLL " --shape cat -o a.png");

  cr_assert_eq(result.status, 0);
  assert_contains(result.errors, "--shape does nothing");
  assert_refused("mien render " DOLL " --framing half -o b.png", 1, "portrait");
  assert_refused("mien render " DOLL " --motion Tap --gesture nod -o b.png", 2, "only one");
}

Test(model, a_physics_file_that_does_not_work_is_a_warning)
{
  static const char *const files[][2] = {
    { "{\"PhysicsSettings\": [", "the file ends before" },
    { "{\"Curves\": []}", "this is a Live2D motion, not a Live2D physics file" },
    { "{\"PhysicSettings\": []}", "moves none of the model's parameters" },
  };

  shell_run("cp -r '" SOURCE_ROOT "/demos/packages/sorrel' .");
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    write_text("sorrel/avatar/sorrel.physics3.json", files[i][0]);

    g_autofree char *warning =
        shell_read("mien animate --character sorrel --size 8 --duration 0.1 -o a.gif 2>&1");
    assert_contains(warning, files[i][1]);
  }
}

Test(model, a_group_may_have_any_number_of_parameters)
{
  shell_run("cp -r '" SOURCE_ROOT "/demos/packages/sorrel/avatar' .");

  g_autofree char *scan = shell_read("mien scan avatar");
  g_autoptr(cJSON) before = cJSON_Parse(scan);
  g_autoptr(cJSON) manifest = read_json("avatar/sorrel.model3.json");
  cJSON *group = cJSON_CreateObject();
  cJSON *ids = cJSON_AddArrayToObject(group, "Ids");
  const cJSON *parameter;

  cJSON_AddStringToObject(group, "Name", "EyeBlink");
  cJSON_AddItemToArray(cJSON_GetObjectItem(manifest, "Groups"), group);
  cJSON_ArrayForEach (parameter, cJSON_GetObjectItem(before, "parameters"))
    cJSON_AddItemToArray(ids, cJSON_CreateString(json_text(parameter, "id")));
  cr_assert_gt(cJSON_GetArraySize(ids), 12);

  g_autofree char *edited = cJSON_Print(manifest);
  write_text("avatar/sorrel.model3.json", edited);

  g_autofree char *rescan = shell_read("mien scan avatar");
  g_autoptr(cJSON) after = cJSON_Parse(rescan);
  cr_assert_eq(cJSON_GetArraySize(cJSON_GetObjectItem(after, "eyeBlinkParameterIds")),
               cJSON_GetArraySize(ids));
}
