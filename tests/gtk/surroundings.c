/* What the desktop and the app ask of an avatar. */
#include "window.h"

/* The variable would beat the settings. */
static void
init_with_any_theme(void)
{
  g_unsetenv("GTK_THEME");
  window_init_gtk();
}

TestSuite(surroundings, .init = init_with_any_theme);

static GtkWidget *
show_still(const char *color)
{
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "color", color, "state", "thinking",
                                   "animation", MIEN_GTK_ANIMATION_MODE_NEVER, NULL);

  window_show(avatar);
  return avatar;
}

static void
use_dark_theme(void)
{
#if GTK_CHECK_VERSION(4, 20, 0)
  g_object_set(gtk_settings_get_default(), "gtk-interface-color-scheme",
               GTK_INTERFACE_COLOR_SCHEME_DARK, NULL);
#else
  g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", TRUE, NULL);
#endif
}

Test(surroundings, the_dark_theme_counts_until_the_app_knows_better)
{
  GtkWidget *avatar = show_still("black");

  use_dark_theme();
  wait_until(window_shows_still(avatar, "color=black state=thinking theme=dark"));
  g_object_set(avatar, "dark", FALSE, NULL);
  cr_assert(window_shows_still(avatar, "color=black state=thinking"));
  g_object_set(avatar, "dark-set", FALSE, NULL);
  cr_assert(window_shows_still(avatar, "color=black state=thinking theme=dark"));
}

Test(surroundings, a_paintable_follows_the_style_of_its_widget)
{
  GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 64, NULL);
  g_autoptr(GdkPaintable) paintable =
      g_object_new(MIEN_GTK_TYPE_PAINTABLE, "widget", image, "color", "black", "animation",
                   MIEN_GTK_ANIMATION_MODE_NEVER, NULL);
  MienCharacter *character = mien_gtk_actor_get_character(MIEN_GTK_ACTOR(paintable));

  gtk_image_set_from_paintable(GTK_IMAGE(image), paintable);
  window_show(image);
  use_dark_theme();
  wait_until(mien_character_get_theme(character) == MIEN_THEME_DARK);
  cr_assert(window_shows_still(image, "color=black theme=dark"));
}

Test(surroundings, high_contrast_comes_from_the_theme_or_the_app)
{
  const char *words = "color=yellow state=thinking high-contrast=yes";
  GtkWidget *avatar = show_still("yellow");

  cr_assert_not(window_shows_still(avatar, words));
  g_object_set(avatar, "high-contrast", TRUE, NULL);
  cr_assert(window_shows_still(avatar, words));
  g_object_set(avatar, "high-contrast", FALSE, NULL);
  g_object_set(gtk_settings_get_default(), "gtk-theme-name", "HighContrast", NULL);
  cr_assert(window_shows_still(avatar, words));
}

Test(surroundings, the_accent_beats_any_color_while_it_is_followed)
{
  GtkWidget *avatar = show_still("red");

  g_object_set(avatar, "follows-accent", TRUE, NULL);
  cr_assert(window_shows_still(avatar, "color=#3584e4 state=thinking"));
  g_object_set(gtk_settings_get_default(), "gtk-theme-name", "Default", NULL);
  use_dark_theme();
  wait_until(window_shows_still(avatar, "color=#15539e state=thinking theme=dark"));
  mien_gtk_wearer_set_look(MIEN_GTK_WEARER(avatar), NULL);
  cr_assert(window_shows_still(avatar, "color=#15539e state=thinking theme=dark"));
  g_object_set(avatar, "follows-accent", FALSE, "color", "red", NULL);
  cr_assert(window_shows_still(avatar, "color=red state=thinking theme=dark"));
}

/* Whether the first thing on the way down the middle, past its soft edge, is nearly white. */
static gboolean
has_white_edge(GtkWidget *widget)
{
  g_autoptr(MienImage) shown = window_capture(widget);
  int x = mien_image_get_width(shown) / 2;
  int y = 0;

  while (support_pixel(shown, x, y)[3] < 200)
    y++;

  const guint8 *pixel = support_pixel(shown, x, y);
  return MIN(pixel[0], pixel[2]) > 180;
}

Test(surroundings, a_body_on_a_button_of_its_color_has_a_keyline)
{
  static const char *const cases[][2] = { { "blue", "suggested-action" },
                                          { "red", "destructive-action" } };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "color", cases[i][0], "size", 96,
                                     "animation", MIEN_GTK_ANIMATION_MODE_NEVER, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", avatar, NULL);

    window_show(button);
    cr_assert_not(has_white_edge(avatar));
    gtk_widget_add_css_class(button, cases[i][1]);
    wait_until(has_white_edge(avatar));
  }
}

Test(surroundings, a_paintable_in_a_selected_row_has_a_keyline)
{
  GtkWidget *list = gtk_list_box_new();
  GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 96, NULL);
  g_autoptr(MienGtkPaintable) paintable = mien_gtk_paintable_new(image);

  window_set_animations(FALSE);
  gtk_image_set_from_paintable(GTK_IMAGE(image), GDK_PAINTABLE(paintable));
  gtk_list_box_append(GTK_LIST_BOX(list), image);
  window_show(list);
  gtk_list_box_select_row(GTK_LIST_BOX(list), GTK_LIST_BOX_ROW(gtk_widget_get_parent(image)));
  wait_until(has_white_edge(image));
  gtk_list_box_unselect_all(GTK_LIST_BOX(list));
  wait_until(!has_white_edge(image));
}

Test(surroundings, a_backdrop_is_a_disc_with_all_of_the_figure_inside)
{
  GtkWidget *avatar = show_still("red");

  g_object_set(avatar, "count", 99, "badge", "always", NULL);
  mien_gtk_avatar_set_backdrop(MIEN_GTK_AVATAR(avatar), TRUE);

  g_autoptr(MienImage) shown = window_capture(avatar);
  for (int i = 0; i < 48 * 48; i++) {
    int x = i % 48;
    int y = i / 48;
    double squared = (x - 23.5) * (x - 23.5) + (y - 23.5) * (y - 23.5);

    if (squared < 23 * 23 || squared > 25 * 25)
      cr_assert_eq(support_pixel(shown, x, y)[3] > 0, squared < 23 * 23, "at %d, %d", x, y);
  }
}

Test(surroundings, the_direction_changes_live)
{
  GtkWidget *avatar = show_still("red");

  gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL);
  window_wait_for_paint(avatar);
  cr_assert(window_shows_still(avatar, "color=red state=thinking right-to-left=yes"));
  cr_assert_not(window_shows_still(avatar, "color=red state=thinking"));
}

Test(surroundings, the_reduced_motion_setting_counts_where_gtk_has_it)
{
  GtkSettings *settings = gtk_settings_get_default();
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "state", "thinking", NULL);

  if (gtk_check_version(4, 22, 0))
    cr_skip_test("it came with GTK 4.22");
  window_show(avatar);
  g_object_set(settings, "gtk-interface-reduced-motion", 1, NULL);
  cr_assert_not(window_is_ticking(avatar));
  g_object_set(settings, "gtk-interface-reduced-motion", 0, NULL);
  wait_until(window_is_ticking(avatar));
}
