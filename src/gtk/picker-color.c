#include "picker-color.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The stylesheet paints the slider with these. */
#define SATURATION 0.7F
#define VALUE 0.85F
#define FULL_TURN 360

struct _MienGtkColorRow {
  GtkBox parent_instance;
  MienGtkWearer *wearer;
  GtkWidget *slider, *entry;
  gboolean is_sliding;
};

G_DEFINE_FINAL_TYPE(MienGtkColorRow, mien_gtk_color_row, GTK_TYPE_BOX)

static void
on_slid(MienGtkColorRow *self)
{
  float hue = (float)gtk_range_get_value(GTK_RANGE(self->slider)) / FULL_TURN;
  GdkRGBA rgba = { .alpha = 1 };

  gtk_hsv_to_rgb(hue, SATURATION, VALUE, &rgba.red, &rgba.green, &rgba.blue);

  g_autofree char *color = gdk_rgba_to_string(&rgba);
  self->is_sliding = TRUE;
  mien_gtk_wearer_set_color(self->wearer, color, NULL);
  self->is_sliding = FALSE;
}

static void
set_invalid(MienGtkColorRow *self, gboolean is_invalid)
{
  if (is_invalid)
    gtk_widget_add_css_class(self->entry, "error");
  else
    gtk_widget_remove_css_class(self->entry, "error");
  gtk_accessible_update_state(
      GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_STATE_INVALID,
      is_invalid ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static void
on_entered(MienGtkColorRow *self)
{
  g_autofree char *color = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));

  if (*g_strstrip(color))
    set_invalid(self, !mien_gtk_wearer_set_color(self->wearer, color, NULL));
}

static void
show_hue(MienGtkColorRow *self, const char *color)
{
  GdkRGBA rgba;
  float hue;

  /* The palette's names are CSS names too, of about the same hues. */
  if (!gdk_rgba_parse(&rgba, color))
    return;
  gtk_rgb_to_hsv(rgba.red, rgba.green, rgba.blue, &hue, NULL, NULL);
  g_signal_handlers_block_by_func(self->slider, G_GNUC_EXTENSION(gpointer) on_slid, self);
  gtk_range_set_value(GTK_RANGE(self->slider), (double)hue * FULL_TURN);
  g_signal_handlers_unblock_by_func(self->slider, G_GNUC_EXTENSION(gpointer) on_slid, self);
}

void
mien_gtk_color_row_update(MienGtkColorRow *self)
{
  const char *color = mien_gtk_wearer_get_color(self->wearer);
  gboolean is_custom = strpbrk(color, "#(") != NULL;

  if (!self->is_sliding)
    show_hue(self, color);
  gtk_editable_set_text(GTK_EDITABLE(self->entry), is_custom ? color : "");
  set_invalid(self, FALSE);
}

static void
mien_gtk_color_row_class_init(MienGtkColorRowClass *klass)
{
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "custom-color");
}

static void
add_control(MienGtkColorRow *self, GtkWidget *control, const char *label)
{
  gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_box_append(GTK_BOX(self), control);
}

static void
mien_gtk_color_row_init(MienGtkColorRow *self)
{
  self->slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, FULL_TURN, 5);
  g_object_set(self->slider, "has-origin", FALSE, "hexpand", TRUE, NULL);
  g_signal_connect_swapped(self->slider, "value-changed", G_CALLBACK(on_slid), self);
  add_control(self, self->slider, _("Hue"));

  self->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 9, "max-width-chars", 9,
                             "placeholder-text", "#rrggbb", NULL);
  g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_entered), self);
  add_control(self, self->entry, _("Custom Color"));
}

GtkWidget *
mien_gtk_color_row_new(MienGtkWearer *wearer)
{
  MienGtkColorRow *self = g_object_new(mien_gtk_color_row_get_type(), NULL);

  self->wearer = wearer;
  return GTK_WIDGET(self);
}
