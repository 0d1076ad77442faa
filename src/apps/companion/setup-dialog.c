/* A row for each agent, whose button runs `mien hook --install` or `--uninstall`. */
#include "setup-dialog.h"

#include <glib/gi18n.h>
#include <string.h>

#include "apps/common/widgets.h"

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
  { "disconnected", N_("Not connected"), N_("Connect"), "--install" },
  { "connected", N_("Connected"), N_("Disconnect"), "--uninstall" },
  { "outdated", N_("Connected, but out of date"), N_("Update"), "--install" },
};

typedef struct {
  const char *agent, *title;
  const Status *status; /* NULL while a command runs */
  char *remark;         /* why the last command failed, or what it warned of */
  AdwActionRow *widget;
  GtkButton *button;
  GCancellable *closing;
} Row;

struct _CompanionSetupDialog {
  AdwPreferencesWindow parent_instance;
  AdwPreferencesGroup *agents;
  GtkSizeGroup *buttons;
  GCancellable *closing;
  Row rows[G_N_ELEMENTS(AGENTS)];
};

G_DEFINE_FINAL_TYPE(CompanionSetupDialog, companion_setup_dialog, ADW_TYPE_PREFERENCES_WINDOW)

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
set_remark(Row *row, const char *text, gboolean is_error)
{
  g_free(row->remark);
  row->remark = g_strdup(text);
  app_set_css_class(row->widget, "failed", is_error);
}

static void
show_status(Row *row, const Status *status)
{
  g_autofree char *subtitle = g_strjoin("\n", _(status->label), row->remark, NULL);

  row->status = status;
  adw_action_row_set_subtitle(row->widget, subtitle);
  gtk_button_set_label(row->button, _(status->button));
}

/* A report has a line for each file, then one that starts with the agent, and then any warnings. */
static const char *
find_warnings(const Row *row, const char *report)
{
  gboolean is_past_summary = FALSE;

  while (report && !is_past_summary) {
    const char *end = strchr(report, '\n');

    is_past_summary = g_str_has_prefix(report, row->title);
    report = end ? end + 1 : NULL;
  }
  return report;
}

static void
announce_change(const Row *row, const char *report)
{
  /* Translators: %s is a coding agent, such as Codex, whose settings have just changed. */
  g_autofree char *text = g_strdup_printf(_("Restart %s to finish"), row->title);
  g_autofree char *markup = g_markup_escape_text(text, -1);
  AdwToast *toast = adw_toast_new(markup);
  GtkRoot *dialog = gtk_widget_get_root(GTK_WIDGET(row->widget));

  adw_toast_set_button_label(toast, _("_Details"));
  adw_toast_set_action_name(toast, "dialog.details");
  adw_toast_set_action_target(toast, "s", report);
  adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
  adw_preferences_window_add_toast(ADW_PREFERENCES_WINDOW(dialog), toast);
}

static void
show_details(GtkWidget *self, const char *action, GVariant *report)
{
  GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self), _("Changed Settings"),
                                             g_variant_get_string(report, NULL));

  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  gtk_window_present(GTK_WINDOW(dialog));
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
    set_remark(row, error->message, TRUE);
    show_status(row, STATUSES);
    return;
  }
  row->status = NULL;
  adw_action_row_set_subtitle(row->widget, _("Checking…"));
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
  if (has_failed)
    set_remark(row, output, TRUE);
  show_status(row, status);
}

static void
take_report(GObject *process, GAsyncResult *result, gpointer row)
{
  gboolean has_failed;
  g_autofree char *output = finish(process, result, &has_failed);

  if (!output)
    return;
  set_remark(row, has_failed ? output : find_warnings(row, output), has_failed);
  if (!has_failed)
    announce_change(row, output);
  run(row, "--status", take_status);
}

static void
press(Row *row)
{
  if (row->status)
    run(row, row->status->option, take_report);
}

static void
add_row(CompanionSetupDialog *self, Row *row)
{
  row->widget = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", row->title, NULL);
  row->button = g_object_new(GTK_TYPE_BUTTON, "label", _(STATUSES->button), "valign",
                             GTK_ALIGN_CENTER, "width-request", 112, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(row->button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 row->title, -1);
  g_signal_connect_swapped(row->button, "clicked", G_CALLBACK(press), row);

  /* Tab goes from button to button. */
  gtk_widget_set_focusable(GTK_WIDGET(row->widget), FALSE);
  gtk_size_group_add_widget(self->buttons, GTK_WIDGET(row->button));
  adw_action_row_add_suffix(row->widget, GTK_WIDGET(row->button));
  adw_preferences_group_add(self->agents, GTK_WIDGET(row->widget));
}

static void
companion_setup_dialog_dispose(GObject *object)
{
  CompanionSetupDialog *self = COMPANION_SETUP_DIALOG(object);

  g_cancellable_cancel(self->closing);
  g_clear_object(&self->closing);
  for (gsize i = 0; i < G_N_ELEMENTS(AGENTS); i++)
    g_clear_pointer(&self->rows[i].remark, g_free);
  G_OBJECT_CLASS(companion_setup_dialog_parent_class)->dispose(object);
}

static void
companion_setup_dialog_class_init(CompanionSetupDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = companion_setup_dialog_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/mien/companion/setup-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, CompanionSetupDialog, agents);
  gtk_widget_class_bind_template_child(widget_class, CompanionSetupDialog, buttons);
  gtk_widget_class_install_action(widget_class, "dialog.details", "s", show_details);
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
    add_row(self, row);
    run(row, "--status", take_status);
  }
}
