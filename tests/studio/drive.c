#include "drive.h"

#include <glib/gstdio.h>

GtkWindow *studio;
StudioDocument *document;
static SupportFolder *folder;

void
drive_start(void)
{
  g_autofree char *demos = support_source_path("demos");

  folder = support_folder_new();
  cr_assert_eq(g_chdir(folder), 0);
  g_setenv("DEMOS", demos, TRUE);
  g_setenv("MIEN", MIEN_COMMAND, TRUE);
  /* It would take the place of libadwaita's style. */
  g_unsetenv("GTK_THEME");
  /* A file chooser keeps a list of recent files, each with the name of its program. */
  g_setenv("XDG_DATA_HOME", folder, TRUE);
  g_set_prgname("test-studio");
  window_init_gtk();
  window_set_animations(FALSE);
  /* GTK 4.8 may warn when a cursor blinks as its file chooser completes a name. */
  g_object_set(gtk_settings_get_default(), "gtk-cursor-blink", FALSE, NULL);
  /* GNOME's, as each further button widens the header bar. */
  g_object_set(gtk_settings_get_default(), "gtk-decoration-layout", ":close", NULL);
  mien_gtk_freeze_clock();
  studio_init();

  studio = GTK_WINDOW(studio_window_new());
  document = studio_window_get_document(STUDIO_WINDOW(studio));
  g_object_add_weak_pointer(G_OBJECT(studio), (gpointer *)&studio);
  gtk_window_present(studio);
}

void
drive_stop(void)
{
  if (studio)
    gtk_window_destroy(studio);
  support_folder_free(folder);
}

void
assert_shell(const char *line, const char *part)
{
  g_autofree char *script = g_strconcat("mien() { \"$MIEN\" \"$@\"; }; ", line, NULL);
  const char *words[] = { "sh", "-ec", script, NULL };
  g_autofree char *output = NULL;
  int status = 0;

  assert_ok(g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                         &status, &error));
  cr_assert_eq(status, 0, "%s failed: %s", line, output);
  cr_assert(strstr(output, part), "%s printed no '%s': %s", line, part, output);
}

void
shell(const char *line)
{
  assert_shell(line, "");
}

void
xdotool(const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *words = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *line = g_strconcat("xdotool ", words, NULL);
  shell(line);
}

/* With no window manager, a window is in the screen's corner. */
void
point_at(GtkWidget *widget, double x, double y)
{
  GtkNative *window = gtk_widget_get_native(widget);
  double left = 0;
  double top = 0;

  cr_assert(gtk_widget_translate_coordinates(widget, GTK_WIDGET(window), x, y, &x, &y));
  gtk_native_get_surface_transform(window, &left, &top);
  xdotool("mousemove %d %d", (int)(left + x), (int)(top + y));
}

void
wait_for_work(void)
{
  wait_until(document->work == STUDIO_WORK_NONE);
}

void
open_path(const char *path)
{
  studio_window_open(STUDIO_WINDOW(studio), path);
  wait_for_work();
}

void
open_copy(const char *example, const char *path)
{
  g_autofree char *line = g_strdup_printf("cp -r \"$DEMOS\"/%s %s", example, path);

  shell(line);
  open_path(path);
  cr_assert(document->package);
}

void
act(const char *action)
{
  cr_assert(gtk_widget_activate_action(GTK_WIDGET(studio), action, NULL));
}

typedef gboolean (*Match)(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *
search(GtkWidget *widget, Match matches, gconstpointer wanted)
{
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (matches(widget, wanted))
    return widget;

  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = search(child, matches, wanted);
  return found;
}

static gboolean
has_text(GtkWidget *widget, gconstpointer pattern)
{
  const char *text = GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget))
                                          : gtk_widget_get_tooltip_text(widget);

  return text && g_pattern_match_simple(pattern, text);
}

static gboolean
has_type(GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

gpointer
find_type(gpointer root, GType type)
{
  return search(root, has_type, &type);
}

static GtkWidget *
search_windows(Match matches, gconstpointer wanted)
{
  GListModel *windows = gtk_window_get_toplevels();
  GtkWidget *found = NULL;

  for (guint i = g_list_model_get_n_items(windows); i > 0 && !found; i--) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i - 1);
    GtkWidget *popover = find_type(window, GTK_TYPE_POPOVER);

    found = popover ? search(popover, matches, wanted) : NULL;
    found = found ? found : search(window, matches, wanted);
  }
  return found;
}

