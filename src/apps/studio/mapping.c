/* The Mapping page: a list of every state, gesture and emotion, and an editor for each. */
#include <string.h>

#include "body.h"
#include "fields.h"
#include "pages.h"
#include "widgets.h"

/* The groups that edit what one state, gesture or emotion is bound to. */
typedef struct {
  StudioDocument *document;
  const char *intent;
  GtkListBox *clips, *fallback, *chain;
} Editor;

static const char *const PROCEDURAL_MOVES[] = { "nod",       "shake_head", "wave", "look_at_user",
                                                "look_down", "bounce",     NULL };

static char *
locate(const Editor *self, const char *key)
{
  return studio_record_locate(self->document->record, self->intent, key);
}

static const cJSON *
get_value(const Editor *self, const char *key)
{
  g_autofree char *path = locate(self, key);

  return studio_record_get(self->document->record, path);
}

static gboolean
is_idle(const Editor *self)
{
  return g_str_equal(self->intent, "state.idle");
}

static void
add_clip(gpointer data, const char *name)
{
  Editor *self = data;
  g_autoptr(GArray) clips = studio_body_list_clips(self->document);
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);
  g_autofree char *path = locate(self, "motions");
  g_autofree char *selection_path = locate(self, "selection");
  const char *selection = studio_record_get_text(record, selection_path);

  if (!cJSON_IsArray(studio_record_get(record, path)))
    studio_record_set(record, path, cJSON_CreateArray());

  cJSON *motions = studio_record_get(record, path);
  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);

    if (g_str_equal(clip->name, name)) {
      cJSON *motion = cJSON_CreateObject();

      cJSON_AddStringToObject(motion, "group", clip->group);
      cJSON_AddNumberToObject(motion, "index", clip->index);
      cJSON_AddItemToArray(motions, motion);
    }
  }
  /* Under "first", which is the default and is suggested for a lone clip, a second never plays. */
  if (cJSON_GetArraySize(motions) == 2 && (!selection || studio_is_same_name(selection, "first")))
    studio_record_set(record, selection_path, is_idle(self) ? NULL : cJSON_CreateString("random"));
  if (studio_document_replace_record(self->document, record))
    studio_body_play_clip(self->document, name);
}

static void
offer_clips(gpointer data, GtkListBox *list)
{
  StudioDocument *document = ((Editor *)data)->document;
  g_autoptr(GArray) clips = studio_body_list_clips(document);

  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);
    AdwActionRow *row = studio_row_add(list, clip->title, clip->details, NULL);

    studio_row_set_action(row, NULL, add_clip, data, clip->name);
    studio_row_append(row, studio_button_new(_("Try Clip"), "media-playback-start-symbolic",
                                             studio_body_play_clip, document, clip->name));
  }
}

static void
remove_clip(gpointer data, const char *path)
{
  studio_document_set(((Editor *)data)->document, path, NULL);
}

static const char *
name_motion(const cJSON *motion)
{
  const char *file = studio_record_get_text(motion, "file");

  return file ? file : studio_record_get_text(motion, "group");
}

static void
add_weight(Editor *self, AdwActionRow *row, const char *motion_path)
{
  g_autofree char *path = g_strconcat(motion_path, "/weight", NULL);
  GtkWidget *weight =
      studio_number_field_new(self->document, path, (StudioRange){ 0, 1e6, 1, 1, NULL });

  gtk_widget_set_tooltip_text(weight, _("Weight"));
  app_set_accessible_label(weight, _("Weight"));
  studio_row_append(row, weight);
}

