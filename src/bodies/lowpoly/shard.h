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

static inline MienCorner
mien_corner_lerp(MienCorner from, MienCorner to, double amount)
{
  return (MienCorner){ from.x + amount * (to.x - from.x), from.y + amount * (to.y - from.y) };
}

static inline double
mien_ramp_at(const MienRamp *ramp, MienCorner corner)
{
  return ramp->per_x * corner.x + ramp->per_y * corner.y + ramp->at_origin;
}

/* Values nearer to 0 count as on the line, so that facets do not cut their neighbours. */
#define MIEN_ON_THE_LINE 1e-6

/* A stretch of the line on which a ramp is 0. The ramp is about the distance from that. */
typedef struct {
  MienRamp line;
  MienCorner from, to;
} MienCut;

/* If a cut passes through a shard, leaves the part on one side of its line, writes the other to
 * `rest`, and returns TRUE. */
gboolean mien_shard_split(MienShard *shard, const MienCut *cut, MienShard *rest);

/* The mean of its corners. */
MienCorner mien_shard_middle(const MienShard *shard);
