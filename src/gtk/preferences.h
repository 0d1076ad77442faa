/* What a widget's surroundings ask of a character, on every version of GTK. */
#pragma once

#include <mien-gtk/mien-gtk.h>

/* The kind of page that the widget is on. */
MienTheme mien_gtk_preferred_theme(GtkWidget *widget);

gboolean mien_gtk_prefers_reduced_motion(GtkSettings *settings);
gboolean mien_gtk_prefers_high_contrast(GtkSettings *settings);
