/* A square of pixels, and all that is kept to draw them again with the least work. */
#pragma once

#include "character/character.h"
#include "paint/pixel-sink.h"

/* A zeroed one is ready. */
typedef struct {
  MienScene *scene;
  MienPixels pixels;
  MienBackdrop backdrop;
  guint64 serial; /* no other picture in the process has had it */
} MienEasel;

void mien_easel_clear(MienEasel *easel);
void mien_easel_draw(MienEasel *easel, MienCharacter *character, int side, double scale);
