/* Controls that show and edit the value at a path of the record. */
#pragma once

#include "document.h"

typedef struct {
  double min, max, step;
  double fallback;         /* what is shown while the record has no value */
  const char *unset_label; /* if not NULL, `min` is shown as this, and removes the value */
} StudioRange;

void studio_text_field_add(GtkListBox *list, const char *title, StudioDocument *document,
                           const char *path);
GtkWidget *studio_switch_field_new(StudioDocument *document, const char *path, gboolean fallback);
GtkWidget *studio_number_field_new(StudioDocument *document, const char *path, StudioRange range);
void studio_number_field_set_fallback(GtkWidget *spin, double fallback);
/* Pairs of a value and its label, ended by NULL. The first stands for no value in the record. */
void studio_choice_field_add(GtkListBox *list, const char *title, const char *hint,
                             StudioDocument *document, const char *path, const char *const *pairs);
