/* A hue slider and an entry, for a color that is not in the palette. GTK's own chooser is a dialog,
 * which would close a popover, and it has no gradients. */
#pragma once

#include "wearer.h"

G_DECLARE_FINAL_TYPE(MienGtkColorRow, mien_gtk_color_row, MIEN_GTK, COLOR_ROW, GtkBox)

/* The wearer must outlive it. */
GtkWidget *mien_gtk_color_row_new(MienGtkWearer *wearer);
void mien_gtk_color_row_update(MienGtkColorRow *self);
