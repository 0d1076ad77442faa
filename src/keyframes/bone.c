#include "keyframes/bone.h"

#define MOST_PARENTS 256
/* A parent is chosen by how this many points move on it, at up to this many ticks. */
#define PROBES 3
#define PROBED_TICKS 40
/* A path takes on the errors of its parent's keyframes. On average they may be this many of its own
 * tolerances, and at worst this many. */
#define USUAL_DRIFT 1.0
#define WORST_DRIFT 2
#define LEAST_MAGNIFICATION 0.002
/* By how many tolerances a bone may flatten a pen, which a scene does not, or swerve. */
#define DISTORTION 5
/* In a share of its frames, a path may be that many times as distorted, or jump with its parent. */
#define WORST_LAPSE 3
#define LAPSE_SHARE 0.04
/* A radial gradient is as hard to flatten unseen as a pen of this share of its radius. */
#define GRADIENT_PEN 0.1
#define MOST_SHEAR 0.9
/* A bone that turns farther in a frame has flipped, and would spin between the two. */
#define FASTEST_TURN 60
/* Keeps the fit to a thin path from flattening or flipping it. */
#define RIGIDITY 1e-4
/* A path's usual size is its own, unless it grows by more than this, which would show rounding. */
#define MOST_GROWTH 1.3
#define FULL_TURN (360.0F * MIEN_TENTHS)
#define BYTES_A_BONE 12

typedef struct {
  MienKeyedBone bone;
  guint first, end;     /* its frames */
  MienMatrix *to_scene; /* for each of them, exact */
  MienMatrix *played;   /* the same by its keyframes */
  guint8 *jumps;        /* whether it does so on the way to each */
} Joint;

struct MienSkeleton {
  GPtrArray *joints;
  double side, tolerance;
};

/* A path's samples, in the space of its parent or of a bone of its own. */
typedef struct {
  const MienSkeleton *skeleton;
  const MienNodeTrack *track;
  MienTolerance tolerance;
  const MienSampleTime *ticks;
  guint count, point_count;
  MienPoint *points;    /* for each tick */
  MienMatrix *to_scene; /* likewise */
} Path;

/* How far a bone of a path's own may go in following it. */
typedef enum {
  FREEDOM_MOVE,
  FREEDOM_TURN, /* and grow */
  FREEDOM_ANY,
  FREEDOM_PIVOT,    /* the same, round the point that moves least */
  FREEDOM_GRADIENT, /* it follows the gradient, which is then round */
} Freedom;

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
  double x, y, angle, scale[2], shear[2];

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

static void
joint_free(gpointer data)
{
  Joint *joint = data;
  MienKeyedBone *bone = &joint->bone;
  MienChannel *channels[] = { &bone->x, &bone->y, &bone->angle, &bone->scale, &bone->shear };

  for (gsize i = 0; i < G_N_ELEMENTS(channels); i++)
    mien_channel_clear(channels[i]);
  g_free(joint->to_scene);
  g_free(joint->played);
  g_free(joint->jumps);
  g_free(joint);
}

MienSkeleton *
mien_skeleton_new(double side, double tolerance)
{
  MienSkeleton *skeleton = g_new(MienSkeleton, 1);

  *skeleton = (MienSkeleton){ g_ptr_array_new_with_free_func(joint_free), side, tolerance };
  return skeleton;
}

void
mien_skeleton_free(MienSkeleton *skeleton)
{
  g_ptr_array_unref(skeleton->joints);
  g_free(skeleton);
}

static MienMatrix
to_scene_at(const Joint *joint, guint frame)
{
  return joint ? joint->to_scene[frame - joint->first] : MIEN_IDENTITY;
}

static gboolean
jumps_after(const Joint *joint, guint frame)
{
  return joint && frame + 1 < joint->end && joint->jumps[frame + 1 - joint->first];
}

static MienMatrix
subtract(const MienMatrix *a, const MienMatrix *b)
{
  return (MienMatrix){ a->xx - b->xx, a->yx - b->yx, a->xy - b->xy,
                       a->yy - b->yy, a->x0 - b->x0, a->y0 - b->y0 };
}

static MienPoint
probe(const MienNodeTrack *track, guint tick, guint index)
{
  return mien_track_points(track, tick)[index * track->form.point_count / PROBES];
}

