#include "window.h"

TestSuite(properties, .init = window_init_gtk);

#define new_avatar(...) g_object_ref_sink(g_object_new(MIEN_GTK_TYPE_AVATAR, __VA_ARGS__, NULL))

static void
assert_text(gpointer avatar, const char *property, const char *expected)
{
  g_autofree char *actual = NULL;

  g_object_get(avatar, property, &actual, NULL);
  cr_assert(g_strcmp0(actual, expected) == 0, "%s is %s, not %s", property, actual, expected);
}

static MienCatalog *
new_catalog_with_preset(const char *name, const char *traits)
{
  MienCatalog *catalog = mien_catalog_new();
  g_autoptr(MienLook) look = support_look(traits);

  assert_ok(mien_catalog_add_preset(catalog, name, look, &error));
  return catalog;
}

static const char *const SETTINGS[][2] = {
  { "key", "ada" },         { "preset", "ember" },     { "shape", "cat" },
  { "color", "red" },       { "face", "line" },        { "face-color", "#102030" },
  { "nose", "none" },       { "variant", "outline" },  { "state", "thinking" },
  { "eye-style", "plain" }, { "accessory", "beanie" }, { "coat", "spots" },
  { "badge", "never" },
};

Test(properties, order_does_not_matter)
{
  g_autoptr(MienGtkAvatar) forward = new_avatar("size", 48);
  g_autoptr(MienGtkAvatar) backward = new_avatar("size", 48);
  const gsize last = G_N_ELEMENTS(SETTINGS) - 1;

  for (gsize i = 0; i <= last; i++) {
    g_object_set(forward, SETTINGS[i][0], SETTINGS[i][1], NULL);
    g_object_set(backward, SETTINGS[last - i][0], SETTINGS[last - i][1], NULL);
  }
  for (gsize i = 0; i <= last; i++) {
    assert_text(forward, SETTINGS[i][0], SETTINGS[i][1]);
    assert_text(backward, SETTINGS[i][0], SETTINGS[i][1]);
  }
}

Test(properties, notify_only_on_change)
{
  for (gsize i = 0; i < G_N_ELEMENTS(SETTINGS); i++) {
    g_autoptr(MienGtkAvatar) avatar = new_avatar("line-weight", 1.0);
    g_autofree char *signal = g_strconcat("notify::", SETTINGS[i][0], NULL);
    guint own = 0;
    guint later = 0;

    window_count(avatar, signal, &own);
    g_object_set(avatar, SETTINGS[i][0], SETTINGS[i][1], NULL);
    window_count(avatar, "notify", &later);
    g_object_set(avatar, SETTINGS[i][0], SETTINGS[i][1], "size", 48, "line-weight", 1.0, NULL);
    cr_assert_eq(own, 1, "%s", signal);
    cr_assert_eq(later, 0, "%s", signal);
  }
}

Test(properties, a_preset_notifies_what_it_changes)
{
  g_autoptr(MienGtkAvatar) avatar = new_avatar("color", "red");
  guint shapes = 0;
  guint colors = 0;
  guint looks = 0;

  window_count(avatar, "notify::shape", &shapes);
  window_count(avatar, "notify::color", &colors);
  window_count(avatar, "notify::look", &looks);
  g_object_set(avatar, "preset", "ember", NULL);
  cr_assert_eq(shapes, 1);
  cr_assert_eq(colors, 0);
  cr_assert_eq(looks, 1);
}

Test(properties, traits_can_be_unset)
{
  g_autoptr(MienGtkAvatar) avatar =
      new_avatar("preset", "ember", "shape", "cat", "line-weight", 9.0);

  cr_assert_eq(mien_look_get_line_weight(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(avatar))), 1.25);
  g_object_set(avatar, "shape", NULL, "line-weight", 0.0, NULL);
  assert_text(avatar, "shape", "flame");
  cr_assert_eq(mien_look_get_line_weight(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(avatar))), 1);
}

