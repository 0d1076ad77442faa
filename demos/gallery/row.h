/* A row of a card: a `title` with a mnemonic, and the `control` that it names. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#define DEMO_TYPE_ROW (demo_row_get_type())
G_DECLARE_FINAL_TYPE(DemoRow, demo_row, DEMO, ROW, GtkBox)
