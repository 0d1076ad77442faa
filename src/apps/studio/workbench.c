/* The Workbench page, for trying things that are not saved: clips, emote packs, raw parameters,
 * and a language model's reply played as a stream. */
#include <math.h>
#include <string.h>

#include "body.h"
#include "pages.h"
#include "widgets.h"

typedef struct {
  StudioDocument *document;
  GtkStack *stack;
  GtkDropDown *order;
  GtkListBox *clips, *expressions;
} Clips;

static void
show_expression(gpointer character, const char *id)
{
  mien_character_set_expression(character, id, NULL);
}

static int
compare_files(gconstpointer a, gconstpointer b)
{
  return strcmp(((const StudioClip *)a)->file, ((const StudioClip *)b)->file);
}

static void
show_clips(Clips *self)
{
  g_autoptr(GArray) clips = studio_body_list_clips(self->document);
  gboolean is_by_file = gtk_drop_down_get_selected(self->order) == 1;

  if (is_by_file)
    g_array_sort(clips, compare_files);
  gtk_widget_set_visible(GTK_WIDGET(self->order), clips->len > 1);
  studio_list_clear(self->clips);
  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);
    /* Translators: a length in seconds. */
    g_autofree char *duration = g_strdup_printf(_("%.1f s"), clip->duration);
    AdwActionRow *row = studio_row_add(self->clips, is_by_file ? clip->file : clip->title,
                                       is_by_file ? clip->title : clip->file, NULL);

    studio_row_append(row, studio_value_new(duration, "dim-label"));
    studio_row_set_action(row, "media-playback-start-symbolic", studio_body_play_clip,
                          self->document, clip->name);
  }
}

static void
show_clips_and_expressions(Clips *self)
{
  const cJSON *expressions = studio_body_get(self->document, "expressions");
  gboolean has_any = studio_first_child(expressions) ||
                     studio_first_child(studio_body_get(self->document, "motionGroups"));

  gtk_stack_set_visible_child_name(self->stack, has_any ? "lists" : "empty");
  show_clips(self);
  studio_list_clear(self->expressions);
  if (studio_first_child(expressions))
    studio_row_set_action(studio_row_add(self->expressions, _("None"), NULL, NULL),
                          "edit-clear-symbolic", show_expression, self->document->character, NULL);
  STUDIO_FOREACH (expression, expressions) {
    const char *id = studio_record_get_text(expression, "id");
    AdwActionRow *row =
        studio_row_add(self->expressions, id, studio_record_get_text(expression, "file"), NULL);

    studio_row_set_action(row, "face-smile-symbolic", show_expression, self->document->character,
                          id);
  }
}

static GtkWidget *
clips_page_new(StudioDocument *document)
{
  GtkWidget *page = adw_preferences_page_new();
  GtkWidget *empty =
      g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "applications-multimedia-symbolic", "title",
                   _("No Clips or Expressions"), "description",
                   _("Put .motion3.json or .exp3.json files in the avatar folder of its saved "
                     "package, and they appear here"),
                   NULL);
  GtkStack *stack = GTK_STACK(gtk_stack_new());
  Clips *self = studio_state_new(page, sizeof *self);
  GtkWidget *order =
      gtk_drop_down_new_from_strings((const char *[]){ _("By Group"), _("By File"), NULL });

  *self = (Clips){ document, stack, .order = GTK_DROP_DOWN(order) };
  gtk_widget_add_css_class(empty, "compact");
  gtk_stack_add_named(stack, page, "lists");
  gtk_stack_add_named(stack, empty, "empty");
  self->clips = studio_group_add(page, _("Clips"), NULL, order);
  studio_list_set_placeholder(self->clips, studio_body_explain_no_clips());
  self->expressions = studio_group_add(page, _("Expressions"), NULL, NULL);
  studio_list_set_placeholder(self->expressions,
                              _("It has no expressions. They come from .exp3.json files."));
  g_signal_connect_swapped(order, "notify::selected", G_CALLBACK(show_clips), self);
  studio_document_follow(document, "body-changed", page, G_CALLBACK(show_clips_and_expressions),
                         self);
  return GTK_WIDGET(stack);
}

typedef struct {
  StudioDocument *document;
  GtkWidget *page;
  GtkBox *packs;
} Packs;

static void
play_emote(gpointer character, const char *name)
{
  mien_character_play_emote(character, name, MIEN_PRIORITY_CRITICAL, NULL);
}

