/* The workbench's raw parameters and sets of parts. */
#include <math.h>

#include "body.h"
#include "pages.h"
#include "widgets.h"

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
  GtkWidget *row;
} Slider;

static GtkListBoxRow *
get_row(GtkListBox *list, int index)
{
  return gtk_list_box_get_row_at_index(list, index);
}

static gpointer
get_control(GtkListBoxRow *row)
{
  return g_object_get_data(G_OBJECT(row), "control");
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

  studio_row_set_subtitle(slider->row, text);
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
                                  "width-request", 170, NULL);
  Slider *slider = studio_state_new(scale, sizeof *slider);

  *slider = (Slider){ studio_document_get_character(self->document),
                      g_intern_string(studio_record_get_text(parameter, "id")), GTK_RANGE(scale),
                      g_object_new(GTK_TYPE_CHECK_BUTTON, "tooltip-text", "Hold This Value", NULL),
                      NULL };

  GtkWidget *row = slider->row = studio_row_add(self->sliders, slider->id, NULL, scale);

  gtk_accessible_update_property(GTK_ACCESSIBLE(slider->hold), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 "Hold This Value", -1);
  show_value(slider);
  g_signal_connect_swapped(scale, "value-changed", G_CALLBACK(show_value), slider);
  studio_ignore_scrolling(scale);
  studio_row_append(row, GTK_WIDGET(slider->hold));
  g_object_set_data(G_OBJECT(row), "control", slider);
  g_signal_connect_swapped(scale, "change-value", G_CALLBACK(on_slider_moved), slider);
  g_signal_connect_swapped(slider->hold, "toggled", G_CALLBACK(apply_slider), slider);
}

static gboolean
follow_character(gpointer data)
{
  Parameters *self = data;

  for (int i = 0; get_row(self->sliders, i); i++) {
    Slider *slider = get_control(get_row(self->sliders, i));
    double value = mien_character_get_parameter(slider->character, slider->id);

    if (!gtk_check_button_get_active(slider->hold) && !isnan(value))
      gtk_range_set_value(slider->scale, value);
  }
  return G_SOURCE_CONTINUE;
}

static void
start_following(Parameters *self)
{
  self->timeout = g_timeout_add(FOLLOW_MILLISECONDS, follow_character, self);
}

static void
stop_following(Parameters *self)
{
  g_clear_handle_id(&self->timeout, g_source_remove);
}

static void
apply_parts(Parameters *self)
{
  MienCharacter *character = studio_document_get_character(self->document);

  mien_character_unset_parts(character);
  for (int i = 0; get_row(self->parts, i); i++) {
    GtkDropDown *choice = get_control(get_row(self->parts, i));

    if (gtk_drop_down_get_selected(choice) > 0)
      mien_character_set_part(
          character, gtk_string_object_get_string(gtk_drop_down_get_selected_item(choice)), NULL);
  }
}

static void
add_part_set(Parameters *self, const cJSON *set, int number)
{
  GtkStringList *names = gtk_string_list_new((const char *[]){ "Automatic", NULL });
  g_autofree char *title = g_strdup_printf("Set %d", number);

  STUDIO_FOREACH (part, set)
    gtk_string_list_append(names, part->valuestring);

  GtkWidget *choice = studio_drop_down_new(names);

  g_object_set_data(G_OBJECT(studio_row_add(self->parts, title, NULL, choice)), "control", choice);
  g_signal_connect_swapped(choice, "notify::selected", G_CALLBACK(apply_parts), self);
}

static void
rebuild(gpointer data)
{
  Parameters *self = data;
  int count = 0;

  studio_list_clear(self->parts);
  STUDIO_FOREACH (set, studio_body_get(self->document, "partGroups"))
    add_part_set(self, set, ++count);
  studio_group_set_visible(self->parts, count > 0);
  studio_list_clear(self->sliders);
  STUDIO_FOREACH (parameter, studio_body_get(self->document, "parameters"))
    add_slider(self, parameter);
}

/* Each edit brings a new package, which lets go of all that was held. */
static void
hold_again(gpointer data)
{
  Parameters *self = data;

  for (int i = 0; get_row(self->sliders, i); i++)
    apply_slider(get_control(get_row(self->sliders, i)));
  apply_parts(self);
}

static void
release_all(gpointer data, const char *unused)
{
  Parameters *self = data;

  for (int i = 0; get_row(self->sliders, i); i++)
    gtk_check_button_set_active(((Slider *)get_control(get_row(self->sliders, i)))->hold, FALSE);
}

GtkWidget *
studio_parameters_new(StudioDocument *document)
{
  GtkBox *column = NULL;
  GtkWidget *page = studio_page_new(&column);
  Parameters *self = studio_state_new(page, sizeof *self);

  self->document = document;
  self->parts = studio_group_add(column, "Parts", "One part of each set shows at a time", NULL);
  self->sliders = studio_group_add(column, "Parameters", "Move one to hold it; this is not saved",
                                   studio_button_new("Release All", NULL, release_all, self, NULL));
  g_signal_connect_swapped(page, "map", G_CALLBACK(start_following), self);
  g_signal_connect_swapped(page, "unmap", G_CALLBACK(stop_following), self);
  studio_document_follow(document, "body-changed", page, rebuild, self);
  studio_document_follow(document, "changed", page, hold_again, self);
  return page;
}
