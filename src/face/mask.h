/* Areas of the box as cells that are in or out, and the morphology that measures them. */
#pragma once

#include "face/shape.h"

/* It is odd, so that a column of cells lies on the middle line of the box. */
#define MIEN_MASK_SIDE 125
#define MIEN_MASK_CELLS (MIEN_MASK_SIDE * MIEN_MASK_SIDE)
#define MIEN_MASK_CELL (MIEN_BOX / MIEN_MASK_SIDE)

/* Each cell is 0 or 1, in reading order. */
typedef struct {
  guint8 cells[MIEN_MASK_CELLS];
} MienMask;

/* The middle of a cell. */
static inline MienPoint
mien_cell_centre(int cell)
{
  int row = cell / MIEN_MASK_SIDE;

  return mien_point((cell % MIEN_MASK_SIDE + 0.5) * MIEN_MASK_CELL, (row + 0.5) * MIEN_MASK_CELL);
}

/* The cell under a point, or the nearest. */
static inline int
mien_cell_at(double x, double y)
{
  return (int)mien_clamp(y / MIEN_MASK_CELL, 0, MIEN_MASK_SIDE - 1) * MIEN_MASK_SIDE +
         (int)mien_clamp(x / MIEN_MASK_CELL, 0, MIEN_MASK_SIDE - 1);
}

/* In the box's units. */
typedef struct {
  double area;
  MienPoint centre;
  MienBox bounds;
} MienMaskExtent;

MienMask mien_mask_of_ellipse(MienPoint centre, double radius_x, double radius_y);
MienMaskExtent mien_mask_extent(const MienMask *mask);

void mien_mask_invert(MienMask *mask);
void mien_mask_add(MienMask *mask, const MienMask *other);
void mien_mask_subtract(MienMask *mask, const MienMask *other);
void mien_mask_intersect(MienMask *mask, const MienMask *other);

/* For each cell, the vertical radius of the largest ellipse round it that is inside the mask.
 * `aspect` is its width over its height. Free the result with g_free(). */
float *mien_mask_depths(const MienMask *mask, double aspect);

/* A negative distance shrinks it. */
void mien_mask_grow(MienMask *mask, double distance);
/* Bridges the gaps up to a width, and fills all that is then enclosed. */
void mien_mask_enclose(MienMask *mask, double gap);

/* Moves the cells that are joined to one into `region`, and returns how many they are. */
int mien_mask_take_region(MienMask *mask, int cell, MienMask *region);

/* Appends smooth contours, which run clockwise round the mask. If it is of a picture, the alpha in
 * the top byte of that one's `pixels` places them to within a cell. Otherwise that is NULL. */
void mien_mask_trace(const MienMask *mask, const guint32 *pixels, MienPath *path);
