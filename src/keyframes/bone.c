#include "keyframes/bone.h"

#define MOST_SHEAR 0.9
/* A bone that turns farther in a frame has flipped, and would spin between the two. */
#define FASTEST_TURN 60
/* Keeps the fit to a thin path from flattening or flipping it. */
#define RIGIDITY 1e-4
/* A path's usual size is its own, unless it grows by more than this, which would show rounding. */
#define MOST_GROWTH 1.3
#define FULL_TURN (360.0F * MIEN_TENTHS)
#define BYTES_A_BONE 12

static MienMatrix
shear_by(double along, double across)
{
  double same = (along + across) / 2;
  double cross = (along - across) / 2;

  return (MienMatrix){ same, cross, cross, same, 0, 0 };
}

MienMatrix
mien_bone_evaluate(const MienKeyedBone *bone, double time)
{
  double x;
  double y;
  double angle;
  double scale[2];
  double shear[2];

  mien_channel_evaluate(&bone->x, time, &x);
  mien_channel_evaluate(&bone->y, time, &y);
  mien_channel_evaluate(&bone->angle, time, &angle);
  mien_channel_evaluate(&bone->scale, time, scale);
  mien_channel_evaluate(&bone->shear, time, shear);

  MienPoint origin = { 0, 0 };
  MienMatrix matrix = mien_matrix_scale(shear_by(shear[0] / MIEN_WHOLE, shear[1] / MIEN_WHOLE),
                                        scale[0] / MIEN_WHOLE, scale[1] / MIEN_WHOLE, origin);
  return mien_matrix_move(mien_matrix_rotate(matrix, angle / MIEN_TENTHS, origin), x, y);
}

void
mien_bone_clear(MienKeyedBone *bone)
{
  MienChannel *channels[] = { &bone->x, &bone->y, &bone->angle, &bone->scale, &bone->shear };

  for (gsize i = 0; i < G_N_ELEMENTS(channels); i++)
    mien_channel_clear(channels[i]);
}

double
mien_bone_cost(const MienKeyedBone *bone)
{
  return BYTES_A_BONE + mien_channel_cost(&bone->x) + mien_channel_cost(&bone->y) +
         mien_channel_cost(&bone->angle) + mien_channel_cost(&bone->scale) +
         mien_channel_cost(&bone->shear);
}

/* Paths in a space. */

static MienPoint *
path_at(const MienLocalPath *path, guint tick)
{
  return path->points + (gsize)tick * path->point_count;
}

static double
most_magnification(const MienMatrix *matrices, guint count)
{
  double most = 0;

  for (guint i = 0; i < count; i++)
    most = fmax(most, mien_matrix_stretch(&matrices[i]));
  return most;
}

MienLocalPath
mien_local_path_new(const MienNodeTrack *track, MienMatrix *to_scene)
{
  guint count = track->ticks->len;
  guint point_count = track->form.point_count;
  MienLocalPath path = { track,
                         mien_track_ticks(track),
                         count,
                         point_count,
                         to_scene,
                         g_new(MienPoint, ((gsize)count * point_count)),
                         most_magnification(to_scene, count) };

  for (guint i = 0; i < count; i++) {
    MienMatrix to_own = mien_matrix_invert(&to_scene[i]);
    const MienPoint *points = mien_track_points(track, i);
    MienPoint *own = path_at(&path, i);

    for (guint j = 0; j < point_count; j++)
      own[j] = mien_matrix_apply(&to_own, points[j]);
  }
  return path;
}

void
mien_local_path_clear(MienLocalPath *path)
{
  g_free(path->to_scene);
  g_free(path->points);
}

/* Following a path. */

static MienPoint
find_centre(const MienLocalPath *path, guint tick)
{
  const MienPoint *points = path_at(path, tick);
  double x = 0;
  double y = 0;

  for (guint j = 0; j < path->point_count; j++) {
    x += points[j].x;
    y += points[j].y;
  }
  return mien_point(x / path->point_count, y / path->point_count);
}

/* The sums of the products of two ticks' coordinates, each from its centre, which is in x0 and y0.
 */
static MienMatrix
correlate(const MienLocalPath *path, guint from, MienPoint from_centre, guint to)
{
  const MienPoint *a = path_at(path, from);
  const MienPoint *b = path_at(path, to);
  MienPoint centre = find_centre(path, to);
  MienMatrix sums = { .x0 = centre.x, .y0 = centre.y };

  for (guint j = 0; j < path->point_count; j++) {
    double x = a[j].x - from_centre.x;
    double y = a[j].y - from_centre.y;

    sums.xx += (b[j].x - centre.x) * x;
    sums.xy += (b[j].x - centre.x) * y;
    sums.yx += (b[j].y - centre.y) * x;
    sums.yy += (b[j].y - centre.y) * y;
  }
  return sums;
}

typedef struct {
  double spread;
  guint tick;
} Size;

static int
compare_sizes(const void *a, const void *b)
{
  const Size *first = a;
  const Size *second = b;

  if (first->spread != second->spread)
    return first->spread < second->spread ? -1 : 1;
  return first->tick < second->tick ? -1 : 1;
}

