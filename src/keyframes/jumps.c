#include "keyframes/jumps.h"

/* A step is a jump if it is this many times those beside it, and this share of the side. */
#define JUMP_RATIO 3
#define LEAST_JUMP 0.012
/* Paths that meet are taken for parts of one thing, unless one is this many times the other. */
#define SIZE_RATIO 2

/* Across a gap, and past either end, there is no step. */
static double
measure_step(const MienNodeTrack *track, guint tick, double side)
{
  const MienSampleTime *ticks = mien_track_ticks(track);

  if (tick >= track->ticks->len - 1 || ticks[tick + 1].frame > ticks[tick].frame + 1)
    return 0;
  return mien_row_distance(mien_track_row(track, tick), mien_track_row(track, tick + 1),
                           &track->form, side);
}

/* `holders` has, for each frame, NULL or the boxes of the paths that hold in it. */
static void
find_own_jumps(MienNodeTrack *track, double side, GArray **holders)
{
  double before = 0;
  double step = measure_step(track, 0, side);

  for (guint i = 0; i < track->ticks->len; i++) {
    MienSampleTime *tick = &g_array_index(track->ticks, MienSampleTime, i);
    double after = measure_step(track, i + 1, side);

    tick->holds |=
        step > LEAST_JUMP * side && (tick->is_on_grid || step > JUMP_RATIO * fmax(before, after));
    if (tick->holds) {
      MienBox box = mien_track_box(track, i);

      if (!holders[tick->frame])
        holders[tick->frame] = g_array_new(FALSE, FALSE, sizeof box);
      g_array_append_val(holders[tick->frame], box);
    }
    before = step;
    step = after;
  }
}

static gboolean
belongs_to_one(MienBox box, const GArray *others)
{
  for (guint i = 0; i < others->len; i++) {
    MienBox other = g_array_index(others, MienBox, i);

    if (mien_box_meets(box, other) && mien_box_side(box) < SIZE_RATIO * mien_box_side(other) &&
        mien_box_side(other) < SIZE_RATIO * mien_box_side(box))
      return TRUE;
  }
  return FALSE;
}

/* A fast hand would leave its own outline behind, if that held and it did not. */
static void
hold_with_others(MienNodeTrack *track, double side, GArray *const *holders)
{
  for (guint i = 0; i < track->ticks->len; i++) {
    MienSampleTime *tick = &g_array_index(track->ticks, MienSampleTime, i);

    if (!tick->holds && holders[tick->frame] && measure_step(track, i, side) > LEAST_JUMP * side)
      tick->holds = (guint8)belongs_to_one(mien_track_box(track, i), holders[tick->frame]);
  }
}

void
mien_tracks_find_jumps(const GPtrArray *paths, guint frame_count, double side)
{
  g_autofree GArray **holders = g_new0(GArray *, frame_count);

  for (guint i = 0; i < paths->len; i++)
    find_own_jumps(paths->pdata[i], side, holders);
  for (guint i = 0; i < paths->len; i++)
    hold_with_others(paths->pdata[i], side, holders);
  for (guint i = 0; i < frame_count; i++)
    g_clear_pointer(&holders[i], g_array_unref);
}
