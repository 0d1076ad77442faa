#include "bodies/lowpoly/posture.h"

#include "face/art.h"

/* Angles are in degrees. Each pair is for an upright body and for a long, low one. */
static const double VIEW_TURN[] = { 16, 36 };
static const double VIEW_FROM_ABOVE[] = { 6, 14 };
/* At rest the head turns back towards the viewer, to within this angle. */
#define HEAD_TURN_AT_REST 4
/* The neck's share of a small turn or roll. A half turn is all the body's. */
#define NECK_TURN 0.8
#define NECK_ROLL 0.92
/* A solid head that turns or tilts as far as a mark's plate would hide its face, so the neck makes
 * less than its share of a turn, and only part of a tilt. */
#define NECK_TURN_MADE 0.58
#define NECK_TILT 0.7
#define SPINE_SHARE 0.25
#define TAIL_SWAY 16
#define TAIL_LAG 0.9 /* radians from one bone to the next */
#define TAIL_WAG 14
#define WAGGING_BONES 3
#define LEG_SWAY 3
#define BREATH_STRETCH 0.012
#define BREATH_ARMS 2.5
/* In skull sizes, for each unit of a mark's shift and lift. */
#define STRIDE 0.011
#define SQUASH_SHARE 0.6
/* In skull sizes. A taller figure leans and squashes less, so that its head moves no farther. */
#define STOCKY_HEIGHT 1.6
/* An arm, and a leg or a wing, grows by up to this to reach past a large head. */
#define MOST_ARM_GROWTH 1.3
#define MOST_LEG_GROWTH 1.5
/* In the units of art: where a hand is level with its shoulder. */
#define HAND_AT_SHOULDER 6.0
/* The angle that a raised hand waves about. */
#define UPRIGHT_HAND 14.0
/* A forearm beside the body swings by up to these degrees, as the fingers do. */
#define FOREARM_SWING 22.0

static const MienVector RIGHT = { 1, 0, 0 };
static const MienVector UP = { 0, 1, 0 };
static const MienVector FORWARD = { 0, 0, 1 };

/* To the right, up, and clockwise, in the same order as a face plate rotates. */
static MienAxes
aim(double turn, double tilt, double roll)
{
  return mien_axes_then(
      mien_axes_then(mien_axes_rotation(RIGHT, -tilt), mien_axes_rotation(UP, turn)),
      mien_axes_rotation(FORWARD, -roll));
}

static double
neck_part(double degrees, double share)
{
  return share * sin(mien_radians(degrees)) * 180 / G_PI;
}

static double
by_length(const double *pair, const MienAnatomy *anatomy)
{
  return mien_lerp(pair[0], pair[1], anatomy->length);
}

static double
skull_size(const MienAnatomy *anatomy)
{
  MienVector skull = mien_bounds_size(anatomy->skull_bounds);

  return fmax(skull.x, skull.y);
}

static MienAxes
place_whole(const MienLookValues *look, const MienAnatomy *anatomy)
{
  double stride = STRIDE * skull_size(anatomy);
  double give =
      fmin(STOCKY_HEIGHT * skull_size(anatomy) / fmax(anatomy->skull_bounds.high.y, 1e-9), 1);
  double stretch = BREATH_STRETCH * look->breath - give * SQUASH_SHARE * look->squash;
  MienAxes lean = { .x.x = 1, .y = { give * tan(mien_radians(look->lean)), 1, 0 }, .z.z = 1 };
  double spineless = anatomy->spine_count == 0 ? 0.6 : 0;
  double turn = by_length(VIEW_TURN, anatomy) + look->face.turn -
                neck_part(look->face.turn, NECK_TURN) + spineless * look->body_angles[0];
  double roll =
      look->face.roll - neck_part(look->face.roll, NECK_ROLL) + spineless * look->body_angles[2];
  MienAxes transform = { .x.x = 1 - stretch / 2, .y.y = 1 + stretch, .z.z = 1 - stretch / 2 };

  transform = mien_axes_then(transform, aim(turn, spineless * look->body_angles[1], 0));
  transform =
      mien_axes_then(transform, mien_axes_rotation(RIGHT, by_length(VIEW_FROM_ABOVE, anatomy)));
  transform = mien_axes_then(
      transform, mien_axes_about(mien_axes_rotation(FORWARD, -roll),
                                 (MienVector){ 0, anatomy->head_bounds.high.y / 2, 0 }));
  transform = mien_axes_then(transform, lean);
  transform.origin = mien_vector_add(transform.origin,
                                     (MienVector){ stride * look->shift, stride * look->lift, 0 });
  return transform;
}