static void
show_clips(Editor *self)
{
  g_autofree char *path = locate(self, "motions");
  const cJSON *motions = studio_record_get(self->document->record, path);
  const char *selection = cJSON_GetStringValue(get_value(self, "selection"));
  gboolean has_weights = selection && studio_is_same_name(selection, "weighted");
  g_autoptr(GArray) clips = studio_body_list_clips(self->document);
  g_autoptr(GString) summary = g_string_new(has_weights ? "weighted\n" : NULL);
  int position = 0;

  STUDIO_FOREACH (motion, motions) {
    const StudioClip *clip = studio_body_find_clip(clips, motion);

    g_string_append_printf(summary, "%s\n", clip ? clip->name : name_motion(motion));
  }
  if (!studio_list_renew(self->clips, summary->str))
    return;
  STUDIO_FOREACH (motion, motions) {
    const StudioClip *clip = studio_body_find_clip(clips, motion);
    g_autofree char *motion_path = g_strdup_printf("%s/%d", path, position++);
    AdwActionRow *row = studio_row_add(self->clips, clip ? clip->title : name_motion(motion),
                                       clip ? clip->details : _("There is no such clip"), NULL);

    if (clip)
      studio_row_set_action(row, "media-playback-start-symbolic", studio_body_play_clip,
                            self->document, clip->name);
    if (has_weights)
      add_weight(self, row, motion_path);
    studio_row_append(row, studio_button_new(_("Remove Clip"), "user-trash-symbolic", remove_clip,
                                             self, motion_path));
  }
}

typedef enum {
  STEP_APPEND,
  STEP_RAISE,
  STEP_REMOVE
} StepChange;

static void
change_fallback(Editor *self, const char *step, StepChange change)
{
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);
  g_autoptr(GPtrArray) steps = studio_record_list_fallback(record, self->intent);
  guint index = 0;

  if (g_ptr_array_find_with_equal_func(steps, step, g_str_equal, &index))
    g_ptr_array_remove_index(steps, index);
  if (change != STEP_REMOVE)
    g_ptr_array_insert(steps, change == STEP_RAISE ? MAX((int)index - 1, 0) : -1, g_strdup(step));
  studio_record_set_fallback(record, self->intent, steps);
  studio_document_replace_record(self->document, record);
}

static void
append_step(gpointer self, const char *step)
{
  change_fallback(self, step, STEP_APPEND);
}

static void
raise_step(gpointer self, const char *step)
{
  change_fallback(self, step, STEP_RAISE);
}

static void
remove_step(gpointer self, const char *step)
{
  change_fallback(self, step, STEP_REMOVE);
}

static void
offer_kind(Editor *self, GtkListBox *list, const char *kind, const char *const *procedurals)
{
  g_autoptr(GPtrArray) intents = studio_record_list_intents(self->document->record, kind);

  for (; procedurals && *procedurals; procedurals++)
    g_ptr_array_add(intents, g_strconcat("procedural.", *procedurals, NULL));
  for (guint i = 0; i < intents->len; i++) {
    const char *step = intents->pdata[i];
    g_autofree char *name = studio_body_name_step(step);

    if (!g_str_equal(step, self->intent))
      studio_row_set_action(studio_row_add(list, name, NULL, NULL), NULL, append_step, self, step);
  }
}

static void
offer_steps(gpointer data, GtkListBox *list)
{
  Editor *self = data;
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_auto(GStrv) emotions = mien_catalog_list(catalog, MIEN_KIND_EMOTION);

  if (!studio_intent_is_a(self->intent, "emotion")) {
    offer_kind(self, list, "gesture", PROCEDURAL_MOVES);
    offer_kind(self, list, "state", NULL);
  }
  /* The first is neutral, which has no procedural face. */
  offer_kind(self, list, "emotion", (const char *const *)emotions + 1);
}

static void
show_fallback(Editor *self)
{
  g_autoptr(GPtrArray) steps = studio_record_list_fallback(self->document->record, self->intent);

  studio_list_clear(self->fallback);
  for (guint i = 0; i < steps->len; i++) {
    const char *step = steps->pdata[i];
    g_autofree char *name = studio_body_name_step(step);
    AdwActionRow *row = studio_row_add(self->fallback, name, NULL, NULL);

    if (i > 0)
      studio_row_append(
          row, studio_button_new(_("Try Earlier"), "go-up-symbolic", raise_step, self, step));
    studio_row_append(
        row, studio_button_new(_("Remove Step"), "user-trash-symbolic", remove_step, self, step));
  }
}

