#include "row.h"

#include <mien-gtk/mien-gtk.h>

struct _CompanionRow {
  GtkListBoxRow parent_instance;
  MienGtkAvatar *avatar;
  GtkLabel *title, *state, *agent;
  const char *shown_state;
};

G_DEFINE_FINAL_TYPE(CompanionRow, companion_row, GTK_TYPE_LIST_BOX_ROW)

static void
companion_row_class_init(CompanionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, "/mien/companion/row.ui");
  gtk_widget_class_bind_template_child(widget_class, CompanionRow, avatar);
  gtk_widget_class_bind_template_child(widget_class, CompanionRow, title);
  gtk_widget_class_bind_template_child(widget_class, CompanionRow, state);
  gtk_widget_class_bind_template_child(widget_class, CompanionRow, agent);
}

static void
companion_row_init(CompanionRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

void
companion_row_update(CompanionRow *self, const CompanionConversation *conversation)
{
  /* To set a state again would replay one that has ended, and make a screen reader repeat it. */
  if (g_strcmp0(self->shown_state, conversation->state) == 0)
    return;
  self->shown_state = conversation->state;

  const char *words = mien_gtk_get_label(MIEN_KIND_STATE, conversation->state);
  g_autofree char *who = companion_conversation_describe(conversation);
  g_autofree char *spoken = g_strdup_printf("%s: %s", who, words);

  mien_gtk_actor_set_state(MIEN_GTK_ACTOR(self->avatar), conversation->state, NULL);
  gtk_label_set_text(self->state, words);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);
  if (g_str_equal(conversation->state, "waiting_user"))
    gtk_widget_add_css_class(GTK_WIDGET(self), "waiting");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self), "waiting");
}

CompanionRow *
companion_row_new(const CompanionConversation *conversation)
{
  CompanionRow *self = g_object_new(COMPANION_TYPE_ROW, NULL);

  mien_gtk_wearer_set_key(MIEN_GTK_WEARER(self->avatar), conversation->id, NULL);
  gtk_label_set_text(self->title, companion_conversation_title(conversation));
  gtk_label_set_text(self->agent, *conversation->name ? conversation->agent : "");
  companion_row_update(self, conversation);
  return self;
}
