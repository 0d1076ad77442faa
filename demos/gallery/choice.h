/* Drop-downs that choose among the catalog's names. */
#pragma once

#include <mien-gtk/mien-gtk.h>

/* An optional choice starts with “None”, whose name is NULL. */
void demo_choice_fill(GtkDropDown *choice, MienKind kind, gboolean optional);
const char *demo_choice_get_name(GtkDropDown *choice);
/* Keeps the choice and a string property the same. */
void demo_choice_bind(GtkDropDown *choice, gpointer object, const char *property);
