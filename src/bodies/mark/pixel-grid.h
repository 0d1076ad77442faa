/* The cells of the pixel series, and the sampling of a drawing into them. */
#pragma once

#include "scene/scene.h"

#define MIEN_MOST_CELLS 64

typedef enum {
  MIEN_GRID_LAYER_BODY,
  MIEN_GRID_LAYER_SIGN,
  MIEN_GRID_LAYER_FRONT,
  MIEN_GRID_LAYER_COUNT,
} MienGridLayer;

/* The last drawing of each layer, and its cells. Motion comes in steps, so most frames repeat it.
 */
typedef struct MienGridMemo MienGridMemo;

/* The one that a scene keeps, or with NULL the thread's own. */
MienGridMemo *mien_grid_memo_of(MienScene *scene);

/* 0xRRGGBBAA with straight alpha, and 0 where there is nothing. */
typedef struct {
  int side;
  MienGridMemo *memo;
  guint32 cells[MIEN_MOST_CELLS][MIEN_MOST_CELLS];
} MienPixelGrid;

static inline guint32
mien_pixel_grid_get(const MienPixelGrid *grid, int x, int y)
{
  return x >= 0 && y >= 0 && x < grid->side && y < grid->side ? grid->cells[y][x] : 0;
}

/* The nearest place that is a whole number of cells from the middle of a grid. What stands on a
 * line can be exactly halfway, and must not go back and forth with its last bits. */
static inline double
mien_snap_to_grid(double place, double side)
{
  return side / 2 + round(1.0001 * (place - side / 2));
}

/* Returns an empty scene, whose units are the grid's cells. */
MienScene *mien_pixel_grid_begin_layer(const MienPixelGrid *grid, MienGridLayer layer);
/* Lays what was drawn there over the cells. */
void mien_pixel_grid_end_layer(MienPixelGrid *grid, MienGridLayer layer);