/* The tick at which the bone leaves the path as it is. */
static guint
choose_rest(const MienLocalPath *path)
{
  g_autofree Size *sizes = g_new(Size, path->count);

  for (guint i = 0; i < path->count; i++) {
    MienMatrix sums = correlate(path, i, find_centre(path, i), i);

    sizes[i] = (Size){ sqrt(sums.xx + sums.yy), i };
  }
  qsort(sizes, path->count, sizeof *sizes, compare_sizes);

  Size usual = sizes[path->count / 2];
  Size largest = sizes[path->count - 1];
  return largest.spread > MOST_GROWTH * usual.spread ? largest.tick : usual.tick;
}

/* The matrix that takes the path at rest, centred, nearest to where it is, by least squares. */
static MienMatrix
solve_matrix(MienMatrix rest, MienMatrix sums, MienFreedom freedom)
{
  double spread = rest.xx + rest.yy;

  if (freedom == MIEN_FREEDOM_MOVE || spread < 1)
    return mien_matrix_move(MIEN_IDENTITY, sums.x0, sums.y0);

  double cosine = (sums.xx + sums.yy) / spread;
  double sine = (sums.yx - sums.xy) / spread;
  if (freedom == MIEN_FREEDOM_TURN)
    return (MienMatrix){ cosine, sine, -sine, cosine, sums.x0, sums.y0 };

  double pull = RIGIDITY * spread;
  MienMatrix scatter = { rest.xx + pull, rest.yx, rest.xy, rest.yy + pull, 0, 0 };
  return mien_matrix_then(mien_matrix_invert(&scatter),
                          (MienMatrix){ sums.xx + pull * cosine, sums.yx + pull * sine,
                                        sums.xy - pull * sine, sums.yy + pull * cosine, sums.x0,
                                        sums.y0 });
}

/* Moves a bone's origin to the point that moves least, by least squares. What swings from a joint
 * or goes round a dial then only turns, and so keeps to its circle in a player's tween. */
static void
move_to_pivot(const MienLocalPath *path, MienMatrix *matrices)
{
  MienMatrix sums = { 0 };

  for (guint i = 0; i + 1 < path->count; i++) {
    MienMatrix d = mien_matrix_subtract(&matrices[i + 1], &matrices[i]);
    /* Fast moves are brief, and so should not decide. */
    double weight = !path->ticks[i].holds / (1 + d.x0 * d.x0 + d.y0 * d.y0);

    sums.xx += weight * (d.xx * d.xx + d.yx * d.yx);
    sums.xy += weight * (d.xx * d.xy + d.yx * d.yy);
    sums.yy += weight * (d.xy * d.xy + d.yy * d.yy);
    sums.x0 += weight * (d.xx * d.x0 + d.yx * d.y0);
    sums.y0 += weight * (d.xy * d.x0 + d.yy * d.y0);
  }

  double pull = RIGIDITY * (sums.xx + sums.yy) + 1e-12;
  MienMatrix inverse = mien_matrix_invert(
      &(MienMatrix){ sums.xx + pull, sums.xy, sums.xy, sums.yy + pull, sums.x0, sums.y0 });
  MienMatrix shift = mien_matrix_move(MIEN_IDENTITY, inverse.x0, inverse.y0);
  for (guint i = 0; i < path->count; i++)
    matrices[i] = mien_matrix_then(shift, matrices[i]);
}

static void
follow_points(const MienLocalPath *path, MienFreedom freedom, MienMatrix *matrices)
{
  guint rest_tick = choose_rest(path);
  MienPoint centre = find_centre(path, rest_tick);
  MienMatrix rest = correlate(path, rest_tick, centre, rest_tick);

  for (guint i = 0; i < path->count; i++)
    matrices[i] = solve_matrix(rest, correlate(path, rest_tick, centre, i), freedom);
  if (freedom == MIEN_FREEDOM_PIVOT)
    move_to_pivot(path, matrices);
}

static void
follow_gradient(const MienLocalPath *path, MienMatrix *matrices)
{
  for (guint i = 0; i < path->count; i++)
    matrices[i] = mien_matrix_then(mien_row_gradient(mien_track_row(path->track, i)),
                                   mien_matrix_invert(&path->to_scene[i]));

  double shrink = 1 / most_magnification(matrices, path->count);
  for (guint i = 0; i < path->count; i++)
    matrices[i] = mien_matrix_then((MienMatrix){ .xx = shrink, .yy = shrink }, matrices[i]);
}

MienMatrix *
mien_local_path_follow(const MienLocalPath *path, MienFreedom freedom)
{
  MienMatrix *matrices = g_new(MienMatrix, path->count);

  if (freedom == MIEN_FREEDOM_GRADIENT)
    follow_gradient(path, matrices);
  else
    follow_points(path, freedom, matrices);
  return matrices;
}

/* Keyframes. */