Test(properties, a_constructor_takes_the_catalog_and_look_last)
{
  g_autoptr(MienCatalog) catalog = new_catalog_with_preset("ours", "shape=fox");
  g_autoptr(MienLook) look = support_look("color=red");
  g_autoptr(MienGtkAvatar) avatar = new_avatar("preset", "ours", "look", look, "catalog", catalog);

  assert_text(avatar, "shape", "fox");
  assert_text(avatar, "color", "red");
}

Test(properties, a_look_brings_its_catalog)
{
  g_autoptr(MienCatalog) catalog = new_catalog_with_preset("ours", "shape=fox");
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autoptr(MienGtkAvatar) avatar = new_avatar("preset", "ours", "look", look);

  assert_text(avatar, "shape", "fox");
}

Test(properties, setters_report_errors)
{
  g_autoptr(MienGtkAvatar) avatar = new_avatar("key", "ada", "state", "listening");
  g_autofree char *long_key = g_strnfill(5000, 'k');

  assert_fails(mien_gtk_actor_set_state(MIEN_GTK_ACTOR(avatar), "thinkng", &error),
               MIEN_ERROR_UNKNOWN_NAME, "thinking");
  assert_fails(mien_gtk_wearer_set_key(MIEN_GTK_WEARER(avatar), long_key, &error), MIEN_ERROR_LIMIT,
               "key");
  cr_assert_str_eq(mien_gtk_actor_get_state(MIEN_GTK_ACTOR(avatar)), "listening");
  cr_assert_str_eq(mien_gtk_wearer_get_key(MIEN_GTK_WEARER(avatar)), "ada");
}

Test(properties, a_bad_name_warns_and_changes_nothing)
{
  static const char *const names[] = { "preset", "shape",  "color",   "face", "face-color",
                                       "nose",   "series", "variant", "state" };
  g_autoptr(MienGtkAvatar) avatar = new_avatar("key", "ada", "state", "listening");
  g_autoptr(MienLook) before = mien_look_copy(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(avatar)));
  guint notifications = 0;

  window_count(avatar, "notify", &notifications);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *pattern = g_strdup_printf("MienGtkAvatar:%s: *bogus*", names[i]);

    g_test_expect_message("MienGtk", G_LOG_LEVEL_WARNING, pattern);
    g_object_set(avatar, names[i], "bogus", NULL);
    g_test_assert_expected_messages();
  }
  cr_assert(mien_look_equal(before, mien_gtk_wearer_get_look(MIEN_GTK_WEARER(avatar))));
  cr_assert_str_eq(mien_gtk_actor_get_state(MIEN_GTK_ACTOR(avatar)), "listening");
  cr_assert_eq(notifications, 0);
}

Test(properties, builder_makes_one)
{
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_string("<interface>"
                                  "  <object class='MienCatalog' id='catalog'/>"
                                  "  <object class='MienGtkAvatar' id='avatar'>"
                                  "    <property name='shape'>Cat</property>"
                                  "    <property name='key'>ada</property>"
                                  "    <property name='state'>thinking</property>"
                                  "    <property name='size'>64</property>"
                                  "    <property name='catalog'>catalog</property>"
                                  "  </object>"
                                  "</interface>",
                                  -1);
  MienGtkAvatar *avatar = MIEN_GTK_AVATAR(gtk_builder_get_object(builder, "avatar"));

  window_set_animations(FALSE);
  window_show(avatar);
  cr_assert_eq(mien_gtk_avatar_get_size(avatar), 64);
  cr_assert_not_null(mien_look_get_catalog(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(avatar))));
  cr_assert(window_shows_still(avatar, "key=ada shape=cat state=thinking"));
}

Test(properties, is_an_image_that_takes_no_focus)
{
  g_autoptr(GtkWidget) avatar = g_object_ref_sink(mien_gtk_avatar_new());

  cr_assert(gtk_test_accessible_has_role(GTK_ACCESSIBLE(avatar), GTK_ACCESSIBLE_ROLE_IMG));
  cr_assert_not(gtk_widget_get_focusable(avatar));
}

