#pragma once

#include <gtk/gtk.h>

/* For a widget's init. Gives Mien's stylesheet to every display that the widget is ever on. */
void mien_gtk_use_stylesheet(GtkWidget *widget);
