/* How much of each pixel lies within polygons, as signed areas that sum along a row. */
#pragma once

#include <string.h>

#include "raster/area.h"
#include "scene/geometry.h"

/* The area of a whole pixel is 1 << MIEN_AREA_BITS. Areas are whole numbers, so a sum is the same
 * however it is taken. */
#define MIEN_AREA_BITS 16
/* Heights are counted in these parts of a row, so that a boundary's add up to exactly 0. */
#define MIEN_SUBROW_BITS 8
#define MIEN_SUBROW_AREA (1 << (MIEN_AREA_BITS - MIEN_SUBROW_BITS))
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

#define MIEN_MOST_LINES 64

/* Lines within the borders that wait for a kernel. One that falls has the inside on its right. */
typedef struct {
  float from_x[MIEN_MOST_LINES], to_x[MIEN_MOST_LINES];
  gint32 from_y[MIEN_MOST_LINES], to_y[MIEN_MOST_LINES]; /* in subrows */
  int count;
} MienLines;

typedef struct MienCoverage MienCoverage;
/* Adds the areas of its waiting lines to its cells. */
typedef void MienAddLinesFunc(const MienCoverage *coverage);

/* A zeroed one is ready, and keeps its memory from one path to the next. */
struct MienCoverage {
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

  MienLines lines;
  MienAddLinesFunc *add_lines;
};

/* It must be empty. */
void mien_coverage_resize(MienCoverage *coverage, int width, int height, MienAddLinesFunc *kernel);
void mien_coverage_clear(MienCoverage *coverage);

/* Takes a contour that needs no sweep, which is quick. It must not cross itself, nor any other of
 * its path. `sense` is 1 if the inside is on its right, as when it runs clockwise, or -1. */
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
