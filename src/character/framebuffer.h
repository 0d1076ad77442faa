/* A square of pixels, and all that is kept to draw them again with the least work. */
#pragma once

#include "character/character.h"
#include "raster/pixel-sink.h"

/* A zeroed one is ready. */
typedef struct {
  MienScene *scene;
  MienPixels pixels;
  MienBackdrop backdrop;
  guint64 serial; /* no other picture in the process has had it */
} MienFramebuffer;

void mien_framebuffer_clear(MienFramebuffer *framebuffer);
void mien_framebuffer_draw(MienFramebuffer *framebuffer, MienCharacter *character, int side,
                           double scale);
