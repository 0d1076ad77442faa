#include "binding.h"

#include "body.h"
#include "fields.h"
#include "widgets.h"

typedef struct {
  StudioDocument *document;
  const char *intent;
  GtkListBox *clips, *fallback, *chain;
} Editor;

static const char *const PROCEDURAL_MOVES[] = { "nod",       "shake_head", "wave", "look_at_user",
                                                "look_down", "bounce",     NULL };
static const char *const PROCEDURAL_FACES[] = { "focused", "happy",       "concerned", "confused",
                                                "annoyed", "embarrassed", NULL };

static const cJSON *
get_record(const Editor *self)
{
  return studio_document_get_record(self->document);
}

static char *
locate(const Editor *self, const char *key)
{
  return studio_record_locate(get_record(self), self->intent, key);
}

static void
add_clip(gpointer data, const char *name)
{
  Editor *self = data;
  g_autoptr(GArray) clips = studio_body_list_clips(self->document);
  g_autofree char *path = locate(self, "motions");
  const cJSON *old = studio_record_get(get_record(self), path);
  cJSON *motions = cJSON_IsArray(old) ? cJSON_Duplicate(old, TRUE) : cJSON_CreateArray();

  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);

    if (g_str_equal(clip->name, name)) {
      cJSON *motion = cJSON_CreateObject();

      cJSON_AddStringToObject(motion, "group", clip->group);
      cJSON_AddNumberToObject(motion, "index", clip->index);
      cJSON_AddItemToArray(motions, motion);
    }
  }
  studio_document_set(self->document, path, motions);
  mien_character_play_motion(studio_document_get_character(self->document), name,
                             MIEN_PRIORITY_CRITICAL, NULL);
}

static void
offer_clips(gpointer data, GtkListBox *list)
{
  g_autoptr(GArray) clips = studio_body_list_clips(((Editor *)data)->document);

  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);

    studio_row_set_action(studio_row_add(list, clip->title, clip->details, NULL), NULL, add_clip,
                          data, clip->name);
  }
}

static void
remove_clip(gpointer data, const char *path)
{
  studio_document_set(((Editor *)data)->document, path, NULL);
}

static void
play_clip(gpointer data, const char *name)
{
  mien_character_play_motion(studio_document_get_character(((Editor *)data)->document), name,
                             MIEN_PRIORITY_CRITICAL, NULL);
}

static const StudioClip *
find_clip(const GArray *clips, const cJSON *motion)
{
  const char *file = studio_record_get_text(motion, "file");
  const char *group = studio_record_get_text(motion, "group");
  int index = (int)studio_record_get_number(motion, "index", 0);

  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);

    if (file ? g_str_has_suffix(clip->file, file) || g_str_has_suffix(file, clip->file)
             : g_strcmp0(clip->group, group) == 0 && clip->index == index)
      return clip;
  }
  return NULL;
}

static const char *
name_motion(const cJSON *motion)
{
  const char *file = studio_record_get_text(motion, "file");

  return file ? file : studio_record_get_text(motion, "group");
}

static void
add_clip_row(Editor *self, const StudioClip *clip, const cJSON *motion, const char *path)
{
  g_autofree char *weight_path = g_strconcat(path, "/weight", NULL);
  GtkWidget *weight =
      studio_number_field_new(self->document, weight_path, (StudioRange){ 0, 1000, 0.5, 1, NULL });
  GtkWidget *row = studio_row_add(self->clips, clip ? clip->title : name_motion(motion),
                                  clip ? clip->details : "The model has no such clip", weight);

  gtk_widget_set_tooltip_text(weight, "Weight");
  if (clip)
    studio_row_set_action(row, "media-playback-start-symbolic", play_clip, self, clip->name);
  studio_row_append(
      row, studio_button_new("Remove Clip", "list-remove-symbolic", remove_clip, self, path));
}

