/* A look in GSettings, with a compiled schema and the memory backend. */
#include "parts.h"

#define SCHEMA                                                                                     \
  "<schemalist><schema id='org.example.Chat' path='/org/example/Chat/'>"                           \
  "<key name='look' type='s'><default>''</default></key></schema></schemalist>"

static GSettings *settings;
static guint writes;

static void
init_settings(void)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *path = g_build_filename(folder, "chat.gschema.xml", NULL);
  const char *command[] = { "glib-compile-schemas", "--strict", ".", NULL };
  g_autoptr(GSettingsSchemaSource) source = NULL;

  window_init_gtk();
  assert_ok(g_file_set_contents(path, SCHEMA, -1, &error));
  assert_ok(g_spawn_sync(folder, (GStrv)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                         NULL, &error));
  assert_ok(source = g_settings_schema_source_new_from_directory(folder, NULL, TRUE, &error));

  g_autoptr(GSettingsSchema) schema =
      g_settings_schema_source_lookup(source, "org.example.Chat", FALSE);
  settings = g_settings_new_full(schema, NULL, NULL);
  window_count(settings, "changed", &writes);
}

TestSuite(settings, .init = init_settings);

static MienGtkWearer *
new_bound(GType type, const char *key)
{
  MienGtkWearer *wearer = g_object_ref_sink(g_object_new(type, "key", key, NULL));

  g_settings_bind(settings, "look", wearer, "look-text", G_SETTINGS_BIND_DEFAULT);
  return wearer;
}

static void
assert_saved(const char *expected)
{
  g_autofree char *text = g_settings_get_string(settings, "look");

  cr_assert_str_eq(text, expected, "'%s' is not '%s'", text, expected);
}

Test(settings, every_wearer_binds_both_ways_without_an_echo)
{
  const GType types[] = { MIEN_GTK_TYPE_AVATAR,       MIEN_GTK_TYPE_PAINTABLE,
                          MIEN_GTK_TYPE_AVATAR_STACK, MIEN_GTK_TYPE_HUD_PLATE,
                          MIEN_GTK_TYPE_PICKER,       MIEN_GTK_TYPE_PICKER_BUTTON };

  for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
    g_autoptr(MienGtkWearer) wearer = new_bound(types[i], "agent-42");

    writes = 0;
    g_settings_set_string(settings, "look", "Shape = Cat");
    cr_assert_str_eq(mien_gtk_wearer_get_shape(wearer), "cat");
    assert_saved("Shape = Cat");
    /* The key picks brown, so only the text changes. */
    assert_ok(mien_gtk_wearer_set_color(wearer, "brown", &error));
    assert_saved("shape=cat color=brown");
    g_settings_reset(settings, "look");
    cr_assert_str_eq(mien_gtk_wearer_get_shape(wearer), "pebble");
    cr_assert_eq(writes, 3, "%s", g_type_name(types[i]));
  }
}

Test(settings, one_setting_dresses_many_agents)
{
  g_autoptr(MienGtkWearer) button = new_bound(MIEN_GTK_TYPE_PICKER_BUTTON, "ada");
  g_autoptr(MienGtkWearer) avatar = new_bound(MIEN_GTK_TYPE_AVATAR, "bo");

  assert_ok(mien_gtk_wearer_set_face(button, "line", &error));
  assert_ok(mien_gtk_wearer_set_key(button, "cy", &error));
  assert_saved("face=line");
  cr_assert_str_eq(mien_gtk_wearer_get_face(avatar), "line");
  cr_assert_str_eq(mien_gtk_wearer_get_key(avatar), "bo");
  cr_assert_eq(writes, 1);
}

Test(settings, a_key_in_the_text_stays_in_it)
{
  g_autoptr(MienGtkWearer) avatar = new_bound(MIEN_GTK_TYPE_AVATAR, "ada");

  g_settings_set_string(settings, "look", "key=cy");
  g_settings_set_string(settings, "look", "key=bo");
  assert_ok(mien_gtk_wearer_set_variant(avatar, "soft", &error));
  assert_saved("key=bo variant=soft");
  g_settings_reset(settings, "look");
  cr_assert_str_eq(mien_gtk_wearer_get_key(avatar), "ada");
}

Test(settings, a_bad_text_changes_nothing)
{
  g_autoptr(MienGtkWearer) avatar = new_bound(MIEN_GTK_TYPE_AVATAR, "ada");

  assert_ok(mien_gtk_wearer_set_preset(avatar, "ember", &error));
  cr_assert_not(mien_gtk_wearer_set_look_text(avatar, "shape=cat color", NULL));
  cr_assert_not(mien_gtk_wearer_set_shape(avatar, "catt", NULL));
  cr_assert_str_eq(mien_gtk_wearer_get_preset(avatar), "ember");
  assert_saved("preset=ember");
}

Test(settings, the_empty_string_unsets_a_trait)
{
  g_autoptr(MienGtkWearer) avatar = new_bound(MIEN_GTK_TYPE_AVATAR, "ada");

  g_settings_set_string(settings, "look", "preset=ember shape=cat face-color=red coat=tabby");
  g_object_set(avatar, "key", "", "preset", "", "shape", "", "face-color", "", "coat", "", NULL);
  assert_saved("");
  cr_assert_null(mien_gtk_wearer_get_key(avatar));
}

Test(settings, actors_of_one_character_share_the_key_of_its_text)
{
  g_autoptr(MienCharacter) agent = mien_character_new_for_key("ada", NULL);
  g_autoptr(MienGtkWearer) row = g_object_new(MIEN_GTK_TYPE_PAINTABLE, "character", agent, NULL);
  g_autoptr(MienGtkWearer) header = g_object_new(MIEN_GTK_TYPE_PAINTABLE, "character", agent, NULL);

  g_object_set(row, "look-text", "key=zed", NULL);

  g_autofree char *text = mien_gtk_wearer_dup_look_text(header);
  cr_assert_str_eq(text, "key=zed");
  g_object_set(header, "look-text", "", NULL);
  cr_assert_str_eq(mien_gtk_wearer_get_key(row), "ada");
}
