/* Every state, gesture and emotion, and the way into each one's editor. */
#include <string.h>

#include "binding.h"
#include "body.h"
#include "pages.h"
#include "widgets.h"

static const char *const KINDS[] = { "state", "gesture", "emotion" };

typedef struct {
  StudioDocument *document;
  GtkStack *stack;
  GtkListBox *lists[G_N_ELEMENTS(KINDS)];
  GtkWidget *editor, *play_button;
  const char *edited; /* interned */
} Mapping;

/* A popover that asks for the name of a custom gesture or emotion. */
typedef struct {
  Mapping *mapping;
  const char *kind;
  const char *renamed; /* NULL for a new one */
  GtkEditable *entry;
  GtkLabel *complaint;
  GtkPopover *popover;
} Namer;

static void edit_and_play(gpointer data, const char *intent);

static gboolean
is_bound(Mapping *self, const char *intent)
{
  const cJSON *record = studio_document_get_record(self->document);
  g_autofree char *path = studio_record_locate(record, intent, NULL);

  return studio_record_get(record, path) != NULL;
}

static char *
make_intent(const char *kind, const char *typed)
{
  g_autofree char *name = g_strdelimit(g_strstrip(g_ascii_strdown(typed, -1)), " /", '_');
  gsize skipped = g_str_has_prefix(name, STUDIO_CUSTOM_PREFIX) ? strlen(STUDIO_CUSTOM_PREFIX) : 0;

  return g_strconcat(kind, "." STUDIO_CUSTOM_PREFIX, name + skipped, NULL);
}

static gboolean
check_name(Namer *namer, const char *intent)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(MienTrace) trace = mien_character_resolve(
      studio_document_get_character(namer->mapping->document), intent, &error);
  gboolean is_own = namer->renamed && studio_is_same_name(intent, namer->renamed);

  if (trace && (is_own || !is_bound(namer->mapping, intent)))
    return TRUE;
  gtk_label_set_text(namer->complaint, trace ? "That name is taken." : error->message);
  gtk_widget_set_visible(GTK_WIDGET(namer->complaint), TRUE);
  return FALSE;
}

static void
accept_name(gpointer data, const char *unused)
{
  Namer *namer = data;
  Mapping *self = namer->mapping;
  g_autofree char *intent = make_intent(namer->kind, gtk_editable_get_text(namer->entry));
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);
  g_autofree char *path = studio_record_locate(record, intent, NULL);

  if (!check_name(namer, intent))
    return;
  gtk_popover_popdown(namer->popover);
  if (g_strcmp0(intent, namer->renamed) == 0)
    return;
  if (namer->renamed)
    studio_record_rename(record, namer->renamed, intent);
  else
    studio_record_set(record, path, cJSON_CreateObject());
  if (studio_document_replace_record(self->document, record))
    edit_and_play(self, intent);
}

static void
on_name_entered(Namer *namer)
{
  accept_name(namer, NULL);
}

static void
reset_namer(Namer *namer)
{
  gtk_editable_set_text(namer->entry, namer->renamed ? studio_intent_get_name(namer->renamed) : "");
  gtk_widget_set_visible(GTK_WIDGET(namer->complaint), FALSE);
  gtk_widget_grab_focus(GTK_WIDGET(namer->entry));
}

static GtkWidget *
namer_new(Mapping *self, const char *label, const char *kind, const char *renamed)
{
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
  GtkPopover *popover = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", label, "popover", popover, NULL);
  Namer *namer = studio_state_new(button, sizeof *namer);
  GtkWidget *accept = studio_button_new(renamed ? "Rename" : "Add", NULL, accept_name, namer, NULL);
  const char *example =
      g_str_equal(kind, "gesture") ? "A name, such as shrug" : "A name, such as proud";

  *namer =
      (Namer){ self,
               kind,
               renamed,
               g_object_new(GTK_TYPE_ENTRY, "placeholder-text", example, "width-chars", 22, NULL),
               GTK_LABEL(studio_label_new(NULL, "error")),
               popover };
  if (renamed)
    g_object_set(button, "icon-name", "document-edit-symbolic", "tooltip-text", label, "has-frame",
                 FALSE, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_label_set_max_width_chars(namer->complaint, 26);
  gtk_widget_add_css_class(accept, "suggested-action");
  gtk_box_append(box, GTK_WIDGET(namer->entry));
  gtk_box_append(box, GTK_WIDGET(namer->complaint));
  gtk_box_append(box, accept);
  g_signal_connect_swapped(namer->entry, "activate", G_CALLBACK(on_name_entered), namer);
  g_signal_connect_swapped(popover, "show", G_CALLBACK(reset_namer), namer);
  return button;
}

static void
close_editor(gpointer data, const char *unused)
{
  Mapping *self = data;

  self->edited = NULL;
  gtk_stack_set_visible_child_name(self->stack, "list");
}

static void
remove_custom(gpointer data, const char *intent)
{
  Mapping *self = data;
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);

  studio_record_rename(record, intent, NULL);
  studio_document_replace_record(self->document, record);
}

