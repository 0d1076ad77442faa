/* The cells of the pixel series, and the sampling of a drawing into them. */
#pragma once

#include "scene/scene.h"

#define MIEN_MOST_CELLS 64

/* 0xRRGGBBAA with straight alpha, and 0 where there is nothing. */
typedef struct {
  int side;
  guint32 cells[MIEN_MOST_CELLS][MIEN_MOST_CELLS];
} MienPixelGrid;

static inline guint32
mien_pixel_grid_get(const MienPixelGrid *grid, int x, int y)
{
  return x >= 0 && y >= 0 && x < grid->side && y < grid->side ? grid->cells[y][x] : 0;
}

/* The nearest place that is a whole number of cells from the middle of a grid. */
static inline double
mien_snap_to_grid(double place, double side)
{
  return side / 2 + round(place - side / 2);
}

/* Returns the thread's own empty scene, whose units are the grid's cells. */
MienScene *mien_pixel_grid_begin_layer(const MienPixelGrid *grid);
/* Lays what was drawn there over the cells. */
void mien_pixel_grid_end_layer(MienPixelGrid *grid);
