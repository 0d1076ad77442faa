/* The workbench's clips, expressions and emote packs. */
#include <string.h>

#include "body.h"
#include "pages.h"
#include "widgets.h"

typedef struct {
  StudioDocument *document;
  GtkWidget *page;
  GtkDropDown *order;
  GtkListBox *clips, *expressions;
  GtkBox *packs;
} Clips;

static MienCharacter *
get_character(gpointer self)
{
  return studio_document_get_character(((Clips *)self)->document);
}

static void
play_clip(gpointer self, const char *name)
{
  mien_character_play_motion(get_character(self), name, MIEN_PRIORITY_CRITICAL, NULL);
}

static void
show_expression(gpointer self, const char *id)
{
  mien_character_set_expression(get_character(self), id, NULL);
}

static void
play_emote(gpointer self, const char *name)
{
  mien_character_play_emote(get_character(self), name, MIEN_PRIORITY_CRITICAL, NULL);
}

static int
compare_files(gconstpointer a, gconstpointer b)
{
  return strcmp(((const StudioClip *)a)->file, ((const StudioClip *)b)->file);
}

static void
show_clips(gpointer data)
{
  Clips *self = data;
  g_autoptr(GArray) clips = studio_body_list_clips(self->document);
  gboolean is_by_file = gtk_drop_down_get_selected(self->order) == 1;

  if (is_by_file)
    g_array_sort(clips, compare_files);
  studio_list_clear(self->clips);
  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);
    g_autofree char *duration = g_strdup_printf("%.1f s", clip->duration);
    GtkWidget *row = studio_row_add(self->clips, is_by_file ? clip->file : clip->title,
                                    is_by_file ? clip->title : clip->file, NULL);

    studio_row_append(row, g_object_new(GTK_TYPE_LABEL, "label", duration, NULL));
    studio_row_set_action(row, "media-playback-start-symbolic", play_clip, self, clip->name);
  }
}

static void
refresh(gpointer data)
{
  Clips *self = data;
  const cJSON *expressions = studio_body_get(self->document, "expressions");

  show_clips(self);
  studio_list_clear(self->expressions);
  if (studio_first_child(expressions))
    studio_row_set_action(studio_row_add(self->expressions, "None", NULL, NULL),
                          "edit-clear-symbolic", show_expression, self, NULL);
  STUDIO_FOREACH (expression, expressions) {
    const char *id = studio_record_get_text(expression, "id");
    GtkWidget *row =
        studio_row_add(self->expressions, id, studio_record_get_text(expression, "file"), NULL);

    studio_row_set_action(row, "face-smile-symbolic", show_expression, self, id);
  }
}

static void
show_pack(Clips *self, const MienPack *pack, const char *hint)
{
  g_auto(GStrv) emotes = mien_pack_list_emotes(pack);
  g_auto(GStrv) warnings = mien_pack_list_warnings(pack);
  g_autofree char *title = g_strdup_printf("Emote Pack “%s”", mien_pack_get_id(pack));
  GtkListBox *list = studio_group_add(self->packs, title, hint, NULL);

  studio_list_set_placeholder(list, "It brings no emotes, only idle moves.");
  for (char **warning = warnings; *warning; warning++)
    studio_row_append(studio_row_add(list, *warning, NULL, NULL),
                      gtk_image_new_from_icon_name("dialog-warning-symbolic"));
  for (char **emote = emotes; *emote; emote++)
    studio_row_set_action(studio_row_add(list, *emote, NULL, NULL), "media-playback-start-symbolic",
                          play_emote, self, *emote);
}

static void
add_pack(Clips *self, MienPack *pack)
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
  Clips *self = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPack) pack = mien_pack_new_from_path(path, &error);

  if (pack)
    add_pack(self, pack);
  else
    studio_document_report(self->document, "Could not load that pack", error->message);
}

static void
choose_pack_folder(gpointer data, const char *unused)
{
  studio_choose_file(((Clips *)data)->page, "Choose an Emote Pack",
                     GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, add_pack_folder, data);
}

static void
reset_packs(gpointer data, const char *unused)
{
  Clips *self = data;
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

static void
add_packs(Clips *self, GtkBox *column)
{
  GtkWidget *row = studio_row_add(studio_group_add(column, NULL, NULL, NULL), "Emote packs",
                                  "To try; they are not saved", NULL);

  studio_row_append(
      row, studio_button_new("Unload Packs", "edit-clear-symbolic", reset_packs, self, NULL));
  studio_row_append(row, studio_chooser_new("Load Pack", offer_packs, self));
  self->packs = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 24));
  gtk_box_append(column, GTK_WIDGET(self->packs));
  reset_packs(self, NULL);
}

GtkWidget *
studio_clips_new(StudioDocument *document)
{
  GtkBox *column = NULL;
  GtkWidget *page = studio_page_new(&column);
  Clips *self = studio_state_new(page, sizeof *self);
  GtkWidget *order =
      gtk_drop_down_new_from_strings((const char *[]){ "By Group", "By File", NULL });

  *self = (Clips){ document, page, .order = GTK_DROP_DOWN(order) };
  self->clips = studio_group_add(column, "Clips", NULL, order);
  studio_list_set_placeholder(self->clips, "This character has no clips of its own.");
  self->expressions = studio_group_add(column, "Expressions", NULL, NULL);
  studio_list_set_placeholder(self->expressions, "This character has no expressions of its own.");
  add_packs(self, column);
  g_signal_connect_swapped(order, "notify::selected", G_CALLBACK(show_clips), self);
  studio_document_follow(document, "body-changed", page, refresh, self);
  return page;
}
