#include "preferences.h"

/* Dimmed text is the same middle gray on both kinds of page, so between these it tells nothing. */
#define DARK_TEXT_LUMA 0.4F
#define LIGHT_TEXT_LUMA 0.7F

/* GTK_INTERFACE_CONTRAST_MORE */
#define MORE_CONTRAST 2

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

/* Finding a newer setting by name lets a build against an older GTK honor it too. */
static int
newer_setting(GtkSettings *settings, const char *name)
{
  int value = 0;

  if (g_object_class_find_property(G_OBJECT_GET_CLASS(settings), name))
    g_object_get(settings, name, &value, NULL);
  return value;
}

gboolean
mien_gtk_prefers_reduced_motion(GtkSettings *settings)
{
  gboolean animates = TRUE;

  g_object_get(settings, "gtk-enable-animations", &animates, NULL);
  return !animates || newer_setting(settings, "gtk-interface-reduced-motion") != 0;
}

gboolean
mien_gtk_prefers_high_contrast(GtkSettings *settings)
{
  g_autofree char *theme = NULL;

  g_object_get(settings, "gtk-theme-name", &theme, NULL);
  return (theme && g_str_has_prefix(theme, "HighContrast")) ||
         newer_setting(settings, "gtk-interface-contrast") == MORE_CONTRAST;
}