/* A player blends a bone and its path each by itself. This is how far their product then is, half
 * way to the next tick, from the blend of the two frames. */
static double
measure_swerve(const MienNodeTrack *track, guint tick, const MienMatrix *from, const MienMatrix *to)
{
  MienMatrix inverses[] = { mien_matrix_invert(from), mien_matrix_invert(to) };
  MienMatrix change = subtract(to, from);
  double scales[] = { mien_matrix_magnification(from), mien_matrix_magnification(to) };
  double most = fabs((scales[1] - scales[0]) * (mien_track_row(track, tick + 1)->pen / scales[1] -
                                                mien_track_row(track, tick)->pen / scales[0])) /
                2;

  change.x0 = change.y0 = 0;
  for (guint j = 0; j < PROBES; j++) {
    MienPoint first = mien_matrix_apply(&inverses[0], probe(track, tick, j));
    MienPoint second = mien_matrix_apply(&inverses[1], probe(track, tick + 1, j));
    MienPoint way = mien_matrix_apply(&change, mien_point(second.x - first.x, second.y - first.y));

    most = MAX(most, mien_length(way.x, way.y));
  }
  return most / 4;
}

/* Whether a path can be drawn through a matrix for each of its ticks. */
static gboolean
can_carry(const MienSkeleton *skeleton, const MienMatrix *to_scene, const MienNodeTrack *track)
{
  double allowed = DISTORTION * skeleton->tolerance;
  guint lapses = 0;

  for (guint i = 0; i < track->ticks->len; i++) {
    const MienRow *row = mien_track_row(track, i);
    double pen = row->pen;

    if (track->form.ink == MIEN_INK_RADIAL)
      pen = fmax(pen, GRADIENT_PEN * mien_length(row->gradient[0], row->gradient[1]));

    double distortion = pen / 2 * (mien_matrix_elongation(&to_scene[i]) - 1);
    if (!mien_track_ticks(track)[i].holds)
      distortion = MAX(distortion, measure_swerve(track, i, &to_scene[i], &to_scene[i + 1]));
    if (!(mien_matrix_magnification(&to_scene[i]) > LEAST_MAGNIFICATION &&
          distortion <= WORST_LAPSE * allowed))
      return FALSE;
    lapses += distortion > allowed;
  }
  return lapses <= LAPSE_SHARE * track->ticks->len;
}

/* Choosing a parent. */

/* How far out of place a path would be at a tick, by the errors of a joint's keyframes. */
static double
measure_drift(const Joint *joint, const MienNodeTrack *track, guint tick, double side)
{
  guint place = mien_track_ticks(track)[tick].frame - joint->first;
  MienMatrix error =
      mien_matrix_then(mien_matrix_invert(&joint->to_scene[place]), joint->played[place]);
  double most = fabs(mien_matrix_magnification(&error) - 1) * mien_track_row(track, tick)->pen / 2;

  for (guint j = 0; j < PROBES; j++) {
    MienPoint point = probe(track, tick, j);

    /* What lies outside the picture may stray. */
    if (point.x >= 0 && point.y >= 0 && MAX(point.x, point.y) <= side)
      most = MAX(most, mien_point_distance(point, mien_matrix_apply(&error, point)));
  }
  return most;
}

static gboolean
can_be_parent(const MienSkeleton *skeleton, const Joint *joint, const MienNodeTrack *track,
              double tolerance)
{
  const MienSampleTime *ticks = mien_track_ticks(track);
  guint count = track->ticks->len;
  g_autofree MienMatrix *to_scene = g_new(MienMatrix, count);
  guint lapses = 0;
  double drifts = 0;

  for (guint i = 0; i < count; i++) {
    double drift = measure_drift(joint, track, i, skeleton->side) / tolerance;

    to_scene[i] = to_scene_at(joint, ticks[i].frame);
    drifts += drift;
    lapses += drift > WORST_DRIFT || (!ticks[i].holds && jumps_after(joint, ticks[i].frame));
  }
  return drifts <= USUAL_DRIFT * count && lapses <= LAPSE_SHARE * count &&
         can_carry(skeleton, to_scene, track);
}

/* Stands for the keyframes that a track would need on a joint, which may be NULL. A few large moves
 * need fewer than many small ones. It gives up past a limit. */
