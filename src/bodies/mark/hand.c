#include "bodies/mark/hand.h"

#include "face/shape-anchors.h"

/* Lengths are in the units of art. */
#define PALM_RADIUS 4.9
#define FOREARM 19.0
/* A shoulder is this deep in the body, between these degrees from the top. */
#define SHOULDER_RADIUS 36.0
#define HIGHEST_SHOULDER 92.0
#define LOWEST_SHOULDER 128.0
/* A shape's own arm points this far past the palm, and takes this share of the hand's wave. */
#define FINGERTIPS 13.0
#define ARM_WAVE 0.5
/* How far it may stretch, and its most degrees above or below straight out. */
#define MOST_STRETCH 1.45
#define STEEPEST_ARM 54.0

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
    pose.y = mien_lerp(pose.y, fmax(pose.y, 4), corner);
  /* Small hands keep close, or the body would shrink to make room for them. */
  pose.x -= 0.3 * frame->optics.smallness * fmax(pose.x - MIEN_ART_RADIUS, 0) * (1 - pose.glove);
  return pose;
}

static const MienPart *
find_arm(const MienShape *shape, int side)
{
  for (guint i = 0; i < shape->part_count; i++) {
    const MienPart *part = &shape->parts[i];

    if (part->is_arm && mien_arm_side(shape, part) == side)
      return part;
  }
  return NULL;
}

static double
elevation(MienPoint from, MienPoint to, double outwards)
{
  return atan2(from.y - to.y, outwards * (to.x - from.x)) * 180 / G_PI;
}

/* It slides to the root, and turns and stretches towards the palm, but not so steeply that the body
 * hides it. For a hand in front of the body it draws in behind, as the other kind comes out. */
static MienMatrix
aim_own_arm(const MienPart *arm, MienPoint root, MienPoint palm, const MienHandPose *pose,
            double outwards, double inside)
{
  double out = mien_smoothstep(0, 0.8, pose->size);
  double aimed = out * (1 - inside);
  double reach = FINGERTIPS * MIEN_SHAPE_ART_UNIT;
  MienPoint goal = mien_point(palm.x + outwards * reach * sin(mien_radians(pose->angle)),
                              palm.y - reach * cos(mien_radians(pose->angle)));
  double rest = elevation(arm->shoulder, arm->tip, outwards);
  double wanted =
      STEEPEST_ARM * tanh(elevation(root, goal, outwards) / STEEPEST_ARM) +
      ARM_WAVE * mien_clamp(MIEN_RAISED_HAND_ANGLE - pose->angle, -MIEN_HAND_WAVE, MIEN_HAND_WAVE);
  double stretch = mien_clamp(mien_point_distance(root, goal) /
                                  fmax(mien_point_distance(arm->shoulder, arm->tip), 1),
                              1, MOST_STRETCH);
  double scale = 1 - out * inside;
  /* It is level while it stretches, so that it grows no thicker. */
  MienMatrix matrix = mien_matrix_rotate(MIEN_IDENTITY, outwards * rest, arm->shoulder);

  matrix = mien_matrix_scale(matrix, scale * mien_lerp(1, stretch, aimed), scale, arm->shoulder);
  matrix = mien_matrix_rotate(matrix, -outwards * mien_lerp(rest, wanted, aimed), arm->shoulder);
  return mien_matrix_move(matrix, aimed * (root.x - arm->shoulder.x),
                          aimed * (root.y - arm->shoulder.y));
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
  const MienPart *arm = find_arm(shape.item, side);
  MienHand hand = {
    .open = pose.open, .glove = pose.glove, .own_arm = MIEN_IDENTITY, .inside = inside_of(&pose)
  };
  double own = arm ? mien_smoothstep(0.5, 1, shape.weight) * (1 - hand.inside) : 0;

  if (arm) {
    hand.own_arm = aim_own_arm(arm, shoulder, centre, &pose, outwards, hand.inside);
    centre = mien_point_lerp(centre, mien_matrix_apply(&hand.own_arm, arm->tip), own);
  }

  double unit = MIEN_SHAPE_ART_UNIT * (1 + 0.1 * frame->optics.smallness);
  MienMatrix turned =
      mien_matrix_rotate((MienMatrix){ .xx = outwards * unit, .yy = unit },
                         outwards * pose.angle + frame->values.face.roll, mien_point(0, 0));

  centre = mien_matrix_apply(&figure->pose, centre);
  hand.frame = mien_matrix_move(turned, centre.x, centre.y);
  hand.size = pose.size * (1 - own * (1 - pose.glove));
  hand.arm_size = fmin(pose.size, 1.05) * (1 - own);
  hand.shoulder = mien_matrix_apply(&figure->pose, shoulder);
  hand.elbow = mien_matrix_apply(
      &hand.frame,
      mien_point(0, fmin(FOREARM, 0.6 * mien_point_distance(centre, hand.shoulder) / unit)));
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
