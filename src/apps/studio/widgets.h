/* What the pages are made of. */
#pragma once

#include "apps/common/widgets.h"

/* Puts its first child beside its second, or above it when there is little width. */
G_DECLARE_FINAL_TYPE(StudioSplit, studio_split, STUDIO, SPLIT, GtkWidget)

typedef void (*StudioAction)(gpointer data, const char *argument);

/* Zeroed memory that goes with a widget. */
gpointer studio_state_new(gpointer widget, gsize size);

/* A scrolling column. */
GtkWidget *studio_page_new(GtkBox **column);
/* A heading, a hint and a list; the first two and `extra`, beside the heading, may be NULL. */
GtkListBox *studio_group_add(GtkBox *column, const char *title, const char *hint, GtkWidget *extra);
/* What an empty list says. */
void studio_list_set_placeholder(GtkListBox *list, const char *text);
void studio_list_clear(GtkListBox *list);
/* Clears a list and returns TRUE, unless it was last filled for the same summary of its contents.
 * Rows that stay keep the keyboard focus. */
gboolean studio_list_renew(GtkListBox *list, const char *summary);

GtkWidget *studio_row_add(GtkListBox *list, const char *title, const char *subtitle,
                          GtkWidget *control);
void studio_row_append(GtkWidget *row, GtkWidget *control);
void studio_row_set_subtitle(GtkWidget *row, const char *subtitle);
/* Makes the whole row a button, marked by an icon unless that is NULL. */
void studio_row_set_action(GtkWidget *row, const char *icon, StudioAction action, gpointer data,
                           const char *argument);

GtkWidget *studio_label_new(const char *text, const char *css_class);
/* A word or two at the end of a row, which never wraps. */
GtkWidget *studio_value_new(const char *text, const char *css_class);
/* With an icon, the label is the tooltip. */
GtkWidget *studio_button_new(const char *label, const char *icon, StudioAction action,
                             gpointer data, const char *argument);
/* Takes the labels. A long one, such as a model's own name, does not widen the window. */
GtkWidget *studio_drop_down_new(GtkStringList *labels);
/* A button that opens a list to search. `fill` adds the rows each time. */
GtkWidget *studio_chooser_new(const char *label, void (*fill)(gpointer data, GtkListBox *list),
                              gpointer data);

/* As app_show_file_chooser(). Calls back with the path, unless the user cancels. */
void studio_choose_file(gpointer widget, const char *title, GtkFileChooserAction mode,
                        const char *name, StudioAction action, gpointer data);
