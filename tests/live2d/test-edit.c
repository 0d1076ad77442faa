/* Packages that an editor makes. */
#include <string.h>

#include "support/support.h"

static MienPackage *
replace(const MienPackage *package, const char *old, const char *fresh, GError **error)
{
  g_autofree char *record = mien_package_dup_record(package);
  g_autoptr(GString) text = g_string_new(record);

  cr_assert_eq(g_string_replace(text, old, fresh, 1), 1, "%s", record);
  return mien_package_edit(package, text->str, error);
}

Test(edit, a_bare_model_is_saved_with_its_new_record)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *target = g_build_filename(folder, "doll", NULL);
  g_autoptr(MienPackage) bare = mien_package_new_from_path(BUILD_ROOT "/tests/live2d/doll", NULL);
  g_autoptr(MienPackage) edited = NULL;
  g_autoptr(MienPackage) saved = NULL;

  assert_fails(replace(bare, "avatar/doll", "avatar/other", &error), MIEN_ERROR_INVALID_VALUE,
               "modelAssetId");
  assert_fails(replace(bare, "\"id\": \"doll\"", "\"id\": 3", &error), MIEN_ERROR_INVALID_DATA,
               "id");
  assert_ok(edited =
                replace(bare, "\"name\": \"doll\"", "\"name\": \"Dolly\", \"mine\": [1]", &error));
  cr_assert_str_eq(mien_package_get_name(bare), "doll");
  assert_ok(mien_package_save(edited, target, &error));
  assert_ok(saved = mien_package_new_from_path(target, &error));
  cr_assert_str_eq(mien_package_get_name(saved), "Dolly");

  g_autofree char *record = mien_package_dup_record(saved);
  cr_assert_not_null(strstr(record, "\"mine\": [1]"), "%s", record);
}

Test(edit, a_mark_is_saved_and_then_saved_over_itself)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *notes = g_build_filename(folder, "notes.txt", NULL);
  g_autoptr(MienLook) look =
      support_look("key=ada color=#123456 face=line line-weight=1.2 variant=dot grid=16");
  g_autoptr(MienPackage) fresh = mien_package_new_for_look(look, NULL);
  g_autoptr(MienPackage) saved = NULL;

  assert_ok(mien_package_save(fresh, folder, &error));
  assert_ok(saved = mien_package_new_from_path(folder, &error));
  cr_assert(mien_look_equal(mien_package_get_look(saved), look));
  assert_ok(g_file_set_contents(notes, "mine", -1, &error));
  cr_assert_not(mien_package_save(fresh, folder, NULL), "it wrote over another package");

  g_autoptr(MienPackage) edited = replace(saved, "Mark", "Ada", NULL);
  assert_ok(mien_package_save(edited, folder, &error));

  g_autoptr(MienPackage) again = mien_package_new_from_path(folder, NULL);
  cr_assert_str_eq(mien_package_get_name(again), "Ada");
  cr_assert(g_file_test(notes, G_FILE_TEST_EXISTS));
}
