/* Convex pieces of facets, and how a line cuts them. */
#pragma once

#include <glib.h>

/* A triangle gains a corner with each cut at most, and few get past six. */
#define MIEN_MOST_SHARD_CORNERS 12

typedef struct {
  double x, y;
} MienCorner;

typedef struct {
  guint count;
  MienCorner corners[MIEN_MOST_SHARD_CORNERS]; /* counter-clockwise */
} MienShard;

/* A value that changes evenly over the page. As a half of the page, it is where that is above 0. */
typedef struct {
  double per_x, per_y, at_origin;
} MienRamp;

static inline double
mien_ramp_at(const MienRamp *ramp, MienCorner corner)
{
  return ramp->per_x * corner.x + ramp->per_y * corner.y + ramp->at_origin;
}

/* Values nearer to 0 count as on the line, so that facets do not cut their neighbours. */
#define MIEN_ON_THE_LINE 1e-6

/* Writes the pieces of a shard that lie outside any of some halves, one for each at most. Returns
 * how many there are, or -1 if none of it is inside them all. */
int mien_shard_subtract(const MienShard *shard, const MienRamp *halves, guint count,
                        MienShard *pieces);
