#include "keyframes/jumps.h"

/* A step is a jump if it is this many times those beside it, and is at least a move of this share
 * of the side, or this change of opacity or color. */
#define JUMP_RATIO 3
#define LEAST_MOVE 0.012
#define LEAST_FADE 300
#define LEAST_TINT 80
/* Paths that meet are taken for parts of one thing, unless one is this many times the other. */
#define SIZE_RATIO 2

static double
measure_move(const MienNodeTrack *track, guint tick, double side)
{
  return mien_row_distance(mien_track_row(track, tick), mien_track_row(track, tick + 1),
                           &track->form, side) /
         (LEAST_MOVE * side);
}

/* In least jumps. Across a gap, and past the end, there is no step. */
static double
measure_step(const MienNodeTrack *track, guint tick, double side)
{
  const MienSampleTime *ticks = mien_track_ticks(track);

  if (tick + 1 >= track->ticks->len || ticks[tick + 1].frame > ticks[tick].frame + 1)
    return 0;

  const MienRow *from = mien_track_row(track, tick);
  const MienRow *to = mien_track_row(track, tick + 1);
  double step = fabsf(to->opacity - from->opacity) / LEAST_FADE;

  if (track->children)
    return step;
  return fmax(fmax(step, mien_row_color_distance(from, to, &track->form) / LEAST_TINT),
              measure_move(track, tick, side));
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

    tick->holds |= step > 1 && (tick->is_on_grid || step > JUMP_RATIO * fmax(before, after));
    if (tick->holds && !track->children) {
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
hold_with_others(MienNodeTrack *track, double side, GArray **holders)
{
  for (guint i = 0; !track->children && i < track->ticks->len; i++) {
    MienSampleTime *tick = &g_array_index(track->ticks, MienSampleTime, i);

    if (!tick->holds && holders[tick->frame] && measure_move(track, i, side) > 1)
      tick->holds = (guint8)belongs_to_one(mien_track_box(track, i), holders[tick->frame]);
  }
}

typedef void Visit(MienNodeTrack *track, double side, GArray **holders);

static void
visit_all(const GPtrArray *tracks, Visit *visit, double side, GArray **holders)
{
  for (guint i = 0; tracks && i < tracks->len; i++) {
    MienNodeTrack *track = tracks->pdata[i];

    visit(track, side, holders);
    visit_all(track->children, visit, side, holders);
    visit_all(track->matte, visit, side, holders);
  }
}

void
mien_tracks_find_jumps(MienTracks *tracks)
{
  g_autofree GArray **holders = g_new0(GArray *, tracks->frame_count);

  visit_all(tracks->tracks, find_own_jumps, tracks->side, holders);
  visit_all(tracks->tracks, hold_with_others, tracks->side, holders);
  for (guint i = 0; i < tracks->frame_count; i++)
    g_clear_pointer(&holders[i], g_array_unref);
}