static void
show_chain(Editor *self)
{
  g_autoptr(MienTrace) trace =
      mien_character_resolve(self->document->character, self->intent, NULL);

  studio_list_clear(self->chain);
  for (guint i = 0; trace && i < mien_trace_get_length(trace); i++) {
    gboolean is_found = FALSE;
    g_autofree char *name = studio_body_name_step(mien_trace_get_step(trace, i, NULL, &is_found));
    g_autofree char *title = g_strdup_printf("%u. %s", i + 1, name);

    studio_row_append(studio_row_add(self->chain, title, NULL, NULL),
                      studio_value_new(is_found ? _("Plays") : _("Has nothing"),
                                       is_found ? "success" : "dim-label"));
  }
}

static void
refresh_editor(Editor *self)
{
  if (self->clips)
    show_clips(self);
  show_fallback(self);
  show_chain(self);
}

static void
add_choice(Editor *self, GtkListBox *list, const char *title, const char *hint, const char *key,
           GStrvBuilder *builder)
{
  g_autofree char *path = locate(self, key);
  g_auto(GStrv) pairs = g_strv_builder_end(builder);

  studio_choice_field_add(list, title, hint, self->document, path, (const char *const *)pairs);
}

static void
add_number(Editor *self, GtkListBox *list, const char *title, const char *hint, const char *key,
           StudioRange range)
{
  g_autofree char *path = locate(self, key);

  studio_row_add(list, title, hint, studio_number_field_new(self->document, path, range));
}

static void
add_switch(Editor *self, GtkListBox *list, const char *title, const char *hint, const char *key)
{
  g_autofree char *path = locate(self, key);

  studio_row_add(list, title, hint, studio_switch_field_new(self->document, path, TRUE));
}

static void
add_clips(Editor *self, GtkWidget *page)
{
  gboolean has_clips = studio_first_child(studio_body_get(self->document, "motionGroups")) != NULL;
  g_autoptr(GStrvBuilder) selections = g_strv_builder_new();

  self->clips =
      studio_group_add(page, _("Clips"), NULL,
                       has_clips ? studio_chooser_new(_("Add Clip"), offer_clips, self) : NULL);
  studio_list_set_placeholder(self->clips,
                              has_clips ? _("No clip of its own") : studio_body_explain_no_clips());

  GtkListBox *list = studio_group_add(page, _("Playing"), NULL, NULL);

  if (is_idle(self))
    g_strv_builder_add_many(selections, "", _("In Turn"), NULL);
  g_strv_builder_add_many(selections, "first", _("The First"), "random", _("At Random"), "weighted",
                          _("By Weight"), NULL);
  if (has_clips)
    add_choice(self, list, _("Choice of Clip"), NULL, "selection", selections);
  if (has_clips && studio_intent_is_a(self->intent, "state"))
    add_switch(self, list, _("Repeats"), NULL, "loop");
  add_number(self, list, _("Priority"), _("States have 20, gestures 30 and cues 40"), "priority",
             (StudioRange){ 0, MIEN_PRIORITY_CRITICAL, 5, 0, _("Auto") });
  add_switch(self, list, _("Interruptible"), _("If not, only a critical request cuts it short"),
             "interruptible");
}

static void
add_emotion_choice(Editor *self, GtkListBox *list, const char *hint)
{
  g_autoptr(GPtrArray) emotions = studio_record_list_intents(self->document->record, "emotion");
  g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();

  g_strv_builder_add_many(pairs, "", _("Default"), NULL);
  for (guint i = 0; i < emotions->len; i++)
    g_strv_builder_add_many(pairs, studio_intent_get_name(emotions->pdata[i]),
                            studio_intent_get_label(emotions->pdata[i]), NULL);
  add_choice(self, list, _("Emotion"), hint, "emotion", pairs);
}

static void
add_expression_choice(Editor *self, GtkListBox *list)
{
  const StudioRange fade = { -50, 60000, 50, -50, _("Auto") };
  g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();

  g_strv_builder_add_many(pairs, "", _("None"), NULL);
  STUDIO_FOREACH (expression, studio_body_get(self->document, "expressions")) {
    const char *id = studio_record_get_text(expression, "id");

    g_strv_builder_add_many(pairs, id, id, NULL);
  }
  add_choice(self, list, _("Expression"), NULL, "expression", pairs);
  add_number(self, list, _("Fade In"), _("Milliseconds"), "fadeInMs", fade);
  add_number(self, list, _("Fade Out"), _("Milliseconds"), "fadeOutMs", fade);
}

