#include "keyframes/polyline.h"

#include "scene/curve.h"

/* A curve has three points, so it saves little on fewer lines. */
#define FEWEST_LINES 5

/* A verb of the new path, and the old points that it stands for. */
typedef struct {
  MienVerb verb;
  guint first, count;
  gboolean is_fitted;
} Step;

/* By least squares, with the lines evenly spaced. So a blend of polylines gives that of the curves.
 */
static MienCurve
fit_curve(const MienPoint *points, guint lines)
{
  MienCurve chord = { points[0], { 0, 0 }, { 0, 0 }, points[lines] };
  double same = 0;
  double cross = 0;
  MienPoint first = { 0, 0 };
  MienPoint second = { 0, 0 };

  for (guint i = 1; i < lines; i++) {
    float t = (float)i / (float)lines;
    float a = 3 * (1 - t) * (1 - t) * t;
    float b = 3 * (1 - t) * t * t;
    MienPoint ends = mien_curve_at(&chord, t);
    MienPoint rest = { points[i].x - ends.x, points[i].y - ends.y };

    same += a * a;
    cross += a * b;
    first = (MienPoint){ first.x + a * rest.x, first.y + a * rest.y };
    second = (MienPoint){ second.x + b * rest.x, second.y + b * rest.y };
  }

  double determinant = same * same - cross * cross;
  chord.first_handle = mien_point((same * first.x - cross * second.x) / determinant,
                                  (same * first.y - cross * second.y) / determinant);
  chord.second_handle = mien_point((same * second.x - cross * first.x) / determinant,
                                   (same * second.y - cross * first.y) / determinant);
  return chord;
}

/* `first` is the point that the first line ends on. */
static gboolean
is_one_curve(const MienNodeTrack *track, guint first, guint lines, double tolerance)
{
  for (guint tick = 0; tick < track->ticks->len; tick++) {
    const MienPoint *points = mien_track_points(track, tick) + first - 1;
    MienCurve curve = fit_curve(points, lines);

    /* At every corner, and in the middle of every line. */
    for (guint i = 1; i < 2 * lines; i++) {
      MienPoint point = mien_point_lerp(points[i / 2], points[(i + 1) / 2], 0.5);

      if (mien_point_distance(point, mien_curve_at(&curve, (float)i / (float)(2 * lines))) >
          tolerance)
        return FALSE;
    }
  }
  return TRUE;
}

static void
add_lines(GArray *steps, const MienNodeTrack *track, guint first, guint lines, double tolerance)
{
  if (lines < FEWEST_LINES) {
    for (guint i = 0; i < lines; i++)
      g_array_append_vals(steps, &(Step){ MIEN_VERB_LINE, first + i, 1, FALSE }, 1);
  } else if (is_one_curve(track, first, lines, tolerance)) {
    g_array_append_vals(steps, &(Step){ MIEN_VERB_CURVE, first, lines, TRUE }, 1);
  } else {
    add_lines(steps, track, first, (lines + 1) / 2, tolerance);
    add_lines(steps, track, first + (lines + 1) / 2, lines / 2, tolerance);
  }
}

static GArray *
plan_steps(const MienNodeTrack *track, double tolerance)
{
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
  guint point = 0;

  for (guint i = 0; i < track->form.verb_count;) {
    MienVerb verb = track->verbs[i];
    guint count = 1;

    while (verb == MIEN_VERB_LINE && i + count < track->form.verb_count &&
           track->verbs[i + count] == MIEN_VERB_LINE)
      count++;
    if (verb == MIEN_VERB_LINE)
      add_lines(steps, track, point, count, tolerance);
    else
      g_array_append_vals(steps, &(Step){ verb, point, mien_verb_point_count(verb), FALSE }, 1);
    point += count * mien_verb_point_count(verb);
    i += count;
  }
  return steps;
}

static void
append_row(GArray *rows, const MienNodeTrack *track, guint tick, const GArray *steps)
{
  const MienPoint *points = mien_track_points(track, tick);

  g_array_append_vals(rows, mien_track_row(track, tick),
                      track->stride - 2 * track->form.point_count);
  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index(steps, Step, i);

    if (step->is_fitted) {
      MienCurve curve = fit_curve(points + step->first - 1, step->count);

      g_array_append_vals(rows, (MienPoint[]){ curve.first_handle, curve.second_handle, curve.to },
                          6);
    } else {
      g_array_append_vals(rows, points + step->first, 2 * step->count);
    }
  }
}

void
mien_track_smooth_polylines(MienNodeTrack *track, double tolerance)
{
  g_autoptr(GArray) steps = plan_steps(track, tolerance);

  if (steps->len == track->form.verb_count)
    return;

  GArray *rows = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint tick = 0; tick < track->ticks->len; tick++)
    append_row(rows, track, tick, steps);
  g_array_unref(track->rows);
  track->rows = rows;
  track->stride -= 2 * track->form.point_count;
  track->form.verb_count = steps->len;
  track->form.point_count = 0;
  for (guint i = 0; i < steps->len; i++) {
    track->verbs[i] = (guint8)g_array_index(steps, Step, i).verb;
    track->form.point_count += mien_verb_point_count(track->verbs[i]);
  }
  track->stride += 2 * track->form.point_count;
}