static MienAxes
bend_spine(const MienLookValues *look, const MienAnatomy *anatomy)
{
  double share = 1.0 / anatomy->spine_count;

  return aim(share *
                 (look->body_angles[0] + SPINE_SHARE * neck_part(look->face.turn, NECK_TURN_MADE)),
             share * (look->body_angles[1] + SPINE_SHARE * NECK_TILT * look->face.tilt),
             share * (look->body_angles[2] + SPINE_SHARE * neck_part(look->face.roll, NECK_ROLL)));
}

static MienAxes
bend_head(const MienLookValues *look, const MienAnatomy *anatomy)
{
  double share = anatomy->spine_count > 0 ? 1 - SPINE_SHARE : 1;
  MienAxes own =
      aim(share * neck_part(look->face.turn, NECK_TURN_MADE) + HEAD_TURN_AT_REST,
          share * NECK_TILT * look->face.tilt + 0.7 * by_length(VIEW_FROM_ABOVE, anatomy),
          share * neck_part(look->face.roll, NECK_ROLL));

  own.origin.y = -anatomy->neck_gap;
  return mien_axes_then(own, mien_axes_rotation(UP, -by_length(VIEW_TURN, anatomy)));
}

static double
sway_at(const MienPosture *posture, double lag)
{
  return posture->sway[0] * cos(lag) - posture->sway[1] * sin(lag);
}

static MienVector
direction_of(const MienLimb *limb)
{
  return mien_vector_unit(mien_vector_subtract(limb->tip, limb->pivot));
}

/* From -1 to 1, as a hand swings from outwards to inwards. */
static double
wave_of(MienHandPose hand)
{
  return tanh((UPRIGHT_HAND - hand.angle) / 20);
}

/* A longer tail bends less at each bone. One that stands up sways in the plane of the page.
 * With no arm to wave, it wags. */
static MienAxes
sway_tail(const MienPosture *posture, const MienAnatomy *anatomy, const MienLimb *limb)
{
  const MienLookValues *look = &posture->look;
  double degrees =
      TAIL_SWAY * sway_at(posture, TAIL_LAG * limb->rank) / (1 + anatomy->tail_count / 2.0);
  gboolean wags =
      anatomy->arms[MIEN_LEFT].upper < 0 && limb->rank + WAGGING_BONES >= anatomy->tail_count;

  for (int side = MIEN_LEFT; wags && side <= MIEN_RIGHT; side++) {
    MienHandPose hand = mien_look_values_hand(look, side);

    degrees += TAIL_WAG * fmin(hand.size, 1) * wave_of(hand);
  }
  return mien_axes_rotation(fabs(direction_of(limb).y) > 0.7 ? FORWARD : UP, degrees);
}

static MienAxes
bend_limb(const MienPosture *posture, const MienAnatomy *anatomy, const MienLimb *limb)
{
  switch (limb->role) {
  case MIEN_ROLE_SPINE:
    return bend_spine(&posture->look, anatomy);
  case MIEN_ROLE_HEAD:
    return bend_head(&posture->look, anatomy);
  case MIEN_ROLE_TAIL:
    return sway_tail(posture, anatomy, limb);
  case MIEN_ROLE_LEG:
    return mien_axes_rotation(UP, LEG_SWAY * sway_at(posture, 2.2 * limb->rank));
  default:
    return MIEN_AXES_IDENTITY;
  }
}

/* Mirrors a direction that is given for the right side. */
static MienVector
on_side(int side, double outwards, double up, double forward)
{
  return mien_vector_unit((MienVector){ side == MIEN_RIGHT ? outwards : -outwards, up, forward });
}