static void
add_face(Editor *self, GtkWidget *page)
{
  gboolean is_state = studio_intent_is_a(self->intent, "state");
  gboolean has_expressions = studio_first_child(studio_body_get(self->document, "expressions")) ||
                             get_value(self, "expression");

  if (!is_state && !has_expressions)
    return;

  GtkListBox *list = studio_group_add(page, _("Face"), NULL, NULL);

  if (is_state)
    add_emotion_choice(self, list, has_expressions ? _("Shows in place of the expression") : NULL);
  if (has_expressions)
    add_expression_choice(self, list);
}

static GtkWidget *
editor_new(StudioDocument *document, const char *intent)
{
  GtkWidget *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, "vexpand", TRUE, NULL);
  Editor *self = studio_state_new(page, sizeof *self);

  *self = (Editor){ document, .intent = g_intern_string(intent) };
  if (!studio_intent_is_a(intent, "emotion"))
    add_clips(self, page);
  add_face(self, page);
  self->fallback =
      studio_group_add(page, _("Fallback"), _("Tried in order, when it has nothing of its own"),
                       studio_chooser_new(_("Add Step"), offer_steps, self));
  studio_list_set_placeholder(self->fallback, _("Mien’s usual order"));
  self->chain = studio_group_add(page, _("What Answers Now"), NULL, NULL);
  studio_document_follow(document, "changed", page, G_CALLBACK(refresh_editor), self);
  return page;
}

static const char *const KINDS[] = { "state", "gesture", "emotion" };

typedef struct {
  StudioDocument *document;
  GtkStack *stack;
  GtkListBox *lists[G_N_ELEMENTS(KINDS)];
  AdwBin *editor;
  GtkWidget *play_button;
  const char *edited; /* interned */
} Mapping;

/* A popover that asks for the name of a custom gesture or emotion. */
typedef struct {
  Mapping *mapping;
  const char *kind;
  const char *renamed; /* NULL for a new one */
  GtkEditable *entry;
  GtkLabel *error_label;
  GtkPopover *popover;
} NamePrompt;

static void edit_and_play(gpointer data, const char *intent);

static gboolean
is_bound(Mapping *self, const char *intent)
{
  const cJSON *record = self->document->record;
  g_autofree char *path = studio_record_locate(record, intent, NULL);

  return studio_record_get(record, path) != NULL;
}

static char *
make_intent(const char *kind, const char *typed)
{
  g_autofree char *name = g_strdelimit(g_strstrip(g_ascii_strdown(typed, -1)), " /", '_');
  gsize skipped = g_str_has_prefix(name, MIEN_CUSTOM_PREFIX) ? strlen(MIEN_CUSTOM_PREFIX) : 0;

  return g_strconcat(kind, "." MIEN_CUSTOM_PREFIX, name + skipped, NULL);
}

static gboolean
check_name(NamePrompt *prompt, const char *intent)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(MienTrace) trace =
      mien_character_resolve(prompt->mapping->document->character, intent, &error);
  gboolean is_own = prompt->renamed && studio_is_same_name(intent, prompt->renamed);

  if (trace && (is_own || !is_bound(prompt->mapping, intent)))
    return TRUE;
  gtk_label_set_text(prompt->error_label, trace ? _("That name is taken.") : error->message);
  gtk_widget_set_visible(GTK_WIDGET(prompt->error_label), TRUE);
  return FALSE;
}

static void
accept_name(gpointer data, const char *unused)
{
  NamePrompt *prompt = data;
  Mapping *self = prompt->mapping;
  g_autofree char *intent = make_intent(prompt->kind, gtk_editable_get_text(prompt->entry));
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);
  g_autofree char *path = studio_record_locate(record, intent, NULL);

  if (!check_name(prompt, intent))
    return;
  gtk_popover_popdown(prompt->popover);
  if (g_strcmp0(intent, prompt->renamed) == 0)
    return;
  if (prompt->renamed)
    studio_record_rename(record, prompt->renamed, intent);
  else
    studio_record_set(record, path, cJSON_CreateObject());
  if (studio_document_replace_record(self->document, record))
    edit_and_play(self, intent);
}

