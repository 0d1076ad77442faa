/* Pictures as lines of half-blocks in 24-bit terminal colors, with no newline at the end. */
#pragma once

#include "scene/scene.h"

/* A square of 0xRRGGBBAA, with straight alpha. */
typedef struct {
  const guint32 *colors;
  int side, stride;
} MienCells;

void mien_terminal_write(MienCells cells, GString *text);
/* A small square scene, with a cell to each of its units. */
void mien_terminal_write_scene(const MienScene *scene, GString *text);
