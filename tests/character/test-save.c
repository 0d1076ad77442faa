/* What a save must not lose, and what it must not take along. */
#include <string.h>

#include "character/model-folder.h"

MODEL_SUITE(save);

static MienPackage *
load(const char *path)
{
  MienPackage *package;

  assert_ok(package = mien_package_new_from_path(path, &error));
  return package;
}

static MienPackage *
rename_package(const MienPackage *package, const char *name)
{
  g_autofree char *record = g_strdup_printf("{\n  \"id\": \"a\",\n  \"name\": \"%s\"\n}\n", name);
  MienPackage *edited;

  assert_ok(edited = mien_package_edit(package, record, &error));
  return edited;
}

static gboolean
has(const char *path, const char *part)
{
  g_autofree char *text = NULL;

  return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, part);
}

Test(save, refuses_to_replace_a_record_that_has_changed)
{
  put("p/character.json", "{'id': 'a', 'name': 'One'}");

  g_autoptr(MienPackage) package = load("p");
  put("p/character.json", "{'id': 'a', 'name': 'Two'}");

  g_autoptr(MienPackage) edited = rename_package(package, "Mine");
  assert_fails(mien_package_save(package, "p", &error), MIEN_ERROR_INVALID_DATA,
               "p/character.json has changed on disk");
  assert_fails(mien_package_save(edited, "p/.", &error), MIEN_ERROR_INVALID_DATA, "has changed");
  assert_ok(mien_package_save(edited, "both", &error));
  cr_assert(has("p/character.json", "Two") && has("both/character.json", "Mine"));
}

Test(save, its_own_saves_are_no_change)
{
  put("p/character.json", "{'id': 'a'}");

  g_autoptr(MienPackage) package = load("p");
  g_autoptr(MienPackage) first = rename_package(package, "First");
  g_autoptr(MienPackage) second = rename_package(first, "Second");
  assert_ok(mien_package_save(first, "p", &error));
  assert_ok(mien_package_save(first, "p", &error));
  assert_ok(mien_package_save(second, "p", &error));
  cr_assert(has("p/character.json", "Second"));
}

Test(save, a_record_of_another_name_goes_back_to_its_own_file)
{
  put("p/character.json", "{'id': 'usual'}");
  put("p/winter.json", "{'id': 'a'}");

  g_autoptr(MienPackage) package = load("p/winter.json");
  g_autoptr(MienPackage) edited = rename_package(package, "Snow");
  assert_ok(mien_package_save(edited, "p", &error));
  cr_assert(has("p/character.json", "usual") && has("p/winter.json", "Snow"));
}

Test(save, refuses_to_copy_a_model_that_has_changed)
{
  put_model("p/avatar/", "", "");
  put("p/character.json",
      "{'id': 'a', 'avatar': {'type': 'live2d-cubism', 'modelAssetId': 'pip.model3.json'}}");

  /* The second load comes from the cache. */
  g_autoptr(MienPackage) first = load("p");
  g_autoptr(MienPackage) second = load("p");
  g_autoptr(MienPackage) bare = load("p/avatar");
  put("p/avatar/rig.moc3", "damaged");

  const MienPackage *packages[] = { first, second, bare };
  for (gsize i = 0; i < G_N_ELEMENTS(packages); i++)
    assert_fails(mien_package_save(packages[i], "copy", &error), MIEN_ERROR_INVALID_DATA,
                 "rig.moc3 has changed on disk");
  cr_assert_not(mien_package_save(first, "p", NULL));
  cr_assert_not(g_file_test("copy", G_FILE_TEST_EXISTS));
}

Test(save, comments_survive_an_edit)
{
  put("p/character.json", "// Ours.\n{'id': 'a',\n'name': 'One' // as on the box\n}");

  g_autoptr(MienPackage) package = load("p");
  g_autoptr(MienPackage) edited = rename_package(package, "Two");
  assert_ok(mien_package_save(edited, "copy", &error));
  assert_ok(mien_package_save(edited, "p", &error));
  cr_assert(has("copy/character.json", "\"Two\" // as on the box\n"));
  cr_assert(has("p/character.json",
                "// Ours.\n{\n  \"id\": \"a\",\n  \"name\": \"Two\" // as on the box\n}\n"));
}

Test(save, a_copy_has_the_terms_and_nothing_unrelated)
{
  static const char *const own[] = { "LICENSE", "利用規約.txt", "art/thumb.png",
                                     "avatar/notes.txt" };
  static const char *const unrelated[] = { "taxes.pdf", "art/holiday.png", "code/README.md" };

  put("character.json", "{'id': 'a', 'x-thumbnail': 'art/thumb.png'}");
  for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
    put(own[i], "own");
  for (gsize i = 0; i < G_N_ELEMENTS(unrelated); i++)
    put(unrelated[i], "private");

  g_autoptr(MienPackage) package = load(".");
  assert_ok(mien_package_save(package, "copy", &error));
  for (gsize i = 0; i < G_N_ELEMENTS(own); i++) {
    g_autofree char *path = g_build_filename("copy", own[i], NULL);

    cr_assert(has(path, "own"), "%s", path);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(unrelated); i++) {
    g_autofree char *path = g_build_filename("copy", unrelated[i], NULL);

    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS), "%s", path);
  }
}

Test(save, a_package_knows_its_files_under_any_name)
{
  put_model("m/", "", "");
  put("m/preview.png", "");

  g_autoptr(MienPackage) package = load("m");
  cr_assert(mien_package_has_file(package, "m/../m/skin.png"));
  cr_assert_not(mien_package_has_file(package, "m/preview.png"));
  cr_assert_not(mien_package_has_file(package, "m/new.png"));
}

Test(save, a_mark_keeps_every_trait_and_lists_none_that_follows)
{
  static const char *const looks[] = {
    "key=ada outfit=true accessory=none coat=none",
    "key=ada eye-style=plain rest-mouth=cat accessory=beanie coat=spots badge=never",
    "face=line acting=full",
    "shape=drop color=brown coat=none",
    "preset=soot",
  };
  g_autoptr(MienLook) dressed = support_look("key=ada face=line outfit=true");
  g_autoptr(MienPackage) brief = mien_package_new_for_look(dressed, NULL);
  g_autofree char *record = mien_package_dup_record(brief);

  cr_assert(strstr(record, "\"outfit\": true") && !strstr(record, "accessory") &&
                !strstr(record, "acting"),
            "%s", record);
  for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
    g_autoptr(MienLook) look = support_look(looks[i]);
    g_autoptr(MienPackage) package = mien_package_new_for_look(look, NULL);

    cr_expect(mien_look_equal(mien_package_get_look(package), look), "%s", looks[i]);
  }
}
