/* Small pieces that pages make in code. */
#pragma once

#include <mien-gtk/mien-gtk.h>

/* Starts at the leading edge, and ends in an ellipsis. `classes` are CSS's, between spaces. */
GtkWidget *demo_label_new(const char *text, const char *classes);
/* For beside a name, so a screen reader passes over it. */
GtkWidget *demo_avatar_new(int size);
void demo_set_css_class(gpointer widget, const char *name, gboolean present);

char **demo_list_names(MienKind kind);
/* Mien's label for a name, or else the name with a capital and spaces. */
char *demo_dup_label(MienKind kind, const char *name);
/* A HUD of any kind, with its dial this far round, from 0 to 100. */
char *demo_dup_sample_hud(const char *kind, int percent);