static GtkWidget *
editor_heading_new(Mapping *self)
{
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *title = studio_value_new(studio_intent_get_label(self->edited), "title-4");
  const char *kind = studio_intent_is_a(self->edited, "gesture") ? "gesture" : "emotion";

  g_object_set(title, "hexpand", TRUE, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(box), "editor-heading");
  gtk_box_append(box, studio_button_new("Back", "go-previous-symbolic", close_editor, self, NULL));
  gtk_box_append(box, title);
  if (studio_intent_is_custom(self->edited)) {
    gtk_box_append(box, namer_new(self, "Rename", kind, self->edited));
    gtk_box_append(
        box, studio_button_new("Remove", "user-trash-symbolic", remove_custom, self, self->edited));
  }
  self->play_button =
      studio_button_new("Play", NULL, studio_body_perform, self->document, self->edited);
  gtk_box_append(box, self->play_button);
  return GTK_WIDGET(box);
}

static void
open_editor(gpointer data, const char *intent)
{
  Mapping *self = data;
  GtkBox *column = NULL;
  GtkWidget *page = studio_page_new(&column);

  self->edited = g_intern_string(intent);
  if (self->editor)
    gtk_stack_remove(self->stack, self->editor);
  self->editor = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(column, studio_binding_editor_new(self->document, intent));
  gtk_box_append(GTK_BOX(self->editor), editor_heading_new(self));
  gtk_box_append(GTK_BOX(self->editor), page);
  gtk_stack_add_child(self->stack, self->editor);
  gtk_stack_set_visible_child(self->stack, self->editor);
}

static void
edit_and_play(gpointer data, const char *intent)
{
  Mapping *self = data;

  open_editor(self, intent);
  gtk_widget_grab_focus(self->play_button);
  studio_body_perform(self->document, self->edited);
}

static void
add_row(Mapping *self, GtkListBox *list, const char *intent)
{
  const char *label = studio_intent_get_label(intent);
  g_autofree char *tooltip = g_strdup_printf("Edit %s", label);
  GtkWidget *row = studio_row_add(list, label, NULL, NULL);

  studio_row_set_action(row, "media-playback-start-symbolic", studio_body_perform, self->document,
                        intent);
  studio_row_append(
      row, studio_button_new(tooltip, "document-edit-symbolic", edit_and_play, self, intent));
}

static void
show_kind(Mapping *self, GtkListBox *list, const char *kind)
{
  g_autoptr(GPtrArray) intents =
      studio_record_list_intents(studio_document_get_record(self->document), kind);
  g_autoptr(GString) summary = g_string_new(NULL);

  for (guint i = 0; i < intents->len; i++)
    g_string_append(summary, intents->pdata[i]);

  gboolean is_new = studio_list_renew(list, summary->str);
  for (guint i = 0; i < intents->len; i++) {
    g_autofree char *answer = studio_body_describe_answer(self->document, intents->pdata[i]);

    if (is_new)
      add_row(self, list, intents->pdata[i]);
    studio_row_set_subtitle(GTK_WIDGET(gtk_list_box_get_row_at_index(list, (int)i)), answer);
  }
}

static void
refresh(gpointer data)
{
  Mapping *self = data;

  for (gsize i = 0; i < G_N_ELEMENTS(KINDS); i++)
    show_kind(self, self->lists[i], KINDS[i]);
  if (self->edited && studio_intent_is_custom(self->edited) && !is_bound(self, self->edited))
    close_editor(self, NULL);
}

/* The editor offers the body's expressions. */
static void
reopen_editor(gpointer data)
{
  Mapping *self = data;

  if (self->edited)
    open_editor(self, self->edited);
}

GtkWidget *
studio_mapping_new(StudioDocument *document)
{
  GtkStack *stack = GTK_STACK(gtk_stack_new());
  Mapping *self = studio_state_new(stack, sizeof *self);
  GtkBox *column = NULL;

  *self = (Mapping){ document, .stack = stack };
  gtk_stack_set_hhomogeneous(stack, FALSE);
  gtk_stack_add_named(stack, studio_page_new(&column), "list");
  self->lists[0] = studio_group_add(column, "States", "What the agent is doing", NULL);
  self->lists[1] = studio_group_add(column, "Gestures", "Played once, over the state",
                                    namer_new(self, "Add Gesture", "gesture", NULL));
  self->lists[2] = studio_group_add(column, "Emotions", "Shown until the next",
                                    namer_new(self, "Add Emotion", "emotion", NULL));
  studio_document_follow(document, "body-changed", stack, reopen_editor, self);
  studio_document_follow(document, "changed", stack, refresh, self);
  return GTK_WIDGET(stack);
}
