#include <locale.h>

#include "cli/shell.h"

#define SORREL SOURCE_ROOT "/demos/packages/sorrel"

SHELL_SUITE(zip);

static void
make_zips(const char *names)
{
  shell_run("python3 -B \"$FIXTURES/make-zip.py\" %s", names);
}

static MienImage *
draw(const char *path)
{
  g_autoptr(MienPackage) package = NULL;
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  assert_ok(package = mien_package_new_from_path(path, &error));

  MienFindings *findings = mien_package_get_findings(package);
  cr_assert_eq(mien_findings_get_length(findings), 0, "%s",
               mien_findings_get_message(findings, 0, NULL, NULL, NULL));
  assert_ok(mien_character_set_package(character, package, &error));
  return support_render(character, 32);
}

static void
assert_draw_as(const char *folder, const char *names)
{
  g_autoptr(MienImage) expected = draw(folder);
  g_auto(GStrv) each = g_strsplit(names, " ", -1);

  make_zips(names);
  for (char **name = each; *name; name++) {
    g_autofree char *path = g_strconcat(*name, ".zip", NULL);
    g_autoptr(MienImage) image = draw(path);

    cr_assert(support_images_match(image, expected, 0), "%s", path);
  }
}

static void
assert_load_refused(const char *path, MienError code, const char *text)
{
  assert_fails(mien_package_new_from_path(path, &error), (int)code, text);
}

Test(zip, a_model_draws_as_its_folder_does)
{
  assert_draw_as(SORREL "/avatar", "model stored zip64 descriptors spread twice huge-source");
  shell_run("mv model.zip download; mien render --character download -o a.png;"
            "mien render --character '" SORREL "/avatar' -o b.png; cmp a.png b.png");
}

Test(zip, names_are_read_in_any_encoding_and_the_locale_stays)
{
  cr_assert_not_null(setlocale(LC_ALL, "C"));
  assert_draw_as(SORREL "/avatar", "flagged unflagged unicode-paths macos shift-jis big5 gbk "
                                   "gbk-as-utf8 gbk-folder euc-kr cp437 cp866");
  cr_assert_eq(uselocale((locale_t)0), LC_GLOBAL_LOCALE);
  cr_assert_str_eq(setlocale(LC_ALL, NULL), "C");
}

Test(zip, an_import_has_the_true_names_and_the_terms)
{
  make_zips("mixed terms macos");
  shell_run("for name in mixed terms macos; do mien import $name.zip -o $name; done;"
            "rm *.zip; test -f mixed/avatar/模型.moc3; test -f mixed/avatar/하루.exp3.json;"
            "test -f terms/使用说明.txt; test -f macos/avatar/ずんだ.moc3");
  assert_prints("mien validate macos", "{\"issues\":[]}\n");
}

Test(zip, a_model_with_no_name_takes_the_zips)
{
  make_zips("pip");

  g_autoptr(MienPackage) package = mien_package_new_from_path("pip.zip", NULL);
  cr_assert_str_eq(mien_package_get_id(package), "pip");
}

Test(zip, a_package_loads_from_any_depth)
{
  assert_draw_as(SORREL, "package wrapped");
  assert_prints("mien validate wrapped.zip", "{\"issues\":[]}\n");

  g_autoptr(MienPackage) package = mien_package_new_from_path("wrapped.zip", NULL);
  assert_ok(mien_package_save(package, "copy", &error));
  shell_run("diff -r copy/avatar '" SORREL "/avatar'; grep -q '\"states\"' copy/character.json");
}

Test(zip, a_path_chooses_among_several)
{
  make_zips("models packages");
  assert_refused("mien validate packages.zip >/dev/null", 1,
                 "2 packages; choose one: 'packages.zip/a/'");
  assert_refused("mien import models.zip -o out", 1, "2 models; choose one");
  assert_refused("mien import models.zip/c -o out", 1, "models.zip/c is missing");
  assert_refused("mien import models.zip/../x -o out", 1, "leaves the root");
  shell_run(
      "mien validate packages.zip/b/ >/dev/null; mien inspect --character models.zip/a >/dev/null;"
      "mien validate packages.zip/a/character.json >/dev/null");

  g_auto(GStrv) models = mien_scan_find_models("models.zip", NULL, NULL);
  cr_assert_eq(g_strv_length(models), 2);
  mien_image_unref(draw(models[1]));
}

Test(zip, no_name_or_link_leads_out)
{
  make_zips("climbing link");
  shell_run(
      "mkdir -p a/b; cd a/b; mien import ../../climbing.zip -o out; test -f out/avatar/LICENSE");
  assert_prints("find . -type f ! -path './a/b/out/*' | sort", "./climbing.zip\n./link.zip\n");
  shell_run("cp '" SORREL "/avatar/sorrel.png' .; mv link.zip a");
  assert_refused("mien render --character a/link.zip -o x.png", 1, "is not a regular file");
}

