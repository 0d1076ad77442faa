#include "widgets.h"

gpointer
app_box_new(GtkOrientation orientation, int spacing, const char *css_class, ...)
{
  GtkWidget *box = gtk_box_new(orientation, spacing);
  va_list children;

  if (css_class)
    gtk_widget_add_css_class(box, css_class);
  va_start(children, css_class);
  for (gpointer child = NULL; (child = va_arg(children, gpointer));)
    gtk_box_append(GTK_BOX(box), child);
  va_end(children);
  return box;
}

void
app_set_css_class(gpointer widget, const char *name, gboolean present)
{
  if (present)
    gtk_widget_add_css_class(widget, name);
  else
    gtk_widget_remove_css_class(widget, name);
}

void
app_set_accessible_label(gpointer widget, const char *label)
{
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void
app_ignore_scrolling(GtkWidget *widget)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
  }
}

void
app_add_shortcut(gpointer widget, GtkPropagationPhase phase, const char *trigger,
                 const char *action)
{
  GtkEventController *keys = gtk_shortcut_controller_new();

  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), gtk_named_action_new(action)));
  gtk_event_controller_set_propagation_phase(keys, phase);
  gtk_widget_add_controller(widget, keys);
}

GObject *
app_show_file_chooser(gpointer widget, const char *title, GtkFileChooserAction mode,
                      const char *name)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(widget)), mode, NULL, NULL);

  if (mode == GTK_FILE_CHOOSER_ACTION_SAVE) {
    g_autoptr(GFile) file = g_path_is_absolute(name) ? g_file_new_for_path(name) : NULL;
    g_autoptr(GFile) folder = file ? g_file_get_parent(file) : NULL;
    g_autofree char *shown = file ? g_filename_display_basename(name) : g_strdup(name);

    if (folder)
      gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), shown);
  } else if (name) {
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();

    gtk_file_filter_add_suffix(filter, name);
    gtk_file_chooser_set_filter(GTK_FILE_CHOOSER(dialog), filter);
  }
  g_signal_connect_after(dialog, "response", G_CALLBACK(g_object_unref), NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
  return G_OBJECT(dialog);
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
