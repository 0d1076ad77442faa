/* The cells of the pixel series. */
#pragma once

#include "bodies/mark/frame.h"

#define MIEN_MOST_CELLS 64

/* 0xRRGGBBAA with straight alpha, and 0 where there is nothing. */
typedef struct {
  int side;
  guint32 cells[MIEN_MOST_CELLS][MIEN_MOST_CELLS];
} MienPixelGrid;

void mien_pixel_grid_fill(MienPixelGrid *grid, const MienMarkFrame *frame, int side);

static inline guint32
mien_pixel_grid_get(const MienPixelGrid *grid, int x, int y)
{
  return x >= 0 && y >= 0 && x < grid->side && y < grid->side ? grid->cells[y][x] : 0;
}
