/* Cuts closed contours into chains of edges that only fall or only rise. */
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
