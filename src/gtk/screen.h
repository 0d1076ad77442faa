/* Puts a character's frames on the screen, as textures of exactly the pixels that it covers. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#define MIEN_GTK_LARGEST_SIZE 8192
#define MIEN_GTK_DEFAULT_SIZE 48

typedef struct {
  MienSource *source;
  GdkTexture *texture;
  guint64 serial; /* of the texture */
} MienGtkScreen;

/* Device pixels to a logical one. Without a realized widget, those of the densest monitor. */
double mien_gtk_scale_of(GtkWidget *widget);

void mien_gtk_screen_snapshot(MienGtkScreen *screen, GtkSnapshot *snapshot, double x, double y,
                              double size, double scale);
/* Frees the pixels until they are next needed. */
void mien_gtk_screen_release(MienGtkScreen *screen);
