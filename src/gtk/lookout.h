/* Tells whether a mapped widget can be seen. It asks for no frames of its own. */
#pragma once

#include "pacer.h"

/* A zeroed one is stopped. */
typedef struct {
  GtkWidget *widget;
  MienGtkOwnerFunc changed;
  gpointer data;
  gboolean is_seen;
  gboolean is_scrolled_away; /* one reason not to be seen; the other is a window that is put away */

  GdkFrameClock *clock;
  GdkSurface *surface;
  gulong layout_handler, paint_handler, state_handler, scale_handler;
} MienGtkLookout;

/* For map and unmap. Neither calls `changed`, which follows each change to the two flags. */
void mien_gtk_lookout_start(MienGtkLookout *lookout, GtkWidget *widget, MienGtkOwnerFunc changed,
                            gpointer data);
void mien_gtk_lookout_stop(MienGtkLookout *lookout);
