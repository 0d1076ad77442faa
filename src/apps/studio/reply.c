/* The workbench's box in which a language model's reply plays as a stream. */
#include <string.h>

#include "pages.h"
#include "widgets.h"

/* About the pace at which a model writes. */
#define CHUNK_BYTES 3
#define CHUNK_MILLISECONDS 80

static const char EXAMPLE[] =
    "<!--mien:happy:wave-->Hello! I had a look at your build.\n"
    "<!--mien:concerned:shake_head-->Two tests fail, and both for the same reason.\n"
    "<!--mien:happy:celebrate-->The fix is one line, and it is ready for you.";

typedef struct {
  MienCharacter *character;
  GtkTextBuffer *source;
  GtkButton *button;
  GtkListBox *transcript;
  GtkWidget *row; /* that the text goes to */

  /* While it plays. */
  MienDirectiveFilter *filter;
  char *text;
  gsize position;
  GString *heard;
  guint timeout;
} Reply;

static void
start_row(Reply *self, const char *title)
{
  self->row = studio_row_add(self->transcript, title, NULL, NULL);
  g_string_truncate(self->heard, 0);
}

static void
on_text(Reply *self, const char *text)
{
  if (!self->row)
    start_row(self, "Before any directive");
  g_string_append(self->heard, text);

  g_autofree char *trimmed = g_strstrip(g_strdup(self->heard->str));
  studio_row_set_subtitle(self->row, trimmed);
}

static void
on_cue(Reply *self, const char *expression, const char *motion)
{
  g_autofree char *title = g_strdup_printf("Expression %s, motion %s", expression, motion);

  start_row(self, title);
  mien_character_play_cue(self->character, expression, motion, NULL);
}

static void
on_emote(Reply *self, const char *word)
{
  g_autofree char *title = g_strdup_printf("Emote %s", word);

  start_row(self, title);
  mien_character_play_emote(self->character, word, MIEN_PRIORITY_DEFAULT, NULL);
}

static void
stop(Reply *self)
{
  if (!self->filter)
    return;
  g_clear_handle_id(&self->timeout, g_source_remove);
  g_clear_object(&self->filter);
  g_clear_pointer(&self->text, g_free);
  g_string_free(g_steal_pointer(&self->heard), TRUE);
  mien_character_end_reply(self->character);
  mien_character_set_state(self->character, "idle", NULL);
  gtk_button_set_label(self->button, "Play");
}

static gboolean
feed_chunk(gpointer data)
{
  Reply *self = data;
  const char *rest = self->text + self->position;
  gsize length = MIN(strlen(rest), CHUNK_BYTES);

  if (length == 0) {
    mien_directive_filter_finish(self->filter);
    stop(self);
    return G_SOURCE_REMOVE;
  }
  mien_directive_filter_feed(self->filter, rest, (gssize)length);
  self->position += length;
  return G_SOURCE_CONTINUE;
}

static void
play(Reply *self)
{
  g_object_get(self->source, "text", &self->text, NULL);
  self->position = 0;
  self->row = NULL;
  self->heard = g_string_new(NULL);
  self->filter = mien_directive_filter_new();
  g_signal_connect_swapped(self->filter, "text", G_CALLBACK(on_text), self);
  g_signal_connect_swapped(self->filter, "cue", G_CALLBACK(on_cue), self);
  g_signal_connect_swapped(self->filter, "emote", G_CALLBACK(on_emote), self);
  self->timeout = g_timeout_add(CHUNK_MILLISECONDS, feed_chunk, self);

  studio_list_clear(self->transcript);
  mien_character_set_expression(self->character, NULL, NULL);
  mien_character_set_state(self->character, "speaking", NULL);
  gtk_button_set_label(self->button, "Stop");
}

static void
toggle(gpointer data, const char *unused)
{
  Reply *self = data;

  if (self->filter)
    stop(self);
  else
    play(self);
}

GtkWidget *
studio_reply_new(StudioDocument *document)
{
  GtkBox *column = NULL;
  GtkWidget *page = studio_page_new(&column);
  Reply *self = studio_state_new(page, sizeof *self);
  GtkWidget *button = studio_button_new("Play", NULL, toggle, self, NULL);
  GtkTextView *view =
      g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                   "monospace", TRUE, "pixels-below-lines", 4, NULL);
  GtkWidget *box =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "height-request", 170, "child", view, NULL);

  *self = (Reply){ studio_document_get_character(document), gtk_text_view_get_buffer(view),
                   .button = GTK_BUTTON(button) };
  gtk_text_buffer_set_text(self->source, EXAMPLE, -1);
  gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL, "Reply", -1);
  gtk_list_box_append(
      studio_group_add(column, "A Model’s Reply", "Paste text with directives in it", button),
      g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "focusable", FALSE, "child", box,
                   NULL));
  self->transcript = studio_group_add(column, "As It Plays", NULL, NULL);
  studio_list_set_placeholder(self->transcript,
                              "Each directive shows here, with the words after it.");
  g_signal_connect_swapped(page, "unmap", G_CALLBACK(stop), self);
  return page;
}
