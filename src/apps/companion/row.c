#include "row.h"

#include <glib/gi18n.h>
#include <mien-gtk/mien-gtk.h>

#include "apps/common/widgets.h"

struct _CompanionRow {
  AdwActionRow parent_instance;
  MienGtkAvatar *avatar;
  GtkWidget *dismiss;
  const char *shown_state;
};

G_DEFINE_FINAL_TYPE(CompanionRow, companion_row, ADW_TYPE_ACTION_ROW)

static gboolean
press_dismiss(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  CompanionRow *self = COMPANION_ROW(widget);

  return gtk_widget_get_visible(self->dismiss) && gtk_widget_activate(self->dismiss);
}

static void
companion_row_class_init(CompanionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, "/mien/companion/row.ui");
  gtk_widget_class_bind_template_child(widget_class, CompanionRow, avatar);
  gtk_widget_class_bind_template_child(widget_class, CompanionRow, dismiss);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Delete, 0, press_dismiss, NULL);
}

static void
companion_row_init(CompanionRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

static char *
describe_state(const CompanionConversation *conversation)
{
  const char *state = mien_gtk_get_label(MIEN_KIND_STATE, conversation->state);

  if (!conversation->has_error || g_str_equal(conversation->state, "error"))
    return g_strdup(state);
  /* Translators: %s is what an agent is doing, such as "Thinking". */
  return g_strdup_printf(_("%s, after an error"), state);
}

static char *
make_subtitle(const CompanionConversation *conversation)
{
  g_autofree char *state = describe_state(conversation);

  /* Without a name, the agent is the title. */
  if (!*conversation->name || !*conversation->agent)
    return g_steal_pointer(&state);
  /* Translators: what an agent is doing, and the agent, as in "Thinking · Codex". */
  return g_strdup_printf(C_("state", "%s · %s"), state, conversation->agent);
}

static void
show_error(CompanionRow *self, gboolean has_error)
{
  /* A button that hides would leave the keyboard nowhere. */
  if (!has_error && gtk_widget_is_focus(self->dismiss))
    gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_widget_set_visible(self->dismiss, has_error);
  app_set_css_class(self, "failed", has_error);
}

void
companion_row_update(CompanionRow *self, const CompanionConversation *conversation)
{
  /* To set a state again would replay one that has ended, and make a screen reader repeat it. */
  if (self->shown_state == conversation->state &&
      gtk_widget_get_visible(self->dismiss) == conversation->has_error)
    return;

  g_autofree char *subtitle = make_subtitle(conversation);

  if (self->shown_state != conversation->state)
    mien_gtk_actor_set_state(MIEN_GTK_ACTOR(self->avatar), conversation->state, NULL);
  self->shown_state = conversation->state;
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self), subtitle);
  app_set_css_class(self, "waiting", g_str_equal(conversation->state, "waiting_user"));
  show_error(self, conversation->has_error);
}

CompanionRow *
companion_row_new(const CompanionConversation *conversation)
{
  CompanionRow *self = g_object_new(COMPANION_TYPE_ROW, NULL);
  const char *title = companion_conversation_title(conversation);

  mien_gtk_wearer_set_key(MIEN_GTK_WEARER(self->avatar), conversation->id, NULL);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self), title);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->dismiss), "s", conversation->id);
  companion_row_update(self, conversation);
  return self;
}
