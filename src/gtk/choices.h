/* A picker's group of radio buttons for one trait, each a preview of the look with that choice. */
#pragma once

#include "wearer.h"

typedef enum {
  MIEN_GTK_CHOICES_SWATCHES,
  MIEN_GTK_CHOICES_CLOSE_UPS, /* swatches of the face alone */
  MIEN_GTK_CHOICES_TOGGLE,    /* one row of linked, named buttons */
} MienGtkChoicesStyle;

typedef struct {
  MienKind kind;
  MienGtkChoicesStyle style;
  const char *(*get)(const MienLook *look);
  gboolean (*set)(MienLook *look, const char *name, GError **error);
} MienGtkTrait;

#define MIEN_GTK_TYPE_CHOICES (mien_gtk_choices_get_type())
G_DECLARE_FINAL_TYPE(MienGtkChoices, mien_gtk_choices, MIEN_GTK, CHOICES, GtkWidget)

/* A choice changes the look of `wearer`. That and the trait must outlive the group. */
GtkWidget *mien_gtk_choices_new(MienGtkWearer *wearer, const MienGtkTrait *trait);

/* Shows the wearer's look as it is now. */
void mien_gtk_choices_update(MienGtkChoices *self, gboolean compact);
