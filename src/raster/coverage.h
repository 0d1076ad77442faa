/* How much of each pixel lies within polygons, as signed areas that sum along a row. */
#pragma once

#include <string.h>

#include "raster/area.h"
#include "scene/geometry.h"

/* The area of a whole pixel is 1 << MIEN_AREA_BITS. Areas are whole numbers, so a sum is the same
 * however it is taken. */
#define MIEN_AREA_BITS 16
/* An edge on the right border writes to two cells past it. */
#define MIEN_SPARE_CELLS 2

typedef struct {
  MienPoint *at;
  guint count, room;
} MienPoints;

/* Makes room for some more points, and returns where they go. */
static inline MienPoint *
mien_points_reserve(MienPoints *points, guint count)
{
  if (G_UNLIKELY(points->count + count > points->room)) {
    points->room = MAX(2 * (points->count + count), 512);
    points->at = g_renew(MienPoint, points->at, points->room);
  }
  return points->at + points->count;
}

static inline void
mien_points_append(MienPoints *points, MienPoint point)
{
  *mien_points_reserve(points, 1) = point;
  points->count++;
}

/* A polygon whose last point is its first again. */
typedef struct {
  const MienPoint *at;
  guint count;
  MienPoint least, most; /* the corners of its box */
} MienContour;

/* A zeroed one is ready, and keeps its memory from one path to the next. */
typedef struct {
  int width, height;
  int stride;
  int block_bits;
  gint32 *cells;       /* all zero outside the touched blocks, and a row's sum is zero */
  MienBlocks *touched; /* for each row; its last block stands for the spare cells too */
  MienExtent rows;
  gsize cell_room, row_room;

  struct MienEdge *edges;
  guint edge_count, edge_room;
  struct MienChain *chains;
  struct MienChainEntry *entries; /* three lists, each with room for every chain */
  guint chain_count, chain_room;
  MienPoints cut; /* a contour that left the borders */
} MienCoverage;

/* It must be empty. */
void mien_coverage_resize(MienCoverage *coverage, int width, int height);
void mien_coverage_clear(MienCoverage *coverage);

/* Covers a contour at once, which is quick. It must not cross itself, nor overlap anything else of
 * its path. `sense` is 1 if it runs clockwise, or -1. */
void mien_coverage_fill_simple(MienCoverage *coverage, const MienContour *contour, int sense);

/* Takes any other contour. Any finite points will do. */
void mien_coverage_add_contour(MienCoverage *coverage, const MienContour *contour,
                               gboolean is_stroke);
/* Covers what the contours of fills or those of strokes enclose, so that an overlap is covered
 * once, and forgets the contours. Strokes always follow the nonzero rule. */
void mien_coverage_fill(MienCoverage *coverage, gboolean is_even_odd);

static inline gint32 *
mien_coverage_row(const MienCoverage *coverage, int row)
{
  return coverage->cells + (gsize)row * (gsize)coverage->stride;
}

/* Empties a row whose cells within the width have been zeroed. */
static inline void
mien_coverage_end_row(const MienCoverage *coverage, int row)
{
  if (coverage->touched[row] >> ((coverage->width - 1) >> coverage->block_bits) != 0)
    memset(mien_coverage_row(coverage, row) + coverage->width, 0,
           MIEN_SPARE_CELLS * sizeof *coverage->cells);
  coverage->touched[row] = 0;
}
