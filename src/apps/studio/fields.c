#include "fields.h"

#include <math.h>

#include "widgets.h"

typedef struct Field Field;

struct Field {
  StudioDocument *document;
  char *path;
  gpointer widget;
  void (*show)(Field *field, const cJSON *value);
  gboolean is_showing;
  StudioRange range;
  GPtrArray *values;
};

static void
field_free(gpointer data)
{
  Field *field = data;

  g_free(field->path);
  g_clear_pointer(&field->values, g_ptr_array_unref);
  g_free(field);
}

static void
refresh(Field *field)
{
  field->is_showing = TRUE;
  field->show(field, studio_record_get(field->document->record, field->path));
  field->is_showing = FALSE;
}

static void
store(Field *field, cJSON *value)
{
  if (field->is_showing)
    cJSON_Delete(value);
  else
    studio_document_set(field->document, field->path, value);
}

static Field *
bind_field(Field draft, const char *path, const char *signal, void (*on_edited)(Field *field))
{
  Field *field = g_memdup2(&draft, sizeof draft);

  field->path = g_strdup(path);
  g_object_set_data_full(field->widget, "studio-field", field, field_free);
  studio_document_follow(field->document, "changed", field->widget, G_CALLBACK(refresh), field);
  g_signal_connect_swapped(field->widget, signal, G_CALLBACK(on_edited), field);
  return field;
}

/* An editable keeps these keys for itself, even with its own history off. */
static void
share_history(GtkWidget *editable)
{
  gtk_editable_set_enable_undo(GTK_EDITABLE(editable), FALSE);
  app_add_shortcut(editable, GTK_PHASE_CAPTURE, "<Control>z", "studio.undo");
  app_add_shortcut(editable, GTK_PHASE_CAPTURE, "<Control><Shift>z", "studio.redo");
}

static void
show_text(Field *field, const cJSON *value)
{
  const char *text = cJSON_IsString(value) ? value->valuestring : "";

  if (!g_str_equal(text, gtk_editable_get_text(field->widget)))
    gtk_editable_set_text(field->widget, text);
}

/* The focus also leaves an entry that is being destroyed. */
static void
refresh_if_shown(Field *field)
{
  if (gtk_widget_get_mapped(field->widget))
    refresh(field);
}

/* An empty entry is not stored, since the user is about to type another text. */
static void
on_text_edited(Field *field)
{
  const char *text = gtk_editable_get_text(field->widget);

  if (*text)
    store(field, cJSON_CreateString(text));
}