static double
measure_activity(const MienSkeleton *skeleton, const Joint *joint, const MienNodeTrack *track,
                 double limit)
{
  const MienSampleTime *ticks = mien_track_ticks(track);
  guint count = track->ticks->len;
  guint step = count / PROBED_TICKS + 1;
  double activity = joint ? joint->bone.depth * 0.1 : 0;
  MienPoint last[PROBES];

  if (joint && (ticks[0].frame < joint->first || ticks[count - 1].frame >= joint->end))
    return HUGE_VAL;
  for (guint i = 0; i < count && activity < limit; i += step) {
    MienMatrix to_scene = to_scene_at(joint, ticks[i].frame);
    MienMatrix to_joint = mien_matrix_invert(&to_scene);

    for (guint j = 0; j < PROBES; j++) {
      MienPoint point = probe(track, i, j);
      MienPoint own = mien_matrix_apply(&to_joint, point);

      if (i > 0) {
        double move = mien_point_distance(point, mien_matrix_apply(&to_scene, last[j]));

        activity += sqrt(fmax(move / skeleton->tolerance - 0.02, 0));
      }
      last[j] = own;
    }
  }
  return activity;
}

static const Joint *
choose_parent(const MienSkeleton *skeleton, const MienNodeTrack *track, double tolerance)
{
  const Joint *best = NULL;
  double least = measure_activity(skeleton, NULL, track, HUGE_VAL);

  for (guint i = 0; i < MIN(skeleton->joints->len, MOST_PARENTS); i++) {
    const Joint *joint = skeleton->joints->pdata[i];
    double activity = measure_activity(skeleton, joint, track, least);

    if (activity < least && joint->bone.depth < MIEN_MOST_BONES &&
        can_be_parent(skeleton, joint, track, tolerance)) {
      best = joint;
      least = activity;
    }
  }
  return best;
}

/* Paths in a space. */

static void
path_clear(Path *path)
{
  g_free(path->points);
  g_free(path->to_scene);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Path, path_clear)

static Path
path_new(const MienSkeleton *skeleton, const MienNodeTrack *track, MienTolerance tolerance)
{
  guint count = track->ticks->len;
  guint point_count = track->form.point_count;

  return (Path){ skeleton,
                 track,
                 tolerance,
                 mien_track_ticks(track),
                 count,
                 point_count,
                 g_new(MienPoint, ((gsize)count * point_count)),
                 g_new(MienMatrix, count) };
}

static MienPoint *
path_at(const Path *path, guint tick)
{
  return path->points + (gsize)tick * path->point_count;
}

static void
path_place(Path *path, guint tick, MienMatrix to_scene)
{
  MienMatrix to_own = mien_matrix_invert(&to_scene);
  const MienPoint *points = mien_track_points(path->track, tick);
  MienPoint *own = path_at(path, tick);

  path->to_scene[tick] = to_scene;
  for (guint j = 0; j < path->point_count; j++)
    own[j] = mien_matrix_apply(&to_own, points[j]);
}

static double
most_magnification(const MienMatrix *matrices, guint count)
{
  double most = LEAST_MAGNIFICATION;

  for (guint i = 0; i < count; i++)
    most = fmax(most, mien_matrix_stretch(&matrices[i]));
  return most;
}

static MienBoneBinding
bind_path(const Path *path, const Joint *joint)
{
  double magnification = most_magnification(path->to_scene, path->count);
  guint width = 2 * path->point_count;
  MienSamples samples = { path->ticks, path->count, &path->points->x, width, width };

  return (MienBoneBinding){ joint ? &joint->bone : NULL,
                            mien_channel_fit(
                                samples, mien_tolerance_scale(path->tolerance, 1 / magnification)),
                            .magnification = magnification };
}

/* Fitting a bone to a path. */

