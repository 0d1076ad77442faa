/* Who the character is, what its body can do, and what is wrong with its files. */
#include <string.h>

#include "body.h"
#include "fields.h"
#include "look.h"
#include "pages.h"
#include "widgets.h"

#define MOST_UNASKED_MESSAGES 3

typedef struct {
  StudioDocument *document;
  GtkListBox *abilities, *findings;
} Overview;

static const char *const FINDINGS[][2] = {
  { "missing-asset", "A file is missing" },
  { "missing-clip", "A mapped clip is missing" },
  { "missing-expression", "A mapped expression is missing" },
  { "missing-fallback", "A fallback leads nowhere" },
  { "fallback-cycle", "Fallbacks go round in a circle" },
  { "unknown-key", "Mien does not know a setting, and keeps it" },
  { "inexact-path", "A file’s name is spelled differently" },
  { "invalid-field", "A setting has the wrong kind of value" },
  { "wrong-counts", "A clip miscounts its curves, and plays anyway" },
  { "odd-asset", "A file has a harmless flaw" },
  { "malformed-asset", "A broken file is left out" },
  { "unreadable-asset", "An unreadable file is left out" },
  { "oversized-asset", "A file is too large, and is left out" },
  { "over-budget", "It has more triangles than its budget" },
  { "seam-mismatch", "Two parts do not meet cleanly" },
  { "duplicate-part", "Two parts have one name" },
  { "empty-part", "A part is empty" },
  { "too-many-findings", "There is more than can be listed" },
};

static const char *
explain_code(const char *code)
{
  for (gsize i = 0; i < G_N_ELEMENTS(FINDINGS); i++) {
    if (g_str_equal(code, FINDINGS[i][0]))
      return FINDINGS[i][1];
  }
  return "Something needs a look";
}

/* A message may start with the whole path of its file. */
static const char *
skip_folders(const char *message)
{
  const char *end = *message == '/' ? strstr(message, ": ") : NULL;

  return end ? g_strrstr_len(message, end - message, "/") + 1 : message;
}

static void
unfold(gpointer row, const char *messages)
{
  studio_row_set_subtitle(row, messages);
  gtk_widget_set_visible(g_object_get_data(row, "unfold"), FALSE);
}

/* One row for each code, as a model may well lack twenty sounds. */
static void
add_findings(Overview *self, MienFindings *findings, const char *wanted)
{
  GtkWidget *row = studio_row_add(self->findings, explain_code(wanted), NULL, NULL);
  g_autoptr(GString) messages = g_string_new(NULL);
  guint count = 0;

  for (guint i = 0; i < mien_findings_get_length(findings); i++) {
    const char *code = NULL;
    const char *message = mien_findings_get_message(findings, i, NULL, &code, NULL);

    if (!g_str_equal(code, wanted))
      continue;
    g_string_append_printf(messages, "%s%s", count > 0 ? "\n" : "", skip_folders(message));
    if (++count <= MOST_UNASKED_MESSAGES)
      studio_row_set_subtitle(row, messages->str);
  }
  if (count > MOST_UNASKED_MESSAGES) {
    g_autofree char *label = g_strdup_printf("Show All %u", count);
    GtkWidget *button = studio_button_new(label, NULL, unfold, row, messages->str);

    g_object_set_data(G_OBJECT(row), "unfold", button);
    studio_row_append(row, button);
  }
  studio_row_append(row, gtk_image_new_from_icon_name("dialog-warning-symbolic"));
}

static void
show_findings(gpointer data)
{
  Overview *self = data;
  MienFindings *findings = mien_package_get_findings(studio_document_get_package(self->document));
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
  studio_row_append(studio_row_add(self->abilities, title, NULL, NULL),
                    studio_value_new(value, "dim-label"));
}

static void
add_count(Overview *self, const char *title, int count)
{
  g_autofree char *text = count > 0 ? g_strdup_printf("%d", count) : g_strdup("None");

  add_fact(self, title, text);
}

static void
show_abilities(gpointer data)
{
  static const char *const counts[][2] = { { "expressions", "Expressions" },
                                           { "parameters", "Parameters" },
                                           { "partGroups", "Sets of parts to switch between" } };
  static const char *const skills[][2] = { { "lipSyncParameterIds", "Moves its lips" },
                                           { "eyeBlinkParameterIds", "Blinks" },
                                           { "supportsGaze", "Moves its eyes" },
                                           { "supportsAngle", "Turns its head" },
                                           { "supportsMouthForm", "Smiles and frowns" } };
  Overview *self = data;
  g_autoptr(GArray) clips = studio_body_list_clips(self->document);

  studio_list_clear(self->abilities);
  add_count(self, "Clips", (int)clips->len);
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
    add_count(self, counts[i][1],
              cJSON_GetArraySize(studio_body_get(self->document, counts[i][0])));
  for (gsize i = 0; i < G_N_ELEMENTS(skills); i++) {
    const cJSON *skill = studio_body_get(self->document, skills[i][0]);

    add_fact(self, skills[i][1], cJSON_IsTrue(skill) || studio_first_child(skill) ? "Yes" : "No");
  }
}

GtkWidget *
studio_overview_new(StudioDocument *document)
{
  GtkBox *column = NULL;
  GtkWidget *page = studio_page_new(&column);
  Overview *self = studio_state_new(page, sizeof *self);
  GtkListBox *identity = studio_group_add(column, NULL, NULL, NULL);

  self->document = document;
  studio_row_add(identity, "Name", NULL, studio_text_field_new(document, "name"));
  studio_row_add(identity, "Id", "What apps know it by", studio_text_field_new(document, "id"));
  self->findings = studio_group_add(column, "Findings", NULL, NULL);
  studio_list_set_placeholder(self->findings, "Nothing is wrong with its files.");
  gtk_box_append(column, studio_look_editor_new(document));
  self->abilities = studio_group_add(column, "Capabilities", NULL, NULL);
  studio_document_follow(document, "body-changed", page, show_abilities, self);
  studio_document_follow(document, "changed", page, show_findings, self);
  return page;
}
