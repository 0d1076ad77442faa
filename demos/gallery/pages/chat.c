/* Scripted replies that stream through a MienReply into the newest avatar. */
#include "pages.h"

#define THINKING_MS 1200
#define CHUNK_MS 45
/* Small enough to cut directives and characters in two, as a real stream does. */
#define CHUNK_BYTES 2

static const struct {
  const char *question, *reply;
} SCRIPT[] = {
  { N_("Good morning!"),
    /* Translators: in each reply, keep what is between <!-- and --> as it is. */
    N_("<!--mien:happy:wave-->Good morning! What are we working on today?") },
  { N_("The nightly build is red. Can you take a look?"),
    N_("<!--mien:focused:nod-->On it. Of 412 tests, one failed. "
       "<!--mien:confused:thinking-->Odd: it only fails just after midnight… "
       "<!--mien:happy:celebrate-->Found it! It reads the date twice. The fix is one line.") },
  { N_("Great. Can you push it straight to main?"),
    N_("<!--mien:concerned:shake_head-->I’d rather not: main is protected, and for good reason. "
       "<!--mien:neutral:look_at_user-->I opened a pull request instead. Will you review it?") },
  { N_("Who wrote that test, anyway?"),
    N_("<!--mien:focused:thinking-->Let me check the history… "
       "<!--mien:embarrassed-->Ah. That was me, last Tuesday. <!--emote:giggle-->Let’s move on.") },
};

struct _DemoChat {
  DemoPage parent_instance;
  GtkScrolledWindow *scroller;
  GtkBox *messages;
  GtkEditable *entry;
  GtkWidget *send_button, *show_source;
  guint turn;
  gboolean follows_end;

  /* The newest reply. */
  MienGtkActor *avatar;
  GtkLabel *text, *source;
  MienReply *reply; /* NULL once it has all come */
  const char *stream;
  gsize received;
};

G_DEFINE_FINAL_TYPE(DemoChat, demo_chat, DEMO_TYPE_PAGE)

static void
show_text(DemoChat *self)
{
  const char *text = mien_reply_get_text(self->reply);

  g_object_set(self->text, "label", text, "visible", *text != '\0', NULL);
}

/* The stream so far, with its directives standing out. */
static void
show_source(DemoChat *self)
{
  const char *end;

  g_utf8_validate_len(self->stream, self->received, &end);

  g_autofree char *escaped = g_markup_escape_text(self->stream, end - self->stream);
  g_autoptr(GRegex) directive = g_regex_new("&lt;!--.*?(--&gt;|$)", 0, 0, NULL);
  g_autofree char *markup = g_regex_replace(
      directive, escaped, -1, 0, "<span weight='bold' allow_breaks='false'>\\0</span>", 0, NULL);

  gtk_label_set_markup(self->source, markup);
}

static GtkWidget *
new_paragraph(const char *text, const char *classes)
{
  GtkWidget *label = demo_label_new(text, classes);

  g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
               PANGO_WRAP_WORD_CHAR, NULL);
  /* GTK would even out the lines, and so move words about while they stream in. */
  gtk_label_set_natural_wrap_mode(GTK_LABEL(label), GTK_NATURAL_WRAP_NONE);
  return label;
}

static void
add_question(DemoChat *self, const char *text)
{
  GtkWidget *bubble = new_paragraph(text, "bubble mine");

  g_object_set(bubble, "halign", GTK_ALIGN_END, "margin-start", 60, NULL);
  gtk_box_append(self->messages, bubble);
}

static void
add_reply(DemoChat *self)
{
  /* A box would ask the labels their width for a height, which GTK 4.8 gets wrong for some text. */
  GtkGrid *row = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);
  GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   6, "hexpand", TRUE, "margin-top", 8, NULL);

  if (self->avatar)
    g_object_set(self->avatar, "state", "idle", "animation", MIEN_GTK_ANIMATION_MODE_NEVER, NULL);
  self->avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "size", 64, "display-name", DEMO_HERO_NAME,
                              "valign", GTK_ALIGN_START, NULL);
  self->text = GTK_LABEL(new_paragraph("", "bubble card"));
  self->source = GTK_LABEL(new_paragraph("", "source monospace dim-label"));
  demo_hero_lend_look(self->avatar);
  g_object_set(self->text, "halign", GTK_ALIGN_START, "visible", FALSE, NULL);
  g_object_bind_property(self->show_source, "active", self->source, "visible",
                         G_BINDING_SYNC_CREATE);
  gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->text));
  gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->source));
  gtk_grid_attach(row, GTK_WIDGET(self->avatar), 0, 0, 1, 1);
  gtk_grid_attach(row, column, 1, 0, 1, 1);
  gtk_box_append(self->messages, GTK_WIDGET(row));
}

