/* Which pixels a textured triangle covers, and where in its texture each of them lies. Triangles
 * are set up one to a lane, and then give their rows one to a lane.
 *
 * Whoever includes this defines LANES, and INLINE for its processor. */
#pragma once

#include "raster/lanes.h"
#include "raster/triangle.h"

#define SUBPIXEL_BITS 8
#define SUBPIXELS (1 << SUBPIXEL_BITS)
#define TEXEL_BITS 16
/* The most triangles that are set up at a time. */
#define BATCH 64
/* A number that is less than this fits a word. */
#define LARGEST_WHOLE 0x1p30F
/* The fewest texels that a pixel has of a small mipmap. Fewer would blur, and many more would
 * shimmer. */
#define LEAST_TEXELS 1.5F
/* A squeezed triangle gets a smaller mipmap than its area asks for, from this ratio of its axes. */
#define SQUEEZE 3.0F

/* A coordinate in a mipmap, in fixed point, with the centre of the first texel at 0. It is
 * `start + across * column + down * row`, and the sum wraps. */
typedef struct {
  guint32 start[BATCH], across[BATCH], down[BATCH];
} Ramps;

/* Slopes are in columns to a row. The long edge runs from the top to the bottom. */
typedef struct {
  float top_x[BATCH], top_y[BATCH], middle_x[BATCH], middle_y[BATCH];
  float long_slope[BATCH], upper_slope[BATCH], lower_slope[BATCH];
  gint32 first_row[BATCH], end_row[BATCH]; /* one that does not show has no rows */
  gint32 level[BATCH];
  Ramps u, v;
} Batch;

typedef struct {
  Floats x, y;
} Points;

/* How a coordinate changes from one pixel to the next. */
typedef struct {
  Floats across, down;
} Slopes;

typedef struct {
  Words first, end;
} Spans;

/* What is not a number becomes `least`. */
INLINE Floats
clamp_floats(Floats values, float least, float most)
{
  return lesser(greater(values, all(least)), all(most));
}

INLINE Floats
magnitude(Floats values)
{
  return (Floats)((Words)values & G_MAXINT32);
}

INLINE Words
to_whole(Floats values)
{
  return __builtin_convertvector(clamp_floats(values, -LARGEST_WHOLE, LARGEST_WHOLE), Words);
}

/* The first pixel whose centre is not before a place, or else an end of the extent. */
INLINE Words
pixels_from(Floats places, MienExtent within)
{
  Floats inside = clamp_floats(places, (float)within.first, (float)within.end);
  Words truncated = __builtin_convertvector(inside, Words);

  return truncated - (inside > to_floats(truncated));
}

INLINE Points
points_at(const MienPoint *points, const guint32 *const *indices, int corner)
{
  Floats x = all(0);
  Floats y = all(0);

#pragma GCC unroll 8
  for (int i = 0; i < LANES; i++) {
    x[i] = points[indices[i][corner]].x;
    y[i] = points[indices[i][corner]].y;
  }
  return (Points){ x, y };
}

INLINE Points
offsets(Points from, Points to)
{
  return (Points){ to.x - from.x, to.y - from.y };
}

INLINE void
sort_downwards(Points *upper, Points *lower)
{
  Words swaps = upper->y > lower->y;
  Points old = *upper;

  *upper = (Points){ choose(swaps, lower->x, old.x), choose(swaps, lower->y, old.y) };
  *lower = (Points){ choose(swaps, old.x, lower->x), choose(swaps, old.y, lower->y) };
}

INLINE Floats
slope_between(Points top, Points bottom)
{
  return (bottom.x - top.x) / greater(bottom.y - top.y, all(1.0F / SUBPIXELS));
}

INLINE void
set_up_edges(Batch *batch, guint at, Points top, Points middle, Points bottom, Words shows,
             MienArea area)
{
  shows &= pixels_from(lesser(lesser(top.x, middle.x), bottom.x), area.columns) <
           pixels_from(greater(greater(top.x, middle.x), bottom.x), area.columns);
  sort_downwards(&top, &middle);
  sort_downwards(&middle, &bottom);
  sort_downwards(&top, &middle);
  store(batch->top_x + at, (Vector)top.x);
  store(batch->top_y + at, (Vector)top.y);
  store(batch->middle_x + at, (Vector)middle.x);
  store(batch->middle_y + at, (Vector)middle.y);
  store(batch->long_slope + at, (Vector)slope_between(top, bottom));
  store(batch->upper_slope + at, (Vector)slope_between(top, middle));
  store(batch->lower_slope + at, (Vector)slope_between(middle, bottom));
  store(batch->first_row + at, (Vector)(pixels_from(top.y, area.rows) & shows));
  store(batch->end_row + at, (Vector)(pixels_from(bottom.y, area.rows) & shows));
}

/* For a pixel that covers this many texels of the first mipmap. */
INLINE Words
level_for(Floats texels)
{
  Floats share = clamp_floats(texels * (1 / LEAST_TEXELS), 4, 1 << (MIEN_MIPMAP_COUNT - 1));
  Words exponent = ((Words)share >> 23) - 127;

  /* There is no mipmap between the whole size and the half, so those two share its range. */
  return exponent & (texels >= (float)(2 * G_SQRT2));
}