static void
on_name_entered(NamePrompt *prompt)
{
  accept_name(prompt, NULL);
}

static void
reset_prompt(NamePrompt *prompt)
{
  gtk_editable_set_text(prompt->entry,
                        prompt->renamed ? studio_intent_get_name(prompt->renamed) : "");
  gtk_widget_set_visible(GTK_WIDGET(prompt->error_label), FALSE);
  gtk_widget_grab_focus(GTK_WIDGET(prompt->entry));
}

static GtkWidget *
prompt_new(Mapping *self, const char *label, const char *kind, const char *renamed)
{
  GtkBox *box = app_box_new(GTK_ORIENTATION_VERTICAL, 12, "prompt", NULL);
  GtkWidget *button = studio_add_button_new(label, box);
  NamePrompt *prompt = studio_state_new(button, sizeof *prompt);
  GtkWidget *accept =
      studio_button_new(renamed ? _("Rename") : _("Add"), NULL, accept_name, prompt, NULL);
  /* Translators: such a name can have only ASCII letters, digits, “_” and “-”. */
  const char *example =
      g_str_equal(kind, "gesture") ? _("A name, such as shrug") : _("A name, such as proud");

  *prompt = (NamePrompt){ self,
                          kind,
                          renamed,
                          g_object_new(GTK_TYPE_ENTRY, "placeholder-text", example, "width-chars",
                                       22, NULL),
                          GTK_LABEL(studio_label_new(NULL, "error")),
                          gtk_menu_button_get_popover(GTK_MENU_BUTTON(button)) };
  if (renamed)
    g_object_set(button, "icon-name", "document-edit-symbolic", "tooltip-text", label, NULL);
  gtk_label_set_max_width_chars(prompt->error_label, 26);
  gtk_widget_add_css_class(accept, "suggested-action");
  gtk_box_append(box, GTK_WIDGET(prompt->entry));
  gtk_box_append(box, GTK_WIDGET(prompt->error_label));
  gtk_box_append(box, accept);
  g_signal_connect_swapped(prompt->entry, "activate", G_CALLBACK(on_name_entered), prompt);
  g_signal_connect_swapped(prompt->popover, "show", G_CALLBACK(reset_prompt), prompt);
  return button;
}

static void
add_state(gpointer data, const char *intent)
{
  Mapping *self = data;
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);
  g_autofree char *path = studio_record_locate(record, intent, NULL);

  studio_record_set(record, path, cJSON_CreateObject());
  if (studio_document_replace_record(self->document, record))
    edit_and_play(self, intent);
}

static void
offer_states(gpointer data, GtkListBox *list)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_auto(GStrv) names = mien_catalog_list(catalog, MIEN_KIND_STATE);

  for (char **name = names; *name; name++) {
    g_autofree char *intent = g_strconcat("state.", *name, NULL);

    if (studio_intent_is_refined_state(intent) && !is_bound(data, intent))
      studio_row_set_action(studio_row_add(list, studio_intent_get_label(intent), NULL, NULL), NULL,
                            add_state, data, intent);
  }
}

/* The others are listed whether they are bound or not. */
static gboolean
is_removable(const char *intent)
{
  return studio_intent_is_custom(intent) || studio_intent_is_refined_state(intent);
}

static void
close_editor(gpointer data, const char *unused)
{
  Mapping *self = data;

  self->edited = NULL;
  gtk_stack_set_visible_child_name(self->stack, "list");
}

static void
remove_binding(gpointer data, const char *intent)
{
  Mapping *self = data;
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);

  studio_record_rename(record, intent, NULL);
  studio_document_replace_record(self->document, record);
}

