/* Files that users have saved load as they did on the day of the first release. */
#include <glib/gstdio.h>

#include "compat/meaning.h"
#include "face/catalog.h"

static void
enter_fixtures(void)
{
  g_autofree char *folder = support_source_path("tests/compat/v1");

  cr_assert_eq(g_chdir(folder), 0);
}

TestSuite(compat, .init = enter_fixtures);

static char *
read_text(const char *path)
{
  char *text = NULL;

  assert_ok(g_file_get_contents(path, &text, NULL, &error));
  return text;
}

static void
assert_meaning(const char *name, void (*load)(const char *path, GString *text))
{
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *record = g_strconcat(name, ".meaning", NULL);
  g_autofree char *copy = g_build_filename(BUILD_ROOT, "tests/compat", record, NULL);

  load(name, text);
  assert_ok(g_file_set_contents(copy, text->str, -1, &error));

  g_autofree char *recorded = read_text(record);
  cr_expect(g_str_equal(text->str, recorded),
            "%s has changed its meaning: diff " SOURCE_ROOT "/tests/compat/v1/%s %s", name, record,
            copy);
}

static void
load_shape(const char *path, GString *text)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autofree char *name = NULL;

  assert_ok(name = mien_catalog_load_shape(catalog, path, &error));

  g_autoptr(MienShape) shape = mien_catalog_find_shape(catalog, name, NULL);
  describe_shape(text, shape);
}

Test(compat, a_shape)
{
  assert_meaning("shape.json", load_shape);
}

Test(compat, a_shape_with_arms)
{
  assert_meaning("arms-shape.json", load_shape);
}

Test(compat, a_drawing)
{
  assert_meaning("drawing-shape.json", load_shape);
}

Test(compat, an_even_odd_outline)
{
  assert_meaning("even-odd-shape.json", load_shape);
}

static void
load_presets(const char *path, GString *text)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_auto(GStrv) built_in = mien_catalog_list(catalog, MIEN_KIND_PRESET);

  assert_ok(mien_catalog_load_presets(catalog, path, &error));

  g_auto(GStrv) names = mien_catalog_list(catalog, MIEN_KIND_PRESET);
  for (char **name = names; *name; name++) {
    g_autoptr(MienLook) look = mien_look_new(catalog);

    assert_ok(mien_look_set_key(look, "agent-42", &error));
    assert_ok(mien_look_set_preset(look, *name, &error));
    if (!g_strv_contains((const char *const *)built_in, *name))
      describe_look(text, look);
  }
}

Test(compat, presets)
{
  assert_meaning("presets.json", load_presets);
  assert_meaning("outfit-presets.json", load_presets);
  assert_meaning("look-presets.json", load_presets);
}

static void
load_entries(const char *path, GString *text)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  assert_ok(mien_catalog_load(catalog, path, &error));
  describe_entries(text, catalog);
}

Test(compat, entries)
{
  assert_meaning("entries.json", load_entries);
}

static void
read_script(const char *path, MienCharacter *start, GString *text)
{
  g_autofree char *json = read_text(path);
  g_autoptr(GBytes) bytes = support_bytes(json);
  g_autoptr(MienScript) script = NULL;

  assert_ok(script = mien_script_read(bytes, path, start, &error));
  describe_script(text, script);
}

static void
load_script(const char *path, GString *text)
{
  g_autoptr(MienCharacter) start = mien_character_new(NULL);

  read_script(path, start, text);
}

static void
load_wear_script(const char *path, GString *text)
{
  g_autoptr(MienCharacter) start = mien_character_new(NULL);
  g_autoptr(MienPackage) package = mien_package_new_from_path("wear", NULL);

  assert_ok(mien_character_set_package(start, package, &error));
  read_script(path, start, text);
}

Test(compat, scripts_and_huds)
{
  assert_meaning("script.json", load_script);
  assert_meaning("bare-script.json", load_script);
  assert_meaning("framing-script.json", load_script);
  assert_meaning("count-script.json", load_script);
  assert_meaning("outfit-script.json", load_script);
  assert_meaning("look-script.json", load_script);
  assert_meaning("wear-script.json", load_wear_script);
}

static void
load_package(const char *path, GString *text)
{
  g_autoptr(MienPackage) package = NULL;

  assert_ok(package = mien_package_new_from_path(path, &error));
  describe_package(text, package);
}

Test(compat, packages_and_specs)
{
  assert_meaning("mark", load_package);
  assert_meaning("outfit", load_package);
  assert_meaning("catalog", load_package);
  assert_meaning("visemes", load_package);
  assert_meaning("wear", load_package);
  assert_meaning("live2d", load_package);
  assert_meaning("lowpoly", load_package);
  assert_meaning("image", load_package);
  assert_meaning("post.spec.json", load_package);
}

static void
load_pack(const char *path, GString *text)
{
  g_autoptr(MienPack) pack = NULL;

  assert_ok(pack = mien_pack_new_from_path(path, &error));
  describe_pack(text, pack);
}

Test(compat, packs)
{
  assert_meaning("personality", load_pack);
  assert_meaning("flavors", load_pack);
  assert_meaning("emotes", load_pack);
}

/* These keys pick every shape, color and nose that a key can, and some are twins. */
static void
load_keys(const char *path, GString *text)
{
  g_autofree char *lines = read_text(path);
  g_auto(GStrv) keys = g_strsplit(g_strchomp(lines), "\n", -1);
  g_autoptr(MienRoster) roster = mien_roster_new();

  assert_ok(mien_roster_set_keys(roster, (const char *const *)keys, &error));
  for (char **key = keys; *key; key++) {
    g_autoptr(MienLook) own = mien_look_new_for_key(*key, NULL);
    g_autoptr(MienLook) parted = mien_roster_dup_look(roster, *key);

    g_string_append_printf(text, "%s: %s %s %s\n", *key, mien_look_get_shape(own),
                           mien_look_get_color(own), mien_look_get_nose(own));
    if (!mien_look_equal(own, parted))
      g_string_append_printf(text, "  in the roster: %s %s\n", mien_look_get_shape(parted),
                             mien_look_get_color(parted));
  }
}

Test(compat, keys)
{
  assert_meaning("keys.txt", load_keys);
}

static void
load_cast(const char *path, GString *text)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  assert_ok(mien_catalog_load_cast(catalog, path, &error));

  g_autoptr(MienRoster) roster = mien_roster_new_for_catalog(catalog);
  for (int i = 0; i < 20; i++) {
    g_autofree char *key = g_strdup_printf("agent-%d", i);
    g_autoptr(MienLook) own = mien_look_new(catalog);

    assert_ok(mien_look_set_key(own, key, &error) && mien_roster_add(roster, key, &error));

    g_autoptr(MienLook) parted = mien_roster_dup_look(roster, key);
    g_string_append_printf(text, "%s: %s %s\n", key, mien_look_get_shape(own),
                           mien_look_get_color(own));
    if (!mien_look_equal(own, parted))
      g_string_append_printf(text, "  in the roster: %s %s\n", mien_look_get_shape(parted),
                             mien_look_get_color(parted));
  }
}

Test(compat, a_cast)
{
  assert_meaning("cast.json", load_cast);
}
