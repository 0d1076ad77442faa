#include "lowpoly/shard.h"

static inline void
add_corner(MienShard *shard, MienCorner corner)
{
  if (shard->count < MIEN_MOST_SHARD_CORNERS)
    shard->corners[shard->count++] = corner;
}

static void
split(const MienShard *shard, const double *values, MienShard *inside, MienShard *outside)
{
  inside->count = outside->count = 0;
  for (guint i = 0; i < shard->count; i++) {
    guint next = i + 1 < shard->count ? i + 1 : 0;
    MienCorner from = shard->corners[i];
    MienCorner to = shard->corners[next];

    if (values[i] >= 0)
      add_corner(inside, from);
    if (values[i] <= 0)
      add_corner(outside, from);
    if (values[i] * values[next] < 0) {
      double along = values[i] / (values[i] - values[next]);
      MienCorner crossing = { from.x + along * (to.x - from.x), from.y + along * (to.y - from.y) };

      add_corner(inside, crossing);
      add_corner(outside, crossing);
    }
  }
}

int
mien_shard_subtract(const MienShard *shard, const MienRamp *halves, guint count, MienShard *pieces)
{
  MienShard rests[2];
  int piece_count = 0;

  for (const MienRamp *half = halves; half < halves + count; half++) {
    double values[MIEN_MOST_SHARD_CORNERS];
    gboolean has_inside = FALSE;
    gboolean has_outside = FALSE;

    for (guint i = 0; i < shard->count; i++) {
      double value = mien_ramp_at(half, shard->corners[i]);
      gboolean is_inside = value > MIEN_ON_THE_LINE;
      gboolean is_outside = value < -MIEN_ON_THE_LINE;

      values[i] = is_inside || is_outside ? value : 0;
      has_inside |= is_inside;
      has_outside |= is_outside;
    }
    if (!has_inside)
      return -1;
    if (has_outside) {
      MienShard *rest = &rests[piece_count % 2];

      split(shard, values, rest, &pieces[piece_count++]);
      shard = rest;
    }
  }
  return piece_count;
}
