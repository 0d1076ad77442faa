/* The Character page: its name, the findings about its files, its look and its capabilities. */
#include <math.h>
#include <string.h>

#include "body.h"
#include "fields.h"
#include "pages.h"
#include "widgets.h"

#define COLOR_PATH "avatar/look/color"
#define MOST_FOLDED_MESSAGES 3

typedef struct {
  StudioDocument *document;
  GtkListBox *capabilities, *findings, *look;
  StudioAvatarType type; /* that the look's rows are for */
  MienGtkWearer *picker;
  gboolean is_showing;
} Overview;

static const char *const FINDINGS[][2] = {
  { "missing-asset", N_("A file is missing") },
  { "missing-manifest", N_("The model has no manifest, so its files are found by name") },
  { "missing-moc", N_("The manifest names no moc") },
  { "malformed-json", N_("A broken file is left out") },
  { "unsafe-path", N_("A file outside the folder is left out") },
  { "ambiguous-asset", N_("Several files could be the right one, so none is used") },
  { "unsupported-version", N_("The manifest has an unknown version") },
  { "missing-clip", N_("A mapped clip is missing") },
  { "missing-expression", N_("An expression is missing") },
  { "missing-fallback", N_("A fallback leads nowhere") },
  { "fallback-cycle", N_("Fallbacks go round in a circle") },
  { "unknown-key", N_("Mien does not know a setting, and keeps it") },
  { "inexact-path", N_("A file’s name is spelled differently") },
  { "invalid-field", N_("A setting has the wrong kind of value") },
  { "wrong-counts", N_("A clip miscounts its curves, and plays anyway") },
  { "odd-asset", N_("A file has a harmless flaw") },
  { "malformed-asset", N_("A broken file is left out") },
  { "unreadable-asset", N_("An unreadable file is left out") },
  { "oversized-asset", N_("A file is too large, and is left out") },
  { "over-budget", N_("It has more triangles than its budget") },
  { "seam-mismatch", N_("Two parts do not meet cleanly") },
  { "duplicate-part", N_("Two parts have one name") },
  { "empty-part", N_("A part is empty") },
  { "too-many-findings", N_("There is more than can be listed") },
};

static const char *
explain_code(const char *code)
{
  for (gsize i = 0; i < G_N_ELEMENTS(FINDINGS); i++) {
    if (g_str_equal(code, FINDINGS[i][0]))
      return _(FINDINGS[i][1]);
  }
  return _("Something needs a look");
}

static void
unfold(gpointer row, const char *messages)
{
  adw_action_row_set_subtitle(row, messages);
  gtk_widget_set_visible(g_object_get_data(row, "unfold"), FALSE);
}

/* One row for each code, as a model may well lack twenty sounds. */
static void
add_findings(Overview *self, MienFindings *findings, const char *wanted)
{
  AdwActionRow *row = studio_row_add(self->findings, explain_code(wanted), NULL, NULL);
  g_autoptr(GString) messages = g_string_new(NULL);
  guint count = 0;

  for (guint i = 0; i < mien_findings_get_length(findings); i++) {
    const char *code = NULL;
    const char *message = mien_findings_get_message(findings, i, NULL, &code, NULL);

    if (!g_str_equal(code, wanted))
      continue;
    g_string_append_printf(messages, "%s%s", count > 0 ? "\n" : "", studio_skip_folders(message));
    if (++count <= MOST_FOLDED_MESSAGES)
      adw_action_row_set_subtitle(row, messages->str);
  }
  if (count > MOST_FOLDED_MESSAGES) {
    g_autofree char *label = g_strdup_printf(ngettext("Show All %u", "Show All %u", count), count);
    GtkWidget *button = studio_button_new(label, NULL, unfold, row, messages->str);

    g_object_set_data(G_OBJECT(row), "unfold", button);
    studio_row_append(row, button);
  }
  studio_row_add_warning(row);
}

