/* How much of each pixel a polygon covers, as signed areas that sum along a row.
 *
 * Edges may come in any order. Areas are whole numbers, so a sum is the same however it is taken.
 */
#pragma once

#include "scene/geometry.h"

/* The area of a whole pixel is 1 << MIEN_AREA_BITS. */
#define MIEN_AREA_BITS 16

/* Columns or rows from `first` up to `end`. */
typedef struct {
  int first, end;
} MienExtent;

#define MIEN_EXTENT_EMPTY ((MienExtent){ G_MAXINT, 0 })

typedef struct {
  int width, height;
  int stride;
  gint32 *cells;       /* all zero outside the extents */
  MienExtent *columns; /* for each row; may end past the width */
  MienExtent rows;
  gsize cell_room, row_room;
} MienCoverage;

static inline void
mien_extent_add(MienExtent *extent, int first, int end)
{
  extent->first = MIN(extent->first, first);
  extent->end = MAX(extent->end, end);
}

/* It must be empty, as a zeroed one is. Keeps its memory. */
void mien_coverage_resize(MienCoverage *coverage, int width, int height);
void mien_coverage_clear(MienCoverage *coverage);

/* Adds the edges between each point and the next. Any finite points will do. */
void mien_coverage_add_edges(MienCoverage *coverage, const MienPoint *points, guint count);
