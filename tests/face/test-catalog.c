#include "support/support.h"

#define SQUARE "\"outline\": \"M0 0H10V10H0Z\""

static void
assert_list(MienKind kind, const char *start)
{
  g_auto(GStrv) names = support_list(kind);
  g_autofree char *joined = g_strjoinv(" ", names);

  cr_assert(g_str_has_prefix(joined, start), "%s", joined);
}

static gboolean
load_presets(MienCatalog *catalog, const char *text, GError **error)
{
  g_autoptr(GBytes) bytes = support_bytes(text);

  return mien_catalog_load_presets_bytes(catalog, bytes, error);
}

static void
load_shape(MienCatalog *catalog, const char *text)
{
  g_autoptr(GBytes) bytes = support_bytes(text);
  g_autofree char *name = NULL;

  assert_ok(name = mien_catalog_load_shape_bytes(catalog, bytes, &error));
}

Test(catalog, the_built_in_names_keep_their_order)
{
  assert_list(MIEN_KIND_SHAPE,
              "mochi circle blob pebble egg bun tofu pill hex onigiri gem cloud drop leaf flower "
              "clover sprout mushroom acorn cactus pear apple strawberry cherry star heart flame "
              "bell ghost bot crescent boba fish octopus cat bunny bear chick penguin pig fox bob "
              "topknot spiky curly twinbuns");
  assert_list(MIEN_KIND_COLOR,
              "black brown red orange yellow green cyan blue violet magenta pink gray");
  assert_list(MIEN_KIND_FACE, "cute eyes line none");
  assert_list(MIEN_KIND_NOSE, "slant angular hook long curve bow");
  assert_list(MIEN_KIND_MOUTH, "flat soft smile grin smirk o open dot wavy frown pout hum tight");
  assert_list(MIEN_KIND_EYES, "neutral neutralSoft closed half wide happy joyful angry squint "
                              "lookLeft lookRight lookUp shy suspicious sleepy excited dizzy wink");
  assert_list(MIEN_KIND_STATE,
              "idle listening thinking working waiting_user speaking success error");
  assert_list(MIEN_KIND_VARIANT, "solid outline glass sticker soft crisp dot block plain bubble");
}

Test(catalog, a_shape_file_is_named_after_itself_and_stays_in_its_catalog)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *path = g_build_filename(folder, "Crate.shape.json", NULL);
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autoptr(MienLook) stranger = mien_look_new(NULL);
  g_autofree char *name = NULL;

  assert_ok(g_file_set_contents(path, "{" SQUARE "}", -1, &error));
  assert_ok(name = mien_catalog_load_shape(catalog, path, &error));
  cr_assert_str_eq(name, "Crate");
  assert_ok(mien_look_set_shape(look, "crate", &error));
  cr_assert_str_eq(mien_look_get_shape(look), "Crate");
  assert_fails(mien_look_set_shape(look, "crat", &error), MIEN_ERROR_UNKNOWN_NAME, "'Crate'");
  assert_fails(mien_look_set_shape(stranger, "crate", &error), MIEN_ERROR_UNKNOWN_NAME, "crate");

  g_auto(GStrv) names = mien_catalog_list(catalog, MIEN_KIND_SHAPE);
  cr_assert_str_eq(names[g_strv_length(names) - 1], "Crate");
}

Test(catalog, an_own_shape_hides_a_built_in_one_but_not_from_keys)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autoptr(MienLook) built_in = support_look("key=agent-42");

  load_shape(catalog, "{\"name\": \"pebble\", " SQUARE "}");
  assert_ok(mien_look_set_key(look, "agent-42", &error));
  cr_assert(mien_look_equal(look, built_in));
  assert_ok(mien_look_set_shape(look, "pebble", &error));
  cr_assert_not(mien_look_equal(look, built_in));
}

Test(catalog, a_character_outlives_the_catalog_of_its_shape)
{
  MienCatalog *catalog = mien_catalog_new();
  MienLook *look = mien_look_new(catalog);

  load_shape(catalog, "{\"name\": \"crate\", " SQUARE "}");
  assert_ok(mien_look_set_shape(look, "crate", &error));
  assert_ok(mien_catalog_add_preset(catalog, "boxer", look, &error));

  g_autoptr(MienCharacter) character = mien_character_new(look);
  mien_character_advance(character, 0);
  mien_character_set_look(character, NULL);
  mien_look_free(look);
  g_assert_finalize_object(catalog);

  g_autoptr(MienImage) image = support_render(character, 100);
  cr_assert_eq(support_pixel(image, 20, 20)[3], 255, "the morph starts from the square");
}

Test(catalog, a_preset_takes_what_its_look_has_and_leaves_the_rest_to_the_key)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) keyed = support_look("key=agent-43 face=line");
  g_autoptr(MienLook) look = mien_look_new(catalog);

  assert_ok(mien_catalog_add_preset(catalog, "Code Reviewer", keyed, &error));
  assert_ok(load_presets(catalog, "{\"presets\": {\"thin\": {\"lineWeight\": 0.85}}}", &error));
  assert_ok(mien_look_set_key(look, "agent-42", &error));

  assert_ok(mien_look_set_preset(look, "code reviewer", &error));
  cr_assert_str_eq(mien_look_get_preset(look), "Code Reviewer");
  cr_assert_str_eq(mien_look_get_shape(look), "hex");
  cr_assert_str_eq(mien_look_get_face(look), "line");

  assert_ok(mien_look_set_preset(look, "thin", &error));
  cr_assert_str_eq(mien_look_get_shape(look), "pebble");
  cr_assert_eq(mien_look_get_line_weight(look), 0.85);
  assert_fails(mien_catalog_add_preset(catalog, "a/b", look, &error), MIEN_ERROR_INVALID_VALUE,
               "not a name");
}

Test(catalog, a_broken_file_of_presets_adds_none)
{
  static const char *const cases[][2] = {
    { "{\"presets\": {\"good\": {}, \"b\": {\"shape\": \"kat\"}}}",
      "presets.b.shape: unknown shape" },
    { "{\"presets\": {\"good\": {\"colour\": \"red\"}}}", "did you mean 'color'" },
    { "{\"presets\": {\"good\": {}, \"GOOD\": {}}}", "the same name as 'good'" },
    { "{\"presets\": {\"good\": 3}}", "expected an object" },
    { "{}", "'presets' is missing" },
    { "{\"preset\": {}}", "did you mean 'presets'?" },
    { "{\"schemaVersion\": 2, \"presets\": {}}", "needs a newer Mien" },
  };
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) look = mien_look_new(catalog);

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(load_presets(catalog, cases[i][0], &error), MIEN_ERROR_INVALID_DATA, cases[i][1]);
  assert_fails(mien_look_set_preset(look, "good", &error), MIEN_ERROR_UNKNOWN_NAME, "good");
}