GtkWidget *
find(const char *text)
{
  return search_windows(has_text, text);
}

GtkWidget *
wait_for(const char *text)
{
  gint64 limit = g_get_monotonic_time() + 60 * SECOND;

  while (!find(text)) {
    cr_assert(g_get_monotonic_time() < limit, "'%s' never showed", text);
    window_iterate();
  }
  return find(text);
}

static gboolean
is_row_titled(GtkWidget *widget, gconstpointer title)
{
  return ADW_IS_PREFERENCES_ROW(widget) &&
         g_pattern_match_simple(title, adw_preferences_row_get_title(ADW_PREFERENCES_ROW(widget)));
}

gpointer
find_control(const char *title, GType type)
{
  wait_for(title);

  GtkWidget *row = search_windows(is_row_titled, title);
  GtkWidget *control = row ? find_type(row, type) : NULL;

  cr_assert(control, "'%s' has no %s", title, g_type_name(type));
  return control;
}

void
press(const char *text)
{
  GtkWidget *widget = wait_for(text);

  while (widget && !GTK_IS_BUTTON(widget) && !GTK_IS_MENU_BUTTON(widget) &&
         !GTK_IS_LIST_BOX_ROW(widget))
    widget = gtk_widget_get_parent(widget);
  cr_assert(widget && gtk_widget_is_sensitive(widget), "'%s' cannot be pressed", text);

  GtkWidget *menu_button = GTK_IS_MENU_BUTTON(widget) ? widget : gtk_widget_get_parent(widget);

  if (GTK_IS_MENU_BUTTON(menu_button))
    gtk_menu_button_popup(GTK_MENU_BUTTON(menu_button));
  else if (GTK_IS_TOGGLE_BUTTON(widget))
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(widget), TRUE);
  else
    g_signal_emit_by_name(widget, GTK_IS_BUTTON(widget) ? "clicked" : "activate");
}

void
choose(const char *title, const char *label)
{
  AdwComboRow *choice = find_control(title, ADW_TYPE_COMBO_ROW);
  GtkStringList *labels = GTK_STRING_LIST(adw_combo_row_get_model(choice));

  for (guint i = 0; gtk_string_list_get_string(labels, i); i++) {
    if (g_str_equal(gtk_string_list_get_string(labels, i), label)) {
      adw_combo_row_set_selected(choice, i);
      return;
    }
  }
  cr_assert_fail("'%s' has no item '%s'", title, label);
}

void
fill(const char *title, const char *text)
{
  GtkWidget *field = find_control(title, GTK_TYPE_EDITABLE);

  gtk_widget_grab_focus(field);
  gtk_editable_set_text(GTK_EDITABLE(field), text);
}

void
enter(const char *text)
{
  wait_until(GTK_IS_TEXT(gtk_window_get_focus(studio)));
  gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(studio)), text);
  g_signal_emit_by_name(gtk_window_get_focus(studio), "activate");
}

GtkWindow *
find_file_chooser(void)
{
  return GTK_WINDOW(search_windows(has_type, &(GType){ GTK_TYPE_FILE_CHOOSER_DIALOG }));
}

void
choose_path(const char *path)
{
  g_autofree char *whole = g_canonicalize_filename(path, NULL);

  wait_until(find_file_chooser());
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(find_file_chooser()), whole);
  gtk_dialog_response(GTK_DIALOG(find_file_chooser()), GTK_RESPONSE_ACCEPT);
  wait_until(!find_file_chooser());
}

void
assert_record(const char *path, const char *expected)
{
  const cJSON *value = studio_record_get(document->record, path);
  char *text = value ? g_strdelimit(cJSON_PrintUnformatted(value), "\"", '\'') : NULL;

  cr_assert(g_strcmp0(text, expected) == 0, "%s is %s, not %s", path, text ? text : "absent",
            expected ? expected : "absent");
  cJSON_free(text);
}
