#include "window.h"

#include <glib/gi18n.h>
#include <mien-gtk/mien-gtk.h>

#include "row.h"
#include "setup-dialog.h"

/* However fast the messages come, the widgets change no faster than this. */
#define REFRESH_TIME (80 * G_TIME_SPAN_MILLISECOND)

struct _CompanionWindow {
  AdwApplicationWindow parent_instance;
  GtkStack *pages, *titles;
  AdwViewStack *views;
  GtkListBox *list;
  MienGtkAvatar *face;
  GtkLabel *face_state, *face_owner, *face_others;
  GtkWidget *face_dismiss;

  CompanionModel *model;
  GHashTable *rows; /* by the conversation's id */
  const char *shown_face_state;
  guint timer;
  gint64 timer_time;
};

G_DEFINE_FINAL_TYPE(CompanionWindow, companion_window, ADW_TYPE_APPLICATION_WINDOW)

static void refresh(CompanionWindow *self);

static void
end_timer(gpointer data)
{
  CompanionWindow *self = data;

  self->timer = 0;
  refresh(self);
}

static void
refresh_by(CompanionWindow *self, gint64 time)
{
  if (time == MIEN_NEVER || (self->timer && self->timer_time <= time))
    return;

  gint64 delay = time - g_get_monotonic_time();
  g_clear_handle_id(&self->timer, g_source_remove);
  self->timer_time = time;
  self->timer =
      g_timeout_add_once((guint)(MAX(delay, 0) / G_TIME_SPAN_MILLISECOND) + 1, end_timer, self);
}

static void
focus_neighbor(GtkWidget *row)
{
  GtkWidget *next = gtk_widget_get_next_sibling(row);
  GtkWidget *neighbor = next ? next : gtk_widget_get_prev_sibling(row);

  if (neighbor)
    gtk_widget_grab_focus(neighbor);
}

static gboolean
remove_row_if_gone(gpointer id, gpointer row, gpointer data)
{
  CompanionWindow *self = data;

  if (companion_model_find(self->model, id))
    return FALSE;
  if (gtk_widget_get_focus_child(GTK_WIDGET(self->list)) == row)
    focus_neighbor(row);
  gtk_list_box_remove(self->list, row);
  return TRUE;
}

static void
refresh_rows(CompanionWindow *self, const GPtrArray *conversations)
{
  g_hash_table_foreach_remove(self->rows, remove_row_if_gone, self);
  for (guint i = 0; i < conversations->len; i++) {
    const CompanionConversation *conversation = g_ptr_array_index(conversations, i);
    CompanionRow *row = g_hash_table_lookup(self->rows, conversation->id);

    if (row) {
      companion_row_update(row, conversation);
      continue;
    }
    row = companion_row_new(conversation);
    g_hash_table_insert(self->rows, g_strdup(conversation->id), row);
    gtk_list_box_append(self->list, GTK_WIDGET(row));
  }
}

static void
refresh_face_state(CompanionWindow *self)
{
  const char *state = companion_model_get_face_state(self->model);

  if (g_strcmp0(state, self->shown_face_state) == 0)
    return;
  self->shown_face_state = g_intern_string(state);
  mien_gtk_actor_set_state(MIEN_GTK_ACTOR(self->face), state, NULL);
  gtk_label_set_text(self->face_state, mien_gtk_get_label(MIEN_KIND_STATE, state));
}

static void
refresh_face(CompanionWindow *self, const CompanionConversation *owner, guint other_count)
{
  g_autofree char *description = companion_conversation_describe(owner);
  g_autofree char *others = g_strdup_printf(
      ngettext("%u other conversation", "%u other conversations", other_count), other_count);

  mien_gtk_wearer_set_key(MIEN_GTK_WEARER(self->face), owner->id, NULL);
  refresh_face_state(self);
  gtk_label_set_text(self->face_owner, description);
  gtk_label_set_text(self->face_others, other_count > 0 ? others : "");
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->face_dismiss), "s", owner->id);
  gtk_widget_set_visible(self->face_dismiss, owner->has_error);
}

static void
refresh(CompanionWindow *self)
{
  companion_model_advance(self->model, g_get_monotonic_time());

  const GPtrArray *conversations = companion_model_get_conversations(self->model);
  const CompanionConversation *owner = companion_model_get_face_owner(self->model);

  refresh_rows(self, conversations);
  if (owner)
    refresh_face(self, owner, conversations->len - 1);
  gtk_stack_set_visible_child_name(self->pages, owner ? "views" : "empty");
  refresh_by(self, companion_model_get_next_deadline(self->model));
}

static void
dismiss_error(GtkWidget *widget, const char *action, GVariant *id)
{
  CompanionWindow *self = COMPANION_WINDOW(widget);

  companion_model_dismiss_error(self->model, g_variant_get_string(id, NULL));
  /* Not at once: that could destroy the row whose button or key is being handled. */
  refresh_by(self, g_get_monotonic_time());
}

static void
open_setup(GtkWidget *self, const char *action, GVariant *parameter)
{
  gtk_window_present(g_object_new(COMPANION_TYPE_SETUP_DIALOG, "transient-for", self, NULL));
}

static void
companion_window_dispose(GObject *object)
{
  g_clear_handle_id(&COMPANION_WINDOW(object)->timer, g_source_remove);
  G_OBJECT_CLASS(companion_window_parent_class)->dispose(object);
}

static void
companion_window_finalize(GObject *object)
{
  CompanionWindow *self = COMPANION_WINDOW(object);

  g_hash_table_unref(self->rows);
  companion_model_free(self->model);
  G_OBJECT_CLASS(companion_window_parent_class)->finalize(object);
}

static void
companion_window_class_init(CompanionWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = companion_window_dispose;
  G_OBJECT_CLASS(klass)->finalize = companion_window_finalize;

  gtk_widget_class_set_template_from_resource(widget_class, "/mien/companion/window.ui");
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, titles);
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, views);
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, list);
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, face);
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, face_state);
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, face_owner);
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, face_others);
  gtk_widget_class_bind_template_child(widget_class, CompanionWindow, face_dismiss);
  gtk_widget_class_install_action(widget_class, "window.dismiss", "s", dismiss_error);
  gtk_widget_class_install_action(widget_class, "window.connect", NULL, open_setup);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_n, GDK_CONTROL_MASK, "window.connect",
                                      NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "window.close",
                                      NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
}

static void
companion_window_init(CompanionWindow *self)
{
  self->model = companion_model_new();
  self->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
  g_object_bind_property(self->pages, "visible-child-name", self->titles, "visible-child-name",
                         G_BINDING_DEFAULT);
}

CompanionWindow *
companion_window_new(gboolean shows_one_face)
{
  CompanionWindow *self = g_object_new(COMPANION_TYPE_WINDOW, NULL);

  adw_view_stack_set_visible_child_name(self->views, shows_one_face ? "face" : "all");
  return self;
}

void
companion_window_take(CompanionWindow *self, const WireMessage *message)
{
  gint64 now = g_get_monotonic_time();

  if (message->kind == WIRE_PRESENT) {
    gtk_window_present(GTK_WINDOW(self));
    return;
  }
  companion_model_take(self->model, message, now);
  refresh_by(self, now + REFRESH_TIME);
}
