/* How the mouth follows a voice. */
#include "body.h"
#include "fields.h"
#include "pages.h"
#include "wav.h"
#include "widgets.h"

#define IDS_PATH "avatar/lipSync/parameterIds"

typedef struct {
  StudioDocument *document;
  GtkWidget *page;
  GtkRange *level;
  AdwActionRow *file_row;
  GtkWidget *replay;
  GtkListBox *parameters;
} LipSync;

static const struct {
  const char *key, *title, *hint;
  StudioRange range;
} TUNINGS[] = {
  { "gain", N_("Gain"), N_("How wide a sound opens the mouth"), { 0, 1000, 0.5, 4, NULL } },
  { "gate", N_("Gate"), N_("Anything quieter is silence"), { 0, 1, 0.005, 0.015, NULL } },
  { "curve", N_("Curve"), N_("Below 1, soft sounds show more"), { 0.01, 100, 0.05, 0.65, NULL } },
  { "attackMs", N_("Attack"), N_("Milliseconds to open"), { 0, 60000, 5, 35, NULL } },
  { "releaseMs", N_("Release"), N_("Milliseconds to close"), { 0, 60000, 5, 90, NULL } },
  { "delayMs", N_("Delay"), N_("Milliseconds behind the sound"), { 0, 60000, 10, 0, NULL } },
  { "weight", N_("Weight"), N_("How much of it shows"), { 0, 1, 0.05, 0.8, NULL } },
};

static void
apply_level(LipSync *self)
{
  MienCharacter *character = self->document->character;
  double level = gtk_range_get_value(self->level);

  if (level > 0)
    mien_character_set_speech_level(character, level, NULL);
  else
    mien_character_stop_speech(character);
}

static void
silence(LipSync *self)
{
  gtk_range_set_value(self->level, 0);
}

static void
speak_file(gpointer data, const char *path)
{
  const char *failure = _("Could not play that recording");
  LipSync *self = data;
  g_autoptr(GError) error = NULL;
  g_autofree char *name = g_filename_display_basename(path);

  silence(self);
  if (!studio_wav_speak(self->document->character, path, &error)) {
    studio_document_report(self->document, failure, error->message);
    return;
  }
  studio_document_withdraw(self->document, failure);
  adw_action_row_set_subtitle(self->file_row, name);
  g_object_set_data_full(G_OBJECT(self->replay), "path", g_strdup(path), g_free);
  gtk_widget_set_visible(self->replay, TRUE);
}

static void
replay(gpointer data, const char *unused)
{
  g_autofree char *path = g_strdup(g_object_get_data(G_OBJECT(((LipSync *)data)->replay), "path"));

  speak_file(data, path);
}

static void
choose_file(gpointer data, const char *unused)
{
  studio_choose_file(((LipSync *)data)->page, _("Choose a WAV File"), GTK_FILE_CHOOSER_ACTION_OPEN,
                     "wav", speak_file, data);
}

static const cJSON *
get_ids(LipSync *self)
{
  const cJSON *ids = studio_record_get(self->document->record, IDS_PATH);

  return cJSON_IsArray(ids) ? ids : studio_body_get(self->document, "lipSyncParameterIds");
}

/* With none left, the model's own come back. */
static void
change_ids(LipSync *self, const char *id, gboolean is_wanted)
{
  g_autoptr(cJSON) ids = cJSON_CreateArray();

  STUDIO_FOREACH (other, get_ids(self)) {
    if (g_strcmp0(other->valuestring, id) != 0)
      cJSON_AddItemToArray(ids, cJSON_Duplicate(other, FALSE));
  }
  if (is_wanted)
    cJSON_AddItemToArray(ids, cJSON_CreateString(id));
  studio_document_set(self->document, IDS_PATH, ids->child ? g_steal_pointer(&ids) : NULL);
}

static void
add_id(gpointer self, const char *id)
{
  change_ids(self, id, TRUE);
}

