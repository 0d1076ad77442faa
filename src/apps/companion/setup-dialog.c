#include "setup-dialog.h"

typedef struct {
  const char *title;
  const char *resource; /* also the name of its page */
  const char *advice;
} Agent;

static const Agent AGENTS[] = {
  { "Claude Code", "/mien/companion/setup/claude-code.json",
    "Merge these hooks into <tt>~/.claude/settings.json</tt>, and start a new session." },
  { "Codex", "/mien/companion/setup/codex.toml",
    "Put this line at the top of <tt>~/.codex/config.toml</tt>. Codex then tells when each turn is "
    "done." },
  { "OpenCode", "/mien/companion/setup/opencode.txt",
    "Start OpenCode with <tt>--port 4096</tt>, and keep this command running in another "
    "terminal." },
};

struct _CompanionSetupDialog {
  GtkWindow parent_instance;
  GtkStack *agents;
  GtkButton *copy_button;
};

G_DEFINE_FINAL_TYPE(CompanionSetupDialog, companion_setup_dialog, GTK_TYPE_WINDOW)

static char *
read_lines(const char *resource)
{
  g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return g_strchomp(g_strdup(g_bytes_get_data(bytes, NULL)));
}

static void
offer_copy(GtkButton *button)
{
  gtk_button_set_label(button, "_Copy");
}

static void
copy_lines(CompanionSetupDialog *self)
{
  g_autofree char *lines = read_lines(gtk_stack_get_visible_child_name(self->agents));

  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), lines);
  gtk_button_set_label(self->copy_button, "_Copied");
}

static GtkWidget *
new_lines_view(const Agent *agent)
{
  g_autofree char *lines = read_lines(agent->resource);
  GtkTextView *view =
      g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "accepts-tab", FALSE, "monospace", TRUE,
                   "wrap-mode", GTK_WRAP_WORD_CHAR, "indent", -48, "left-margin", 12,
                   "right-margin", 12, "top-margin", 12, "bottom-margin", 12, NULL);

  gtk_text_buffer_set_text(gtk_text_view_get_buffer(view), lines, -1);
  gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 "Lines to paste", -1);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE, "vexpand", TRUE,
                      "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static GtkWidget *
new_page(const Agent *agent)
{
  GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);

  gtk_box_append(GTK_BOX(page), g_object_new(GTK_TYPE_LABEL, "label", agent->advice, "use-markup",
                                             TRUE, "wrap", TRUE, "xalign", 0.0, NULL));
  gtk_box_append(GTK_BOX(page), new_lines_view(agent));
  return page;
}

static void
companion_setup_dialog_class_init(CompanionSetupDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, "/mien/companion/setup-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, CompanionSetupDialog, agents);
  gtk_widget_class_bind_template_child(widget_class, CompanionSetupDialog, copy_button);
  gtk_widget_class_bind_template_callback(widget_class, copy_lines);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_DIALOG);
}

static void
companion_setup_dialog_init(CompanionSetupDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(self->agents, "notify::visible-child", G_CALLBACK(offer_copy),
                          self->copy_button, G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS(AGENTS); i++)
    gtk_stack_add_titled(self->agents, new_page(&AGENTS[i]), AGENTS[i].resource, AGENTS[i].title);
}
