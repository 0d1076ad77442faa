#include "style.h"

#include "resources.h"

#define PROVIDER_KEY "mien-gtk-stylesheet"
/* Under the app, but over the theme, which GTK itself loads at the priority of its settings. */
#define PRIORITY (GTK_STYLE_PROVIDER_PRIORITY_SETTINGS + 1)

static void
style_display_of(GtkWidget *widget)
{
  GdkDisplay *display = gtk_widget_get_display(widget);

  if (!display || g_object_get_data(G_OBJECT(display), PROVIDER_KEY))
    return;

  GtkCssProvider *provider = gtk_css_provider_new();

  /* Without a use of it, a static link would leave the resource out. */
  mien_gtk_get_resource();
  gtk_css_provider_load_from_resource(provider, "/mien/gtk/style.css");
  gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(provider), PRIORITY);
  g_object_set_data_full(G_OBJECT(display), PROVIDER_KEY, provider, g_object_unref);
}

void
mien_gtk_use_stylesheet(GtkWidget *widget)
{
  style_display_of(widget);
  g_signal_connect(widget, "notify::root", G_CALLBACK(style_display_of), NULL);
}