void
studio_text_field_add(GtkListBox *list, const char *title, StudioDocument *document,
                      const char *path)
{
  GtkWidget *entry = g_object_new(ADW_TYPE_ENTRY_ROW, "title", title, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new();
  Field *field = bind_field((Field){ document, .widget = entry, .show = show_text }, path,
                            "changed", on_text_edited);

  g_signal_connect_swapped(focus, "leave", G_CALLBACK(refresh_if_shown), field);
  gtk_widget_add_controller(entry, focus);
  share_history(entry);
  gtk_list_box_append(list, entry);
}

static void
show_switch(Field *field, const cJSON *value)
{
  gtk_switch_set_active(field->widget,
                        cJSON_IsBool(value) ? cJSON_IsTrue(value) : field->range.fallback > 0);
}

static void
on_switch_edited(Field *field)
{
  store(field, cJSON_CreateBool(gtk_switch_get_active(field->widget)));
}

GtkWidget *
studio_switch_field_new(StudioDocument *document, const char *path, gboolean fallback)
{
  Field field = { document, .widget = gtk_switch_new(), .show = show_switch,
                  .range.fallback = fallback };

  return bind_field(field, path, "notify::active", on_switch_edited)->widget;
}

static void
show_number(Field *field, const cJSON *value)
{
  gtk_spin_button_set_value(field->widget,
                            cJSON_IsNumber(value) ? value->valuedouble : field->range.fallback);
}

static gboolean
is_unset(const Field *field)
{
  return field->range.unset_label && gtk_spin_button_get_value(field->widget) <= field->range.min;
}

/* Steps of 0.05 add up rounding errors. */
static double
get_number(const Field *field)
{
  return round(gtk_spin_button_get_value(field->widget) * 1e6) / 1e6 + 0.0;
}

static void
on_number_edited(Field *field)
{
  store(field, is_unset(field) ? NULL : cJSON_CreateNumber(get_number(field)));
}

static char *
format_number(const Field *field)
{
  if (is_unset(field))
    return g_strdup(field->range.unset_label);
  return g_strdup_printf("%g", get_number(field));
}

static gboolean
write_number(Field *field)
{
  g_autofree char *text = format_number(field);

  if (!g_str_equal(text, gtk_editable_get_text(field->widget)))
    gtk_editable_set_text(field->widget, text);
  return TRUE;
}

/* Keeps the value if the text is unchanged (it may be rounded) or is not a number. */
static int
read_number(Field *field, double *value)
{
  g_autofree char *shown = format_number(field);
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(field->widget)));
  const char *unset_label = field->range.unset_label;
  char *end = NULL;

  *value = g_strtod(text, &end);
  if (unset_label && (!*text || g_ascii_strcasecmp(text, unset_label) == 0))
    *value = field->range.min;
  else if (g_str_equal(text, shown) || !*text || *end || !isfinite(*value))
    *value = gtk_spin_button_get_value(field->widget);
  return TRUE;
}

GtkWidget *
studio_number_field_new(StudioDocument *document, const char *path, StudioRange range)
{
  GtkWidget *spin = gtk_spin_button_new_with_range(range.min, range.max, range.step);

  g_object_set(spin, "numeric", FALSE, "width-chars", 5, "max-width-chars", 5, NULL);
  app_ignore_scrolling(spin);
  share_history(spin);

  Field *field =
      bind_field((Field){ document, .widget = spin, .show = show_number, .range = range }, path,
                 "value-changed", on_number_edited);

  g_signal_connect_swapped(spin, "output", G_CALLBACK(write_number), field);
  g_signal_connect_swapped(spin, "input", G_CALLBACK(read_number), field);
  write_number(field);
  return spin;
}

void
studio_number_field_set_fallback(GtkWidget *spin, double fallback)
{
  Field *field = g_object_get_data(G_OBJECT(spin), "studio-field");

  field->range.fallback = fallback;
  refresh(field);
}

/* A value that is not on offer, such as a missing expression, is shown as it is. */
static void
show_choice(Field *field, const cJSON *value)
{
  guint index = 0;

  if (cJSON_IsString(value) &&
      !g_ptr_array_find_with_equal_func(field->values, value->valuestring, g_str_equal, &index)) {
    index = field->values->len;
    g_ptr_array_add(field->values, g_strdup(value->valuestring));
    gtk_string_list_append(GTK_STRING_LIST(adw_combo_row_get_model(field->widget)),
                           value->valuestring);
  }
  adw_combo_row_set_selected(field->widget, index);
}

static void
on_choice_edited(Field *field)
{
  guint index = adw_combo_row_get_selected(field->widget);

  if (index < field->values->len)
    store(field, index > 0 ? cJSON_CreateString(field->values->pdata[index]) : NULL);
}

void
studio_choice_field_add(GtkListBox *list, const char *title, const char *hint,
                        StudioDocument *document, const char *path, const char *const *pairs)
{
  GtkStringList *labels = gtk_string_list_new(NULL);
  Field field = { document, .show = show_choice, .values = g_ptr_array_new_with_free_func(g_free) };

  for (; *pairs; pairs += 2) {
    g_ptr_array_add(field.values, g_strdup(pairs[0]));
    gtk_string_list_append(labels, pairs[1]);
  }
  field.widget = studio_combo_row_add(list, title, hint, labels);
  bind_field(field, path, "notify::selected", on_choice_edited);
}
