#include "bodies/lowpoly/skinned-mesh.h"
#include "lowpoly/specs.h"
#include "package/package.h"

#define TUBE SPEC_OF(PART("a", ""))

static char *
put(const char *folder, const char *name, const char *text)
{
  char *path = g_build_filename(folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);

  cr_assert_eq(g_mkdir_with_parents(parent, 0700), 0);
  assert_ok(g_file_set_contents(path, text, -1, &error));
  return path;
}

static MienPackage *
load(const char *path)
{
  MienPackage *package;

  assert_ok(package = mien_package_new_from_path(path, &error));
  cr_assert(g_str_equal(package->kind->name, "lowpoly") && package->look);
  cr_assert_eq(((MienSkinnedMesh *)package->asset->data)->triangles->len, 12);
  return package;
}

Test(spec_package, a_spec_is_a_package_without_its_neighbors)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *path = put(folder, "Post.SPEC.py", TUBE);
  g_autofree char *neighbor = put(folder, "avatar/broken.motion3.json", "{");
  g_autofree char *copy = g_build_filename(folder, "copy", NULL);
  g_autofree char *copied_neighbor = g_build_filename(copy, "avatar", NULL);
  g_autoptr(MienPackage) package = load(path);

  assert_ok(mien_package_save(package, copy, &error));
  g_autoptr(MienPackage) again = load(copy);
  cr_assert_str_eq(mien_package_get_id(again), "Post");
  cr_assert(g_file_test(neighbor, G_FILE_TEST_EXISTS));
  cr_assert_not(g_file_test(copied_neighbor, G_FILE_TEST_EXISTS));
}

Test(spec_package, json_is_known_by_its_skeleton)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *path = put(
      folder, "post.json",
      "{\"character\": {\"name\": \"A post\", \"skeleton\": [{\"bone\": \"b\", \"head\": [0,0,0],"
      "\"tail\": [0,0,1]}], \"parts\": {\"a\": {\"bone\": \"b\", \"base\": \"square(4)\","
      "\"base_radius\": 1, \"steps\": [{}]}}}}");
  g_autoptr(MienPackage) package = load(path);

  cr_assert_str_eq(mien_package_get_name(package), "A post");
}

Test(spec_package, a_record_adds_a_look_and_clips)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *record = put(folder, "character.json",
                                "{\"id\": \"a\", \"avatar\": {\"type\": \"lowpoly\", \"look\": "
                                "{\"face\": \"line\"}, \"modelAssetId\": \"post.spec.py\"}}");

  g_free(put(folder, "avatar/post.spec.py", TUBE));
  g_free(put(folder, "avatar/sway.mtn", "$fps=30\nPARAM_ANGLE_X=0,10,0\n"));
  g_autoptr(MienPackage) package = load(record);
  cr_assert_str_eq(mien_look_get_face(mien_package_get_look(package)), "line");
  cr_assert_eq(package->clip_library->clips->len, 1);

  g_free(put(folder, "avatar/post.spec.py", "\nimport os"));
  assert_fails(mien_package_new_from_path(record, &error), MIEN_ERROR_INVALID_DATA,
               "post.spec.py:2:");
}
