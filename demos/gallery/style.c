#include "style.h"

void
demo_style_load(void)
{
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

  gtk_css_provider_load_from_resource(provider, "/mien/gallery/style.css");
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
demo_style_set_dark(gboolean dark)
{
#if GTK_CHECK_VERSION(4, 20, 0)
  g_object_set(gtk_settings_get_default(), "gtk-interface-color-scheme",
               dark ? GTK_INTERFACE_COLOR_SCHEME_DARK : GTK_INTERFACE_COLOR_SCHEME_LIGHT, NULL);
#else
  g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", dark, NULL);
#endif
}

gboolean
demo_style_is_dark(GtkWidget *widget)
{
  GdkRGBA text;

#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color(widget, &text);
#else
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &text);
#endif
  return text.red + text.green + text.blue > 1.5F;
}