Test(zip, what_cannot_be_read_is_named)
{
  static const char *const CASES[][2] = {
    { "encrypted.zip", "encrypted.zip: this zip is encrypted" },
    { "nested.zip", "'inner.zip' is an archive inside a zip" },
    { "nested.zip/inner.zip", "inner.zip is an archive inside a zip" },
    { "empty.zip", "this zip is empty" },
    { "cut.zip", "this zip is cut short" },
    { "split.z01", "one part of a split zip" },
    { "split.z02", "one part of a split zip" },
    { "split.zip", "one part of a split zip" },
    { "a.rar", "this is a RAR archive, not a zip" },
    { "seven.zip", "this is a 7z archive, not a zip" },
    { "page.zip", "this is an HTML page, not a zip" },
    { "flipped.zip", "flipped.zip/sorrel.moc3: cannot unpack: ZIP bad CRC" },
  };

  make_zips("encrypted nested empty stored");
  shell_run("head -c 9000 stored.zip >cut.zip; (printf 'PK\\7\\10'; cat cut.zip) >split.z01;"
            "(printf 'restPK\\5\\6\\1\\0'; head -c 16 /dev/zero) >split.zip;"
            "printf 'Rar!\\32\\7\\1' >a.rar; printf '7z\\274\\257' >seven.zip;"
            "echo middle >split.z02;"
            "echo '<html>' >page.zip; LC_ALL=C sed s/MOC3/MOC4/ stored.zip >flipped.zip");
  for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++)
    assert_load_refused(CASES[i][0], MIEN_ERROR_INVALID_DATA, CASES[i][1]);
}

Test(zip, limits_hold_whatever_the_headers_say)
{
  make_zips("crowded deep long-name huge huge-moc understated overstated");
  assert_load_refused("crowded.zip", MIEN_ERROR_LIMIT, "limit of 50000 entries");
  assert_load_refused("deep.zip", MIEN_ERROR_LIMIT, "limit of 50000 entries");
  assert_load_refused("long-name.zip", MIEN_ERROR_LIMIT, "limit of 4096 bytes");
  assert_load_refused("huge.zip", MIEN_ERROR_LIMIT, "limit of 2048 MiB when it is unpacked");
  assert_load_refused("huge-moc.zip", MIEN_ERROR_LIMIT, "sorrel.moc3: over the limit of 256 MiB");
  assert_load_refused("understated.zip", MIEN_ERROR_INVALID_DATA, "sorrel.moc3: cannot unpack");
  assert_load_refused("overstated.zip", MIEN_ERROR_INVALID_DATA, "sorrel.moc3: cannot unpack");
}

Test(zip, a_damaged_clip_is_only_a_warning)
{
  make_zips("bad-clip");

  g_autofree char *issues = shell_read("mien validate bad-clip.zip");
  assert_contains(issues, "x.motion3.json: cannot unpack");
}

Test(zip, nothing_writes_over_it)
{
  make_zips("package");
  shell_run("cp package.zip before; ln package.zip same.png");
  assert_refused("mien render --character package.zip -o same.png", 1, "would replace an input");
  assert_refused("mien import package.zip -o package.zip", 1, "package.zip");

  g_autoptr(MienPackage) package = mien_package_new_from_path("package.zip", NULL);
  cr_assert(mien_package_has_file(package, "same.png"));
  cr_assert_not(mien_package_has_file(package, "before"));
  cr_assert_not(mien_package_save(package, "package.zip", NULL));
  shell_run("cmp before package.zip");
}

Test(zip, a_change_is_noticed)
{
  make_zips("stored");

  g_autoptr(MienPackage) package = mien_package_new_from_path("stored.zip", NULL);
  shell_run("LC_ALL=C sed s/MOC3/MOC4/ stored.zip >next; cat next >stored.zip");
  assert_fails(mien_package_save(package, "out", &error), MIEN_ERROR_INVALID_DATA,
               "stored.zip has changed on disk");
  assert_load_refused("stored.zip", MIEN_ERROR_INVALID_DATA, "bad CRC");
}

Test(zip, libarchive_is_loaded_only_for_a_zip)
{
  make_zips("model");
  shell_run("export LD_DEBUG=files; mien render --character '" SORREL "' -o a.png 2>folder.log;"
            "mien render --character model.zip -o a.png 2>zip.log; unset LD_DEBUG;"
            "grep -q libarchive zip.log && ! grep -q libarchive folder.log");
}
