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