static void
show_pack(Packs *self, const MienPack *pack, const char *hint)
{
  g_auto(GStrv) emotes = mien_pack_list_emotes(pack);
  g_auto(GStrv) warnings = mien_pack_list_warnings(pack);
  g_autofree char *title = g_strdup_printf(_("Emote Pack “%s”"), mien_pack_get_id(pack));
  GtkListBox *list = studio_group_add(self->packs, title, hint, NULL);

  /* The latest comes first, as it wins a clash of names. */
  gtk_box_reorder_child_after(self->packs, studio_list_get_group(list), NULL);
  studio_list_set_placeholder(list, _("It brings no emotes, only idle moves"));
  for (char **warning = warnings; *warning; warning++)
    studio_row_add_warning(studio_row_add(list, *warning, NULL, NULL));
  for (char **emote = emotes; *emote; emote++)
    studio_row_set_action(studio_row_add(list, *emote, NULL, NULL), "media-playback-start-symbolic",
                          play_emote, self->document->character, *emote);
}

static void
add_pack(Packs *self, MienPack *pack)
{
  gboolean fits = mien_character_add_pack(self->document->character, pack);

  show_pack(self, pack, fits ? NULL : _("Skipped: it was made for another personality"));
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
  const char *failure = _("Could not load that pack");
  Packs *self = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPack) pack = mien_pack_new_from_path(path, &error);

  if (!pack) {
    studio_document_report(self->document, failure, error->message);
    return;
  }
  studio_document_withdraw(self->document, failure);
  add_pack(self, pack);
}

static void
choose_pack_folder(gpointer data, const char *unused)
{
  studio_choose_file(((Packs *)data)->page, _("Choose an Emote Pack"),
                     GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, add_pack_folder, data);
}

static void
reset_packs(gpointer data, const char *unused)
{
  Packs *self = data;
  g_autoptr(MienPack) pack = mien_pack_new_built_in("default", NULL);

  mien_character_clear_packs(self->document->character);
  for (GtkWidget *group = NULL; (group = gtk_widget_get_first_child(GTK_WIDGET(self->packs)));)
    gtk_box_remove(self->packs, group);
  show_pack(self, pack, _("Every character has these"));
}

static void
offer_packs(gpointer self, GtkListBox *list)
{
  studio_row_set_action(studio_row_add(list, _("From a Folder…"), NULL, NULL), NULL,
                        choose_pack_folder, self, NULL);
  studio_row_set_action(studio_row_add(list, _("Perky"), _("A built-in personality"), NULL), NULL,
                        add_built_in_pack, self, "perky");
  studio_row_set_action(studio_row_add(list, _("Mellow"), _("A built-in personality"), NULL), NULL,
                        add_built_in_pack, self, "mellow");
}

static GtkWidget *
packs_page_new(StudioDocument *document)
{
  GtkWidget *page = adw_preferences_page_new();
  Packs *self = studio_state_new(page, sizeof *self);
  GtkWidget *buttons = app_box_new(
      GTK_ORIENTATION_HORIZONTAL, 6, NULL,
      studio_button_new(_("Unload Packs"), "edit-clear-symbolic", reset_packs, self, NULL),
      studio_chooser_new(_("Load Pack"), offer_packs, self), NULL);
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());

  *self = (Packs){ document, page, GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 24)) };
  studio_row_append(studio_row_add(studio_group_add(page, NULL, NULL, NULL), _("Emote Packs"),
                                   _("To try; they are not saved"), NULL),
                    buttons);
  adw_preferences_group_add(group, GTK_WIDGET(self->packs));
  adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), group);
  reset_packs(self, NULL);
  return page;
}

/* Sliders need not keep up with every frame. */
#define FOLLOW_MILLISECONDS 100

typedef struct {
  StudioDocument *document;
  GtkListBox *parts, *sliders;
  guint timeout;
} Parameters;

typedef struct {
  MienCharacter *character;
  const char *id; /* interned */
  GtkRange *scale;
  GtkCheckButton *hold;
  AdwActionRow *row;
} Slider;

/* NULL past the last row. */
static Slider *
slider_at(Parameters *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->sliders, index);

  return row ? g_object_get_data(G_OBJECT(row), "slider") : NULL;
}

static void
apply_slider(Slider *slider)
{
  if (gtk_check_button_get_active(slider->hold))
    mien_character_set_parameter(slider->character, slider->id, gtk_range_get_value(slider->scale),
                                 NULL);
  else
    mien_character_unset_parameter(slider->character, slider->id);
}

static void
show_value(Slider *slider)
{
  g_autofree char *text = g_strdup_printf("%.2f", gtk_range_get_value(slider->scale));

  adw_action_row_set_subtitle(slider->row, text);
}

/* Only the user's moves come here, and not those that follow the character. */
static gboolean
on_slider_moved(Slider *slider, GtkScrollType scroll, double value)
{
  gtk_range_set_value(slider->scale, value);
  gtk_check_button_set_active(slider->hold, TRUE);
  apply_slider(slider);
  return TRUE;
}

