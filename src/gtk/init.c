/* One-time setup: types, translations and the stylesheet. */
#include <glib/gi18n-lib.h>

#include "private.h"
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

void
mien_gtk_bind_text_domain(void)
{
  static gboolean is_bound;

  if (is_bound)
    return;
  is_bound = TRUE;
  bindtextdomain(GETTEXT_PACKAGE, LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

/**
 * mien_gtk_init:
 *
 * Registers Mien's types, so that `GtkBuilder` finds them by name, and finds its translations. Call
 * it before loading a UI file that has one. Calling it again does nothing.
 */
void
mien_gtk_init(void)
{
  mien_gtk_bind_text_domain();
  g_type_ensure(MIEN_TYPE_CATALOG);
  g_type_ensure(MIEN_TYPE_STAGE);
  g_type_ensure(MIEN_GTK_TYPE_AVATAR);
  g_type_ensure(MIEN_GTK_TYPE_AVATAR_STACK);
  g_type_ensure(MIEN_GTK_TYPE_HUD_PLATE);
  g_type_ensure(MIEN_GTK_TYPE_PAINTABLE);
  g_type_ensure(MIEN_GTK_TYPE_PICKER);
  g_type_ensure(MIEN_GTK_TYPE_PICKER_BUTTON);
}
