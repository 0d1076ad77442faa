/* What loads from a file loads the same from a GResource. */
#include "support/support.h"

#define assert_absent(call) assert_fails_in(call, G_FILE_ERROR, G_FILE_ERROR_NOENT, "/absent")

Test(resources, a_shape_and_presets_load)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autofree char *name = NULL;

  assert_ok(name = mien_catalog_load_shape_resource(catalog, "/fixtures/kite.json", &error));
  cr_assert_str_eq(name, "kite");
  assert_ok(mien_catalog_load_presets_resource(catalog, "/fixtures/team.json", &error));
  assert_ok(mien_look_set_preset(look, "reviewer", &error));
  cr_assert_str_eq(mien_look_get_shape(look), "fox");
}

Test(resources, a_cast_loads_the_shapes_beside_it)
{
  static const char *const expected[] = { "fox", "kite", "bot", NULL };
  g_autoptr(MienCatalog) catalog =
      g_object_new(MIEN_TYPE_CATALOG, "cast", "resource:///fixtures/brand.json", NULL);
  g_auto(GStrv) shapes = mien_catalog_list_cast(catalog, MIEN_KIND_SHAPE);
  g_autofree char *location = NULL;

  cr_assert(g_strv_equal((const char *const *)shapes, expected));
  assert_absent(mien_catalog_load_cast_resource(catalog, "/absent", &error));
  g_object_get(catalog, "cast", &location, NULL);
  cr_assert_str_eq(location, "resource:///fixtures/brand.json");
}

Test(resources, entries_load)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);

  assert_ok(mien_catalog_load_resource(catalog, "/fixtures/gear.json", &error));
  assert_ok(mien_look_set_trait(look, "accessory", "beacon", &error));
  assert_absent(mien_catalog_load_resource(catalog, "/absent", &error));
}

Test(resources, an_image_has_the_pixels_of_its_file)
{
  g_autofree char *path = support_source_path("golden/lowpoly.png");
  g_autoptr(MienImage) file = mien_image_new_from_path(path, NULL);
  g_autoptr(MienImage) resource = NULL;

  assert_ok(resource = mien_image_new_from_resource("/fixtures/lowpoly.png", &error));
  cr_assert(support_images_match(file, resource, 0));
}

Test(resources, an_absent_one_is_named)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  assert_absent(mien_catalog_load_shape_resource(catalog, "/absent", &error));
  assert_absent(mien_catalog_load_presets_resource(catalog, "/absent", &error));
  assert_absent(mien_image_new_from_resource("/absent", &error));
  assert_absent(mien_pack_new_from_resource("/absent", &error));
  assert_absent(mien_package_new_from_resource("/absent", &error));
}

Test(resources, an_absent_file_gives_the_same_kind_of_error)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  assert_absent(mien_catalog_load_shape(catalog, "/absent", &error));
  assert_absent(mien_catalog_load_presets(catalog, "/absent", &error));
  assert_absent(mien_catalog_load_font(catalog, "/absent", &error));
  assert_absent(mien_image_new_from_path("/absent", &error));
  assert_absent(mien_pack_new_from_path("/absent", &error));
  assert_absent(mien_package_new_from_path("/absent", &error));
}
