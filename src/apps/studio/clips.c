/* The workbench's clips and expressions. */
#include <string.h>

#include "body.h"
#include "pages.h"
#include "widgets.h"

typedef struct {
  StudioDocument *document;
  GtkDropDown *order;
  GtkListBox *clips, *expressions;
} Clips;

static void
show_expression(gpointer document, const char *id)
{
  mien_character_set_expression(studio_document_get_character(document), id, NULL);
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
  gtk_widget_set_visible(GTK_WIDGET(self->order), clips->len > 1);
  studio_list_clear(self->clips);
  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);
    g_autofree char *duration = g_strdup_printf("%.1f s", clip->duration);
    GtkWidget *row = studio_row_add(self->clips, is_by_file ? clip->file : clip->title,
                                    is_by_file ? clip->title : clip->file, NULL);

    studio_row_append(row, studio_value_new(duration, "dim-label"));
    studio_row_set_action(row, "media-playback-start-symbolic", studio_body_play_clip,
                          self->document, clip->name);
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
                          "edit-clear-symbolic", show_expression, self->document, NULL);
  STUDIO_FOREACH (expression, expressions) {
    const char *id = studio_record_get_text(expression, "id");
    GtkWidget *row =
        studio_row_add(self->expressions, id, studio_record_get_text(expression, "file"), NULL);

    studio_row_set_action(row, "face-smile-symbolic", show_expression, self->document, id);
  }
}

GtkWidget *
studio_clips_new(StudioDocument *document)
{
  GtkBox *column = NULL;
  GtkWidget *page = studio_page_new(&column);
  Clips *self = studio_state_new(page, sizeof *self);
  GtkWidget *order =
      gtk_drop_down_new_from_strings((const char *[]){ "By Group", "By File", NULL });

  *self = (Clips){ document, .order = GTK_DROP_DOWN(order) };
  self->clips = studio_group_add(column, "Clips", NULL, order);
  studio_list_set_placeholder(self->clips, STUDIO_NO_CLIPS);
  self->expressions = studio_group_add(column, "Expressions", NULL, NULL);
  studio_list_set_placeholder(self->expressions,
                              "It has no expressions. They come from .exp3.json files.");
  g_signal_connect_swapped(order, "notify::selected", G_CALLBACK(show_clips), self);
  studio_document_follow(document, "body-changed", page, refresh, self);
  return page;
}
