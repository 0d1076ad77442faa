/* How much of each pixel lies within a boundary, as signed areas that sum along a row.
 *
 * Edges may come in any order. Areas are whole numbers, so a sum is the same however it is taken.
 */
#pragma once

#include "raster/area.h"
#include "scene/geometry.h"

/* The area of a whole pixel is 1 << MIEN_AREA_BITS. */
#define MIEN_AREA_BITS 16
/* Heights are counted in these parts of a row, so that a boundary's add up to exactly 0. */
#define MIEN_SUBROW_BITS 8
#define MIEN_SUBROWS (1 << MIEN_SUBROW_BITS)

typedef struct {
  int width, height;
  int stride;
  gint32 *cells;       /* all zero outside the extents */
  MienExtent *columns; /* for each row; may end past the width */
  MienExtent rows;
  gsize cell_room, row_room;
} MienCoverage;

/* A line within the borders that is not level. */
typedef struct {
  int top, bottom; /* in subrows */
  float x, slope;  /* at its top, and for each subrow */
} MienEdge;

static inline float
mien_edge_x(const MienEdge *edge, int y)
{
  return edge->x + edge->slope * (float)(y - edge->top);
}

/* It must be empty, as a zeroed one is. Keeps its memory. */
void mien_coverage_resize(MienCoverage *coverage, int width, int height);
void mien_coverage_clear(MienCoverage *coverage);

/* Adds some subrows of the edges from `first` down to `last`, which lie in an array either way
 * round. Beyond them the boundary is upright. `side` is 1 if the inside is on its right, or -1. */
void mien_coverage_add_edges(MienCoverage *coverage, const MienEdge *first, const MienEdge *last,
                             MienExtent subrows, int side);
