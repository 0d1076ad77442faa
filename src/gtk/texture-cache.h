/* Keeps a character's frame as a texture at device resolution. Actors on a stage share them. */
#pragma once

#include "frame-scheduler.h"
#include "private.h"

typedef struct {
  MienSource *source;
  MienGtkView *view; /* which is told the size of each snapshot */
  GdkTexture *texture;
  guint64 serial; /* of the texture */
} MienGtkTextureCache;

/* Device pixels to a logical one. Without a realized widget, those of the densest monitor. */
double mien_gtk_scale_of(GtkWidget *widget);

/* Draws in the middle of a rectangle, at the scale of `widget`, which may be NULL. */
void mien_gtk_texture_cache_snapshot(MienGtkTextureCache *cache, GtkWidget *widget,
                                     GtkSnapshot *snapshot, double width, double height,
                                     double size);
/* Frees the pixels until they are next needed. */
void mien_gtk_texture_cache_release(MienGtkTextureCache *cache);
