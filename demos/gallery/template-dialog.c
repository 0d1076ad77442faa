#include "template-dialog.h"

#include "page.h"

static const struct {
  const char *title, *name, *caption;
} TEMPLATES[] = {
  { "Code Reviewer", "Nitpick", "Reads every pull request, and says what it likes too." },
  { "Researcher", "Ferret", "Digs through the sources, and cites each one." },
  { "Night Watch", "Lantern", "Minds the servers while you sleep." },
};

struct _DemoTemplateDialog {
  GtkWindow parent_instance;
  GtkDropDown *template;
  GtkEditable *name, *caption;
  MienGtkWearer *look;
  GtkWidget *create;
};

G_DEFINE_FINAL_TYPE(DemoTemplateDialog, demo_template_dialog, GTK_TYPE_WINDOW)

static void
fill_in(DemoTemplateDialog *self)
{
  guint chosen = gtk_drop_down_get_selected(self->template);

  if (chosen >= G_N_ELEMENTS(TEMPLATES))
    return;
  gtk_editable_set_text(self->name, TEMPLATES[chosen].name);
  gtk_editable_set_text(self->caption, TEMPLATES[chosen].caption);
}

static void
check_name(DemoTemplateDialog *self)
{
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));

  gtk_widget_set_sensitive(self->create, *name != '\0');
}

static void
create(DemoTemplateDialog *self)
{
  g_signal_emit_by_name(self, "created", gtk_editable_get_text(self->name),
                        gtk_editable_get_text(self->caption), mien_gtk_wearer_get_look(self->look));
  gtk_window_close(GTK_WINDOW(self));
}

static void
demo_template_dialog_class_init(DemoTemplateDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_signal_new("created", DEMO_TYPE_TEMPLATE_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_STRING, MIEN_TYPE_LOOK);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("template-dialog"));
  gtk_widget_class_bind_template_child(widget_class, DemoTemplateDialog, template);
  gtk_widget_class_bind_template_child(widget_class, DemoTemplateDialog, name);
  gtk_widget_class_bind_template_child(widget_class, DemoTemplateDialog, caption);
  gtk_widget_class_bind_template_child(widget_class, DemoTemplateDialog, look);
  gtk_widget_class_bind_template_child(widget_class, DemoTemplateDialog, create);
  gtk_widget_class_bind_template_callback(widget_class, fill_in);
  gtk_widget_class_bind_template_callback(widget_class, check_name);
  gtk_widget_class_bind_template_callback(widget_class, create);
}

static void
demo_template_dialog_init(DemoTemplateDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));

  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(TEMPLATES); i++)
    gtk_string_list_append(titles, TEMPLATES[i].title);
  gtk_drop_down_set_model(self->template, G_LIST_MODEL(titles));
  /* A copy, so that cancelling changes nothing. */
  mien_gtk_wearer_set_look(self->look, mien_gtk_wearer_get_look(demo_hero_get()));
}
