/* GTK helpers that the apps share. */
#pragma once

#include <gtk/gtk.h>

/* A box of the children up to NULL. `css_class` may be NULL. */
gpointer app_box_new(GtkOrientation orientation, int spacing, const char *css_class,
                     ...) G_GNUC_NULL_TERMINATED;
void app_set_css_class(gpointer widget, const char *name, gboolean present);
void app_set_accessible_label(gpointer widget, const char *label);
/* Scrolling a page past a spin button or a slider must not change its number. */
void app_ignore_scrolling(GtkWidget *widget);
/* `trigger` is as in "<Control>z". */
void app_add_shortcut(gpointer widget, GtkPropagationPhase phase, const char *trigger,
                      const char *action);
void app_style_load(const char *sheet_resource);

/* Shows a modal file chooser, which frees itself after "response". `name` is the one to offer for a
 * new file, which may be a whole path, or the ending of those to open. */
GObject *app_show_file_chooser(gpointer widget, const char *title, GtkFileChooserAction mode,
                               const char *name);