static void
add_slider(Parameters *self, const cJSON *parameter)
{
  double min = studio_record_get_number(parameter, "min", 0);
  double span = MAX(studio_record_get_number(parameter, "max", 0) - min, 0);
  GtkAdjustment *range = gtk_adjustment_new(studio_record_get_number(parameter, "default", 0), min,
                                            min + span, span / 100, span / 10, 0);
  GtkWidget *scale = g_object_new(GTK_TYPE_SCALE, "adjustment", range, "has-origin", FALSE,
                                  "width-request", 150, NULL);
  Slider *slider = studio_state_new(scale, sizeof *slider);

  *slider =
      (Slider){ self->document->character, g_intern_string(studio_record_get_text(parameter, "id")),
                GTK_RANGE(scale),
                g_object_new(GTK_TYPE_CHECK_BUTTON, "tooltip-text", _("Hold This Value"), NULL),
                NULL };

  AdwActionRow *row = slider->row = studio_row_add(self->sliders, slider->id, NULL, scale);

  app_set_accessible_label(slider->hold, _("Hold This Value"));
  show_value(slider);
  g_signal_connect_swapped(scale, "value-changed", G_CALLBACK(show_value), slider);
  app_ignore_scrolling(scale);
  studio_row_append(row, GTK_WIDGET(slider->hold));
  g_object_set_data(G_OBJECT(row), "slider", slider);
  g_signal_connect_swapped(scale, "change-value", G_CALLBACK(on_slider_moved), slider);
  g_signal_connect_swapped(slider->hold, "toggled", G_CALLBACK(apply_slider), slider);
}

static gboolean
follow_character(gpointer data)
{
  Parameters *self = data;

  for (int i = 0; slider_at(self, i); i++) {
    Slider *slider = slider_at(self, i);
    double value = mien_character_get_parameter(slider->character, slider->id);

    if (!gtk_check_button_get_active(slider->hold) && !isnan(value))
      gtk_range_set_value(slider->scale, value);
  }
  return G_SOURCE_CONTINUE;
}

static void
follow_while_mapped(GtkWidget *page, Parameters *self)
{
  g_clear_handle_id(&self->timeout, g_source_remove);
  if (gtk_widget_get_mapped(page))
    self->timeout = g_timeout_add(FOLLOW_MILLISECONDS, follow_character, self);
}

static void
apply_parts(Parameters *self)
{
  MienCharacter *character = self->document->character;
  gpointer row = NULL;

  mien_character_unset_parts(character);
  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->parts, i)); i++) {
    if (adw_combo_row_get_selected(row) > 0)
      mien_character_set_part(
          character, gtk_string_object_get_string(adw_combo_row_get_selected_item(row)), NULL);
  }
}

static void
add_part_set(Parameters *self, const cJSON *set, int number)
{
  GtkStringList *names = gtk_string_list_new((const char *[]){ _("Automatic"), NULL });
  g_autofree char *title = g_strdup_printf(_("Set %d"), number);

  STUDIO_FOREACH (part, set)
    gtk_string_list_append(names, part->valuestring);
  g_signal_connect_swapped(studio_combo_row_add(self->parts, title, NULL, names),
                           "notify::selected", G_CALLBACK(apply_parts), self);
}

static void
show_parameters(Parameters *self)
{
  int count = 0;

  studio_list_clear(self->parts);
  STUDIO_FOREACH (set, studio_body_get(self->document, "partGroups"))
    add_part_set(self, set, ++count);
  gtk_widget_set_visible(studio_list_get_group(self->parts), count > 0);
  studio_list_clear(self->sliders);
  STUDIO_FOREACH (parameter, studio_body_get(self->document, "parameters"))
    add_slider(self, parameter);
}

/* Each edit sets a new package, which unsets every held parameter and part. */
static void
hold_again(Parameters *self)
{
  for (int i = 0; slider_at(self, i); i++)
    apply_slider(slider_at(self, i));
  apply_parts(self);
}

static void
release_all(gpointer data, const char *unused)
{
  Parameters *self = data;

  for (int i = 0; slider_at(self, i); i++)
    gtk_check_button_set_active(slider_at(self, i)->hold, FALSE);
}

static GtkWidget *
parameters_page_new(StudioDocument *document)
{
  GtkWidget *page = adw_preferences_page_new();
  Parameters *self = studio_state_new(page, sizeof *self);

  self->document = document;
  self->parts = studio_group_add(page, _("Parts"), _("One part of each set shows at a time"), NULL);
  self->sliders =
      studio_group_add(page, _("Parameters"), _("Move one to hold it; this is not saved"),
                       studio_button_new(_("Release All"), NULL, release_all, self, NULL));
  g_signal_connect_after(page, "map", G_CALLBACK(follow_while_mapped), self);
  g_signal_connect_after(page, "unmap", G_CALLBACK(follow_while_mapped), self);
  studio_document_follow(document, "body-changed", page, G_CALLBACK(show_parameters), self);
  studio_document_follow(document, "changed", page, G_CALLBACK(hold_again), self);
  return page;
}

