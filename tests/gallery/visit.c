#include "visit.h"

static GtkWindow *window;

void
visit_init(void)
{
  /* The variable would replace libadwaita's style sheet. */
  g_unsetenv("GTK_THEME");
  g_setenv("ADW_DISABLE_PORTAL", "1", TRUE);
  window_init_gtk();
  adw_init();
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_LIGHT);
  mien_gtk_freeze_clock();
}

GtkWindow *
visit_window(void)
{
  if (!window)
    window = demo_window_new(NULL);
  return window;
}

DemoPage *
visit(const char *name)
{
  demo_window_show_page(DEMO_WINDOW(visit_window()), name);
  gtk_window_present(window);

  GtkWidget *page = gtk_stack_get_child_by_name(visit_find(window, "stack"), name);

  wait_until(gtk_widget_get_mapped(page) && gtk_widget_get_width(page) > 0);
  window_wait_for_paint(page);
  return DEMO_PAGE(page);
}

void
visit_step(DemoPage *page)
{
  cr_assert(visit_has_timer(page));
  DEMO_PAGE_GET_CLASS(page)->step(page);
}

gboolean
visit_has_timer(DemoPage *page)
{
  return g_main_context_find_source_by_user_data(NULL, page) != NULL;
}

static void
collect(GtkWidget *widget, GType type, GPtrArray *found)
{
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    g_ptr_array_add(found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, found);
}

GPtrArray *
visit_list(gpointer root, GType type)
{
  GPtrArray *found = g_ptr_array_new();

  collect(root, type, found);
  return found;
}

/* GTK's own widgets have ids in them too, so the match that is nearest the root wins. */
gpointer
visit_find(gpointer root, const char *id)
{
  g_autoptr(GPtrArray) queue = g_ptr_array_new();

  g_ptr_array_add(queue, root);
  for (guint i = 0; i < queue->len; i++) {
    if (g_strcmp0(gtk_buildable_get_buildable_id(queue->pdata[i]), id) == 0)
      return queue->pdata[i];
    for (GtkWidget *child = gtk_widget_get_first_child(queue->pdata[i]); child;
         child = gtk_widget_get_next_sibling(child))
      g_ptr_array_add(queue, child);
  }
  cr_assert_fail("No widget '%s'", id);
  return NULL;
}

GtkWidget *
visit_find_text(gpointer root, const char *text)
{
  g_autoptr(GPtrArray) labels = visit_list(root, GTK_TYPE_LABEL);

  for (guint i = 0; i < labels->len; i++) {
    if (gtk_widget_is_visible(labels->pdata[i]) &&
        strstr(gtk_label_get_text(labels->pdata[i]), text))
      return labels->pdata[i];
  }
  return NULL;
}

void
visit_click(gpointer root, const char *id)
{
  GtkWidget *button = visit_find(root, id);

  cr_assert(gtk_widget_is_sensitive(button), "'%s' is insensitive", id);
  g_signal_emit_by_name(button, "clicked");
}

void
visit_type(gpointer root, const char *id, const char *text)
{
  gtk_editable_set_text(visit_find(root, id), text);
}

void
visit_choose(gpointer root, const char *id, const char *label)
{
  AdwComboRow *choice = visit_find(root, id);
  GtkStringList *labels = GTK_STRING_LIST(adw_combo_row_get_model(choice));

  for (guint i = 0; gtk_string_list_get_string(labels, i); i++) {
    if (g_str_equal(gtk_string_list_get_string(labels, i), label)) {
      adw_combo_row_set_selected(choice, i);
      return;
    }
  }
  cr_assert_fail("'%s' has no item '%s'", id, label);
}

char *
visit_read_clipboard(void)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(window));
  g_auto(GValue) text = G_VALUE_INIT;

  g_value_init(&text, G_TYPE_STRING);
  assert_ok(gdk_content_provider_get_value(gdk_clipboard_get_content(clipboard), &text, &error));
  return g_value_dup_string(&text);
}
