/* An agent's share card, to copy or save, and the dialog that makes another. */
#include "pages.h"
#include "share-card.h"

#define NAME_LENGTH 60
#define CAPTION_LENGTH 200

static const struct {
  const char *title, *name, *caption;
} TEMPLATES[] = {
  { N_("Code Reviewer"), N_("Nitpick"),
    N_("Reads every pull request, and says what it likes too.") },
  { N_("Researcher"), N_("Ferret"), N_("Digs through the sources, and cites each one.") },
  { N_("Night Watch"), N_("Lantern"), N_("Minds the servers while you sleep.") },
};

/* Its signal `created` gives the name, the caption and the look. */
G_DECLARE_FINAL_TYPE(DemoTemplateDialog, demo_template_dialog, DEMO, TEMPLATE_DIALOG, AdwWindow)

struct _DemoTemplateDialog {
  AdwWindow parent_instance;
  AdwComboRow *template;
  GtkEditable *name, *caption;
  MienGtkWearer *look;
  GtkWidget *create;
};

G_DEFINE_FINAL_TYPE(DemoTemplateDialog, demo_template_dialog, ADW_TYPE_WINDOW)

static void
fill_in(DemoTemplateDialog *self)
{
  guint chosen = adw_combo_row_get_selected(self->template);

  if (chosen >= G_N_ELEMENTS(TEMPLATES))
    return;
  gtk_editable_set_text(self->name, _(TEMPLATES[chosen].name));
  gtk_editable_set_text(self->caption, _(TEMPLATES[chosen].caption));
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

  g_signal_new("created", demo_template_dialog_get_type(), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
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
    gtk_string_list_append(titles, _(TEMPLATES[i].title));
  adw_combo_row_set_model(self->template, G_LIST_MODEL(titles));
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(self->name)), NAME_LENGTH);
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(self->caption)), CAPTION_LENGTH);
  /* A copy, so that cancelling changes nothing. */
  mien_gtk_wearer_set_look(self->look, mien_gtk_wearer_get_look(demo_hero_get()));
}

struct _DemoTemplate {
  DemoPage parent_instance;
  DemoShareCard *card;
};

G_DEFINE_FINAL_TYPE(DemoTemplate, demo_template, DEMO_TYPE_PAGE)

static void
show_agent(DemoTemplate *self, const char *name, const char *caption, const MienLook *look)
{
  g_object_set(self->card, "title", name, "caption", caption, NULL);
  mien_gtk_wearer_set_look(demo_hero_get(), look);
}

static void
open_dialog(DemoTemplate *self)
{
  GtkWindow *dialog = g_object_new(demo_template_dialog_get_type(), "transient-for",
                                   gtk_widget_get_root(GTK_WIDGET(self)), NULL);

  g_signal_connect_object(dialog, "created", G_CALLBACK(show_agent), self, G_CONNECT_SWAPPED);
  gtk_window_present(dialog);
}

static void
copy_card(DemoTemplate *self)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPicture) picture = demo_share_card_dup_picture(self->card, &error);
  g_autoptr(GBytes) png =
      picture ? mien_picture_encode(picture, MIEN_PICTURE_FORMAT_PNG, &error) : NULL;
  g_autoptr(GdkTexture) texture = png ? gdk_texture_new_from_bytes(png, &error) : NULL;

  if (texture)
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(self)), texture);
  demo_page_show_toast(DEMO_PAGE(self), texture ? _("Card copied") : error->message);
}

static void
save_card(DemoTemplate *self, GFile *file)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPicture) picture = demo_share_card_dup_picture(self->card, &error);
  const char *path = g_file_peek_path(file);

  if (!path)
    demo_page_show_toast(DEMO_PAGE(self), _("The card can only be saved on this computer"));
  else if (picture && mien_picture_save(picture, path, &error))
    demo_page_show_toast(DEMO_PAGE(self), _("Card saved"));
  else
    demo_page_show_toast(DEMO_PAGE(self), error->message);
}

static void
take_file(GtkFileChooser *dialog, int response, DemoTemplate *self)
{
  g_autoptr(GFile) file = gtk_file_chooser_get_file(dialog);

  if (response == GTK_RESPONSE_ACCEPT && file)
    save_card(self, file);
}

static void
choose_file(DemoTemplate *self)
{
  GObject *dialog =
      app_show_file_chooser(self, _("Save Card"), GTK_FILE_CHOOSER_ACTION_SAVE, "card.png");

  g_signal_connect_object(dialog, "response", G_CALLBACK(take_file), self, 0);
}

static void
demo_template_class_init(DemoTemplateClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("template"));
  gtk_widget_class_bind_template_child(widget_class, DemoTemplate, card);
  gtk_widget_class_bind_template_callback(widget_class, open_dialog);
  gtk_widget_class_bind_template_callback(widget_class, copy_card);
  gtk_widget_class_bind_template_callback(widget_class, choose_file);
}

static void
demo_template_init(DemoTemplate *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  demo_hero_lend_look(self->card);
  g_object_set(self->card, "title", DEMO_HERO_NAME, "caption",
               _("Goes ahead, and reports what it finds."), NULL);
}
