/* Advances a character, with no more frames and wake-ups than it needs. A character has one
 * scheduler for the rest of its life, and that has a view for each actor that shows it. */
#pragma once

#include <mien-gtk/mien-gtk.h>

typedef void (*MienGtkOwnerFunc)(gpointer owner);

typedef struct MienGtkScheduler MienGtkScheduler;

typedef struct {
  GObject *owner; /* holds the view */
  MienGtkOwnerFunc redraw;

  MienGtkScheduler *scheduler;
  GtkWidget *widget;              /* while the view can be seen */
  MienGtkAnimationMode animation; /* in effect, so never on-hover */
  gboolean is_large;
} MienGtkView;

/* From now on it is redrawn for every change to the character, whoever makes that. The caller keeps
 * the character alive until the view has left it. */
void mien_gtk_view_join(MienGtkView *view, MienCharacter *character);
void mien_gtk_view_leave(MienGtkView *view);
/* The owner of a character's first view that can be seen, or else of its first, or NULL. */
gpointer mien_gtk_first_owner_of(MienCharacter *character);
/* The owners of all its views, in a new array that holds no references. */
GPtrArray *mien_gtk_owners_of(MienCharacter *character);

/* Lends a mapped widget's frame clock. While no view does, changes jump and only deadlines are
 * kept. */
void mien_gtk_view_show(MienGtkView *view, GtkWidget *widget);
/* The character moves as the liveliest view that can be seen asks. */
void mien_gtk_view_set_animation(MienGtkView *view, MienGtkAnimationMode animation);
/* In logical pixels. It changes nothing before the next frame, so a snapshot may call it. */
void mien_gtk_view_set_size(MienGtkView *view, double size);

/* Makes all changes until the next frame jump instead of blend. */
void mien_gtk_view_snap(MienGtkView *view);
/* Ends the character's rest for a while. */
void mien_gtk_view_wake(MienGtkView *view);
