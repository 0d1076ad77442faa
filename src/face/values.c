#include "face/values.h"

/* clang-format off */
#define PARAMETER(id, field, min, max, initial, spring) \
  [MIEN_LOOK_INDEX(field)] = { id, min, max, initial, .pace = MIEN_PACE_##spring }

#define EYE(id, side) \
  PARAMETER(id "Size",      face.eyes[side].size,        0.3, 1.5,     1, QUICK), \
  PARAMETER(id "Lid",       face.eyes[side].lid,           0, 0.7,     0, QUICK), \
  PARAMETER(id "Cheek",     face.eyes[side].cheek,         0, 0.5,     0, QUICK), \
  PARAMETER(id "Slope",     face.eyes[side].slope,        -1,   1,     0, QUICK), \
  PARAMETER(id "Heavy",     face.eyes[side].heavy,         0,   1,     0, QUICK), \
  PARAMETER(id "Shut",      face.eyes[side].shut,          0,   1,     0, QUICK), \
  PARAMETER(id "Bow",       face.eyes[side].bow,        -1.2, 1.2, -0.35, QUICK), \
  PARAMETER(id "Peak",      face.eyes[side].peak,          0,   1,     0, QUICK), \
  PARAMETER(id "Angle",     face.eyes[side].angle,       -90,  90,     0, QUICK), \
  PARAMETER(id "Cross",     face.eyes[side].cross,         0,   1,     0, QUICK), \
  PARAMETER(id "Heart",     face.eyes[side].heart,         0,   1,     0, QUICK), \
  PARAMETER(id "Star",      face.eyes[side].star,          0,   1,     0, QUICK), \
  PARAMETER(id "Pupil",     face.eyes[side].pupil,       0.3, 1.3,     1, QUICK), \
  PARAMETER(id "X",         face.eyes[side].dx,           -1,   1,     0, QUICK), \
  PARAMETER(id "Y",         face.eyes[side].dy,           -1,   1,     0, QUICK), \
  PARAMETER(id "Brow",      face.eyes[side].brow,          0,   1,     0, QUICK), \
  PARAMETER(id "BrowY",     face.eyes[side].brow_y,       -1,   1,     0, QUICK), \
  PARAMETER(id "BrowAngle", face.eyes[side].brow_angle,  -45,  45,     0, QUICK)

#define HAND(id, side) \
  PARAMETER(id "Size",  hand_poses[side].size,     0, 1.6,  0, LATE), \
  PARAMETER(id "X",     hand_poses[side].x,      -40,  90, 38, LATE), \
  PARAMETER(id "Y",     hand_poses[side].y,      -80,  70, 16, LATE), \
  PARAMETER(id "Angle", hand_poses[side].angle, -180, 180, 40, LATE), \
  PARAMETER(id "Open",  hand_poses[side].open,     0,   1,  0, LATE), \
  PARAMETER(id "Glove", hand_poses[side].glove,    0,   1,  0, LATE)

#define COLOR(id, field) \
  PARAMETER(id "Red",   inks.field.red,   0, 1, 0, EVEN), \
  PARAMETER(id "Green", inks.field.green, 0, 1, 0, EVEN), \
  PARAMETER(id "Blue",  inks.field.blue,  0, 1, 0, EVEN), \
  PARAMETER(id "Alpha", inks.field.alpha, 0, 1, 1, EVEN)

const MienParameter mien_look_parameters[MIEN_LOOK_PARAMETER_COUNT] = {
  PARAMETER(MIEN_ID_ANGLE_X,      face.turn, -MIEN_MOST_TURN, MIEN_MOST_TURN, 0, LOOSE),
  PARAMETER(MIEN_ID_ANGLE_Y,      face.tilt, -MIEN_MOST_TILT, MIEN_MOST_TILT, 0, LOOSE),
  PARAMETER(MIEN_ID_ANGLE_Z,      face.roll,       -180, 180, 0, LOOSE),
  PARAMETER(MIEN_ID_EYE_BALL_X,   face.gaze_x,       -1,   1, 0, QUICK),
  PARAMETER(MIEN_ID_EYE_BALL_Y,   face.gaze_y,       -1,   1, 0, QUICK),
  /* Live2D's left and right are the character's own. */
  PARAMETER(MIEN_ID_EYE_L_OPEN,   face.eye_open[MIEN_RIGHT], 0, 1.5, 1, QUICK),
  PARAMETER(MIEN_ID_EYE_R_OPEN,   face.eye_open[MIEN_LEFT],  0, 1.5, 1, QUICK),
  PARAMETER("ParamEyeLSmile",     face.eye_smile[MIEN_RIGHT],   0, 1, 0, QUICK),
  PARAMETER("ParamEyeRSmile",     face.eye_smile[MIEN_LEFT],    0, 1, 0, QUICK),
  PARAMETER("ParamBrowLY",        face.brow_y[MIEN_RIGHT],     -1, 1, 0, QUICK),
  PARAMETER("ParamBrowRY",        face.brow_y[MIEN_LEFT],      -1, 1, 0, QUICK),
  PARAMETER("ParamBrowLAngle",    face.brow_angle[MIEN_RIGHT], -1, 1, 0, QUICK),
  PARAMETER("ParamBrowRAngle",    face.brow_angle[MIEN_LEFT],  -1, 1, 0, QUICK),
  PARAMETER("ParamArmL",          arms[MIEN_RIGHT],             0, 1, 0, EVEN),
  PARAMETER("ParamArmR",          arms[MIEN_LEFT],              0, 1, 0, EVEN),
  PARAMETER("ParamHandL",         hands[MIEN_RIGHT],           -1, 1, 0, QUICK),
  PARAMETER("ParamHandR",         hands[MIEN_LEFT],            -1, 1, 0, QUICK),
  PARAMETER("ParamBodyAngleX",    body_angles[0],   -10,  10, 0, LOOSE),
  PARAMETER("ParamBodyAngleY",    body_angles[1],   -10,  10, 0, LOOSE),
  PARAMETER("ParamBodyAngleZ",    body_angles[2],   -10,  10, 0, LOOSE),
  PARAMETER("ParamEyeBallForm",   face.eye_form,     -1,   1, 0, QUICK),
  PARAMETER("ParamMouthForm",     face.mouth_form,   -1,   1, 0, QUICK),
  PARAMETER(MIEN_ID_MOUTH_OPEN_Y, face.mouth_open,    0,   1, 0, QUICK),
  PARAMETER("ParamCheek",         face.cheek,         0,   1, 0, EVEN),
  PARAMETER(MIEN_ID_BREATH,       breath,             0,   1, 0, EVEN),

  PARAMETER("facePresence", face.presence,    0,   1,    1, EVEN),
  PARAMETER("hasMouth",     face.has.mouth,   0,   1,    1, EVEN),
  PARAMETER("hasNose",      face.has.nose,    0,   1,    0, EVEN),
  PARAMETER("hasBrows",     face.has.brows,   0,   1,    1, EVEN),
  PARAMETER("hasBlush",     face.has.blush,   0,   1,    1, EVEN),
  PARAMETER("hasSnout",     face.has.snout,   0,   1,    1, EVEN),
  PARAMETER("hasColors",    face.has.colors,  0,   1,    1, EVEN),
  PARAMETER("hasStrokes",   face.has.strokes, 0,   1,    0, EVEN),
  PARAMETER("lineWeight",   face.line_weight, 0.8, 1.25, 1, EVEN),

  PARAMETER("layoutEyeWidth",    face.layout.eye_width,    0.1, 3, 1,    EVEN),
  PARAMETER("layoutEyeHeight",   face.layout.eye_height,   0.1, 3, 1,    EVEN),
  PARAMETER("layoutEyeX",        face.layout.eye_x,          0, 3, 1.5,  EVEN),
  PARAMETER("layoutEyeY",        face.layout.eye_y,         -3, 3, 0,    EVEN),
  PARAMETER("layoutSquare",      face.layout.square,         0, 1, 0,    EVEN),
  PARAMETER("layoutPupil",       face.layout.pupil,          0, 1, 0,    EVEN),
  PARAMETER("layoutLash",        face.layout.lash,           0, 1, 0,    EVEN),
  PARAMETER("layoutMouthY",      face.layout.mouth_y,       -3, 6, 1,    EVEN),
  PARAMETER("layoutMouthUnit",   face.layout.mouth_unit,   0.1, 3, 0.57, EVEN),
  PARAMETER("layoutPen",         face.layout.pen,            0, 3, 0.4,  EVEN),
  PARAMETER("layoutShutPen",     face.layout.shut_pen,       0, 3, 0.4,  EVEN),
  PARAMETER("layoutSmallPen",    face.layout.small_pen,      0, 3, 1,    EVEN),
  PARAMETER("layoutSmallGrowth", face.layout.small_growth,   0, 1, 0,    EVEN),

  HAND("leftHand", MIEN_LEFT),
  HAND("rightHand", MIEN_RIGHT),
  EYE("leftEye", MIEN_LEFT),
  EYE("rightEye", MIEN_RIGHT),

  PARAMETER(MIEN_ID_MOUTH_SPREAD, face.mouth_spread, -1, 1, 0, QUICK),
  PARAMETER("mouthWidth", face.lips.mouth.width,  0, 4, 1, QUICK),
  PARAMETER("mouthBend",  face.lips.mouth.bend,  -3, 3, 0, QUICK),
  PARAMETER("mouthOpen",  face.lips.mouth.open,   0, 4, 0, QUICK),
  PARAMETER("mouthWave",  face.lips.mouth.wave,  -2, 2, 0, QUICK),
  PARAMETER("mouthSkew",  face.lips.mouth.skew,  -1, 1, 0, QUICK),
  PARAMETER("mouthY",     face.lips.mouth.dy,    -2, 2, 0, QUICK),
  PARAMETER("mouthCat",   face.lips.cat,          0, 1, 0, QUICK),
  PARAMETER("mouthX",     face.lips.dx,          -2, 2, 0, QUICK),
  PARAMETER("tooth",      face.lips.tooth,        0, 1, 0, QUICK),
  PARAMETER("tongue",     face.lips.tongue,       0, 2, 0, QUICK),

  PARAMETER("ParamMarkShift",  shift,  -20,  20,  0, LOOSE),
  PARAMETER("ParamMarkLift",   lift,   -20,  20,  0, LOOSE),
  PARAMETER("ParamMarkSquash", squash, -0.3, 0.3, 0, LOOSE),
  PARAMETER("lean",            lean,   -25,  25,  0, LOOSE),
  PARAMETER("hatLift",         hat_lift, -1,  6,  0, LATE),
  PARAMETER("hatRoll",         hat_roll, -9,  9,  0, LATE),
  PARAMETER("leftEar",         ears[MIEN_LEFT],  -1.5, 1.5, 0, LATE),
  PARAMETER("rightEar",        ears[MIEN_RIGHT], -1.5, 1.5, 0, LATE),
  PARAMETER("hopRoom",         hop_room, 0,  20,  0, EVEN),
  PARAMETER("headroom",        headroom, -10, 10,  0, EVEN),

  COLOR("bodyStart", body_start),
  COLOR("bodyEnd", body_end),
  COLOR("face", face),
  COLOR("lips", lips),
  COLOR("ground", ground),
  COLOR("lid", lid),
  COLOR("keyline", keyline),
  COLOR("blush", blush),
  COLOR("inner", inner),
  COLOR("hair", hair),
  COLOR("leaf", leaf),
  COLOR("shade", shade),
  COLOR("lit", lit),
  COLOR("deep", deep),
  COLOR("trim", trim),
  COLOR("trimShade", trim_shade),
  COLOR("prop", prop),
  COLOR("propDetail", prop_detail),
  COLOR("accent", accent),
  COLOR("page", page),
  PARAMETER("gradientX", inks.gradient_x, -1, 1, 0, EVEN),
  PARAMETER("gradientY", inks.gradient_y, -1, 1, 1, EVEN),
  PARAMETER("opacity",   inks.opacity,     0, 1, 1, EVEN),
  PARAMETER("fill",      inks.fill,        0, 1, 1, EVEN),
  PARAMETER("sheen",     inks.sheen,       0, 1, 0, EVEN),
  PARAMETER("sticker",   inks.sticker,     0, 1, 0, EVEN),
  PARAMETER("relief",    inks.relief,      0, 1, 0, EVEN),
  PARAMETER("rim",       inks.rim,         0, 8, 0, EVEN),
  PARAMETER("lineArt",   inks.line_art,    0, 1, 0, EVEN),
  PARAMETER("eyeRim",    inks.eye_rim,     0, 1, 0, EVEN),
  PARAMETER("recolor",   inks.recolor,     0, 1, 0, EVEN),
  PARAMETER("holes",     inks.holes,       0, 1, 1, EVEN),
};
/* clang-format on */

MienLookValues
mien_look_values_new(void)
{
  static MienLookValues values;
  static gsize filled;

  if (g_once_init_enter(&filled)) {
    for (gsize i = 0; i < MIEN_LOOK_PARAMETER_COUNT; i++)
      *mien_look_value(&values, i) = mien_look_parameters[i].initial;
    g_once_init_leave(&filled, TRUE);
  }
  return values;
}

MienHandPose
mien_look_values_hand(const MienLookValues *values, int side)
{
  static const MienHandPose raised = { .x = 54, .y = -22, .angle = MIEN_RAISED_HAND_ANGLE };
  MienHandPose pose = values->hand_poses[side];
  double arm = values->arms[side];
  double taken = mien_smoothstep(0.03, 0.5, arm);

  /* The spring rings on after a hand has gone, which must not show. */
  pose.size = mien_max(pose.size * mien_smoothstep(0.06, 0.35, pose.size), taken);
  pose.x = mien_lerp(pose.x, raised.x, taken);
  pose.y = mien_lerp(pose.y, mien_lerp(16, raised.y, arm), taken);
  pose.angle = mien_lerp(
      pose.angle, mien_lerp(75, raised.angle, arm) - MIEN_HAND_WAVE * values->hands[side], taken);
  pose.open = mien_max(pose.open, taken);
  return pose;
}
