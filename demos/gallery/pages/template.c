/* An agent's share card, to copy or save, and the dialog that makes another. */
#include "pages.h"
#include "share-card.h"
#include "template-dialog.h"

#define FILE_NAME "card.png"

struct _DemoTemplate {
  DemoPage parent_instance;
  DemoShareCard *card;
  GtkLabel *notice;
};

G_DEFINE_FINAL_TYPE(DemoTemplate, demo_template, DEMO_TYPE_PAGE)

static GtkWindow *
window_of(DemoTemplate *self)
{
  return GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
}

static void
show_agent(DemoTemplate *self, const char *name, const char *caption, const MienLook *look)
{
  g_object_set(self->card, "title", name, "caption", caption, NULL);
  mien_gtk_wearer_set_look(demo_hero_get(), look);
  gtk_label_set_text(self->notice, "");
}

static void
open_dialog(DemoTemplate *self)
{
  GtkWindow *dialog =
      g_object_new(DEMO_TYPE_TEMPLATE_DIALOG, "transient-for", window_of(self), NULL);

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
  gtk_label_set_text(self->notice, texture ? "Copied to the clipboard" : error->message);
}

static void
save_card(DemoTemplate *self, GFile *file)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPicture) picture = demo_share_card_dup_picture(self->card, &error);
  const char *path = g_file_peek_path(file);

  if (!path)
    gtk_label_set_text(self->notice, "The card can only be saved on this computer");
  else if (picture && mien_picture_save(picture, path, &error))
    gtk_label_set_text(self->notice, "Saved");
  else
    gtk_label_set_text(self->notice, error->message);
}

#if GTK_CHECK_VERSION(4, 10, 0)
static void
take_file(GObject *dialog, GAsyncResult *result, gpointer data)
{
  g_autoptr(DemoTemplate) self = data;
  g_autoptr(GFile) file = gtk_file_dialog_save_finish(GTK_FILE_DIALOG(dialog), result, NULL);

  if (file && window_of(self))
    save_card(self, file);
}

static void
choose_file(DemoTemplate *self)
{
  g_autoptr(GtkFileDialog) dialog = gtk_file_dialog_new();

  gtk_file_dialog_set_initial_name(dialog, FILE_NAME);
  gtk_file_dialog_save(dialog, window_of(self), NULL, take_file, g_object_ref(self));
}
#else
static void
take_file(GtkFileChooser *dialog, int response, DemoTemplate *self)
{
  g_autoptr(GFile) file = gtk_file_chooser_get_file(dialog);

  if (response == GTK_RESPONSE_ACCEPT && file)
    save_card(self, file);
  g_object_unref(dialog);
}

static void
choose_file(DemoTemplate *self)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
      "Save Card", window_of(self), GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);

  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), FILE_NAME);
  g_signal_connect_object(dialog, "response", G_CALLBACK(take_file), self, 0);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
#endif

static void
demo_template_class_init(DemoTemplateClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("template"));
  gtk_widget_class_bind_template_child(widget_class, DemoTemplate, card);
  gtk_widget_class_bind_template_child(widget_class, DemoTemplate, notice);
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
               "Goes ahead, and reports what it finds.", NULL);
}
