/* Gives a character its time, with no more frames and wake-ups than it needs. */
#pragma once

#include <mien-gtk/mien-gtk.h>

typedef void (*MienGtkOwnerFunc)(gpointer owner);

typedef struct {
  GObject *owner; /* holds the pacer, and is kept alive while the character's signals run */
  MienCharacter *character;
  MienGtkOwnerFunc redraw;

  GtkWidget *widget; /* while the character can be seen */
  guint tick, timeout;
  gboolean has_started, is_snapping, is_ending_transitions;
  GList link; /* among all pacers */
} MienGtkPacer;

/* From now on it follows every change to the character, whoever makes it. */
void mien_gtk_pacer_init(MienGtkPacer *pacer, gpointer owner, MienCharacter *character,
                         MienGtkOwnerFunc redraw);
void mien_gtk_pacer_clear(MienGtkPacer *pacer);

/* Runs on a mapped widget's frame clock. With NULL, changes jump and only deadlines are kept. */
void mien_gtk_pacer_show(MienGtkPacer *pacer, GtkWidget *widget);

/* Makes all changes until the next frame jump instead of blend. */
void mien_gtk_pacer_snap(MienGtkPacer *pacer);
