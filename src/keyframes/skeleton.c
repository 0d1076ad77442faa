#include "keyframes/skeleton.h"

/* Past this many frames in all, a new bone is not offered as a parent, which saves its memory. */
#define MOST_JOINT_FRAMES (1U << 20)
/* A parent is chosen by how this many points move on it, at up to this many ticks. */
#define PROBES 3
#define PROBED_TICKS 40
/* A path takes on the errors of its parent's keyframes. On average they may be this many of its own
 * tolerances, and at worst this many. */
#define USUAL_DRIFT 1.0
#define WORST_DRIFT 2
#define LEAST_MAGNIFICATION 0.002
/* By how many tolerances a bone may flatten a path's pen, which a scene does not, or swerve. */
#define DISTORTION 3.5
/* In a share of its frames, a path may be that many times as distorted, or jump with its parent. */
#define WORST_LAPSE 2
#define LAPSE_SHARE 0.04
/* A radial gradient is as hard to flatten unseen as a pen of this share of its radius. */
#define GRADIENT_PEN 0.1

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
  guint frame_count; /* of all its joints */
};

static void
joint_free(gpointer data)
{
  Joint *joint = data;

  mien_bone_clear(&joint->bone);
  g_free(joint->to_scene);
  g_free(joint->played);
  g_free(joint->jumps);
  g_free(joint);
}

MienSkeleton *
mien_skeleton_new(double side, double tolerance)
{
  MienSkeleton *skeleton = g_new(MienSkeleton, 1);

  *skeleton = (MienSkeleton){ g_ptr_array_new_with_free_func(joint_free), side, tolerance, 0 };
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
  MienMatrix change = mien_matrix_subtract(to, from);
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
can_carry(const MienSkeleton *skeleton, const MienMatrix *to_scene, const MienNodeTrack *track,
          double tolerance)
{
  double allowed = DISTORTION * sqrt(skeleton->tolerance * tolerance);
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
         can_carry(skeleton, to_scene, track, tolerance);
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

  for (guint i = 0; i < skeleton->joints->len; i++) {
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

/* Binding. */

/* A way to bind a path. Without a joint of its own, it is on its parent. */
typedef struct {
  Joint *joint;
  MienMatrix *matrices; /* from that joint to the parent, for each tick */
  MienLocalPath path;
  MienChannel points;
} Option;

static void
option_clear(Option *option)
{
  g_clear_pointer(&option->joint, joint_free);
  g_free(option->matrices);
  mien_local_path_clear(&option->path);
  mien_channel_clear(&option->points);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Option, option_clear)

static double
cost_of(const Option *option)
{
  return mien_channel_cost(&option->points) +
         (option->joint ? mien_bone_cost(&option->joint->bone) : 0);
}

/* `matrices` is NULL for the parent's own space. */
static MienLocalPath
place_path(const MienNodeTrack *track, const Joint *parent, const MienMatrix *matrices)
{
  MienMatrix *to_scene = g_new(MienMatrix, track->ticks->len);

  for (guint i = 0; i < track->ticks->len; i++)
    to_scene[i] = mien_matrix_then(matrices ? matrices[i] : MIEN_IDENTITY,
                                   to_scene_at(parent, mien_track_ticks(track)[i].frame));
  return mien_local_path_new(track, to_scene);
}

static MienChannel
fit_points(const MienLocalPath *path, MienTolerance tolerance)
{
  guint width = 2 * path->point_count;

  return mien_channel_fit((MienSamples){ path->ticks, path->count, &path->points->x, width, width },
                          mien_tolerance_scale(tolerance, 1 / path->magnification));
}

/* Replaces the best option, if a bone with this freedom is possible and costs less. */
static void
try_bone(const MienSkeleton *skeleton, const MienLocalPath *outer, const Joint *parent,
         MienFreedom freedom, MienTolerance tolerance, Option *best)
{
  gboolean is_needed = freedom == MIEN_FREEDOM_GRADIENT;
  g_auto(Option) option = { g_new0(Joint, 1), .matrices = mien_local_path_follow(outer, freedom) };
  MienKeyedBone *bone = &option.joint->bone;

  bone->parent = parent ? &parent->bone : NULL;
  bone->depth = parent ? parent->bone.depth + 1 : 1;
  option.path = place_path(outer->track, parent, option.matrices);
  if (!is_needed && !can_carry(skeleton, option.path.to_scene, outer->track, tolerance.distance))
    return;
  if (!mien_bone_fit(bone, outer, &option.path, option.matrices, tolerance, skeleton->side / 2) &&
      !is_needed)
    return;
  option.points = fit_points(&option.path, tolerance);
  if (is_needed || cost_of(&option) < cost_of(best)) {
    Option worse = *best;

    *best = option;
    option = worse;
  }
}

/* Notes where the joint is in each frame, so that other paths can follow it. While its own path is
 * absent, it stays where it was on its parent. */
static void
add_joint(MienSkeleton *skeleton, Joint *joint, const MienLocalPath *path,
          const MienMatrix *matrices)
{
  const Joint *parent = (const Joint *)joint->bone.parent;
  guint tick = 0;

  g_ptr_array_add(skeleton->joints, joint);
  if (skeleton->frame_count > MOST_JOINT_FRAMES)
    return;
  joint->first = path->ticks[0].frame;
  joint->end = path->ticks[path->count - 1].frame + 1;
  skeleton->frame_count += joint->end - joint->first;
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
}

MienBoneBinding
mien_skeleton_bind(MienSkeleton *skeleton, MienNodeTrack *track, MienTolerance tolerance)
{
  const Joint *parent = choose_parent(skeleton, track, tolerance.distance);

  for (guint i = 0; i < track->ticks->len; i++) {
    MienSampleTime *tick = &g_array_index(track->ticks, MienSampleTime, i);

    tick->holds |= (guint8)jumps_after(parent, tick->frame);
  }

  g_auto(MienLocalPath) outer = place_path(track, parent, NULL);
  Option best = { .points = fit_points(&outer, tolerance) };

  if (track->form.ink == MIEN_INK_ELLIPTICAL) {
    try_bone(skeleton, &outer, parent, MIEN_FREEDOM_GRADIENT, tolerance, &best);
  } else if (mien_channel_count(&best.points) > 1 &&
             (!parent || parent->bone.depth < MIEN_MOST_BONES - 1)) {
    for (MienFreedom freedom = MIEN_FREEDOM_MOVE; freedom <= MIEN_FREEDOM_PIVOT; freedom++)
      try_bone(skeleton, &outer, parent, freedom, tolerance, &best);
  }

  if (!best.joint) {
    best.path = outer;
    outer = (MienLocalPath){ 0 };
    return (MienBoneBinding){ parent ? &parent->bone : NULL, best.path, best.points };
  }
  add_joint(skeleton, best.joint, &best.path, best.matrices);
  g_free(best.matrices);
  return (MienBoneBinding){ &best.joint->bone, best.path, best.points };
}
