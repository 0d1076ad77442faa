#include "bodies/mark/limb-pose.h"

#include "face/shape-anchors.h"

/* An arm points this far past the palm, in the units of art, and takes this share of its wave. */
#define FINGERTIPS 13.0
#define ARM_WAVE 0.5
/* How far it may stretch: a plain one that slides, and a drawn one, whose details would distort. */
#define MOST_STRETCH 1.45
#define MOST_DRAWN_STRETCH 1.15
/* Its most degrees above or below straight out. */
#define STEEPEST_ARM 54.0
/* A drawn arm is wherever its artist put it, so it follows the hand's height alone. It is level
 * at this one, in the units of art. */
#define LEVEL_HAND 17.0
#define DEGREES_A_UNIT 1.7
/* It keeps these degrees short of the body. */
#define ROOM_TO_WAVE 6.0
/* An arm at rest trails a hop by these degrees for each unit of the box. */
#define ARM_TRAIL 4.0

/* An ear droops by at most these degrees, and perks up by at least these. */
#define MOST_DROOP 34.0
#define LEAST_PERK 5.0
#define MOST_PERK 24.0
/* The shares of its length that an upright ear gains or loses. */
#define PERK_STRETCH 0.07
#define DROOP_SHRINK 0.13
/* The edges of its root move by at most this share of its length. */
#define MOST_ROOT_TRAVEL 0.42

/* A root is measured only to a cell, so it sinks this many times as far as it seems to need. */
#define SPARE_SINKING 1.3

static double
outwards_of(const MienShapeLimb *limb)
{
  return limb->side == MIEN_RIGHT ? 1 : -1;
}

static double
elevation(MienPoint from, MienPoint to, double outwards)
{
  return atan2(from.y - to.y, outwards * (to.x - from.x)) * 180 / G_PI;
}

static double
length_of(const MienShapeLimb *limb)
{
  return mien_max(mien_point_distance(limb->pivot, limb->tip), 1);
}

/* Scales a limb along and across itself, and turns it to an elevation. */
static MienMatrix
swing(const MienShapeLimb *limb, double degrees, double along, double across)
{
  double outwards = outwards_of(limb);
  MienMatrix level = mien_matrix_rotate(
      MIEN_IDENTITY, outwards * elevation(limb->pivot, limb->tip, outwards), limb->pivot);

  return mien_matrix_rotate(mien_matrix_scale(level, along, across, limb->pivot),
                            -outwards * degrees, limb->pivot);
}

/* A root that is cut straight lifts a corner as it turns, so it sinks into the body by as much. */
static MienMatrix
keep_rooted(const MienShapeLimb *limb, MienMatrix matrix)
{
  MienPoint across = limb->across;
  MienPoint inwards = limb->inwards;
  double before = fabsf(across.x * inwards.x + across.y * inwards.y);
  double after = fabs((matrix.xx * across.x + matrix.xy * across.y) * inwards.x +
                      (matrix.yx * across.x + matrix.yy * across.y) * inwards.y);
  double sinking = SPARE_SINKING * mien_max(after - mien_max(before, limb->depth), 0);

  return mien_matrix_move(matrix, sinking * inwards.x, sinking * inwards.y);
}

/* It turns and stretches towards the palm, but not so steeply that the body hides it. For a hand in
 * front of the body it draws in, as the other kind comes out. */
