#include "visit.h"

TestSuite(playground, .init = visit_init);

static char *
copy_code(DemoPage *page, const char *language)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(visit_find(page, "code"));
  g_autofree char *shown = NULL;

  visit_click(page, language);
  visit_click(page, "copy");
  g_object_get(buffer, "text", &shown, NULL);

  char *copied = visit_read_clipboard();

  cr_assert_str_eq(copied, shown);
  return copied;
}

static void
assert_code(DemoPage *page, const char *language, const char *expected)
{
  g_autofree char *code = copy_code(page, language);

  cr_assert_str_eq(code, expected);
}

/* The look and the HUD are values, of which every part is a property too. The look's text also
 * holds choices that change nothing, which the code leaves out. */
static gboolean
is_plain_setting(GParamSpec *spec)
{
  return g_str_has_prefix(g_type_name(spec->owner_type), "Mien") && !G_IS_PARAM_SPEC_BOXED(spec) &&
         !G_IS_PARAM_SPEC_OBJECT(spec) && !g_str_equal(spec->name, "look-text");
}

static void
assert_ui_rebuilds_avatar(DemoPage *page)
{
  g_autofree char *code = copy_code(page, "ui");
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(code, -1);
  GObject *built = gtk_builder_get_object(builder, "avatar");
  GObject *shown = visit_find(page, "avatar");
  guint count;
  g_autofree GParamSpec **specs = g_object_class_list_properties(G_OBJECT_GET_CLASS(built), &count);

  cr_assert(mien_look_equal(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(built)),
                            mien_gtk_wearer_get_look(MIEN_GTK_WEARER(shown))),
            "%s", code);
  for (guint i = 0; i < count; i++) {
    g_auto(GValue) a = G_VALUE_INIT;
    g_auto(GValue) b = G_VALUE_INIT;

    if (!is_plain_setting(specs[i]))
      continue;
    g_object_get_property(built, specs[i]->name, &a);
    g_object_get_property(shown, specs[i]->name, &b);
    cr_assert_eq(g_param_values_cmp(specs[i], &a, &b), 0, "%s in %s", specs[i]->name, code);
  }
}

static void
check_code_is_just_what_was_set(DemoPage *page)
{
  visit_type(page, "key", "a \"b\"?\?!");
  visit_choose(page, "state", "Thinking");
  visit_choose(page, "animation", "On Hover");
  gtk_switch_set_active(visit_find(page, "follows_pointer"), TRUE);
  g_object_set(demo_hero_get(), "line-weight", 1.2, NULL);
  gtk_widget_activate_action(GTK_WIDGET(page), "play.gesture", "s", "nod");

  assert_code(page, "python",
              "avatar = MienGtk.Avatar(\n"
              "    key='a \"b\"?\?!',\n"
              "    line_weight=1.20,\n"
              "    state=\"thinking\",\n"
              "    size=192,\n"
              "    animation=MienGtk.AnimationMode.ON_HOVER,\n"
              "    follows_pointer=True,\n"
              ")\n"
              "avatar.play_gesture(\"nod\")");
  assert_code(page, "c",
              "GtkWidget *avatar = g_object_new(\n"
              "    MIEN_GTK_TYPE_AVATAR,\n"
              "    \"key\", \"a \\\"b\\\"?\\?!\",\n"
              "    \"line-weight\", 1.20,\n"
              "    \"state\", \"thinking\",\n"
              "    \"size\", 192,\n"
              "    \"animation\", MIEN_GTK_ANIMATION_MODE_ON_HOVER,\n"
              "    \"follows-pointer\", TRUE,\n"
              "    NULL);\n"
              "mien_gtk_actor_play_gesture(\n"
              "    MIEN_GTK_ACTOR(avatar), \"nod\", NULL);");
}

static void
check_every_item(DemoPage *page, const char *id)
{
  AdwComboRow *choice = visit_find(page, id);

  for (guint i = 0; i < g_list_model_get_n_items(adw_combo_row_get_model(choice)); i++) {
    adw_combo_row_set_selected(choice, i);
    assert_ui_rebuilds_avatar(page);
    cr_assert_eq(adw_combo_row_get_selected(choice), i);
  }
}

static void
check_bad_color_is_marked(DemoPage *page)
{
  visit_type(page, "color", "tomato");
  visit_type(page, "color", "tomat");
  cr_assert(gtk_widget_has_css_class(visit_find(page, "color"), "error"));
  assert_ui_rebuilds_avatar(page);
  visit_type(page, "color", "magenta,orange");
  cr_assert_not(gtk_widget_has_css_class(visit_find(page, "color"), "error"));
}

Test(playground, shows_code_that_makes_the_same_avatar)
{
  DemoPage *page = visit("playground");
  g_autofree char *first = copy_code(page, "python");

  check_code_is_just_what_was_set(page);
  check_every_item(page, "hud");
  check_every_item(page, "preset");
  check_every_item(page, "variant");
  check_every_item(page, "coat");
  check_every_item(page, "badge");
  check_bad_color_is_marked(page);

  visit_type(page, "display_name", " <Tom & \"Jerry\"> 小明");
  visit_type(page, "face_color", "#123");
  visit_choose(page, "emotion", "Happy");
  g_object_set(demo_hero_get(), "shape", "cat", "face", "line", "nose", "none", "grid", 32, NULL);
  assert_ui_rebuilds_avatar(page);

  /* A new key shows, although a shape was chosen. */
  visit_type(page, "key", "agent-42");
  cr_assert_str_eq(mien_look_get_shape(mien_gtk_wearer_get_look(visit_find(page, "avatar"))),
                   "pebble");

  visit_click(page, "reset");
  assert_code(page, "python", first);
}

Test(playground, rows_set_and_follow_the_hero)
{
  DemoPage *page = visit("playground");
  g_autofree char *shown = NULL;

  visit_choose(page, "coat", "Tabby");
  visit_choose(page, "acting", "Quiet");
  cr_assert_str_eq(mien_look_get_trait(mien_gtk_wearer_get_look(demo_hero_get()), "coat"), "tabby");
  cr_assert_str_eq(mien_look_get_trait(mien_gtk_wearer_get_look(demo_hero_get()), "acting"),
                   "quiet");
  g_object_set(demo_hero_get(), "eye-style", "sly", NULL);
  g_object_get(visit_find(page, "eye_style"), "choice", &shown, NULL);
  cr_assert_str_eq(shown, "sly");
}