#define PROGRESS "{\"kind\":\"progress\",\"value\":0.4}"

Test(properties, every_setting_reaches_the_picture)
{
  g_autoptr(GtkWidget) avatar = new_avatar("animation", MIEN_GTK_ANIMATION_MODE_NEVER, "emotion",
                                           "annoyed", "hud-json", PROGRESS, "size", 96);

  window_show(avatar);
  cr_assert(window_shows_still(avatar, "emotion=annoyed hud=" PROGRESS));
  g_object_set(avatar, "count", 3, NULL);
  cr_assert(window_shows_still(avatar, "emotion=annoyed count=3 hud=" PROGRESS));
  g_object_set(avatar, "hud", NULL, "count", 0, "emotion", NULL, "series", "pixel", "grid", 16,
               NULL);
  assert_text(avatar, "hud-json", NULL);
  assert_text(avatar, "emotion", "neutral");
  cr_assert(window_shows_still(avatar, "series=pixel grid=16"));
}

/* Setting a trait to what the key picked makes it a choice, and so changes the whole look. */
static void
count_all_but_the_look(GObject *object, GParamSpec *spec, guint *count)
{
  *count += !g_str_has_prefix(spec->name, "look");
}

Test(properties, setting_what_was_read_notifies_nothing)
{
  g_autoptr(GtkWidget) avatar = new_avatar("key", "ada", "hud-json", PROGRESS, "dark", TRUE);
  g_autofree GParamSpec **specs = g_object_class_list_properties(G_OBJECT_GET_CLASS(avatar), NULL);
  guint notifications = 0;
  guint tried = 0;

  g_signal_connect(avatar, "notify", G_CALLBACK(count_all_but_the_look), &notifications);
  for (GParamSpec **spec = specs; *spec; spec++) {
    g_auto(GValue) value = G_VALUE_INIT;

    if (!g_str_has_prefix(g_type_name((*spec)->owner_type), "MienGtk") ||
        !((*spec)->flags & G_PARAM_WRITABLE))
      continue;
    cr_assert_not((*spec)->flags & G_PARAM_CONSTRUCT_ONLY);
    g_object_get_property(G_OBJECT(avatar), (*spec)->name, &value);
    g_object_set_property(G_OBJECT(avatar), (*spec)->name, &value);
    cr_assert_eq(notifications, 0, "%s", (*spec)->name);
    tried++;
  }
  cr_assert_geq(tried, 29);
}

Test(properties, a_change_to_the_character_is_the_avatars)
{
  g_autoptr(GtkWidget) avatar = new_avatar("key", "ada");
  guint notifications = 0;

  window_count(avatar, "notify::state", &notifications);
  window_count(avatar, "notify::shape", &notifications);
  support_direct(mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar)), "shape=star state=error");
  cr_assert_eq(notifications, 2);
  assert_text(avatar, "shape", "star");
  assert_text(avatar, "state", "error");
}

static void
assert_label(gpointer avatar, const char *expected)
{
  g_autofree char *actual =
      gtk_test_accessible_check_property(avatar, GTK_ACCESSIBLE_PROPERTY_LABEL, expected);

  cr_assert_null(actual, "the label is %s, not %s", actual, expected);
}

Test(properties, the_label_has_the_name_and_the_state)
{
  g_autoptr(GtkWidget) avatar = new_avatar("key", "0b7e-41c2");

  assert_label(avatar, "Agent: Idle");
  g_object_set(avatar, "state", "waiting_user", "display-name", "100% Quill", NULL);
  assert_label(avatar, "100% Quill: Waiting for you");
  g_object_set(avatar, "alternative-text", "Your helper", "state", "error", NULL);
  assert_label(avatar, "Your helper");
}

Test(properties, can_be_presentation)
{
  g_autoptr(GtkWidget) avatar = new_avatar("accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION);

  cr_assert(gtk_test_accessible_has_role(GTK_ACCESSIBLE(avatar), GTK_ACCESSIBLE_ROLE_PRESENTATION));
}
