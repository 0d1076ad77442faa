/* The radio buttons for one trait, each a preview of the look with that choice. */
#pragma once

#include "wearer.h"

typedef enum {
  MIEN_GTK_CHOICES_SWATCHES,
  MIEN_GTK_CHOICES_CLOSE_UPS, /* swatches of the face alone */
  MIEN_GTK_CHOICES_TOGGLE,    /* one row of linked, named buttons */
} MienGtkChoicesStyle;

typedef struct {
  const char *name;
  MienKind kind;
  guint columns; /* which sets the size of a preview; the stylesheet's close-ups need 7 */
  MienGtkChoicesStyle style;
} MienGtkPickerTrait;

G_DECLARE_FINAL_TYPE(MienGtkChoices, mien_gtk_choices, MIEN_GTK, CHOICES, GtkWidget)

/* It is empty until its first update. Both arguments must outlive it. */
GtkWidget *mien_gtk_choices_new(MienGtkWearer *wearer, const MienGtkPickerTrait *trait);
void mien_gtk_choices_update(MienGtkChoices *self, gboolean compact);
/* Whether it has previews, and those are for the other form of the picker. */
gboolean mien_gtk_choices_has_other_size(MienGtkChoices *self, gboolean compact);
