#include "bodies/mark/hand.h"

#include "bodies/mark/limb-pose.h"

/* Lengths are in the units of art. */
#define PALM_RADIUS 4.9
#define FOREARM 19.0
/* A shoulder is this deep in the body, between these degrees from the top. */
#define SHOULDER_RADIUS 36.0
#define HIGHEST_SHOULDER 92.0
#define LOWEST_SHOULDER 128.0
/* A drawn arm cannot slide, so it gives up a hand that is nearer to the middle than this. */
#define NEAREST_OWN_HAND 37.5

/* Each runs from the palm to its tip in a fist, or in an open hand. The thumb is first. */
static const MienPoint FINGERS[][3] = {
  { { -4, 3 }, { -7, 1 }, { -10, 0 } },
  { { -3, -2 }, { -4, -5 }, { -5, -9 } },
  { { 1, -3 }, { 0.6F, -5.9F }, { 1.5F, -10.2F } },
  { { 4, -1 }, { 4.9F, -4.2F }, { 7.6F, -6.6F } },
};

static double
inside_of(const MienHandPose *pose)
{
  return mien_smoothstep(MIEN_ART_RADIUS + 2, MIEN_ART_RADIUS - 8, mien_length(pose->x, pose->y));
}

static MienHandPose
pose_of(const MienMarkFrame *frame, int side, double corner)
{
  MienHandPose pose = mien_look_values_hand(&frame->values, side);

  /* In front of a small body, a hand is only a stain. */
  if (!frame->optics.shows_detail)
    pose.size *= 1 - inside_of(&pose);
  if (side == MIEN_RIGHT)
    pose.y = mien_lerp(pose.y, mien_max(pose.y, 4), corner);
  /* Small hands keep close, or the body would shrink to make room for them. */
  pose.x -=
      0.3 * frame->optics.smallness * mien_max(pose.x - MIEN_ART_RADIUS, 0) * (1 - pose.glove);
  return pose;
}

MienHand
mien_hand_new(const MienFigure *figure, const MienMarkFrame *frame, int side, double corner)
{
  MienHandPose pose = pose_of(frame, side, corner);
  double outwards = side == MIEN_RIGHT ? 1 : -1;
  double bearing = mien_radians(
      mien_clamp(atan2(pose.x, -pose.y) * 180 / G_PI + 34, HIGHEST_SHOULDER, LOWEST_SHOULDER));
  MienPoint centre = mien_figure_locate(figure, outwards * pose.x, pose.y);
  MienPoint shoulder = mien_figure_locate(figure, outwards * SHOULDER_RADIUS * sin(bearing),
                                          -SHOULDER_RADIUS * cos(bearing));
  MienShare shape = mien_crossfade_heaviest(frame->shapes, frame->moment.age);
  const MienShapeLimb *arm = mien_shape_arm(shape.item, side);
  MienHand hand = {
    .open = pose.open, .glove = pose.glove, .own_arm = arm, .inside = inside_of(&pose)
  };
  double own = 0;

  hand.edge =
      ((const MienShape *)shape.item)->is_drawing ? mien_smoothstep(0.5, 1, shape.weight) : 0;
  if (arm && !arm->slides)
    hand.inside = mien_smoothstep(NEAREST_OWN_HAND + 1.5, NEAREST_OWN_HAND - 3.5, pose.x);
  hand.goal = (MienArmGoal){ pose, shoulder, centre, hand.inside, frame->values.hat_lift };
  if (arm) {
    MienMatrix matrix = mien_arm_pose(arm, &hand.goal);

    own = mien_smoothstep(0.5, 1, shape.weight) * (1 - hand.inside);
    centre = mien_point_lerp(centre, mien_matrix_apply(&matrix, arm->tip), own);
  }

  double unit = figure->art_unit * (1 + 0.1 * frame->optics.smallness);
  MienMatrix turned =
      mien_matrix_rotate((MienMatrix){ .xx = outwards * unit, .yy = unit },
                         outwards * pose.angle + frame->values.face.roll, mien_point(0, 0));

  centre = mien_matrix_apply(&figure->pose, centre);
  hand.frame = mien_matrix_move(turned, centre.x, centre.y);
  hand.size = pose.size * (1 - own * (1 - pose.glove));
  hand.arm_size = mien_min(pose.size, 1.05) * (1 - own);
  hand.shoulder = mien_matrix_apply(&figure->pose, shoulder);
  hand.elbow = mien_matrix_apply(
      &hand.frame,
      mien_point(0, mien_min(FOREARM, 0.6 * mien_point_distance(centre, hand.shoulder) / unit)));
  /* A hand in front of the body shows no more than its forearm. */
  hand.shoulder = mien_point_lerp(hand.shoulder, hand.elbow, 0.85 * hand.inside);
  hand.wrist = mien_matrix_apply(&hand.frame, mien_point(0, 2 * pose.size));
  return hand;
}

void
mien_hand_add_path(const MienHand *hand, MienPath *path)
{
  mien_path_add_ellipse(path, mien_point(0, 0.4), PALM_RADIUS, PALM_RADIUS);
  for (gsize i = 0; i < G_N_ELEMENTS(FINGERS); i++) {
    mien_path_move_to(path, FINGERS[i][0]);
    mien_path_line_to(path, mien_point_lerp(FINGERS[i][1], FINGERS[i][2], hand->open));
  }
}

void
mien_hand_add_creases(const MienHand *hand, MienPath *path)
{
  for (gsize i = 2; i < G_N_ELEMENTS(FINGERS); i++) {
    MienPoint gap =
        mien_point_lerp(mien_point_lerp(FINGERS[i - 1][1], FINGERS[i - 1][2], hand->open),
                        mien_point_lerp(FINGERS[i][1], FINGERS[i][2], hand->open), 0.5);

    mien_path_move_to(path, mien_point_lerp(mien_point(0, 6), gap, 1.24 - 0.2 * hand->open));
    mien_path_line_to(path, mien_point_lerp(mien_point(0, 6), gap, 0.88 - 0.1 * hand->open));
  }
}

void
mien_hand_add_cuff(const MienHand *hand, MienPath *path)
{
  mien_path_move_to(path, mien_point(-3.8 * hand->glove, 8.4));
  mien_path_line_to(path, mien_point(3.8 * hand->glove, 8.4));
}

void
mien_hand_add_arm(const MienHand *hand, double share, MienPath *path)
{
  MienPoint handle = mien_point_lerp(hand->wrist, hand->elbow, share);

  mien_path_move_to(path, hand->wrist);
  mien_path_quadratic_to(
      path, handle,
      mien_point_lerp(handle, mien_point_lerp(hand->elbow, hand->shoulder, share), share));
}
