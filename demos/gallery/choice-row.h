/* A combo row whose `choice` is a name, so that it binds to a string property. It offers the
 * catalog's names of a `kind`, or else `names`, with a `model` of their labels. */
#pragma once

#include <adwaita.h>

#define DEMO_TYPE_CHOICE_ROW (demo_choice_row_get_type())
G_DECLARE_FINAL_TYPE(DemoChoiceRow, demo_choice_row, DEMO, CHOICE_ROW, AdwComboRow)

/* NULL for no HUD or no preset. */
const char *demo_choice_row_get_choice(DemoChoiceRow *self);
