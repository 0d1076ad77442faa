/* The workbench's emote packs. */
#include "pages.h"
#include "widgets.h"

typedef struct {
  StudioDocument *document;
  GtkWidget *page;
  GtkBox *packs;
} Packs;

static MienCharacter *
get_character(gpointer self)
{
  return studio_document_get_character(((Packs *)self)->document);
}

static void
play_emote(gpointer self, const char *name)
{
  mien_character_play_emote(get_character(self), name, MIEN_PRIORITY_CRITICAL, NULL);
}

static void
show_pack(Packs *self, const MienPack *pack, const char *hint)
{
  g_auto(GStrv) emotes = mien_pack_list_emotes(pack);
  g_auto(GStrv) warnings = mien_pack_list_warnings(pack);
  g_autofree char *title = g_strdup_printf("Emote Pack “%s”", mien_pack_get_id(pack));
  GtkListBox *list = studio_group_add(self->packs, title, hint, NULL);

  /* The latest comes first, as it wins a clash of names. */
  gtk_box_reorder_child_after(self->packs, gtk_widget_get_last_child(GTK_WIDGET(self->packs)),
                              NULL);
  studio_list_set_placeholder(list, "It brings no emotes, only idle moves.");
  for (char **warning = warnings; *warning; warning++)
    studio_row_append(studio_row_add(list, *warning, NULL, NULL),
                      gtk_image_new_from_icon_name("dialog-warning-symbolic"));
  for (char **emote = emotes; *emote; emote++)
    studio_row_set_action(studio_row_add(list, *emote, NULL, NULL), "media-playback-start-symbolic",
                          play_emote, self, *emote);
}

static void
add_pack(Packs *self, MienPack *pack)
{
  gboolean fits = mien_character_add_pack(get_character(self), pack);

  show_pack(self, pack, fits ? NULL : "Skipped: it was made for another personality");
}

static void
add_built_in_pack(gpointer self, const char *name)
{
  g_autoptr(MienPack) pack = mien_pack_new_built_in(name, NULL);

  add_pack(self, pack);
}

static void
add_pack_folder(gpointer data, const char *path)
{
  static const char failure[] = "Could not load that pack";
  Packs *self = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPack) pack = mien_pack_new_from_path(path, &error);

  if (!pack) {
    studio_document_report(self->document, failure, error->message);
    return;
  }
  studio_document_withdraw(self->document, failure);
  add_pack(self, pack);
}

static void
choose_pack_folder(gpointer data, const char *unused)
{
  studio_choose_file(((Packs *)data)->page, "Choose an Emote Pack",
                     GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, add_pack_folder, data);
}

static void
reset_packs(gpointer data, const char *unused)
{
  Packs *self = data;
  g_autoptr(MienPack) pack = mien_pack_new_built_in("default", NULL);

  mien_character_clear_packs(get_character(self));
  for (GtkWidget *group = NULL; (group = gtk_widget_get_first_child(GTK_WIDGET(self->packs)));)
    gtk_box_remove(self->packs, group);
  show_pack(self, pack, "Every character has these");
}

static void
offer_packs(gpointer self, GtkListBox *list)
{
  studio_row_set_action(studio_row_add(list, "From a Folder…", NULL, NULL), NULL,
                        choose_pack_folder, self, NULL);
  studio_row_set_action(studio_row_add(list, "Perky", "A built-in personality", NULL), NULL,
                        add_built_in_pack, self, "perky");
  studio_row_set_action(studio_row_add(list, "Mellow", "A built-in personality", NULL), NULL,
                        add_built_in_pack, self, "mellow");
}

GtkWidget *
studio_packs_new(StudioDocument *document)
{
  GtkBox *column = NULL;
  GtkWidget *page = studio_page_new(&column);
  Packs *self = studio_state_new(page, sizeof *self);
  GtkWidget *row = studio_row_add(studio_group_add(column, NULL, NULL, NULL), "Emote packs",
                                  "To try; they are not saved", NULL);

  *self = (Packs){ document, page, GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 24)) };
  studio_row_append(
      row, studio_button_new("Unload Packs", "edit-clear-symbolic", reset_packs, self, NULL));
  studio_row_append(row, studio_chooser_new("Load Pack", offer_packs, self));
  gtk_box_append(column, GTK_WIDGET(self->packs));
  reset_packs(self, NULL);
  return page;
}