static void
remove_id(gpointer self, const char *id)
{
  change_ids(self, id, FALSE);
}

static void
offer_ids(gpointer data, GtkListBox *list)
{
  STUDIO_FOREACH (parameter, studio_body_get(((LipSync *)data)->document, "parameters")) {
    const char *id = studio_record_get_text(parameter, "id");

    studio_row_set_action(studio_row_add(list, id, NULL, NULL), NULL, add_id, data, id);
  }
}

static void
refresh(LipSync *self)
{
  const cJSON *ids = get_ids(self);
  gboolean is_automatic = ids == studio_body_get(self->document, "lipSyncParameterIds");

  studio_list_clear(self->parameters);
  STUDIO_FOREACH (id, ids) {
    AdwActionRow *row = studio_row_add(self->parameters, id->valuestring,
                                       is_automatic ? _("Found automatically") : NULL, NULL);

    if (!is_automatic || ids->child->next)
      studio_row_append(row, studio_button_new(_("Remove Parameter"), "user-trash-symbolic",
                                               remove_id, self, id->valuestring));
  }
  if (gtk_range_get_value(self->level) > 0)
    apply_level(self);
}

static void
add_trial(LipSync *self, GtkWidget *page)
{
  GtkListBox *list = studio_group_add(page, _("Try It"), NULL, NULL);

  self->level = GTK_RANGE(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 0.5, 0.01));
  gtk_widget_set_hexpand(GTK_WIDGET(self->level), TRUE);
  app_ignore_scrolling(GTK_WIDGET(self->level));
  studio_row_add(list, _("Loudness"), NULL, GTK_WIDGET(self->level));
  g_signal_connect_swapped(self->level, "value-changed", G_CALLBACK(apply_level), self);
  g_signal_connect_swapped(self->level, "unmap", G_CALLBACK(silence), self);

  self->file_row = studio_row_add(list, _("Recording"), _("Moves the mouth, without sound"), NULL);
  self->replay =
      studio_button_new(_("Play Again"), "media-playback-start-symbolic", replay, self, NULL);
  gtk_widget_set_visible(self->replay, FALSE);
  studio_row_append(self->file_row, self->replay);
  studio_row_append(
      self->file_row,
      studio_button_new(_("Choose a WAV File"), "document-open-symbolic", choose_file, self, NULL));
}

static void
add_tuning(StudioDocument *document, GtkWidget *page)
{
  const char *const blends[] = { "add", _("Adds to Them"), "overwrite", _("Replaces Them"), NULL };
  GtkListBox *list = studio_group_add(page, _("Tuning"), NULL, NULL);

  studio_row_add(list, _("Follow Speech"), NULL,
                 studio_switch_field_new(document, "avatar/lipSync/enabled", TRUE));
  for (gsize i = 0; i < G_N_ELEMENTS(TUNINGS); i++) {
    g_autofree char *path = g_strconcat("avatar/lipSync/", TUNINGS[i].key, NULL);

    studio_row_add(list, _(TUNINGS[i].title), _(TUNINGS[i].hint),
                   studio_number_field_new(document, path, TUNINGS[i].range));
  }
  studio_choice_field_add(list, _("With Clips"), NULL, document, "avatar/lipSync/blendMode",
                          blends);
}

GtkWidget *
studio_lip_sync_new(StudioDocument *document)
{
  GtkWidget *page = adw_preferences_page_new();
  LipSync *self = studio_state_new(page, sizeof *self);

  *self = (LipSync){ document, .page = page };
  add_trial(self, page);
  self->parameters = studio_group_add(page, _("Mouth Parameters"), NULL,
                                      studio_chooser_new(_("Add Parameter"), offer_ids, self));
  studio_list_set_placeholder(self->parameters,
                              _("None was found. Add the one that opens the mouth."));
  add_tuning(document, page);
  studio_document_follow(document, "changed", page, G_CALLBACK(refresh), self);
  return page;
}
