/* The Character page's list of expressions, in which those that stay on are ticked. */
#include "pages.h"
#include "widgets.h"

#define WEAR_PATH "avatar/wear"

typedef struct {
  StudioDocument *document;
  GtkListBox *list;
} Wear;

static GtkCheckButton *
check_at(Wear *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, index);

  return row ? GTK_CHECK_BUTTON(adw_action_row_get_activatable_widget(ADW_ACTION_ROW(row))) : NULL;
}

static const char *
name_of(GtkCheckButton *check)
{
  return g_object_get_data(G_OBJECT(check), "expression");
}

/* What is put on goes last, and so applies over the rest. */
static void
on_toggled(GtkCheckButton *check, Wear *self)
{
  const char *const *worn = mien_package_get_wear(self->document->package);
  gboolean is_on = gtk_check_button_get_active(check);
  g_autoptr(cJSON) names = cJSON_CreateArray();

  if (is_on == g_strv_contains(worn, name_of(check)))
    return;
  for (; *worn; worn++) {
    if (!g_str_equal(*worn, name_of(check)))
      cJSON_AddItemToArray(names, cJSON_CreateString(*worn));
  }
  if (is_on)
    cJSON_AddItemToArray(names, cJSON_CreateString(name_of(check)));
  studio_document_set(self->document, WEAR_PATH, names->child ? g_steal_pointer(&names) : NULL);
}

static void
add_row(Wear *self, const char *name, gboolean is_missing)
{
  AdwActionRow *row = studio_row_add(self->list, name, is_missing ? _("Missing") : NULL, NULL);
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set_data_full(G_OBJECT(check), "expression", g_strdup(name), g_free);
  adw_action_row_add_prefix(row, check);
  adw_action_row_set_activatable_widget(row, check);
  g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), self);
}

/* The package's expressions, and then any that its record wears but it lacks. */
static char **
list_names(const MienPackage *package)
{
  const char *const *known = mien_package_list_expressions(package);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  g_strv_builder_addv(names, (const char **)known);
  for (const char *const *worn = mien_package_get_wear(package); *worn; worn++) {
    if (!g_strv_contains(known, *worn))
      g_strv_builder_add(names, *worn);
  }
  return g_strv_builder_end(names);
}

static void
show_wear(Wear *self)
{
  const MienPackage *package = self->document->package;
  guint known = g_strv_length((char **)mien_package_list_expressions(package));
  g_auto(GStrv) names = list_names(package);
  g_autofree char *lines = g_strjoinv("\n", names);
  g_autofree char *summary = g_strdup_printf("%u\n%s", known, lines);
  GtkCheckButton *check;

  gtk_widget_set_visible(studio_list_get_group(self->list), *names != NULL);
  if (studio_list_renew(self->list, summary)) {
    for (guint i = 0; names[i]; i++)
      add_row(self, names[i], i >= known);
  }
  for (int i = 0; (check = check_at(self, i)); i++)
    gtk_check_button_set_active(check,
                                g_strv_contains(mien_package_get_wear(package), name_of(check)));
}

void
studio_wear_add(GtkWidget *page, StudioDocument *document)
{
  GtkListBox *list = studio_group_add(
      page, _("Wear"), _("Ticked expressions stay on in every state, under the emotions"), NULL);
  Wear *self = studio_state_new(list, sizeof *self);

  *self = (Wear){ document, list };
  studio_document_follow(document, "changed", list, G_CALLBACK(show_wear), self);
}
