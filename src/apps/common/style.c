#include "style.h"

#include <gtk/gtk.h>

#define DESKTOP_SCHEMA "org.gnome.desktop.interface"
#define SCHEME_KEY "color-scheme"

static void
apply_color_scheme(GSettings *desktop)
{
  g_autofree char *scheme = g_settings_get_string(desktop, SCHEME_KEY);
  const char *property = "gtk-application-prefer-dark-theme";

  /* A reset leaves the choice to the user's settings.ini. */
  if (g_str_equal(scheme, "prefer-dark"))
    g_object_set(gtk_settings_get_default(), property, TRUE, NULL);
  else
    gtk_settings_reset_property(gtk_settings_get_default(), property);
}

static void
follow_color_scheme(void)
{
  GSettingsSchemaSource *source = g_settings_schema_source_get_default();
  g_autoptr(GSettingsSchema) schema =
      source ? g_settings_schema_source_lookup(source, DESKTOP_SCHEMA, TRUE) : NULL;

  if (!schema || !g_settings_schema_has_key(schema, SCHEME_KEY))
    return;

  GSettings *desktop = g_settings_new(DESKTOP_SCHEMA);
  g_object_set_data_full(G_OBJECT(gtk_settings_get_default()), "app-desktop", desktop,
                         g_object_unref);
  g_signal_connect(desktop, "changed::" SCHEME_KEY, G_CALLBACK(apply_color_scheme), NULL);
  apply_color_scheme(desktop);
}

void
app_style_load(const char *sheet_resource)
{
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

  gtk_css_provider_load_from_resource(provider, sheet_resource);
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
app_style_init(const char *sheet_resource)
{
  app_style_load(sheet_resource);
  /* From 4.20, GTK follows the desktop by itself. */
  if (gtk_check_version(4, 20, 0) != NULL)
    follow_color_scheme();
}