static void
show_findings(Overview *self)
{
  MienFindings *findings = mien_package_get_findings(self->document->package);
  g_autoptr(GString) summary = g_string_new(NULL);

  for (guint i = 0; i < mien_findings_get_length(findings); i++)
    g_string_append(summary, mien_findings_get_message(findings, i, NULL, NULL, NULL));
  if (!studio_list_renew(self->findings, summary->str))
    return;

  g_autoptr(GHashTable) codes = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < mien_findings_get_length(findings); i++) {
    const char *code = NULL;

    mien_findings_get_message(findings, i, NULL, &code, NULL);
    if (g_hash_table_add(codes, (gpointer)code))
      add_findings(self, findings, code);
  }
}

static void
add_fact(Overview *self, const char *title, const char *value)
{
  studio_row_append(studio_row_add(self->capabilities, title, NULL, NULL),
                    studio_value_new(value, "dim-label"));
}

static void
add_count(Overview *self, const char *title, int count)
{
  g_autofree char *text = count > 0 ? g_strdup_printf("%d", count) : g_strdup(_("None"));

  add_fact(self, title, text);
}

static void
show_capabilities(Overview *self)
{
  static const char *const counts[][2] = { { "expressions", N_("Expressions") },
                                           { "parameters", N_("Parameters") },
                                           { "partGroups", N_("Sets of Parts") } };
  static const char *const features[][2] = { { "lipSyncParameterIds", N_("Moves Its Lips") },
                                             { "eyeBlinkParameterIds", N_("Blinks") },
                                             { "supportsGaze", N_("Moves Its Eyes") },
                                             { "supportsAngle", N_("Turns Its Head") },
                                             { "supportsMouthForm", N_("Smiles and Frowns") } };
  g_autoptr(GArray) clips = studio_body_list_clips(self->document);

  studio_list_clear(self->capabilities);
  add_count(self, _("Clips"), (int)clips->len);
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
    add_count(self, _(counts[i][1]),
              cJSON_GetArraySize(studio_body_get(self->document, counts[i][0])));
  for (gsize i = 0; i < G_N_ELEMENTS(features); i++) {
    const cJSON *feature = studio_body_get(self->document, features[i][0]);

    add_fact(self, _(features[i][1]),
             cJSON_IsTrue(feature) || studio_first_child(feature) ? _("Yes") : _("No"));
  }
}

/* A record spells "eye-style" as "eyeStyle". */
static char *
locate_trait(const char *name)
{
  GString *path = g_string_new("avatar/look/");

  for (const char *c = name; *c; c++)
    g_string_append_c(path, *c == '-' ? g_ascii_toupper(*++c) : *c);
  return g_string_free(path, FALSE);
}

/* Only what does not follow from the look's key, preset or earlier traits is written. */
static void
write_trait(cJSON *record, MienLook *worn, const char *name, const char *value)
{
  if (g_strcmp0(value, mien_look_get_trait(worn, name)) == 0)
    return;

  g_autofree char *path = locate_trait(name);

  mien_look_set_trait(worn, name, NULL, NULL);
  if (!value || g_strcmp0(value, mien_look_get_trait(worn, name)) == 0) {
    studio_record_set(record, path, NULL);
    return;
  }

  gboolean is_on = g_str_equal(value, "true");
  gboolean is_switch = is_on || g_str_equal(value, "false");

  studio_record_set(record, path, is_switch ? cJSON_CreateBool(is_on) : cJSON_CreateString(value));
  mien_look_set_trait(worn, name, value, NULL);
}

static gboolean
changes_only_custom_color(Overview *self, const cJSON *record)
{
  const char *color = studio_record_get_text(record, COLOR_PATH);
  g_autoptr(cJSON) recolored = studio_document_copy_record(self->document);

  if (!color || *color != '#')
    return FALSE;
  studio_record_set(recolored, COLOR_PATH, cJSON_CreateString(color));
  return cJSON_Compare(record, recolored, TRUE);
}

