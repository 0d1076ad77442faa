/* Runs a character on a widget's frame clock, with no more frames than it needs. */
#pragma once

#include <mien-gtk/mien-gtk.h>

/* The owner sets the first two fields, keeps them alive, and leaves the rest zero. */
typedef struct {
  GtkWidget *widget;
  MienCharacter *character;

  GdkFrameClock *clock; /* while it runs */
  guint tick;
  guint timeout;
  gboolean is_snapping;
} MienGtkPacer;

/* For map and unmap. The character starts as its still, whatever changed in between. */
void mien_gtk_pacer_start(MienGtkPacer *pacer);
void mien_gtk_pacer_stop(MienGtkPacer *pacer);

/* These two go around every change to the character. */
void mien_gtk_pacer_begin_change(MienGtkPacer *pacer);
void mien_gtk_pacer_end_change(MienGtkPacer *pacer);

/* Makes all changes since the last frame, and all until the next, jump instead of blend. */
void mien_gtk_pacer_snap(MienGtkPacer *pacer);
