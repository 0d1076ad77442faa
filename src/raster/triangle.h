/* Which pixels a textured triangle covers, and where in its texture each of them lies. */
#pragma once

#include "raster/area.h"
#include "scene/geometry.h"
#include "scene/texture.h"

#define MIEN_SUBPIXEL_BITS 8
#define MIEN_TEXEL_BITS 16

/* A vertex in subpixels, with the centre of the first pixel at (0, 0). */
typedef struct {
  gint32 x, y;
} MienCorner;

/* The x of a vertex that is too far away, or not a number. */
#define MIEN_CORNER_LOST G_MININT32

/* The high half of `start + step * row` is the first column that is not left of an edge. The sum
 * wraps, here and in a ramp. */
typedef struct {
  guint64 start, step;
} MienTriangleEdge;

/* A coordinate in a mipmap, in fixed point, with the centre of the first texel at 0. */
typedef struct {
  guint32 start, across, down;
} MienRamp;

typedef struct {
  MienExtent rows;
  int middle_row; /* the first that the second short edge bounds */
  MienTriangleEdge long_edge, short_edges[2];
  MienRamp u, v;
  const MienMipmap *mipmap;
} MienTriangle;

/* What the triangles of a mesh share. */
typedef struct {
  const MienCorner *corners;
  const MienPoint *uvs;
  const MienMipmap *mipmaps;
  int hidden_winding; /* 1 for clockwise, -1 for the other way, or 0 */
  MienArea area;      /* triangles outside it are left out */
} MienTriangleSource;

/* Returns the pixels that triangles between these points can cover. */
MienArea mien_corners_place(const MienPoint *points, guint count, const MienMatrix *to_pixels,
                            MienCorner *corners);

/* Takes three indices for each triangle, and returns how many may show. */
guint mien_triangles_set_up(const MienTriangleSource *source, const guint32 *indices, guint count,
                            MienTriangle *triangles);

static inline int
mien_triangle_edge_at(const MienTriangleEdge *edge, int row)
{
  return (gint32)((edge->start + edge->step * (guint64)row) >> 32);
}

static inline guint32
mien_ramp_at(MienRamp ramp, int column, int row)
{
  return ramp.start + ramp.across * (guint32)column + ramp.down * (guint32)row;
}

/* The pixels of a row whose centres are inside, or on a left edge. */
static inline MienExtent
mien_triangle_span(const MienTriangle *triangle, int row, MienExtent within)
{
  int one = mien_triangle_edge_at(&triangle->long_edge, row);
  int other = mien_triangle_edge_at(&triangle->short_edges[row >= triangle->middle_row], row);

  return mien_extent_intersect((MienExtent){ MIN(one, other), MAX(one, other) }, within);
}
