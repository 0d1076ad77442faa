/* An avatar in an app that uses libadwaita, which the library does not link. */
#include <adwaita.h>

#include "parts.h"

#define A11Y_SCHEMA "org.gnome.desktop.a11y.interface"

static void
init_adwaita(void)
{
  g_unsetenv("GTK_THEME");
  g_setenv("ADW_DISABLE_PORTAL", "1", TRUE);
  window_init_gtk();
  adw_init();
  window_set_animations(FALSE);
}

TestSuite(adwaita, .init = init_adwaita);

Test(adwaita, high_contrast_follows_the_desktop)
{
  g_autoptr(GSettingsSchema) schema =
      g_settings_schema_source_lookup(g_settings_schema_source_get_default(), A11Y_SCHEMA, TRUE);

  if (!schema)
    cr_skip_test("GNOME's schemas are not installed");

  g_autoptr(GSettings) settings = g_settings_new(A11Y_SCHEMA);
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "color", "yellow", NULL);

  window_show(avatar);
  cr_assert(window_shows_still(avatar, "color=yellow"));
  g_settings_set_boolean(settings, "high-contrast", TRUE);
  wait_until(window_shows_still(avatar, "color=yellow high-contrast=yes"));
  g_settings_set_boolean(settings, "high-contrast", FALSE);
  wait_until(window_shows_still(avatar, "color=yellow"));
}

Test(adwaita, the_accent_is_followed)
{
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "follows-accent", TRUE, NULL);
  GtkWidget *twin = g_object_new(MIEN_GTK_TYPE_AVATAR, "character",
                                 mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar)),
                                 "follows-accent", TRUE, NULL);

  window_show(avatar);
  window_show(twin);
  cr_assert(window_shows_still(avatar, "color=#3584e4"));
  parts_add_css("@define-color accent_bg_color #e62d42;");
  wait_until(window_shows_still(avatar, "color=#e62d42"));

  g_autofree char *text = mien_gtk_wearer_dup_look_text(MIEN_GTK_WEARER(avatar));
  cr_assert_str_empty(text);
  g_object_set(avatar, "color", "green", "follows-accent", FALSE, NULL);
  cr_assert(window_shows_still(avatar, "color=#e62d42"));
  g_object_set(twin, "follows-accent", FALSE, NULL);
  cr_assert_str_eq(mien_gtk_wearer_get_color(MIEN_GTK_WEARER(avatar)), "green");
}

/* In the dark style the text is white on both buttons, so the avatar's own CSS never changes. */
Test(adwaita, a_button_that_turns_blue_gives_a_keyline)
{
  const char *plain = "color=blue theme=dark";
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "color", "blue", NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", avatar, NULL);

  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  window_show(button);
  cr_assert(window_shows_still(avatar, plain));
  gtk_widget_add_css_class(button, "suggested-action");
  wait_until(!window_shows_still(avatar, plain));
  gtk_widget_remove_css_class(button, "suggested-action");
  wait_until(window_shows_still(avatar, plain));
}