static MienPoint
find_centre(const Path *path, guint tick)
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
correlate(const Path *path, guint from, MienPoint from_centre, guint to)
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
choose_rest(const Path *path)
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
solve_matrix(MienMatrix rest, MienMatrix sums, Freedom freedom)
{
  double spread = rest.xx + rest.yy;

  if (freedom == FREEDOM_MOVE || spread < 1)
    return mien_matrix_move(MIEN_IDENTITY, sums.x0, sums.y0);

  double cosine = (sums.xx + sums.yy) / spread;
  double sine = (sums.yx - sums.xy) / spread;
  if (freedom == FREEDOM_TURN)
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
move_to_pivot(const Path *path, MienMatrix *matrices)
{
  MienMatrix sums = { 0 };

  for (guint i = 0; i + 1 < path->count; i++) {
    MienMatrix d = subtract(&matrices[i + 1], &matrices[i]);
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
follow_points(const Path *path, guint rest_tick, Freedom freedom, MienMatrix *matrices)
{
  MienPoint centre = find_centre(path, rest_tick);
  MienMatrix rest = correlate(path, rest_tick, centre, rest_tick);

  for (guint i = 0; i < path->count; i++)
    matrices[i] = solve_matrix(rest, correlate(path, rest_tick, centre, i), freedom);
  if (freedom == FREEDOM_PIVOT)
    move_to_pivot(path, matrices);
}

static void
follow_gradient(const Path *path, MienMatrix *matrices)
{
  for (guint i = 0; i < path->count; i++)
    matrices[i] = mien_matrix_then(mien_row_gradient(mien_track_row(path->track, i)),
                                   mien_matrix_invert(&path->to_scene[i]));

  double shrink = 1 / most_magnification(matrices, path->count);
  for (guint i = 0; i < path->count; i++)
    matrices[i] = mien_matrix_then((MienMatrix){ .xx = shrink, .yy = shrink }, matrices[i]);
}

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
find_poses(const Path *path, const MienMatrix *matrices, Pose *poses)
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

/* What lies outside the picture may stray. */
static double
measure_radius(const Path *path)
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
  return fmin(sqrtf(most) + pen / 2,
              path->skeleton->side / 2 / most_magnification(path->to_scene, path->count));
}

static MienChannel
fit_poses(const Path *path, const float *first, guint width, double factor)
{
  MienSamples samples = { path->ticks, path->count, first, width, sizeof(Pose) / sizeof(float) };

  return mien_channel_fit(samples, mien_tolerance_scale(path->tolerance, factor));
}

/* Whole turns are taken off where a player may start, or its tween from another marker would spin
 * through them all. It costs a jump, so only a bone that stands still there does that. */
static MienChannel
fit_angles(const Path *path, const Pose *poses, double factor)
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
  return mien_channel_fit((MienSamples){ ticks, path->count, angles, 1, 1 },
                          mien_tolerance_scale(path->tolerance, factor));
}

/* `outer` is the path on the parent, and `own` on the new bone. */
static Joint *
joint_new(const Joint *parent, const Path *outer, const Path *own, const Pose *poses)
{
  Joint *joint = g_new0(Joint, 1);
  double radius = measure_radius(own);
  double length = 1 / most_magnification(outer->to_scene, own->count);
  double share = 1 / most_magnification(own->to_scene, own->count) / radius;

  joint->bone = (MienKeyedBone){
    parent ? &parent->bone : NULL,
    parent ? parent->bone.depth + 1 : 1,
    fit_poses(own, &poses->x, 1, length),
    fit_poses(own, &poses->y, 1, length),
    fit_angles(own, poses, share * 180 / G_PI * MIEN_TENTHS),
    fit_poses(own, poses->scale, 2, length / radius * MIEN_WHOLE),
    fit_poses(own, poses->shear, 2, share * MIEN_WHOLE),
  };
  return joint;
}

/* A way to bind a path. Without a joint of its own, it is on its parent. */
typedef struct {
  Joint *joint;
  MienMatrix *matrices; /* from that joint to the parent, for each tick */
  MienBoneBinding binding;
  double cost;
} Option;

static void
option_clear(Option *option)
{
  g_clear_pointer(&option->joint, joint_free);
  g_free(option->matrices);
  mien_channel_clear(&option->binding.points);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Option, option_clear)

/* Replaces the best option, if a bone with this freedom is possible and costs less. */
static void
try_bone(const Path *outer, const Joint *parent, guint rest_tick, Freedom freedom, Option *best)
{
  g_auto(Option) option = { .matrices = g_new(MienMatrix, outer->count) };
  g_auto(Path) own = path_new(outer->skeleton, outer->track, outer->tolerance);
  g_autofree Pose *poses = g_new(Pose, outer->count);
  gboolean is_forced = freedom == FREEDOM_GRADIENT;

  if (is_forced)
    follow_gradient(outer, option.matrices);
  else
    follow_points(outer, rest_tick, freedom, option.matrices);
  for (guint i = 0; i < outer->count; i++)
    path_place(&own, i, mien_matrix_then(option.matrices[i], outer->to_scene[i]));
  if (!is_forced && !can_carry(outer->skeleton, own.to_scene, outer->track))
    return;
  if (!find_poses(outer, option.matrices, poses) && !is_forced)
    return;

  option.joint = joint_new(parent, outer, &own, poses);
  option.binding = bind_path(&own, option.joint);

  const MienKeyedBone *bone = &option.joint->bone;
  option.cost = BYTES_A_BONE + mien_channel_cost(&option.binding.points) +
                mien_channel_cost(&bone->x) + mien_channel_cost(&bone->y) +
                mien_channel_cost(&bone->angle) + mien_channel_cost(&bone->scale) +
                mien_channel_cost(&bone->shear);
  if (is_forced || option.cost < best->cost) {
    Option worse = *best;

    *best = option;
    option = worse;
  }
}

/* Notes where the joint is in each frame, so that other paths can follow it. While its own path is
 * absent, it stays where it was on its parent. */
static void
add_joint(MienSkeleton *skeleton, Joint *joint, const Path *path, const MienMatrix *matrices)
{
  const Joint *parent = (const Joint *)joint->bone.parent;
  guint tick = 0;

  joint->first = path->ticks[0].frame;
  joint->end = path->ticks[path->count - 1].frame + 1;
  joint->to_scene = g_new(MienMatrix, joint->end - joint->first);
  joint->played = g_new(MienMatrix, joint->end - joint->first);
  joint->jumps = g_new(guint8, joint->end - joint->first);
  for (guint frame = joint->first; frame < joint->end; frame++) {
    gboolean has_tick = frame > joint->first && path->ticks[tick + 1].frame == frame;

    joint->jumps[frame - joint->first] =
        (has_tick && path->ticks[tick].holds) || (parent && parent->jumps[frame - parent->first]);
    tick += (guint)has_tick;
    joint->to_scene[frame - joint->first] =
        mien_matrix_then(matrices[tick], to_scene_at(parent, frame));
    joint->played[frame - joint->first] =
        mien_matrix_then(mien_bone_evaluate(&joint->bone, frame),
                         parent ? parent->played[frame - parent->first] : MIEN_IDENTITY);
  }
  g_ptr_array_add(skeleton->joints, joint);
}

MienBoneBinding
mien_skeleton_bind(MienSkeleton *skeleton, MienNodeTrack *track, MienTolerance tolerance)
{
  const Joint *parent = choose_parent(skeleton, track, tolerance.distance);
  g_auto(Path) path = path_new(skeleton, track, tolerance);

  for (guint i = 0; i < path.count; i++) {
    MienSampleTime *tick = &g_array_index(track->ticks, MienSampleTime, i);

    tick->holds |= (guint8)jumps_after(parent, tick->frame);
    path_place(&path, i, to_scene_at(parent, tick->frame));
  }

  Option best = { .binding = bind_path(&path, parent) };
  best.cost = mien_channel_cost(&best.binding.points);
  if (track->form.ink == MIEN_INK_ELLIPTICAL) {
    try_bone(&path, parent, 0, FREEDOM_GRADIENT, &best);
  } else if (mien_channel_count(&best.binding.points) > 1 &&
             (!parent || parent->bone.depth < MIEN_MOST_BONES - 1)) {
    guint rest_tick = choose_rest(&path);

    for (Freedom freedom = FREEDOM_MOVE; freedom <= FREEDOM_PIVOT; freedom++)
      try_bone(&path, parent, rest_tick, freedom, &best);
  }

  if (best.joint)
    add_joint(skeleton, best.joint, &path, best.matrices);
  best.binding.to_bone = g_new(MienMatrix, path.count);
  for (guint i = 0; i < path.count; i++) {
    MienMatrix to_scene = to_scene_at(best.joint ? best.joint : parent, path.ticks[i].frame);

    best.binding.to_bone[i] = mien_matrix_invert(&to_scene);
  }
  g_free(best.matrices);
  return best.binding;
}
