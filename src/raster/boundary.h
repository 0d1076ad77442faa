/* Scan conversion of polygons by the nonzero rule, so that an overlap is covered once. */
#pragma once

#include "raster/coverage.h"

typedef struct {
  MienPoint *at;
  guint count, room;
} MienPoints;

static inline void
mien_points_append(MienPoints *points, MienPoint point)
{
  if (G_UNLIKELY(points->count == points->room)) {
    points->room = MAX(2 * points->room, 512);
    points->at = g_renew(MienPoint, points->at, points->room);
  }
  points->at[points->count++] = point;
}

typedef struct {
  guint first, end; /* of its edges, in the contour's order */
  int direction;    /* 1 if it falls, and -1 if it rises */
  gboolean is_stroke;
  float left, right;
} MienChain;

/* A zeroed one is ready, and keeps its memory from one path to the next. */
typedef struct {
  MienEdge *edges;
  guint edge_count, edge_room;
  MienChain *at;
  guint count, room;
  MienPoints cut; /* a contour that left the borders */
} MienChains;

void mien_chains_clear(MienChains *chains);

/* Adds a contour that ends where it starts, cut to a coverage's size. Any finite points will do. */
void mien_chains_add(MienChains *chains, const MienPoints *contour, gboolean is_stroke,
                     const MienCoverage *coverage);

/* Memory that is kept from one path to the next. A zeroed one is ready. */
typedef struct {
  struct MienActiveChain *chains;
  struct MienEntry *entries; /* three lists */
  guint room;
} MienBoundary;

void mien_boundary_clear(MienBoundary *boundary);

/* Covers all that the chains of fills or those of strokes enclose, and empties the chains. */
void mien_boundary_cover(MienBoundary *boundary, MienChains *chains, MienCoverage *coverage);