static void
show_clips(Editor *self)
{
  g_autofree char *path = locate(self, "motions");
  const cJSON *motions = studio_record_get(get_record(self), path);
  g_autoptr(GArray) clips = studio_body_list_clips(self->document);
  g_autoptr(GString) summary = g_string_new(NULL);
  int position = 0;

  STUDIO_FOREACH (motion, motions) {
    const StudioClip *clip = find_clip(clips, motion);

    g_string_append_printf(summary, "%s %s\n", name_motion(motion), clip ? clip->details : "");
  }
  if (!studio_list_renew(self->clips, summary->str))
    return;
  STUDIO_FOREACH (motion, motions) {
    g_autofree char *motion_path = g_strdup_printf("%s/%d", path, position++);

    add_clip_row(self, find_clip(clips, motion), motion, motion_path);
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
offer_step(Editor *self, GtkListBox *list, const char *step)
{
  g_autofree char *name = studio_body_name_step(step);

  if (!g_str_equal(step, self->intent))
    studio_row_set_action(studio_row_add(list, name, NULL, NULL), NULL, append_step, self, step);
}

static void
offer_kind(Editor *self, GtkListBox *list, const char *kind, const char *const *procedurals)
{
  g_autoptr(GPtrArray) intents = studio_record_list_intents(get_record(self), kind);

  for (; procedurals && *procedurals; procedurals++)
    g_ptr_array_add(intents, g_strconcat("procedural.", *procedurals, NULL));
  for (guint i = 0; i < intents->len; i++)
    offer_step(self, list, intents->pdata[i]);
}

static void
offer_steps(gpointer data, GtkListBox *list)
{
  Editor *self = data;

  if (!studio_intent_is_a(self->intent, "emotion")) {
    offer_kind(self, list, "gesture", PROCEDURAL_MOVES);
    offer_kind(self, list, "state", NULL);
  }
  offer_kind(self, list, "emotion", PROCEDURAL_FACES);
}

static void
show_fallback(Editor *self)
{
  g_autoptr(GPtrArray) steps = studio_record_list_fallback(get_record(self), self->intent);

  studio_list_clear(self->fallback);
  for (guint i = 0; i < steps->len; i++) {
    const char *step = steps->pdata[i];
    g_autofree char *name = studio_body_name_step(step);
    GtkWidget *row = studio_row_add(self->fallback, name, NULL, NULL);

    if (i > 0)
      studio_row_append(row,
                        studio_button_new("Try Earlier", "go-up-symbolic", raise_step, self, step));
    studio_row_append(
        row, studio_button_new("Remove Step", "list-remove-symbolic", remove_step, self, step));
  }
}

static void
show_chain(Editor *self)
{
  g_autoptr(MienTrace) trace =
      mien_character_resolve(studio_document_get_character(self->document), self->intent, NULL);

  studio_list_clear(self->chain);
  for (guint i = 0; trace && i < mien_trace_get_length(trace); i++) {
    gboolean is_found = FALSE;
    g_autofree char *name = studio_body_name_step(mien_trace_get_step(trace, i, NULL, &is_found));
    g_autofree char *title = g_strdup_printf("%u. %s", i + 1, name);

    studio_row_append(
        studio_row_add(self->chain, title, NULL, NULL),
        studio_label_new(is_found ? "Plays" : "Has nothing", is_found ? "heading" : "dim-label"));
  }
}

static void
refresh(gpointer data)
{
  Editor *self = data;

  if (self->clips)
    show_clips(self);
  show_fallback(self);
  show_chain(self);
}

static void
add_choice(Editor *self, GtkListBox *list, const char *title, const char *key,
           GStrvBuilder *builder)
{
  g_autofree char *path = locate(self, key);
  g_auto(GStrv) pairs = g_strv_builder_end(builder);

  studio_row_add(list, title, NULL,
                 studio_choice_field_new(self->document, path, (const char *const *)pairs));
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
add_clips(Editor *self, GtkBox *column)
{
  g_autoptr(GStrvBuilder) selections = g_strv_builder_new();

  self->clips = studio_group_add(column, "Clips", "Each with its weight",
                                 studio_chooser_new("Add Clip", offer_clips, self));
  studio_list_set_placeholder(self->clips, "No clip of its own");

  GtkListBox *list = studio_group_add(column, "Playing", NULL, NULL);

  g_strv_builder_add_many(selections, "",
                          g_str_equal(self->intent, "state.idle") ? "In turn" : "Default", "first",
                          "The first", "random", "At random", "weighted", "By weight", NULL);
  add_choice(self, list, "Choice of clip", "selection", selections);
  if (studio_intent_is_a(self->intent, "state"))
    add_switch(self, list, "Repeats", NULL, "loop");
  add_number(self, list, "Priority", "States have 20, gestures 30 and cues 40", "priority",
             (StudioRange){ 0, MIEN_PRIORITY_CRITICAL, 5, 0, "Auto" });
  add_switch(self, list, "Interruptible", "If not, only a critical request cuts it short",
             "interruptible");
}

static void
add_emotion_choice(Editor *self, GtkListBox *list)
{
  g_autoptr(GPtrArray) emotions = studio_record_list_intents(get_record(self), "emotion");
  g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();

  g_strv_builder_add_many(pairs, "", "Default", NULL);
  for (guint i = 0; i < emotions->len; i++)
    g_strv_builder_add_many(pairs, studio_intent_get_name(emotions->pdata[i]),
                            studio_intent_get_label(emotions->pdata[i]), NULL);
  add_choice(self, list, "Emotion", "emotion", pairs);
}

static void
add_face(Editor *self, GtkBox *column)
{
  static const StudioRange fade = { -50, 60000, 50, -50, "Auto" };
  GtkListBox *list = studio_group_add(column, "Face", NULL, NULL);
  g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();

  if (!studio_intent_is_a(self->intent, "emotion"))
    add_emotion_choice(self, list);
  g_strv_builder_add_many(pairs, "", "None", NULL);
  STUDIO_FOREACH (expression, studio_body_get(self->document, "expressions")) {
    const char *id = studio_record_get_text(expression, "id");

    g_strv_builder_add_many(pairs, id, id, NULL);
  }
  add_choice(self, list, "Expression", "expression", pairs);
  add_number(self, list, "Fade in", "Milliseconds", "fadeInMs", fade);
  add_number(self, list, "Fade out", "Milliseconds", "fadeOutMs", fade);
}

GtkWidget *
studio_binding_editor_new(StudioDocument *document, const char *intent)
{
  GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 24));
  Editor *self = studio_state_new(column, sizeof *self);

  *self = (Editor){ document, .intent = g_intern_string(intent) };
  if (!studio_intent_is_a(intent, "emotion"))
    add_clips(self, column);
  add_face(self, column);
  self->fallback =
      studio_group_add(column, "Fallback", "Tried in order, when it has nothing of its own",
                       studio_chooser_new("Add Step", offer_steps, self));
  studio_list_set_placeholder(self->fallback, "Mien’s usual order");
  self->chain = studio_group_add(column, "What Answers Now", NULL, NULL);
  studio_document_follow(document, "changed", column, refresh, self);
  return GTK_WIDGET(column);
}
