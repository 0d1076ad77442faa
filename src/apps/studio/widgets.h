/* What the pages are made of. Every string here is plain text, never markup. */
#pragma once

#include <adwaita.h>

#include "apps/common/language.h"
#include "apps/common/widgets.h"

typedef void (*StudioAction)(gpointer data, const char *argument);

/* Zeroed memory that goes with a widget. */
gpointer studio_state_new(gpointer widget, gsize size);

/* Adds a group to an AdwPreferencesPage or a GtkBox, and returns its list. The title, the hint and
 * `extra`, which goes beside them, may be NULL. */
GtkListBox *studio_group_add(gpointer parent, const char *title, const char *hint,
                             GtkWidget *extra);
/* The group that a list is in. */
GtkWidget *studio_list_get_group(GtkListBox *list);
/* What an empty list says. */
void studio_list_set_placeholder(GtkListBox *list, const char *text);
void studio_list_clear(GtkListBox *list);
/* Clears a list and returns TRUE, unless it was last filled for the same summary of its contents.
 * Rows that stay keep the keyboard focus. */
gboolean studio_list_renew(GtkListBox *list, const char *summary);

/* An AdwActionRow. The subtitle and the control may be NULL. */
gpointer studio_row_add(GtkListBox *list, const char *title, const char *subtitle,
                        GtkWidget *control);
/* Takes the labels. */
AdwComboRow *studio_combo_row_add(GtkListBox *list, const char *title, const char *subtitle,
                                  GtkStringList *labels);
/* A row that holds only this widget. */
void studio_custom_row_add(GtkListBox *list, gpointer child);
void studio_row_append(AdwActionRow *row, GtkWidget *control);
void studio_row_add_warning(AdwActionRow *row);
/* Makes the whole row a button, marked by an icon unless that is NULL. */
void studio_row_set_action(AdwActionRow *row, const char *icon, StudioAction action, gpointer data,
                           const char *argument);

/* A message may start with the whole path of its file. */
const char *studio_skip_folders(const char *message);

GtkWidget *studio_label_new(const char *text, const char *css_class);
/* A word or two at the end of a row, which never wraps. */
GtkWidget *studio_value_new(const char *text, const char *css_class);
/* With an icon, the label is the tooltip. */
GtkWidget *studio_button_new(const char *label, const char *icon, StudioAction action,
                             gpointer data, const char *argument);
/* A flat button for the heading of a group, which opens a popover with this child. */
GtkWidget *studio_add_button_new(const char *label, gpointer child);
/* Such a button, with a list to search. `fill` adds the rows each time. */
GtkWidget *studio_chooser_new(const char *label, void (*fill)(gpointer data, GtkListBox *list),
                              gpointer data);

/* It takes the place of the last, so that a run of saves leaves no queue. */
G_GNUC_PRINTF(2, 3)
void studio_toast(AdwToastOverlay *overlay, const char *format, ...);

/* As app_show_file_chooser(). Calls back with the path, unless the user cancels. */
void studio_choose_file(gpointer widget, const char *title, GtkFileChooserAction mode,
                        const char *name, StudioAction action, gpointer data);
