#include "parts.h"

static void
collect(GtkWidget *widget, GPtrArray *all)
{
  if (!gtk_widget_get_visible(widget))
    return;
  g_ptr_array_add(all, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, all);
}

GPtrArray *
parts_with_role(gpointer widget, GtkAccessibleRole role)
{
  GPtrArray *parts = g_ptr_array_new();

  collect(widget, parts);
  for (guint i = parts->len; i-- > 0;) {
    if (!gtk_test_accessible_has_role(parts->pdata[i], role))
      g_ptr_array_remove_index(parts, i);
  }
  return parts;
}

GtkWidget *
parts_find(gpointer widget, GtkAccessibleRole role, const char *label)
{
  g_autoptr(GPtrArray) parts = parts_with_role(widget, role);

  for (guint i = 0; i < parts->len; i++) {
    g_autofree char *other =
        gtk_test_accessible_check_property(parts->pdata[i], GTK_ACCESSIBLE_PROPERTY_LABEL, label);

    if (!other)
      return parts->pdata[i];
  }
  return NULL;
}

gpointer
parts_find_type(gpointer widget, GType type)
{
  g_autoptr(GPtrArray) parts = g_ptr_array_new();

  collect(widget, parts);
  for (guint i = 0; i < parts->len; i++) {
    if (g_type_is_a(G_OBJECT_TYPE(parts->pdata[i]), type))
      return parts->pdata[i];
  }
  return NULL;
}

gboolean
parts_is_checked(gpointer radio)
{
  g_autofree char *other = gtk_test_accessible_check_state(radio, GTK_ACCESSIBLE_STATE_CHECKED,
                                                           GTK_ACCESSIBLE_TRISTATE_TRUE);

  return !other;
}

static void
increment(guint *count)
{
  (*count)++;
}

void
parts_count_notifications(gpointer object, const char *property, guint *count)
{
  g_autofree char *signal = g_strjoin("::", "notify", property, NULL);

  g_signal_connect_swapped(object, signal, G_CALLBACK(increment), count);
}

void
parts_add_css(const char *css)
{
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string(provider, css);
#else
  gtk_css_provider_load_from_data(provider, css, -1);
#endif
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}