/* A bone's numbers at one tick, in the units of its channels. */
typedef struct {
  float x, y, angle, scale[2], shear[2];
} Pose;

/* The shear is the one that, taken off the matrix, leaves its axes at right angles. Returns how
 * severe that is, from 0 to 1. */
static double
decompose(const MienMatrix *m, double last_angle, Pose *pose)
{
  double slant = 2 * (m->xx * m->xy + m->yx * m->yy) /
                 (m->xx * m->xx + m->yx * m->yx + m->xy * m->xy + m->yy * m->yy);
  double shear = exp(atanh(mien_clamp(slant, -0.9999, 0.9999)) / 2);
  MienMatrix axes = mien_matrix_then(shear_by(1 / shear, shear), *m);
  double width = mien_length(axes.xx, axes.yx);
  double height = (axes.xx * axes.yy - axes.xy * axes.yx) / width;
  double angle = atan2(axes.yx, axes.xx) * 180 / G_PI * MIEN_TENTHS;

  *pose = (Pose){ (float)m->x0,
                  (float)m->y0,
                  (float)(last_angle + remainder(angle - last_angle, FULL_TURN)),
                  { (float)(width * MIEN_WHOLE), (float)(height * MIEN_WHOLE) },
                  { (float)(shear * MIEN_WHOLE), (float)(MIEN_WHOLE / shear) } };
  return fabs(slant);
}

/* Returns whether a player could go through the poses as the matrices go. */
static gboolean
find_poses(const MienLocalPath *path, const MienMatrix *matrices, Pose *poses)
{
  gboolean is_tame = TRUE;

  for (guint i = 0; i < path->count; i++) {
    double last_angle = i > 0 ? poses[i - 1].angle : 0;

    is_tame &= decompose(&matrices[i], last_angle, &poses[i]) < MOST_SHEAR;
    is_tame &= i == 0 || path->ticks[i - 1].holds ||
               fabs(poses[i].angle - last_angle) < FASTEST_TURN * MIEN_TENTHS;
  }
  return is_tame;
}

static double
measure_radius(const MienLocalPath *path)
{
  float most = 1;
  double pen = 0;

  for (gsize i = 0; i < (gsize)path->count * path->point_count; i++) {
    MienPoint point = path->points[i];

    most = MAX(most, point.x * point.x + point.y * point.y);
  }
  for (guint i = 0; i < path->count; i++)
    pen = MAX(pen,
              mien_track_row(path->track, i)->pen / mien_matrix_magnification(&path->to_scene[i]));
  return sqrtf(most) + pen / 2;
}

static MienChannel
fit_poses(const MienLocalPath *path, const float *first, guint width, MienTolerance tolerance)
{
  MienSamples samples = { path->ticks, path->count, first, width, sizeof(Pose) / sizeof(float) };

  return mien_channel_fit(samples, tolerance);
}

/* Whole turns are taken off where a player may start, or its tween from another marker would spin
 * through them all. It costs a jump, so only a bone that stands still there does that. */
static MienChannel
fit_angles(const MienLocalPath *path, const Pose *poses, MienTolerance tolerance)
{
  g_autofree MienSampleTime *ticks = g_memdup2(path->ticks, path->count * sizeof *ticks);
  g_autofree float *angles = g_new(float, path->count);
  float turns = 0;

  for (guint i = 0; i < path->count; i++) {
    float angle = poses[i].angle;

    if (i > 0 && fabsf(angle - turns) > FULL_TURN / 2 &&
        (ticks[i - 1].holds ||
         (ticks[i - 1].is_pinned && fabsf(angle - poses[i - 1].angle) < MIEN_TENTHS))) {
      turns = roundf(angle / FULL_TURN) * FULL_TURN;
      ticks[i - 1].holds = TRUE;
    }
    angles[i] = angle - turns;
  }
  return mien_channel_fit((MienSamples){ ticks, path->count, angles, 1, 1 }, tolerance);
}

gboolean
mien_bone_fit(MienKeyedBone *bone, const MienLocalPath *outer, const MienLocalPath *own,
              const MienMatrix *matrices, MienTolerance tolerance, double reach)
{
  g_autofree Pose *poses = g_new0(Pose, own->count);
  gboolean is_tame = find_poses(outer, matrices, poses);
  double radius = fmin(measure_radius(own), reach / own->magnification);
  MienTolerance length = mien_tolerance_scale(tolerance, 1 / outer->magnification);
  MienTolerance share = mien_tolerance_scale(tolerance, 1 / own->magnification / radius);

  bone->x = fit_poses(own, &poses->x, 1, length);
  bone->y = fit_poses(own, &poses->y, 1, length);
  bone->angle = fit_angles(own, poses, mien_tolerance_scale(share, 180 / G_PI * MIEN_TENTHS));
  bone->scale = fit_poses(own, poses->scale, 2, mien_tolerance_scale(length, MIEN_WHOLE / radius));
  bone->shear = fit_poses(own, poses->shear, 2, mien_tolerance_scale(share, MIEN_WHOLE));
  return is_tame;
}
