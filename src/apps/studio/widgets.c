#include "widgets.h"

typedef struct {
  StudioAction action;
  gpointer data;
  char *argument;
} Call;

typedef struct {
  GtkEditable *search;
  GtkListBox *list;
  void (*fill)(gpointer data, GtkListBox *list);
  gpointer data;
} Chooser;

static void
call_free(gpointer data)
{
  g_free(((Call *)data)->argument);
  g_free(data);
}

static void
set_call(gpointer object, StudioAction action, gpointer data, const char *argument)
{
  Call call = { action, data, g_strdup(argument) };

  g_object_set_data_full(object, "studio-call", g_memdup2(&call, sizeof call), call_free);
}

/* The action may remove the widget that it belongs to. */
static void
run_call(gpointer object)
{
  g_autoptr(GObject) held = g_object_ref(object);
  const Call *call = g_object_get_data(held, "studio-call");

  if (call)
    call->action(call->data, call->argument);
}

gpointer
studio_state_new(gpointer widget, gsize size)
{
  gpointer state = g_malloc0(size);

  g_object_set_data_full(widget, "studio-state", state, g_free);
  return state;
}

GtkWidget *
studio_label_new(const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (css_class)
    gtk_widget_add_css_class(label, css_class);
  return label;
}

GtkWidget *
studio_value_new(const char *text, const char *css_class)
{
  GtkWidget *label = gtk_label_new(text);

  gtk_widget_add_css_class(label, css_class);
  return label;
}

GtkWidget *
studio_button_new(const char *label, const char *icon, StudioAction action, gpointer data,
                  const char *argument)
{
  GtkWidget *button = icon ? gtk_button_new_from_icon_name(icon) : gtk_button_new_with_label(label);

  if (icon) {
    gtk_widget_set_tooltip_text(button, label);
    gtk_widget_add_css_class(button, "flat");
    app_set_accessible_label(button, label);
  }
  set_call(button, action, data, argument);
  g_signal_connect(button, "clicked", G_CALLBACK(run_call), NULL);
  return button;
}

static GtkListBox *
list_new(const char *css_class)
{
  GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class(GTK_WIDGET(list), css_class);
  return list;
}

static char *
escape(const char *text)
{
  return g_markup_escape_text(text ? text : "", -1);
}

/* The group's own list can be neither cleared nor given a placeholder. */
GtkListBox *
studio_group_add(gpointer parent, const char *title, const char *hint, GtkWidget *extra)
{
  GtkListBox *list = list_new("boxed-list");
  g_autofree char *title_markup = escape(title);
  g_autofree char *hint_markup = escape(hint);
  AdwPreferencesGroup *group =
      g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title_markup, "description", hint_markup,
                   "header-suffix", extra, NULL);

  if (extra)
    gtk_widget_set_valign(extra, GTK_ALIGN_CENTER);
  if (title)
    app_set_accessible_label(list, title);
  adw_preferences_group_add(group, GTK_WIDGET(list));
  if (GTK_IS_BOX(parent))
    gtk_box_append(parent, GTK_WIDGET(group));
  else
    adw_preferences_page_add(parent, group);
  return list;
}

GtkWidget *
studio_list_get_group(GtkListBox *list)
{
  return gtk_widget_get_ancestor(GTK_WIDGET(list), ADW_TYPE_PREFERENCES_GROUP);
}

void
studio_list_set_placeholder(GtkListBox *list, const char *text)
{
  GtkWidget *label = studio_label_new(text, "dim-label");

  g_object_set(label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_widget_add_css_class(label, "placeholder");
  gtk_list_box_set_placeholder(list, label);
}

void
studio_list_clear(GtkListBox *list)
{
  for (GtkListBoxRow *row = NULL; (row = gtk_list_box_get_row_at_index(list, 0));)
    gtk_list_box_remove(list, GTK_WIDGET(row));
}

gboolean
studio_list_renew(GtkListBox *list, const char *summary)
{
  if (g_strcmp0(g_object_get_data(G_OBJECT(list), "studio-summary"), summary) == 0)
    return FALSE;
  g_object_set_data_full(G_OBJECT(list), "studio-summary", g_strdup(summary), g_free);
  studio_list_clear(list);
  return TRUE;
}

static gpointer
add_row(GtkListBox *list, GType type, const char *title, const char *subtitle)
{
  /* Apart from the texts, which would otherwise reach the labels while they still take markup. */
  GtkWidget *row = g_object_new(type, "use-markup", FALSE, NULL);

  g_object_set(row, "title", title ? title : "", "subtitle", subtitle ? subtitle : "", NULL);
  gtk_list_box_append(list, row);
  return row;
}

gpointer
studio_row_add(GtkListBox *list, const char *title, const char *subtitle, GtkWidget *control)
{
  AdwActionRow *row = add_row(list, ADW_TYPE_ACTION_ROW, title, subtitle);

  if (control) {
    app_set_accessible_label(control, title);
    studio_row_append(row, control);
    gtk_widget_set_focusable(GTK_WIDGET(row), GTK_IS_SWITCH(control));
  }
  if (GTK_IS_SWITCH(control))
    adw_action_row_set_activatable_widget(row, control);
  return row;
}

AdwComboRow *
studio_combo_row_add(GtkListBox *list, const char *title, const char *subtitle,
                     GtkStringList *labels)
{
  AdwComboRow *row = add_row(list, ADW_TYPE_COMBO_ROW, title, subtitle);

  adw_combo_row_set_model(row, G_LIST_MODEL(labels));
  g_object_unref(labels);
  return row;
}

void
studio_custom_row_add(GtkListBox *list, gpointer child)
{
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "focusable", FALSE,
                                "child", child, NULL);

  gtk_widget_add_css_class(row, "custom");
  gtk_list_box_append(list, row);
}

