#include "widgets.h"

typedef struct {
  StudioAction action;
  gpointer data;
  char *argument;
} Call;

typedef struct {
  GtkBox *box;
  GtkLabel *title, *subtitle;
} Row;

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

static void
set_up_short_label(GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkExpression *text = gtk_property_expression_new(
      GTK_TYPE_STRING_OBJECT, gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"),
      "string");

  gtk_expression_bind(text, label, "label", item);
  gtk_list_item_set_child(item, label);
}

GtkWidget *
studio_drop_down_new(GtkStringList *labels)
{
  GtkDropDown *choice = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(labels), NULL));
  g_autoptr(GtkListItemFactory) shortening = gtk_signal_list_item_factory_new();

  g_signal_connect(shortening, "setup", G_CALLBACK(set_up_short_label), NULL);
  gtk_drop_down_set_list_factory(choice, gtk_drop_down_get_factory(choice));
  gtk_drop_down_set_factory(choice, shortening);
  return GTK_WIDGET(choice);
}

GtkWidget *
studio_page_new(GtkBox **column)
{
  *column = app_box_new(GTK_ORIENTATION_VERTICAL, 24, "page", NULL);

  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", *column, "scroll-to-focus", TRUE,
                                     "vscroll-policy", GTK_SCROLL_NATURAL, NULL);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                      TRUE, "child", viewport, NULL);
}

static void
on_row_activated(GtkListBox *list, GtkListBoxRow *row, gpointer data)
{
  GtkWidget *popover = gtk_widget_get_ancestor(GTK_WIDGET(list), GTK_TYPE_POPOVER);

  if (popover)
    gtk_popover_popdown(GTK_POPOVER(popover));
  run_call(row);
}

static GtkListBox *
list_new(void)
{
  GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  g_signal_connect(list, "row-activated", G_CALLBACK(on_row_activated), NULL);
  return list;
}

GtkListBox *
studio_group_add(GtkBox *column, const char *title, const char *hint, GtkWidget *extra)
{
  GtkListBox *list = list_new();
  GtkBox *group = app_box_new(GTK_ORIENTATION_VERTICAL, 8, NULL, list, NULL);

  if (title) {
    GtkWidget *words =
        app_box_new(GTK_ORIENTATION_VERTICAL, 2, NULL, studio_label_new(title, "heading"),
                    hint ? studio_label_new(hint, "hint") : NULL, NULL);

    g_object_set(words, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_box_prepend(group, app_box_new(GTK_ORIENTATION_HORIZONTAL, 12, NULL, words, extra, NULL));
  }
  if (extra)
    gtk_widget_set_valign(extra, GTK_ALIGN_CENTER);
  g_object_set(list, "show-separators", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(list), "group");
  gtk_box_append(column, GTK_WIDGET(group));
  return list;
}

void
studio_list_set_placeholder(GtkListBox *list, const char *text)
{
  GtkWidget *label = studio_label_new(text, "hint");

  gtk_widget_add_css_class(label, "nothing");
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

static Row *
get_row(gpointer widget)
{
  return g_object_get_data(widget, "studio-state");
}

GtkWidget *
studio_row_add(GtkListBox *list, const char *title, const char *subtitle, GtkWidget *control)
{
  GtkWidget *widget =
      g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "focusable", FALSE, NULL);
  Row *row = studio_state_new(widget, sizeof *row);

  row->title = GTK_LABEL(studio_label_new(title, NULL));
  row->subtitle = GTK_LABEL(studio_label_new(NULL, "hint"));

  GtkWidget *words =
      app_box_new(GTK_ORIENTATION_VERTICAL, 0, NULL, row->title, row->subtitle, NULL);

  g_object_set(words, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  row->box = app_box_new(GTK_ORIENTATION_HORIZONTAL, 8, NULL, words, NULL);
  gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(widget), GTK_WIDGET(row->box));
  studio_row_set_subtitle(widget, subtitle);
  if (control) {
    app_set_accessible_label(control, title);
    studio_row_append(widget, control);
  }
  gtk_list_box_append(list, widget);
  return widget;
}

void
studio_row_append(GtkWidget *row, GtkWidget *control)
{
  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  gtk_box_append(get_row(row)->box, control);
}

void
studio_row_set_subtitle(GtkWidget *row, const char *subtitle)
{
  gtk_label_set_text(get_row(row)->subtitle, subtitle ? subtitle : "");
  gtk_widget_set_visible(GTK_WIDGET(get_row(row)->subtitle), subtitle != NULL);
}

void
studio_row_set_action(GtkWidget *row, const char *icon, StudioAction action, gpointer data,
                      const char *argument)
{
  g_object_set(row, "activatable", TRUE, "focusable", TRUE, NULL);
  set_call(row, action, data, argument);
  if (icon)
    gtk_box_prepend(get_row(row)->box, gtk_image_new_from_icon_name(icon));
}

static gboolean
matches_search(GtkListBoxRow *widget, gpointer data)
{
  const char *wanted = gtk_editable_get_text(((Chooser *)data)->search);
  const Row *row = get_row(widget);
  g_autofree char *text =
      g_strconcat(gtk_label_get_text(row->title), " ", gtk_label_get_text(row->subtitle), NULL);

  return g_str_match_string(wanted, text, TRUE);
}

static void
choose_first_match(Chooser *chooser)
{
  GtkListBoxRow *row = NULL;

  for (int i = 0; (row = gtk_list_box_get_row_at_index(chooser->list, i)); i++) {
    if (matches_search(row, chooser)) {
      on_row_activated(chooser->list, row, NULL);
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
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", label, "popover", popover, NULL);
  Chooser *chooser = studio_state_new(button, sizeof *chooser);

  *chooser = (Chooser){ GTK_EDITABLE(gtk_search_entry_new()), list_new(), fill, data };
  gtk_widget_add_css_class(GTK_WIDGET(chooser->list), "choices");
  studio_list_set_placeholder(chooser->list, "Nothing found");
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
                           popover);
  return button;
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
