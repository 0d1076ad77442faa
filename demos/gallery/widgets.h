/* The small widgets and helpers that pages are made of. */
#pragma once

#include <adwaita.h>
#include <glib/gi18n.h>
#include <mien-gtk/mien-gtk.h>

#include "apps/common/widgets.h"

/* Starts at the leading edge, and ends in an ellipsis. `classes` are CSS's, between spaces. */
GtkWidget *demo_label_new(const char *text, const char *classes);
/* For beside a name, so a screen reader passes over it. */
GtkWidget *demo_avatar_new(int size);
/* Each item activates the action with one of the names, which are gestures or emotes. */
void demo_menu_fill(GtkMenuButton *button, const char *action, char **names);

char **demo_list_names(MienKind kind);
/* Mien's label for a name, or else the name with a capital and spaces. */
char *demo_dup_label(MienKind kind, const char *name);
/* A HUD of any kind, with its dial this far round, from 0 to 100. */
char *demo_dup_sample_hud(const char *kind, int percent);

MienTheme demo_get_theme(void);