void
studio_row_append(AdwActionRow *row, GtkWidget *control)
{
  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix(row, control);
}

void
studio_row_add_warning(AdwActionRow *row)
{
  GtkWidget *icon = gtk_image_new_from_icon_name("dialog-warning-symbolic");

  gtk_widget_add_css_class(icon, "warning");
  adw_action_row_add_prefix(row, icon);
}

static void
on_row_activated(GtkWidget *row)
{
  GtkWidget *popover = gtk_widget_get_ancestor(row, GTK_TYPE_POPOVER);

  if (popover)
    gtk_popover_popdown(GTK_POPOVER(popover));
  run_call(row);
}

void
studio_row_set_action(AdwActionRow *row, const char *icon, StudioAction action, gpointer data,
                      const char *argument)
{
  gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), TRUE);
  set_call(row, action, data, argument);
  g_signal_connect(row, "activated", G_CALLBACK(on_row_activated), NULL);
  if (icon)
    adw_action_row_add_prefix(row, gtk_image_new_from_icon_name(icon));
}

GtkWidget *
studio_add_button_new(const char *label, gpointer child)
{
  GtkWidget *content =
      g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name", "list-add-symbolic", "label", label, NULL);
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", child, NULL);
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "child", content, "popover", popover, NULL);

  gtk_widget_add_css_class(button, "flat");
  app_set_accessible_label(button, label);
  return button;
}

static gboolean
matches_search(GtkListBoxRow *row, gpointer data)
{
  const char *wanted = gtk_editable_get_text(((Chooser *)data)->search);
  g_autofree char *text = g_strconcat(adw_preferences_row_get_title(ADW_PREFERENCES_ROW(row)), " ",
                                      adw_action_row_get_subtitle(ADW_ACTION_ROW(row)), NULL);

  return g_str_match_string(wanted, text, TRUE);
}

static void
choose_first_match(Chooser *chooser)
{
  GtkListBoxRow *row = NULL;

  for (int i = 0; (row = gtk_list_box_get_row_at_index(chooser->list, i)); i++) {
    if (matches_search(row, chooser)) {
      on_row_activated(GTK_WIDGET(row));
      return;
    }
  }
}

static void
fill_chooser(GtkMenuButton *button, gpointer data)
{
  Chooser *chooser = data;

  gtk_editable_set_text(chooser->search, "");
  studio_list_clear(chooser->list);
  chooser->fill(chooser->data, chooser->list);
}

GtkWidget *
studio_chooser_new(const char *label, void (*fill)(gpointer data, GtkListBox *list), gpointer data)
{
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  GtkWidget *button = studio_add_button_new(label, box);
  Chooser *chooser = studio_state_new(button, sizeof *chooser);

  *chooser =
      (Chooser){ GTK_EDITABLE(gtk_search_entry_new()), list_new("navigation-sidebar"), fill, data };
  studio_list_set_placeholder(chooser->list, _("No results found"));
  gtk_list_box_set_filter_func(chooser->list, matches_search, chooser, NULL);
  gtk_box_append(box, GTK_WIDGET(chooser->search));
  gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "width-request", 280, "height-request", 280, "child",
                                   chooser->list, NULL));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_chooser, chooser, NULL);
  g_signal_connect_object(chooser->search, "changed", G_CALLBACK(gtk_list_box_invalidate_filter),
                          chooser->list, G_CONNECT_SWAPPED);
  g_signal_connect_swapped(chooser->search, "activate", G_CALLBACK(choose_first_match), chooser);
  g_signal_connect_swapped(chooser->search, "stop-search", G_CALLBACK(gtk_popover_popdown),
                           gtk_menu_button_get_popover(GTK_MENU_BUTTON(button)));
  return button;
}

void
studio_toast(AdwToastOverlay *overlay, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *markup = escape(text);
  AdwToast *toast = adw_toast_new(markup);
  AdwToast *last = g_object_get_data(G_OBJECT(overlay), "studio-toast");

  if (last)
    adw_toast_dismiss(last);
  g_object_set_data_full(G_OBJECT(overlay), "studio-toast", g_object_ref(toast), g_object_unref);
  adw_toast_overlay_add_toast(overlay, toast);
}

static void
on_file_chosen(GtkNativeDialog *dialog, int response, gpointer data)
{
  const Call *call = g_object_get_data(G_OBJECT(dialog), "studio-call");
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog)) : NULL;

  if (file && g_file_peek_path(file))
    call->action(call->data, g_file_peek_path(file));
}

void
studio_choose_file(gpointer widget, const char *title, GtkFileChooserAction mode, const char *name,
                   StudioAction action, gpointer data)
{
  GObject *dialog = app_show_file_chooser(widget, title, mode, name);

  set_call(dialog, action, data, NULL);
  g_signal_connect(dialog, "response", G_CALLBACK(on_file_chosen), NULL);
}

const char *
studio_skip_folders(const char *message)
{
  const char *end = *message == '/' ? strstr(message, ": ") : NULL;

  return end ? g_strrstr_len(message, end - message, "/") + 1 : message;
}
