/* The small widgets and helpers that pages are made of. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#include "apps/common/widgets.h"

/* Centers its one child, and lets it grow no wider than `width`. */
G_DECLARE_FINAL_TYPE(DemoClamp, demo_clamp, DEMO, CLAMP, GtkWidget)
/* A row of a card: a `title` with a mnemonic, and the `control` that it names. */
G_DECLARE_FINAL_TYPE(DemoRow, demo_row, DEMO, ROW, GtkBox)

/* Starts at the leading edge, and ends in an ellipsis. `classes` are CSS's, between spaces. */
GtkWidget *demo_label_new(const char *text, const char *classes);
/* For beside a name, so a screen reader passes over it. */
GtkWidget *demo_avatar_new(int size);

char **demo_list_names(MienKind kind);
/* Mien's label for a name, or else the name with a capital and spaces. */
char *demo_dup_label(MienKind kind, const char *name);
/* A HUD of any kind, with its dial this far round, from 0 to 100. */
char *demo_dup_sample_hud(const char *kind, int percent);

void demo_style_set_dark(gboolean dark);
gboolean demo_style_is_dark(GtkWidget *widget);

/* Offers the catalog's names. An optional choice starts with “None”, whose name is NULL. */
void demo_choice_fill(GtkDropDown *choice, MienKind kind, gboolean optional);
void demo_choice_fill_words(GtkDropDown *choice, const char *const *words);
const char *demo_choice_get_name(GtkDropDown *choice);
/* Keeps the choice and a string property the same. */
void demo_choice_bind(GtkDropDown *choice, gpointer object, const char *property);
