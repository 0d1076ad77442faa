#include "bodies/lowpoly/shard.h"

#include <math.h>

static inline void
add_corner(MienShard *shard, MienCorner corner)
{
  if (shard->count < MIEN_MOST_SHARD_CORNERS)
    shard->corners[shard->count++] = corner;
}

static inline double
along(const MienRamp *line, MienCorner corner)
{
  return line->per_x * corner.y - line->per_y * corner.x;
}

/* Returns whether the shard has corners on both sides of the line, and is not beyond an end. */
static inline gboolean
measure(const MienShard *shard, const MienRamp *line, double start, double end, double *distances)
{
  double least = 0;
  double most = 0;
  double first = HUGE_VAL;
  double last = -HUGE_VAL;

  for (guint i = 0; i < shard->count; i++) {
    double distance = distances[i] = mien_ramp_at(line, shard->corners[i]);
    double place = along(line, shard->corners[i]);

    least = MIN(least, distance);
    most = MAX(most, distance);
    first = MIN(first, place);
    last = MAX(last, place);
  }
  return (least < -MIEN_ON_THE_LINE) & (most > MIEN_ON_THE_LINE) & (first < end) & (last > start);
}

gboolean
mien_shard_split(MienShard *shard, const MienCut *cut, MienShard *rest)
{
  double distances[MIEN_MOST_SHARD_CORNERS];
  double from = along(&cut->line, cut->from);
  double to = along(&cut->line, cut->to);
  double chord_start = HUGE_VAL;
  double chord_end = -HUGE_VAL;
  MienShard kept;

  if (!measure(shard, &cut->line, MIN(from, to), MAX(from, to), distances))
    return FALSE;

  kept.count = rest->count = 0;
  for (guint i = 0; i < shard->count; i++) {
    guint next = i + 1 < shard->count ? i + 1 : 0;

    add_corner(distances[i] > 0 ? &kept : rest, shard->corners[i]);
    if ((distances[i] > 0) != (distances[next] > 0)) {
      MienCorner crossing = mien_corner_lerp(shard->corners[i], shard->corners[next],
                                             distances[i] / (distances[i] - distances[next]));
      double place = along(&cut->line, crossing);

      chord_start = MIN(chord_start, place);
      chord_end = MAX(chord_end, place);
      add_corner(&kept, crossing);
      add_corner(rest, crossing);
    }
  }

  if (MAX(from, to) < chord_start + MIEN_ON_THE_LINE ||
      MIN(from, to) > chord_end - MIEN_ON_THE_LINE)
    return FALSE;
  *shard = kept;
  return TRUE;
}

MienCorner
mien_shard_middle(const MienShard *shard)
{
  MienCorner sum = { 0, 0 };

  for (guint i = 0; i < shard->count; i++)
    sum = (MienCorner){ sum.x + shard->corners[i].x, sum.y + shard->corners[i].y };
  return (MienCorner){ sum.x / shard->count, sum.y / shard->count };
}