static void
on_look_picked(Overview *self)
{
  if (self->is_showing)
    return;

  const MienLook *picked = mien_gtk_wearer_get_look(self->picker);
  g_autoptr(MienLook) worn = mien_look_copy(mien_package_get_look(self->document->package));
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);

  for (const char *const *name = mien_look_list_traits(); *name; name++)
    write_trait(record, worn, *name, mien_look_get_trait(picked, *name));
  /* Showing the new look makes the picker notify once more, later. */
  if (cJSON_Compare(record, self->document->record, TRUE))
    return;
  /* A drag of the hue slider is one step to undo. */
  if (changes_only_custom_color(self, record))
    studio_document_set(self->document, COLOR_PATH,
                        cJSON_CreateString(mien_look_get_color(picked)));
  else
    studio_document_replace_record(self->document, record);
}

static void
on_color_answered(GtkWindow *dialog, int response, Overview *self)
{
  GdkRGBA color;

  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(dialog), &color);

  g_autofree char *text = g_strdup_printf("#%02lx%02lx%02lx", lroundf(color.red * 255),
                                          lroundf(color.green * 255), lroundf(color.blue * 255));
  if (response == GTK_RESPONSE_OK)
    studio_document_set(self->document, COLOR_PATH, cJSON_CreateString(text));
  gtk_window_destroy(dialog);
}

static void
ask_for_color(gpointer data, const char *unused)
{
  Overview *self = data;
  const MienLook *look = mien_package_get_look(self->document->package);
  GtkWindow *dialog =
      g_object_new(GTK_TYPE_COLOR_CHOOSER_DIALOG, "title", _("Custom Color"), "transient-for",
                   gtk_widget_get_root(GTK_WIDGET(self->look)), "modal", TRUE, "use-alpha", FALSE,
                   "destroy-with-parent", TRUE, NULL);
  GdkRGBA color;

  /* GDK has other colors for the palette's names. */
  if (*mien_look_get_color(look) == '#' && gdk_rgba_parse(&color, mien_look_get_color(look)))
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(dialog), &color);
  g_signal_connect(dialog, "response", G_CALLBACK(on_color_answered), self);
  gtk_window_present(dialog);
}

static void
add_trait(Overview *self, GtkListBox *list, const char *title, const char *path, MienKind kind)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_auto(GStrv) names = mien_catalog_list(catalog, kind);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  g_strv_builder_add_many(builder, "", _("Default"), NULL);
  if (kind == MIEN_KIND_ACCESSORY || kind == MIEN_KIND_COAT)
    g_strv_builder_add_many(builder, "none", _("None"), NULL);
  for (char **name = names; *name; name++)
    g_strv_builder_add_many(builder, *name, mien_gtk_get_label(kind, *name), NULL);

  g_auto(GStrv) pairs = g_strv_builder_end(builder);
  studio_choice_field_add(list, title, NULL, self->document, path, (const char *const *)pairs);
}

static void
add_feature_rows(Overview *self, GtkListBox *list)
{
  add_trait(self, list, _("Eye Style"), "avatar/look/eyeStyle", MIEN_KIND_EYE_STYLE);
  add_trait(self, list, _("Resting Mouth"), "avatar/look/restMouth", MIEN_KIND_REST_MOUTH);
  studio_row_add(list, _("Outfit"), _("The key picks an accessory and markings"),
                 studio_switch_field_new(self->document, "avatar/look/outfit", FALSE));
  add_trait(self, list, _("Accessory"), "avatar/look/accessory", MIEN_KIND_ACCESSORY);
  add_trait(self, list, _("Markings"), "avatar/look/coat", MIEN_KIND_COAT);
}

static void
add_badge_row(Overview *self, GtkListBox *list)
{
  const char *const modes[] = { "",       _("Default"), "auto",  _("Where Needed"),
                                "always", _("Always"),  "never", _("Never"),
                                NULL };

  studio_choice_field_add(list, _("Badge"), _("The state’s sign in the corner"), self->document,
                          "avatar/look/badge", modes);
}