/* Specs are modelled in a T-pose, so the arms are lowered to rest. */
static MienAxes
relax_arm(const MienLookValues *look, const MienArm *arm, int side, MienVector modelled)
{
  MienVector hanging = on_side(side, 0.5, -0.86, 0.06);
  MienAxes breath =
      mien_axes_rotation(FORWARD, (side == MIEN_RIGHT ? 1 : -1) * BREATH_ARMS * look->breath);

  if (!arm->hangs)
    return MIEN_AXES_IDENTITY;
  return mien_axes_then(mien_axes_swing(modelled, hanging, modelled.y > hanging.y), breath);
}

int
mien_posture_arm_side(const MienAnatomy *anatomy, int side)
{
  return anatomy->length > 0.5 && !anatomy->arms[side].hangs ? 1 - side : side;
}

MienVector
mien_posture_palm(const MienAnatomy *anatomy, const MienArm *arm)
{
  const MienLimb *end = &anatomy->limbs[mien_arm_end(arm)];

  return mien_vector_lerp(end->pivot, end->tip, arm->hand >= 0 ? 0.6 : 1);
}

/* From 0 for a hand in front of the body to 1 for one beside it. */
static double
aside_of(MienHandPose pose)
{
  return mien_smoothstep(MIEN_ART_RADIUS - 6, MIEN_ART_RADIUS + 2, mien_length(pose.x, pose.y));
}

/* Where a palm should be, from its shoulder and as the viewer sees it. Beside the body, the pose is
 * scaled to the arm, and a raised hand clears the head. In front, it is scaled to the head. */
static MienVector
goal_of(const MienAnatomy *anatomy, int side, MienHandPose pose, double length)
{
  double outwards = side == MIEN_RIGHT ? 1 : -1;
  MienAxes to_view = mien_axes_rotation(UP, by_length(VIEW_TURN, anatomy));
  MienVector half = mien_vector_scale(mien_bounds_size(anatomy->skull_bounds), 0.5);
  MienVector head = mien_axes_direction(
      &to_view, mien_vector_subtract(mien_bounds_centre(anatomy->skull_bounds),
                                     anatomy->limbs[anatomy->arms[side].upper].pivot));
  /* A leg starts from low down, and has to go higher to show. */
  double rise = mien_clamp(
      (HAND_AT_SHOULDER - pose.y) / 36 + (anatomy->arms[side].hangs ? 0 : 0.45), -0.8, 1);
  double clear = mien_clamp(outwards * head.x + half.x + 0.7 * length, 0.5 * length, 1.4 * length);
  double out = mien_lerp(1.05 * length, clear, mien_smoothstep(0, 0.4, rise));
  MienVector beside = { outwards * out * pose.x / 50, (0.95 * rise - 0.15) * length,
                        0.45 * length };
  MienVector before = { head.x + outwards * half.x * (0.15 + pose.x / MIEN_ART_RADIUS),
                        head.y - anatomy->neck_gap - half.y * pose.y / MIEN_CHIN_LEVEL,
                        head.z + half.z + 0.25 * length };

  return mien_vector_lerp(before, beside, aside_of(pose));
}

/* The direction of the first of two bones that reach a goal, with the joint towards `pole`. */
static MienVector
solve_elbow(MienVector goal, double first, double second, MienVector pole)
{
  double distance = mien_vector_length(goal);
  double cosine = mien_clamp((first * first + distance * distance - second * second) /
                                 fmax(2 * first * distance, 1e-12),
                             -1, 1);
  MienVector along = mien_vector_unit(goal);

  return mien_vector_add(mien_vector_scale(along, cosine),
                         mien_vector_scale(mien_vector_unit(mien_vector_reject(pole, along)),
                                           sqrt(1 - cosine * cosine)));
}

/* Swings a bone towards a direction, and returns its bend. `chain` is the rotation of the bones
 * above it, and takes this one's in. */
