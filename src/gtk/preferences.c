#include "preferences.h"

/* Dimmed text is the same middle gray on both kinds of page, so between these it tells nothing. */
#define DARK_TEXT_LUMA 0.4F
#define LIGHT_TEXT_LUMA 0.7F

/* Since GTK 4.22. Finding it by name lets a build against an older GTK honor it too. */
#define REDUCED_MOTION_SETTING "gtk-interface-reduced-motion"

static float
text_luma(GtkWidget *widget)
{
  GdkRGBA color;

#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color(widget, &color);
#else
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
#endif
  return 0.2126F * color.red + 0.7152F * color.green + 0.0722F * color.blue;
}

/* The settings give the desktop's wish; only the text color says what the app really shows. */
MienTheme
mien_gtk_preferred_theme(GtkWidget *widget)
{
  for (; widget; widget = gtk_widget_get_parent(widget)) {
    float luma = text_luma(widget);

    if (luma <= DARK_TEXT_LUMA)
      return MIEN_THEME_LIGHT;
    if (luma >= LIGHT_TEXT_LUMA)
      return MIEN_THEME_DARK;
  }
  return MIEN_THEME_LIGHT;
}

gboolean
mien_gtk_prefers_reduced_motion(GtkSettings *settings)
{
  gboolean animates = TRUE;
  int reduces = 0;

  g_object_get(settings, "gtk-enable-animations", &animates, NULL);
  if (g_object_class_find_property(G_OBJECT_GET_CLASS(settings), REDUCED_MOTION_SETTING))
    g_object_get(settings, REDUCED_MOTION_SETTING, &reduces, NULL);
  return !animates || reduces != 0;
}