static GtkWidget *
editor_heading_new(Mapping *self)
{
  GtkWidget *back = studio_button_new(_("Back"), "go-previous-symbolic", close_editor, self, NULL);
  GtkWidget *title = studio_value_new(studio_intent_get_label(self->edited), "heading");
  GtkBox *box = app_box_new(GTK_ORIENTATION_HORIZONTAL, 0, "toolbar", back, title, NULL);
  const char *kind = studio_intent_is_a(self->edited, "gesture") ? "gesture" : "emotion";

  g_object_set(title, "hexpand", TRUE, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  if (studio_intent_is_custom(self->edited))
    gtk_box_append(box, prompt_new(self, _("Rename"), kind, self->edited));
  if (is_removable(self->edited))
    gtk_box_append(box, studio_button_new(_("Remove"), "user-trash-symbolic", remove_binding, self,
                                          self->edited));
  self->play_button = studio_button_new(_("Play"), "media-playback-start-symbolic",
                                        studio_body_perform, self->document, self->edited);
  gtk_box_append(box, self->play_button);
  return GTK_WIDGET(box);
}

static void
open_editor(Mapping *self, const char *intent)
{
  self->edited = g_intern_string(intent);
  adw_bin_set_child(self->editor,
                    app_box_new(GTK_ORIENTATION_VERTICAL, 0, NULL, editor_heading_new(self),
                                gtk_separator_new(GTK_ORIENTATION_HORIZONTAL),
                                editor_new(self->document, intent), NULL));
  gtk_stack_set_visible_child_name(self->stack, "editor");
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
  /* Translators: %s is a state, a gesture or an emotion. */
  g_autofree char *tooltip = g_strdup_printf(_("Edit %s"), label);
  AdwActionRow *row = studio_row_add(list, label, NULL, NULL);

  studio_row_set_action(row, "media-playback-start-symbolic", studio_body_perform, self->document,
                        intent);
  studio_row_append(
      row, studio_button_new(tooltip, "document-edit-symbolic", edit_and_play, self, intent));
}

static void
show_kind(Mapping *self, GtkListBox *list, const char *kind)
{
  g_autoptr(GPtrArray) intents = studio_record_list_intents(self->document->record, kind);
  g_autoptr(GString) summary = g_string_new(NULL);

  for (guint i = 0; i < intents->len; i++)
    g_string_append(summary, intents->pdata[i]);

  gboolean is_new = studio_list_renew(list, summary->str);
  for (guint i = 0; i < intents->len; i++) {
    g_autofree char *answer = studio_body_describe_answer(self->document, intents->pdata[i]);

    if (is_new)
      add_row(self, list, intents->pdata[i]);
    adw_action_row_set_subtitle(ADW_ACTION_ROW(gtk_list_box_get_row_at_index(list, (int)i)),
                                answer);
  }
}

static void
refresh(Mapping *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS(KINDS); i++)
    show_kind(self, self->lists[i], KINDS[i]);
  if (self->edited && is_removable(self->edited) && !is_bound(self, self->edited))
    close_editor(self, NULL);
}

/* The editor offers the body's expressions. */
static void
reopen_editor(Mapping *self)
{
  if (self->edited)
    open_editor(self, self->edited);
}

GtkWidget *
studio_mapping_new(StudioDocument *document)
{
  GtkStack *stack = g_object_new(GTK_TYPE_STACK, "transition-type",
                                 GTK_STACK_TRANSITION_TYPE_SLIDE_LEFT_RIGHT, NULL);
  Mapping *self = studio_state_new(stack, sizeof *self);
  GtkWidget *page = adw_preferences_page_new();

  *self = (Mapping){ document, stack, .editor = ADW_BIN(adw_bin_new()) };
  gtk_stack_add_named(stack, page, "list");
  gtk_stack_add_named(stack, GTK_WIDGET(self->editor), "editor");
  self->lists[0] = studio_group_add(page, _("States"), _("What the agent is doing"),
                                    studio_chooser_new(_("Add State"), offer_states, self));
  self->lists[1] = studio_group_add(page, _("Gestures"), _("Played once, over the state"),
                                    prompt_new(self, _("Add Gesture"), "gesture", NULL));
  self->lists[2] = studio_group_add(page, _("Emotions"), _("Shown until the next"),
                                    prompt_new(self, _("Add Emotion"), "emotion", NULL));
  studio_document_follow(document, "body-changed", stack, G_CALLBACK(reopen_editor), self);
  studio_document_follow(document, "changed", stack, G_CALLBACK(refresh), self);
  return GTK_WIDGET(stack);
}
