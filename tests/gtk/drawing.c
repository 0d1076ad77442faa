#include "window.h"

TestSuite(drawing, .init = window_init_gtk);

static MienGtkAvatar *
show_still_avatar(void)
{
  MienGtkAvatar *avatar = MIEN_GTK_AVATAR(mien_gtk_avatar_new());

  window_set_animations(FALSE);
  window_show(avatar);
  return avatar;
}

static void
set_text_color(gpointer widget, const char *name, const char *color)
{
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
  g_autofree char *css = g_strdup_printf("%s { color: %s; }", name, color);

#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string(provider, css);
#else
  gtk_css_provider_load_from_data(provider, css, -1);
#endif
  gtk_style_context_add_provider_for_display(gtk_widget_get_display(widget),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

Test(drawing, pixels_are_the_still)
{
  MienGtkAvatar *avatar = show_still_avatar();

  cr_assert(window_shows_still(avatar, ""));
  g_object_set(avatar, "shape", "cat", "face", "eyes", "state", "thinking", NULL);
  cr_assert(window_shows_still(avatar, "shape=cat face=eyes state=thinking"));
  cr_assert_not(window_shows_still(avatar, "shape=cat face=eyes"));
  g_object_set(avatar, "face", "line", "variant", "glass", "line-weight", 1.2, NULL);
  cr_assert(window_shows_still(avatar,
                               "shape=cat face=line variant=glass line-weight=1.2 state=thinking"));
}

Test(drawing, a_new_size_resizes)
{
  MienGtkAvatar *avatar = show_still_avatar();

  mien_gtk_avatar_set_size(avatar, 128);
  window_wait_for_paint(avatar);
  cr_assert_eq(gtk_widget_get_width(GTK_WIDGET(avatar)), 128);
  cr_assert_eq(gtk_widget_get_height(GTK_WIDGET(avatar)), 128);
  cr_assert(window_shows_still(avatar, ""));
}

Test(drawing, more_room_centers_it_at_the_same_size)
{
  MienGtkAvatar *avatar = show_still_avatar();
  g_autoptr(MienImage) snug = window_capture(avatar);

  gtk_widget_set_size_request(GTK_WIDGET(avatar), 48 + 41, 48 + 10);
  window_wait_for_paint(avatar);

  g_autoptr(MienImage) roomy = window_capture(avatar);

  for (int y = 0; y < 48; y++) {
    for (int x = 0; x < 48; x++)
      cr_assert_leq(ABS(support_pixel(snug, x, y)[3] - support_pixel(roomy, x + 20, y + 5)[3]), 1);
  }
}

Test(drawing, light_text_means_a_dark_page)
{
  MienGtkAvatar *avatar = show_still_avatar();

  g_object_set(avatar, "color", "black", NULL);
  cr_assert(window_shows_still(avatar, "color=black theme=light"));
  set_text_color(avatar, "mien-avatar", "white");
  window_wait_for_paint(avatar);
  cr_assert(window_shows_still(avatar, "color=black theme=dark"));
}

Test(drawing, gray_text_leaves_it_to_the_parent)
{
  MienGtkAvatar *avatar = show_still_avatar();

  g_object_set(avatar, "color", "black", NULL);
  set_text_color(avatar, "mien-avatar", "#929595");
  window_wait_for_paint(avatar);
  cr_assert(window_shows_still(avatar, "color=black theme=light"));

  /* The two grays are the dimmed text of GTK's light and dark themes. */
  set_text_color(avatar, "mien-avatar", "#919190");
  set_text_color(avatar, "window", "white");
  window_wait_for_paint(avatar);
  cr_assert(window_shows_still(avatar, "color=black theme=dark"));
}
