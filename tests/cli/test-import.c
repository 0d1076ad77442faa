#include "cli/shell.h"

SHELL_SUITE(import);

static void
make_model(void)
{
  shell_run(
      "mkdir -p zip/m && cp '%s/tests/character/rig.moc' zip/m && mien render -o zip/m/Skin.png",
      BUILD_ROOT);
  write_text("zip/m/待机动画.mtn", "PARAM_ANGLE_X=0,5,10\n");
  write_text("zip/m/model.json", "{\"model\": \"rig.moc\", \"textures\": [\"skin.png\"]}");
}

Test(import, scan_prints_its_json_even_after_an_error)
{
  make_model();

  g_autofree char *sound = shell_read("mien scan zip");
  assert_contains(sound, "\"idle\":{\"motions\":[{\"group\":\"待机动画\",\"index\":0}]");

  g_auto(ShellResult) broken = shell_try("rm zip/m/rig.moc && mien scan zip");
  cr_assert_eq(broken.status, 1);
  assert_contains(broken.output, "\"severity\":\"error\",\"code\":\"missing-asset\"");
  assert_contains(broken.errors, "the moc 'rig.moc' is missing");
}

Test(import, writes_a_package_that_validates_after_a_move)
{
  make_model();

  g_auto(ShellResult) result = shell_try("mien import zip -o pip && rm -r zip && mv pip moved");
  cr_assert_eq(result.status, 0, "%s", result.errors);
  assert_contains(result.errors, "warning: zip/m/model.json: the texture 'skin.png' is 'Skin.png'");
  assert_prints("mien validate moved", "{\"issues\":[]}\n");

  g_autoptr(cJSON) record = read_json("moved/character.json");
  cr_assert_str_eq(json_text(record, "id"), "m");
}

Test(import, refuses_and_leaves_nothing)
{
  make_model();
  assert_refused("mien import zip", 2, "-o");
  assert_refused("mien scan", 2, "manifest");
  assert_refused("mien import nowhere -o pip", 1, "nowhere");
  assert_refused("mien import zip -o zip", 1, "zip: cannot write");
  shell_run("cp -r zip/m zip/n");
  assert_refused("mien import zip -o pip", 1, "2 models; choose one: 'zip/m/model.json', 'zip/n/");
}

Test(import, fills_an_empty_folder_in_place)
{
  make_model();
  shell_run("mv zip/m/Skin.png zip/m/skin.png; mkdir -m 700 a b c; ln -s c link; stat -c '%%i %%a' "
            "a b c >old;"
            "(cd a; mien import ../zip -o .; test -f character.json);"
            "mien import zip -o b; mien import zip -o link;"
            "stat -c '%%i %%a' a b c | cmp - old; test -L link; mien validate c >/dev/null");
}

Test(import, takes_the_terms_along_and_nothing_unrelated)
{
  make_model();
  shell_run("cd zip; mv m/Skin.png m/skin.png; mkdir other;"
            "touch ReadMe.txt taxes.txt other/README m/利用規約.txt m/使用说明.pdf m/diary.txt");
  assert_prints("mien import zip -o pip; cd pip; find . -type f -empty | sort",
                "./ReadMe.txt\n./avatar/使用说明.pdf\n./avatar/利用規約.txt\n");
}
