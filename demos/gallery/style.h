/* The style sheet, and light or dark, on any version of GTK. */
#pragma once

#include <gtk/gtk.h>

void demo_style_load(void);
void demo_style_set_dark(gboolean dark);
gboolean demo_style_is_dark(GtkWidget *widget);