MienMatrix
mien_arm_pose(const MienShapeLimb *arm, const MienArmGoal *goal)
{
  const MienHandPose *pose = &goal->pose;
  double outwards = outwards_of(arm);
  double out = mien_smoothstep(0, 0.8, pose->size);
  double aimed = out * (1 - goal->handover);
  double scale = 1 - out * goal->handover;
  double reach = FINGERTIPS * MIEN_SHAPE_ART_UNIT;
  MienPoint end = mien_point(goal->palm.x + outwards * reach * sin(mien_radians(pose->angle)),
                             goal->palm.y - reach * cos(mien_radians(pose->angle)));
  double towards =
      arm->slides ? elevation(goal->root, end, outwards) : DEGREES_A_UNIT * (LEVEL_HAND - pose->y);
  double steepest = arm->slides || towards < 0 ? STEEPEST_ARM : arm->steepest - ROOM_TO_WAVE;
  double wanted =
      steepest * tanh(towards / steepest) +
      ARM_WAVE * mien_clamp(MIEN_RAISED_HAND_ANGLE - pose->angle, -MIEN_HAND_WAVE, MIEN_HAND_WAVE);
  double stretch = mien_clamp(mien_point_distance(goal->root, end) / length_of(arm), 1,
                              arm->slides ? MOST_STRETCH : MOST_DRAWN_STRETCH);
  double rest =
      elevation(arm->pivot, arm->tip, outwards) + (arm->slides ? 0 : ARM_TRAIL * goal->lag);
  MienMatrix matrix =
      swing(arm, mien_lerp(rest, wanted, aimed), scale * mien_lerp(1, stretch, aimed), scale);

  if (!arm->slides)
    return keep_rooted(arm, matrix);
  return mien_matrix_move(matrix, aimed * (goal->root.x - arm->pivot.x),
                          aimed * (goal->root.y - arm->pivot.y));
}

/* An upright ear has far to droop and one that hangs has far to rise. Both trail a hop and a roll,
 * give with a squash, and hang a little to the lower side. */
static MienMatrix
pose_ear(const MienShapeLimb *ear, const MienLookValues *values)
{
  double outwards = outwards_of(ear);
  double rest = elevation(ear->pivot, ear->tip, outwards);
  double upright = mien_clamp(sin(mien_radians(rest)), 0, 1);
  double height = fabs(remainder(rest + 90, 360)); /* in degrees from straight down */
  double perk = mien_clamp(values->ears[ear->side] + 0.2 * values->hat_lift - 2 * values->squash,
                           -1.25, 1.25);
  double rise = perk * (perk > 0 ? mien_clamp(0.3 * (180 - height), LEAST_PERK, MOST_PERK)
                                 : mien_min(0.35 * height, MOST_DROOP));
  double half_width = mien_length(ear->across.x, ear->across.y);
  double most = MOST_ROOT_TRAVEL * length_of(ear) / mien_max(half_width, 1) * 180 / G_PI;
  double sway = values->hat_roll + 0.25 * values->face.roll * sin(mien_radians(rest));
  double stretch = 1 + upright * perk * (perk > 0 ? PERK_STRETCH : DROOP_SHRINK);

  rise -= outwards * mien_clamp(sway, -12, 12);
  return keep_rooted(ear, swing(ear, rest + most * tanh(rise / most), stretch, 1));
}

/* It trails the body as an accessory does, and shrinks away as one comes. */
static MienMatrix
pose_hat(const MienShapeLimb *hat, const MienFigure *figure, const MienLookValues *values)
{
  double size = mien_smoothstep(0.8, 0, figure->hat);
  MienMatrix matrix = mien_matrix_rotate(mien_matrix_scale(MIEN_IDENTITY, size, size, hat->pivot),
                                         values->hat_roll, hat->pivot);

  return mien_matrix_move(matrix, 0, -values->hat_lift);
}

MienMatrix
mien_limb_pose(const MienShapeLimb *limb, const MienShape *shape, const MienFigure *figure,
               const MienLookValues *values)
{
  MienArmGoal goal = figure->hands[limb->side].goal;

  if (limb->role == MIEN_PART_HAT)
    return pose_hat(limb, figure, values);
  if (limb->role == MIEN_PART_EAR)
    return pose_ear(limb, values);
  /* One arm on each side acts, and any others only trail. */
  if (limb != mien_shape_arm(shape, limb->side))
    goal.pose.size = 0;
  return mien_arm_pose(limb, &goal);
}
