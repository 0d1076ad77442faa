/* A row for each agent, whose button runs `mien hook --install` or `--uninstall`. */
#include "setup-dialog.h"

#include <string.h>

#define ERROR_PREFIX "mien: "

static const struct {
  const char *name, *title;
} AGENTS[] = {
  { "claude-code", "Claude Code" },
  { "codex", "Codex" },
  { "gemini", "Gemini CLI" },
  { "opencode", "OpenCode" },
};

typedef struct {
  const char *word; /* what `mien hook --status` prints */
  const char *label, *button, *option;
} Status;

static const Status STATUSES[] = {
  { "disconnected", "Not connected", "Connect", "--install" },
  { "connected", "Connected", "Disconnect", "--uninstall" },
  { "outdated", "Connected, but out of date", "Update", "--install" },
};

typedef struct {
  const char *agent, *title;
  const Status *status;
  GtkLabel *status_label, *message;
  GtkButton *button;
  GCancellable *closing;
} Row;

struct _CompanionSetupDialog {
  GtkWindow parent_instance;
  GtkBox *agents;
  GCancellable *closing;
  Row rows[G_N_ELEMENTS(AGENTS)];
};

G_DEFINE_FINAL_TYPE(CompanionSetupDialog, companion_setup_dialog, GTK_TYPE_WINDOW)

/* The command that came with this program, installed or in a build folder. A desktop's PATH may
 * not have it. */
static char *
find_command(void)
{
  static const char *const places[] = { "mien", "../../cli/mien" };
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(self ? self : "/");

  for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *path = g_build_filename(folder, places[i], NULL);

    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&path);
  }
  return g_strdup("mien");
}

static void
show_message(Row *row, const char *text, gboolean is_error)
{
  GtkWidget *label = GTK_WIDGET(row->message);

  gtk_label_set_text(row->message, text);
  gtk_widget_set_css_classes(label, (const char *[]){ is_error ? "error" : "dim-label", NULL });
  gtk_widget_set_visible(label, TRUE);
}

static void
show_status(Row *row, const Status *status)
{
  g_autofree char *name = g_strdup_printf("%s %s", status->button, row->title);

  row->status = status;
  gtk_label_set_text(row->status_label, status->label);
  gtk_button_set_label(row->button, status->button);
  gtk_accessible_update_property(GTK_ACCESSIBLE(row->button), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                 -1);
}

/* The button stays sensitive meanwhile, so as to keep the focus. */
static void
run(Row *row, const char *option, GAsyncReadyCallback done)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *command = find_command();
  g_autoptr(GSubprocess) process =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, &error,
                       command, "hook", option, row->agent, NULL);

  if (!process) {
    show_status(row, STATUSES);
    show_message(row, error->message, TRUE);
    return;
  }
  row->status = NULL;
  gtk_label_set_text(row->status_label, "Checking…");
  g_subprocess_communicate_async(process, NULL, row->closing, done, row);
}

/* What the command printed. NULL if the dialog has closed, and the row is gone. */
static char *
finish(GObject *process, GAsyncResult *result, gboolean *has_failed)
{
  g_autoptr(GBytes) bytes = NULL;
  g_autoptr(GError) error = NULL;

  *has_failed = TRUE;
  if (!g_subprocess_communicate_finish(G_SUBPROCESS(process), result, &bytes, NULL, &error))
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? NULL
                                                                    : g_strdup(error->message);

  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);
  g_autofree char *text = g_strchomp(g_utf8_make_valid(size > 0 ? data : "", (gssize)size));

  *has_failed = !g_subprocess_get_successful(G_SUBPROCESS(process));
  return g_strdup(text + (g_str_has_prefix(text, ERROR_PREFIX) ? strlen(ERROR_PREFIX) : 0));
}

static void
take_status(GObject *process, GAsyncResult *result, gpointer row)
{
  gboolean has_failed;
  g_autofree char *output = finish(process, result, &has_failed);
  const Status *status = STATUSES;

  if (!output)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS(STATUSES); i++) {
    if (g_str_equal(output, STATUSES[i].word))
      status = &STATUSES[i];
  }
  show_status(row, status);
  if (has_failed)
    show_message(row, output, TRUE);
}

static void
take_report(GObject *process, GAsyncResult *result, gpointer row)
{
  gboolean has_failed;
  g_autofree char *output = finish(process, result, &has_failed);

  if (!output)
    return;
  show_message(row, output, has_failed);
  run(row, "--status", take_status);
}

static void
press(Row *row)
{
  if (row->status)
    run(row, row->status->option, take_report);
}

static GtkWidget *
new_row(Row *row)
{
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 3, NULL);
  GtkWidget *title =
      g_object_new(GTK_TYPE_LABEL, "label", row->title, "xalign", 0.0, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class(title, "heading");
  row->status_label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL);
  row->message =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "max-width-chars", 50, "selectable", TRUE, "visible", FALSE, NULL);
  row->button = g_object_new(GTK_TYPE_BUTTON, "label", STATUSES->button, "valign", GTK_ALIGN_CENTER,
                             "width-request", 120, NULL);
  g_signal_connect_swapped(row->button, "clicked", G_CALLBACK(press), row);

  gtk_grid_attach(grid, title, 0, 0, 1, 1);
  gtk_grid_attach(grid, GTK_WIDGET(row->status_label), 0, 1, 1, 1);
  gtk_grid_attach(grid, GTK_WIDGET(row->button), 1, 0, 1, 2);
  gtk_grid_attach(grid, GTK_WIDGET(row->message), 0, 2, 2, 1);
  return GTK_WIDGET(grid);
}

static void
companion_setup_dialog_dispose(GObject *object)
{
  CompanionSetupDialog *self = COMPANION_SETUP_DIALOG(object);

  g_cancellable_cancel(self->closing);
  g_clear_object(&self->closing);
  G_OBJECT_CLASS(companion_setup_dialog_parent_class)->dispose(object);
}

static void
companion_setup_dialog_class_init(CompanionSetupDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = companion_setup_dialog_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/mien/companion/setup-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, CompanionSetupDialog, agents);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_DIALOG);
}

static void
companion_setup_dialog_init(CompanionSetupDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->closing = g_cancellable_new();
  for (gsize i = 0; i < G_N_ELEMENTS(AGENTS); i++) {
    Row *row = &self->rows[i];

    *row = (Row){ .agent = AGENTS[i].name, .title = AGENTS[i].title, .closing = self->closing };
    gtk_box_append(self->agents, new_row(row));
    run(row, "--status", take_status);
  }
}