/* The slopes are in whole textures to a pixel. */
INLINE Words
choose_levels(const MienTriangles *triangles, Slopes u, Slopes v)
{
  float width = (float)triangles->mipmaps->width;
  float height = (float)triangles->mipmaps->height;

  u = (Slopes){ u.across * width, u.down * width };
  v = (Slopes){ v.across * height, v.down * height };

  Floats area = magnitude(u.across * v.down - u.down * v.across);
  Floats squares = u.across * u.across + u.down * u.down + v.across * v.across + v.down * v.down;
  Words levels = level_for(greater(area, squares * (1 / (SQUEEZE + 1 / SQUEEZE))));
  Words is_held = levels >= triangles->first_level;

  return (levels & is_held) | (triangles->first_level & ~is_held);
}

/* The sum is anchored at a pixel by the triangle, where the slopes' rounding has not added up. */
INLINE void
set_up_ramps(Ramps *ramps, guint at, Points corner, Floats value, Slopes slopes, Words texels)
{
  Floats unit = to_floats(texels << TEXEL_BITS);
  Words column = to_whole(corner.x);
  Words row = to_whole(corner.y);
  Vector across = (Vector)to_whole(slopes.across * unit);
  Vector down = (Vector)to_whole(slopes.down * unit);
  Floats offset =
      slopes.across * (corner.x - to_floats(column)) + slopes.down * (corner.y - to_floats(row));
  /* A sample has 8 bits between texels, which this rounds to the nearest. */
  Vector anchor = (Vector)to_whole((value - offset) * unit) - (1 << (TEXEL_BITS - 1)) + 0x80;

  store(ramps->start + at, anchor - across * (Vector)column - down * (Vector)row);
  store(ramps->across + at, across);
  store(ramps->down + at, down);
}

INLINE void
set_up_lanes(Batch *batch, guint at, const MienTriangles *triangles, const guint32 *const *indices,
             MienArea area)
{
  Points a = points_at(triangles->corners, indices, 0);
  Points b = points_at(triangles->corners, indices, 1);
  Points c = points_at(triangles->corners, indices, 2);
  Points ab = offsets(a, b);
  Points ac = offsets(a, c);
  Points uv = points_at(triangles->uvs, indices, 0);
  Points to_b = offsets(uv, points_at(triangles->uvs, indices, 1));
  Points to_c = offsets(uv, points_at(triangles->uvs, indices, 2));
  Floats winding = ab.x * ac.y - ab.y * ac.x;
  Floats factor = 1 / winding;
  Slopes u = { (to_b.x * ac.y - to_c.x * ab.y) * factor, (to_c.x * ab.x - to_b.x * ac.x) * factor };
  Slopes v = { (to_b.y * ac.y - to_c.y * ab.y) * factor, (to_c.y * ab.x - to_b.y * ac.x) * factor };
  /* It is not a number if a corner is not, or if the triangle has no area. */
  Floats size = magnitude(u.across) + magnitude(u.down) + magnitude(v.across) + magnitude(v.down) +
                magnitude(uv.x) + magnitude(uv.y);
  Words levels = choose_levels(triangles, u, v);
  Words widths = { 0 };
  Words heights = { 0 };

#pragma GCC unroll 8
  for (int i = 0; i < LANES; i++) {
    widths[i] = triangles->mipmaps[levels[i]].width;
    heights[i] = triangles->mipmaps[levels[i]].height;
  }
  store(batch->level + at, (Vector)levels);
  set_up_ramps(&batch->u, at, a, uv.x, u, widths);
  set_up_ramps(&batch->v, at, a, uv.y, v, heights);
  set_up_edges(batch, at, a, b, c,
               (size < LARGEST_WHOLE) & (winding * (float)triangles->hidden_winding <= 0), area);
}

/* Takes the triangles from `first`, counted from the last if they are reversed, and leaves out what
 * is not in an area. Returns how many it took. */
INLINE guint
set_up_batch(Batch *batch, const MienTriangles *triangles, guint first, gboolean is_reversed,
             MienArea area)
{
  guint last = triangles->count - 1;
  guint count = MIN(triangles->count - first, BATCH);

  for (guint at = 0; at < count; at += LANES) {
    const guint32 *indices[LANES];

#pragma GCC unroll 8
    for (guint i = 0; i < LANES; i++) {
      gsize number = MIN(first + at + i, last);

      indices[i] = triangles->indices + 3 * (is_reversed ? last - number : number);
    }
    set_up_lanes(batch, at, triangles, indices, area);
  }
  return count;
}

/* The pixels of each row whose centres are inside a triangle, or on a left edge. An edge depends on
 * its ends alone, so the triangles on its two sides meet exactly. */
INLINE Spans
spans_of(const Batch *batch, guint i, Words rows, MienExtent within)
{
  Floats from_top = to_floats(rows) - batch->top_y[i];
  Floats from_middle = to_floats(rows) - batch->middle_y[i];
  Floats one = batch->top_x[i] + batch->long_slope[i] * from_top;
  Floats other = choose(from_middle < 0, batch->top_x[i] + batch->upper_slope[i] * from_top,
                        batch->middle_x[i] + batch->lower_slope[i] * from_middle);

  return (Spans){ pixels_from(lesser(one, other), within),
                  pixels_from(greater(one, other), within) };
}

INLINE Vector
ramp_at(const Ramps *ramps, guint i, Words columns, Words rows)
{
  return ramps->start[i] + ramps->across[i] * (Vector)columns + ramps->down[i] * (Vector)rows;
}
