/* Advances a character, with no more frames and wake-ups than it needs. */
#pragma once

#include <mien-gtk/mien-gtk.h>

typedef void (*MienGtkOwnerFunc)(gpointer owner);

typedef struct {
  GObject *owner; /* holds the scheduler, and is kept alive while the character's signals run */
  MienCharacter *character;
  MienGtkOwnerFunc redraw;

  GtkWidget *widget; /* while the character can be seen */
  guint tick, timeout;
  gboolean has_started, is_snapping, is_ending_transitions;
  GList link; /* among all schedulers */
} MienGtkScheduler;

/* From now on it follows every change to the character, whoever makes it. */
void mien_gtk_scheduler_init(MienGtkScheduler *scheduler, gpointer owner, MienCharacter *character,
                             MienGtkOwnerFunc redraw);
void mien_gtk_scheduler_clear(MienGtkScheduler *scheduler);

/* Runs on a mapped widget's frame clock. With NULL, changes jump and only deadlines are kept. */
void mien_gtk_scheduler_show(MienGtkScheduler *scheduler, GtkWidget *widget);

/* Makes all changes until the next frame jump instead of blend. */
void mien_gtk_scheduler_snap(MienGtkScheduler *scheduler);