static void
add_mark_rows(Overview *self, GtkListBox *list)
{
  const char *const actings[] = { "", _("Default"), "full", _("Full"), "quiet", _("Quiet"), NULL };

  self->picker = g_object_new(MIEN_GTK_TYPE_PICKER, "halign", GTK_ALIGN_CENTER, NULL);
  studio_custom_row_add(list, self->picker);
  g_signal_connect_swapped(self->picker, "notify::look", G_CALLBACK(on_look_picked), self);
  studio_choice_field_add(list, _("Acting"), _("With or without hands and props"), self->document,
                          "avatar/look/acting", actings);
  add_badge_row(self, list);
}

static void
add_low_poly_rows(Overview *self, GtkListBox *list)
{
  add_trait(self, list, _("Color"), COLOR_PATH, MIEN_KIND_COLOR);
  studio_row_add(list, _("Custom Color"), _("In place of the palette’s"),
                 studio_button_new(_("Choose…"), NULL, ask_for_color, self, NULL));
  add_trait(self, list, _("Face"), "avatar/look/face", MIEN_KIND_FACE);
  add_trait(self, list, _("Nose of the Line Face"), "avatar/look/nose", MIEN_KIND_NOSE);
  add_feature_rows(self, list);
  add_badge_row(self, list);
}

static void
add_picture_rows(Overview *self, GtkListBox *list)
{
  add_trait(self, list, _("Color"), COLOR_PATH, MIEN_KIND_COLOR);
  add_badge_row(self, list);
}

static void
add_placement_rows(Overview *self, GtkListBox *list)
{
  static const StudioRange scale = { 0.01, 100, 0.05, 1, NULL };
  static const StudioRange offset = { -10, 10, 0.02, 0, NULL };

  studio_row_add(list, _("Scale"), NULL,
                 studio_number_field_new(self->document, "avatar/display/scale", scale));
  studio_row_add(list, _("Shift Right"), _("In widths of the picture"),
                 studio_number_field_new(self->document, "avatar/display/offsetX", offset));
  studio_row_add(list, _("Shift Down"), NULL,
                 studio_number_field_new(self->document, "avatar/display/offsetY", offset));
}

static void
show_look(Overview *self)
{
  StudioAvatarType type = studio_record_get_avatar_type(self->document->record);
  GtkListBox *list = self->look;

  if (!gtk_list_box_get_row_at_index(list, 0) || type != self->type) {
    self->type = type;
    self->picker = NULL;
    studio_list_clear(list);
    if (type == STUDIO_AVATAR_LOW_POLY)
      add_low_poly_rows(self, list);
    if (type == STUDIO_AVATAR_IMAGE)
      add_picture_rows(self, list);
    if (type == STUDIO_AVATAR_MARK)
      add_mark_rows(self, list);
    else
      add_placement_rows(self, list);
  }
  self->is_showing = TRUE;
  if (self->picker)
    mien_gtk_wearer_set_look(self->picker, mien_package_get_look(self->document->package));
  self->is_showing = FALSE;
}

GtkWidget *
studio_overview_new(StudioDocument *document)
{
  GtkWidget *page = adw_preferences_page_new();
  Overview *self = studio_state_new(page, sizeof *self);
  GtkListBox *identity = studio_group_add(page, NULL, NULL, NULL);

  self->document = document;
  studio_text_field_add(identity, _("Name"), document, "name");
  studio_text_field_add(identity, _("ID for Apps"), document, "id");
  self->findings = studio_group_add(page, _("Findings"), NULL, NULL);
  studio_list_set_placeholder(self->findings, _("Nothing is wrong with its files"));
  self->look = studio_group_add(page, _("Look"), NULL, NULL);
  studio_wear_add(page, document);
  self->capabilities = studio_group_add(page, _("Capabilities"), NULL, NULL);
  studio_document_follow(document, "changed", page, G_CALLBACK(show_look), self);
  studio_document_follow(document, "body-changed", page, G_CALLBACK(show_capabilities), self);
  studio_document_follow(document, "changed", page, G_CALLBACK(show_findings), self);
  return page;
}