/* About the pace at which a model writes. */
#define CHUNK_BYTES 3
#define CHUNK_MILLISECONDS 80

/* Translators: keep each <!--…--> as it is. */
static const char EXAMPLE[] =
    N_("<!--mien:happy:wave-->Hello! I had a look at your build.\n"
       "<!--mien:concerned:shake_head-->Two tests fail, and both for the same reason.\n"
       "<!--mien:happy:celebrate-->The fix is one line, and it is ready for you.");

typedef struct {
  MienCharacter *character;
  GtkTextBuffer *source;
  GtkButton *button;
  GtkListBox *transcript;
  AdwActionRow *row; /* that the text goes to */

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
    start_row(self, _("Before any directive"));
  g_string_append(self->heard, text);

  g_autofree char *trimmed = g_strstrip(g_strdup(self->heard->str));
  adw_action_row_set_subtitle(self->row, trimmed);
}

static void
on_cue(Reply *self, const char *expression, const char *motion)
{
  g_autofree char *title = g_strdup_printf(_("Expression %s, motion %s"), expression, motion);

  start_row(self, title);
  mien_character_play_cue(self->character, expression, motion, NULL);
}

static void
on_emote(Reply *self, const char *word)
{
  g_autofree char *title = g_strdup_printf(_("Emote %s"), word);

  start_row(self, title);
  mien_character_play_emote(self->character, word, MIEN_PRIORITY_DEFAULT, NULL);
}

static void
stop_reply(Reply *self)
{
  if (!self->filter)
    return;
  g_clear_handle_id(&self->timeout, g_source_remove);
  g_clear_object(&self->filter);
  g_clear_pointer(&self->text, g_free);
  g_string_free(g_steal_pointer(&self->heard), TRUE);
  mien_character_end_reply(self->character);
  mien_character_set_state(self->character, "idle", NULL);
  gtk_button_set_label(self->button, _("Play"));
}

static gboolean
feed_chunk(gpointer data)
{
  Reply *self = data;
  const char *rest = self->text + self->position;
  gsize length = MIN(strlen(rest), CHUNK_BYTES);

  if (length == 0) {
    mien_directive_filter_finish(self->filter);
    stop_reply(self);
    return G_SOURCE_REMOVE;
  }
  mien_directive_filter_feed(self->filter, rest, (gssize)length);
  self->position += length;
  return G_SOURCE_CONTINUE;
}

static void
play_reply(Reply *self)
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
  gtk_button_set_label(self->button, _("Stop"));
}

static void
toggle_reply(gpointer data, const char *unused)
{
  Reply *self = data;

  if (self->filter)
    stop_reply(self);
  else
    play_reply(self);
}

static GtkWidget *
reply_page_new(StudioDocument *document)
{
  GtkWidget *page = adw_preferences_page_new();
  Reply *self = studio_state_new(page, sizeof *self);
  GtkWidget *button = studio_button_new(_("Play"), NULL, toggle_reply, self, NULL);
  GtkTextView *view =
      g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                   "monospace", TRUE, "pixels-below-lines", 4, NULL);
  GtkWidget *box =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "height-request", 170, "child", view, NULL);

  *self =
      (Reply){ document->character, gtk_text_view_get_buffer(view), .button = GTK_BUTTON(button) };
  gtk_text_buffer_set_text(self->source, _(EXAMPLE), -1);
  app_set_accessible_label(view, _("Reply"));
  gtk_widget_add_css_class(button, "suggested-action");
  studio_custom_row_add(
      studio_group_add(page, _("A Model’s Reply"), _("Paste text with directives in it"), button),
      box);
  self->transcript = studio_group_add(page, _("As It Plays"), NULL, NULL);
  studio_list_set_placeholder(self->transcript,
                              _("Each directive shows here, with the words after it"));
  g_signal_connect_swapped(page, "unmap", G_CALLBACK(stop_reply), self);
  return page;
}

GtkWidget *
studio_workbench_new(StudioDocument *document)
{
  GtkStack *stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL);
  GtkWidget *switcher =
      g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", stack, "name", "benches", NULL);

  gtk_stack_add_titled(stack, clips_page_new(document), "clips", _("Clips"));
  gtk_stack_add_titled(stack, packs_page_new(document), "packs", _("Emotes"));
  gtk_stack_add_titled(stack, parameters_page_new(document), "parameters", _("Parameters"));
  gtk_stack_add_titled(stack, reply_page_new(document), "reply", _("Reply"));
  return app_box_new(GTK_ORIENTATION_VERTICAL, 0, NULL,
                     g_object_new(ADW_TYPE_CLAMP, "child", switcher, NULL), stack, NULL);
}