static gboolean
can_send(DemoChat *self)
{
  return !self->reply && *gtk_editable_get_text(self->entry);
}

static void
update_send_button(DemoChat *self)
{
  gtk_widget_set_sensitive(self->send_button, can_send(self));
}

static void
send(DemoChat *self)
{
  if (!can_send(self))
    return;
  add_question(self, gtk_editable_get_text(self->entry));
  add_reply(self);
  self->reply = mien_reply_new(mien_gtk_actor_get_character(self->avatar), "text", NULL);
  self->stream = _(SCRIPT[self->turn].reply);
  self->received = 0;
  self->follows_end = TRUE;
  if (gtk_widget_is_focus(self->send_button))
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
  gtk_editable_set_text(self->entry, "");
  demo_page_set_pace(DEMO_PAGE(self), THINKING_MS);
}

static void
end_reply(DemoChat *self)
{
  g_free(mien_reply_finish(self->reply));
  show_text(self);
  g_clear_object(&self->reply);
  demo_page_set_pace(DEMO_PAGE(self), 0);
  self->turn = (self->turn + 1) % G_N_ELEMENTS(SCRIPT);
  if (!*gtk_editable_get_text(self->entry))
    gtk_editable_set_text(self->entry, _(SCRIPT[self->turn].question));
  update_send_button(self);
}

static void
receive(DemoChat *self, gsize most)
{
  const char *chunk = self->stream + self->received;
  gsize length = MIN(most, strlen(chunk));

  if (self->received == 0)
    demo_page_set_pace(DEMO_PAGE(self), CHUNK_MS);
  g_free(mien_reply_feed(self->reply, chunk, (gssize)length));
  self->received += length;
  show_text(self);
  show_source(self);
  if (!chunk[length])
    end_reply(self);
}

static void
step(DemoPage *page)
{
  receive(DEMO_CHAT(page), CHUNK_BYTES);
}

static double
end_of(GtkAdjustment *scroll)
{
  return gtk_adjustment_get_upper(scroll) - gtk_adjustment_get_page_size(scroll);
}

static void
note_scroll(DemoChat *self, GtkAdjustment *scroll)
{
  self->follows_end = gtk_adjustment_get_value(scroll) >= end_of(scroll) - 1;
}

static void
follow_end(DemoChat *self, GtkAdjustment *scroll)
{
  if (self->follows_end)
    gtk_adjustment_set_value(scroll, end_of(scroll));
}

static void
demo_chat_finalize(GObject *object)
{
  g_clear_object(&DEMO_CHAT(object)->reply);
  G_OBJECT_CLASS(demo_chat_parent_class)->finalize(object);
}

static void
demo_chat_class_init(DemoChatClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = demo_chat_finalize;
  DEMO_PAGE_CLASS(klass)->step = step;
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("chat"));
  gtk_widget_class_bind_template_child(widget_class, DemoChat, scroller);
  gtk_widget_class_bind_template_child(widget_class, DemoChat, messages);
  gtk_widget_class_bind_template_child(widget_class, DemoChat, entry);
  gtk_widget_class_bind_template_child(widget_class, DemoChat, send_button);
  gtk_widget_class_bind_template_child(widget_class, DemoChat, show_source);
  gtk_widget_class_bind_template_callback(widget_class, send);
  gtk_widget_class_bind_template_callback(widget_class, update_send_button);
}

static void
demo_chat_init(DemoChat *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));

  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);

  g_signal_connect_object(scroll, "value-changed", G_CALLBACK(note_scroll), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(scroll, "changed", G_CALLBACK(follow_end), self, G_CONNECT_SWAPPED);

  /* The page opens with one exchange past, and the next under way. */
  gtk_editable_set_text(self->entry, _(SCRIPT[0].question));
  send(self);
  receive(self, G_MAXSIZE);
  mien_character_settle(mien_gtk_actor_get_character(self->avatar));
  send(self);
}
