#include "widgets.h"

GtkWidget *
demo_label_new(const char *text, const char *classes)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, NULL);
  g_auto(GStrv) names = g_strsplit(classes, " ", -1);

  for (char **name = names; *name; name++)
    gtk_widget_add_css_class(label, *name);
  return label;
}

GtkWidget *
demo_avatar_new(int size)
{
  return g_object_new(MIEN_GTK_TYPE_AVATAR, "size", size, "accessible-role",
                      GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

void
demo_menu_fill(GtkMenuButton *button, const char *action, char **names)
{
  g_autoptr(GMenu) menu = g_menu_new();

  for (char **name = names; *name; name++) {
    g_autofree char *label = demo_dup_label(MIEN_KIND_GESTURE, *name);
    g_autofree char *detailed = g_strconcat(action, "::", *name, NULL);

    g_menu_append(menu, label, detailed);
  }
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

char **
demo_list_names(MienKind kind)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  return mien_catalog_list(catalog, kind);
}

char *
demo_dup_label(MienKind kind, const char *name)
{
  const char *known = mien_gtk_get_label(kind, name);

  if (!g_str_equal(known, name))
    return g_strdup(known);

  GString *label = g_string_new(NULL);

  for (const char *c = name; *c; c++) {
    if (g_ascii_isupper(*c))
      g_string_append_c(label, ' ');
    g_string_append_c(label, *c == '_' || *c == '-' ? ' ' : g_ascii_tolower(*c));
  }
  label->str[0] = g_ascii_toupper(label->str[0]);
  return g_string_free(label, FALSE);
}

static char *
dup_sample_fields(const char *kind, int percent)
{
  static const char *const sync_states[] = { "idle", "error", "syncing", "done" };

  if (g_str_equal(kind, "progress"))
    return g_strdup_printf("\"value\": %d.%02d", percent / 100, percent % 100);
  if (g_str_equal(kind, "voice"))
    return g_strdup_printf("\"level\": %d.%02d", percent / 100, percent % 100);
  if (g_str_equal(kind, "timer"))
    return g_strdup_printf("\"remainingMs\": %d, \"totalMs\": 60000", percent * 600);
  if (g_str_equal(kind, "clock"))
    return g_strdup_printf("\"date\": %d, \"utcOffsetMinutes\": 0", percent * 432000);
  if (g_str_equal(kind, "context"))
    return g_strdup_printf("\"used\": %d, \"total\": 200000", percent * 2000);
  if (g_str_equal(kind, "balance"))
    return g_strdup_printf("\"value\": %d, \"low\": 30, \"unit\": \"$\"", percent);
  if (g_str_equal(kind, "gauge"))
    return g_strdup_printf("\"value\": %d, \"max\": 100", percent);
  if (g_str_equal(kind, "kpi"))
    return g_strdup_printf("\"value\": %d, \"delta\": %d", percent, percent - 50);
  if (g_str_equal(kind, "notify"))
    return g_strdup_printf("\"count\": %d", percent / 14);
  return g_strdup_printf("\"state\": \"%s\"", sync_states[percent / 26]);
}

char *
demo_dup_sample_hud(const char *kind, int percent)
{
  g_autofree char *fields = dup_sample_fields(kind, percent);

  return g_strdup_printf("{\"kind\": \"%s\", %s}", kind, fields);
}

MienTheme
demo_get_theme(void)
{
  return adw_style_manager_get_dark(adw_style_manager_get_default()) ? MIEN_THEME_DARK
                                                                     : MIEN_THEME_LIGHT;
}