static MienAxes
point_bone(const MienLimb *limb, MienVector direction, double share, MienAxes *chain)
{
  MienVector local = { mien_vector_dot(chain->x, direction), mien_vector_dot(chain->y, direction),
                       mien_vector_dot(chain->z, direction) };
  MienAxes bend = mien_axes_swing(direction_of(limb), mien_vector_unit(local), share);

  *chain = mien_axes_then(bend, *chain);
  return bend;
}

static void
pose_arm(const MienLookValues *look, const MienAnatomy *anatomy, int side, MienAxes *bends)
{
  const MienArm *arm = &anatomy->arms[side];
  const MienLimb *upper = &anatomy->limbs[arm->upper];
  MienHandPose pose = mien_look_values_hand(look, mien_posture_arm_side(anatomy, side));
  double out = mien_smoothstep(0, 0.7, pose.size);
  MienVector elbow = arm->lower < 0 ? upper->tip : anatomy->limbs[arm->lower].pivot;
  double first = mien_vector_distance(upper->pivot, elbow);
  double second = mien_vector_distance(elbow, mien_posture_palm(anatomy, arm));
  MienVector goal = goal_of(anatomy, side, pose, first + second);
  double growth = mien_clamp(1.1 * mien_vector_length(goal) / fmax(first + second, 1e-9), 1,
                             arm->hangs ? MOST_ARM_GROWTH : MOST_LEG_GROWTH);
  MienVector fingers =
      on_side(side, sin(mien_radians(pose.angle)), cos(mien_radians(pose.angle)), 0.15);
  MienVector to_elbow =
      solve_elbow(goal, growth * first, growth * second, on_side(side, 0.6, -1, 0.3));
  MienAxes swing = mien_axes_rotation(FORWARD, (side == MIEN_RIGHT ? 1 : -1) * FOREARM_SWING *
                                                   aside_of(pose) * wave_of(pose));
  MienVector forearm = mien_axes_direction(
      &swing,
      mien_vector_subtract(goal, mien_vector_scale(to_elbow, arm->lower < 0 ? 0 : growth * first)));
  MienAxes rest =
      mien_axes_then(bends[arm->upper], relax_arm(look, arm, side, direction_of(upper)));
  MienAxes chain = mien_axes_then(rest, mien_axes_rotation(UP, by_length(VIEW_TURN, anatomy)));
  double scale = mien_lerp(1, growth, out);

  bends[arm->upper] = mien_axes_then(
      mien_axes_then(point_bone(upper, arm->lower < 0 ? forearm : to_elbow, out, &chain), rest),
      (MienAxes){ .x.x = scale, .y.y = scale, .z.z = scale });
  /* A leg of one bone has its knee modelled in, which must turn down for the foot to point up. */
  if (arm->lower < 0 && upper->tip.y < upper->pivot.y / 4)
    bends[arm->upper] = mien_axes_then(
        mien_axes_rotation(direction_of(upper), (side == MIEN_RIGHT ? 180 : -180) * out),
        bends[arm->upper]);
  if (arm->lower >= 0)
    bends[arm->lower] = point_bone(&anatomy->limbs[arm->lower], forearm, out, &chain);
  if (arm->hand >= 0)
    bends[arm->hand] = point_bone(&anatomy->limbs[arm->hand], fingers, out, &chain);
}

double
mien_posture_hop_height(const MienLookValues *look, const MienAnatomy *anatomy)
{
  return STRIDE * skull_size(anatomy) * look->hop_room;
}

void
mien_posture_bend(const MienPosture *posture, const MienAnatomy *anatomy, MienAxes *bones)
{
  MienAxes whole = place_whole(&posture->look, anatomy);

  for (guint i = 0; i < anatomy->limb_count; i++)
    bones[i] = bend_limb(posture, anatomy, &anatomy->limbs[i]);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    if (anatomy->arms[side].upper >= 0)
      pose_arm(&posture->look, anatomy, side, bones);
  }
  for (guint i = 0; i < anatomy->limb_count; i++) {
    const MienLimb *limb = &anatomy->limbs[i];

    bones[i] = mien_axes_then(mien_axes_about(bones[i], limb->pivot),
                              limb->parent >= 0 ? bones[limb->parent] : whole);
  }
}
