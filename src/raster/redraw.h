/* Draws one scene's frames on the same pixels, and keeps what lies still between them. */
#pragma once

#include "raster/pixel-sink.h"

typedef struct MienRedraw MienRedraw;

/* It borrows the pixels, on which nothing else may draw. */
MienRedraw *mien_redraw_new(MienPixels target);
void mien_redraw_free(MienRedraw *redraw);

/* Gives the same pixels as mien_pixel_sink_draw(), with less work. It must be given each frame of
 * the scene that changed. */
void mien_redraw_draw(MienRedraw *redraw, const MienScene *scene);

/* How many nodes the last frame took from the backdrop. */
guint mien_redraw_count_kept(const MienRedraw *redraw);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienRedraw, mien_redraw_free)
