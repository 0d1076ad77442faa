#include "bodies/lowpoly/posture.h"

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
#define WAVE_REACH 24
#define BREATH_STRETCH 0.012
#define BREATH_ARMS 2.5
/* In skull sizes, for each unit of a mark's shift and lift. */
#define STRIDE 0.014
#define SQUASH_SHARE 0.5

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

static MienAxes
place_whole(const MienLookValues *look, const MienAnatomy *anatomy)
{
  MienVector skull = mien_bounds_size(anatomy->skull_bounds);
  double stride = STRIDE * fmax(skull.x, skull.y);
  double stretch = BREATH_STRETCH * look->breath - SQUASH_SHARE * look->squash;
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

  for (int side = MIEN_LEFT; wags && side <= MIEN_RIGHT; side++)
    degrees += TAIL_WAG * look->arms[side] * look->hands[side];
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

/* Where the two bones of a raised limb point, for one on the right, as the viewer sees it. With
 * room, the hand is beside the head, where a portrait shows it. Under a large head it is held out.
 */
static const MienVector RAISED_UPPER[] = { { 0.6, 0.15, 0.75 }, { 0.92, 0.22, 0.3 } };
static const MienVector RAISED_LOWER[] = { { 0.12, 0.97, 0.2 }, { 0.8, 0.5, 0.3 } };
static const MienVector RAISED_WHOLE[] = { { 0.55, 0.8, 0.25 }, { 0.74, 0.62, 0.3 } };

static MienVector
goal_of(const MienVector *goals, const MienAnatomy *anatomy, int side)
{
  double crowding = anatomy->arms[side].crowding;
  MienVector goal = mien_vector_add(mien_vector_scale(goals[0], 1 - crowding),
                                    mien_vector_scale(goals[1], crowding));
  MienAxes from_view = mien_axes_rotation(UP, -by_length(VIEW_TURN, anatomy));

  return mien_axes_direction(&from_view, on_side(side, goal.x, goal.y, goal.z));
}

static void
raise_arm(const MienLookValues *look, const MienAnatomy *anatomy, int side, MienAxes *bends)
{
  const MienArm *arm = &anatomy->arms[side];
  /* The built-in moves wave on the left of the page, where an animal's flank would hide the paw. */
  int driver = anatomy->length > 0.5 && !anatomy->arms[side].hangs ? 1 - side : side;
  double raised = look->arms[driver];
  MienAxes wave = mien_axes_rotation(FORWARD, WAVE_REACH * raised * look->hands[driver]);
  MienVector modelled = direction_of(&anatomy->limbs[arm->upper]);
  MienAxes rest = mien_axes_then(bends[arm->upper], relax_arm(look, arm, side, modelled));
  MienVector goal = goal_of(arm->lower < 0 ? RAISED_WHOLE : RAISED_UPPER, anatomy, side);
  MienVector hanging = mien_axes_direction(&rest, modelled);

  bends[arm->upper] = mien_axes_then(rest, mien_axes_swing(hanging, goal, raised));
  if (arm->lower < 0) {
    bends[arm->upper] = mien_axes_then(bends[arm->upper], wave);
    return;
  }

  /* The forearm's bend is worked out in the body's space, and then taken into the upper arm's. */
  MienAxes upper = bends[arm->upper];
  MienAxes back = { .x = { upper.x.x, upper.y.x, upper.z.x },
                    .y = { upper.x.y, upper.y.y, upper.z.y },
                    .z = { upper.x.z, upper.y.z, upper.z.z } };
  MienVector forearm = mien_axes_direction(&upper, direction_of(&anatomy->limbs[arm->lower]));
  MienAxes bend =
      mien_axes_then(mien_axes_swing(forearm, goal_of(RAISED_LOWER, anatomy, side), raised), wave);

  bends[arm->lower] = mien_axes_then(mien_axes_then(upper, bend), back);
}

void
mien_posture_bend(const MienPosture *posture, const MienAnatomy *anatomy, MienAxes *bones)
{
  MienAxes whole = place_whole(&posture->look, anatomy);

  for (guint i = 0; i < anatomy->limb_count; i++)
    bones[i] = bend_limb(posture, anatomy, &anatomy->limbs[i]);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    if (anatomy->arms[side].upper >= 0)
      raise_arm(&posture->look, anatomy, side, bones);
  }
  for (guint i = 0; i < anatomy->limb_count; i++) {
    const MienLimb *limb = &anatomy->limbs[i];

    bones[i] = mien_axes_then(mien_axes_about(bones[i], limb->pivot),
                              limb->parent >= 0 ? bones[limb->parent] : whole);
  }
}
