#include "face/pose.h"

#define HOP_SECONDS 1.1
#define LARGEST_VALUE 180

/* A name for one parameter, or for a pair that takes one number or two. */
typedef struct {
  const char *name;
  MienPoseRegion region;
  guint parameters[2];
} Joint;

/* clang-format off */
#define JOINT(name, region, left, right) \
  { name, MIEN_REGION_##region, { MIEN_LOOK_INDEX(left), MIEN_LOOK_INDEX(right) } }
#define ONE(name, region, field) JOINT(name, region, field, field)
#define EYES(name, field) JOINT(name, FACE, face.eyes[MIEN_LEFT].field, face.eyes[MIEN_RIGHT].field)
#define HANDS(name, field) JOINT(name, HANDS, hand_poses[MIEN_LEFT].field, hand_poses[MIEN_RIGHT].field)

static const Joint JOINTS[] = {
  ONE("turn", STANCE, face.turn),
  ONE("tilt", STANCE, face.tilt),
  ONE("roll", STANCE, face.roll),
  ONE("gazeX", STANCE, face.gaze_x),
  ONE("gazeY", STANCE, face.gaze_y),
  ONE("shift", STANCE, shift),
  ONE("lift", STANCE, lift),
  ONE("squash", STANCE, squash),
  ONE("lean", STANCE, lean),

  EYES("eyeSize", size),
  EYES("lid", lid),
  EYES("cheek", cheek),
  EYES("slope", slope),
  EYES("heavy", heavy),
  EYES("shut", shut),
  EYES("bow", bow),
  EYES("peak", peak),
  EYES("eyeAngle", angle),
  EYES("cross", cross),
  EYES("heart", heart),
  EYES("star", star),
  EYES("pupil", pupil),
  EYES("eyeX", dx),
  EYES("eyeY", dy),
  EYES("brow", brow),
  EYES("browY", brow_y),
  EYES("browAngle", brow_angle),
  ONE("blush", FACE, face.cheek),
  ONE("mouthOpen", FACE, face.lips.mouth.open),
  ONE("mouthX", FACE, face.lips.dx),
  ONE("cat", FACE, face.lips.cat),
  ONE("tooth", FACE, face.lips.tooth),
  ONE("tongue", FACE, face.lips.tongue),

  HANDS("hand", size),
  HANDS("handX", x),
  HANDS("handY", y),
  HANDS("handAngle", angle),
  HANDS("handOpen", open),
  HANDS("glove", glove),
};
/* clang-format on */

static const char *const WAVES[] = { "drift", "sway", "wag", "shake", "pulse", "hop", NULL };

typedef struct {
  guint parameter;
  MienPoseRegion region;
  MienPoseConditions conditions; /* with no family, it is for all */
  double value;
} Value;

/* Calls for a name that is not there fail the reader, and get the first. */
static const Joint *
find_joint(MienJson place, const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS(JOINTS); i++) {
    if (g_str_equal(JOINTS[i].name, name))
      return &JOINTS[i];
  }
  mien_json_fail(place, "unknown joint '%s'", name);
  return JOINTS;
}

/* Returns how many parameters the joint has. */
static guint
read_numbers(MienJson json, const Joint *joint, double *numbers)
{
  guint count = joint->parameters[0] == joint->parameters[1] ? 1 : 2;

  numbers[0] = numbers[1] = 0;
  if (mien_json_is_list(json))
    mien_json_numbers(json, -LARGEST_VALUE, LARGEST_VALUE, numbers, count);
  else
    numbers[0] = numbers[1] = mien_json_number(json, -LARGEST_VALUE, LARGEST_VALUE, 0);
  return count;
}

static void
add_value(MienPose *pose, Value value)
{
  g_array_append_val(pose->values, value);
  pose->regions |= value.region;
}

static void
read_mouth(MienPose *pose, MienJson json, MienPoseConditions when)
{
  double numbers[sizeof(MienMouth) / sizeof(double)] = { 0 };

  mien_json_numbers(json, -4, 4, numbers, G_N_ELEMENTS(numbers));
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
    add_value(pose,
              (Value){ MIEN_LOOK_INDEX(face.lips.mouth) + i, MIEN_REGION_FACE, when, numbers[i] });
  pose->has_mouth = TRUE;
}

static void
read_values(MienPose *pose, MienJson json, MienPoseConditions when)
{
  MIEN_JSON_FOREACH (member, mien_json_first_member(json)) {
    if (g_str_equal(member.key, "mouth")) {
      read_mouth(pose, member, when);
      continue;
    }

    const Joint *joint = find_joint(member, member.key);
    double numbers[2];
    guint count = read_numbers(member, joint, numbers);
    for (guint i = 0; i < count; i++)
      add_value(pose, (Value){ joint->parameters[i], joint->region, when, numbers[i] });
  }
}

double
mien_move_length(const MienMove *move)
{
  return move->after + (move->wave == MIEN_WAVE_HOP ? HOP_SECONDS : move->times * move->period);
}

static void
read_move(MienJson json, GArray *moves)
{
  MienJson of = mien_json_require(json, "of");
  const Joint *joint = find_joint(of, mien_json_string(of, ""));
  double amounts[2];
  guint count = read_numbers(mien_json_require(json, "by"), joint, amounts);
  MienMove move = {
    .region = joint->region,
    .wave = (MienWave)mien_json_choice(mien_json_require(json, "wave"), WAVES, "wave", 0),
    .period = mien_json_number(mien_json_get(json, "period"), 0.1, 60, 0.2),
    .times = round(mien_json_number(mien_json_get(json, "times"), 1, 60, 1)),
    .after = mien_json_number(mien_json_get(json, "after"), 0, 60, 0),
    .every = mien_json_number(mien_json_get(json, "every"), 0, 60, 0),
  };

  mien_json_allow_keys(json,
                       MIEN_JSON_KEYS("of", "wave", "by", "period", "times", "after", "every"));
  if (move.every > 0 && mien_move_length(&move) > 0.75 * move.every)
    mien_json_fail(json, "a burst must end within three quarters of 'every'");
  for (guint i = 0; i < count; i++) {
    move.parameter = joint->parameters[i];
    move.amount = amounts[i];
    g_array_append_val(moves, move);
  }
}

GArray *
mien_moves_read(MienJson list)
{
  GArray *moves = g_array_new(FALSE, FALSE, sizeof(MienMove));

  MIEN_JSON_FOREACH (item, mien_json_first_item(list))
    read_move(item, moves);
  return moves;
}

/* What a pose leaves out, it has from its base. */
static gconstpointer
choose_art(MienTable *table, MienJson json, const MienArt *inherited)
{
  return mien_json_exists(json) ? mien_table_choose(table, json) : inherited;
}

MienPose
mien_pose_read(MienJson json, const char *name)
{
  MienJson like = mien_json_get(json, "like");
  MienJson moves = mien_json_get(json, "moves");
  const MienPose *base =
      mien_json_exists(like) ? mien_table_choose(&mien_emotions_table, like) : NULL;
  MienPose pose = base ? *base : (MienPose){ 0 };

  pose.name = name;
  pose.base = base;
  pose.values = g_array_new(FALSE, FALSE, sizeof(Value));
  if (!base || mien_json_exists(moves))
    pose.moves = mien_moves_read(moves);
  pose.prop = choose_art(&mien_props_table, mien_json_get(json, "prop"), pose.prop);
  pose.sign = choose_art(&mien_signs_table, mien_json_get(json, "sign"), pose.sign);
  read_values(&pose, mien_json_get(json, "pose"), (MienPoseConditions){ MIEN_WHEN_ALWAYS, NULL });
  read_values(&pose, mien_json_get(json, "quiet"), (MienPoseConditions){ MIEN_WHEN_QUIET, NULL });
  read_values(&pose, mien_json_get(json, "sober"), (MienPoseConditions){ MIEN_WHEN_SOBER, NULL });
  MIEN_JSON_FOREACH (member, mien_json_first_member(mien_json_get(json, "faces"))) {
    GError *error = NULL;
    const MienFamily *family = mien_table_find(&mien_families_table, member.key, &error);

    if (!family)
      mien_json_take_error(member, error);
    read_values(&pose, member, (MienPoseConditions){ .family = family });
  }
  return pose;
}

static void
read_pose(MienJson json, const char *name, gpointer entry)
{
  /* These have no base, whose table would be the one that is being read. */
  mien_json_allow_keys(json, MIEN_JSON_KEYS(MIEN_POSE_KEYS) + 1);
  *(MienPose *)entry = mien_pose_read(json, name);
}

MienTable mien_emotions_table =
    MIEN_TABLE("faces/emotions.json", "emotions", "emotion", MienPose, read_pose);
MienTable mien_eyes_table = MIEN_TABLE("faces/eyes.json", "eyes", "eyes", MienPose, read_pose);

static gboolean
holds(MienPoseConditions asked, MienPoseConditions given)
{
  return (asked.when & ~given.when) == 0 && (!asked.family || asked.family == given.family);
}

static void
set_values(const MienPose *pose, MienPoseConditions when, guint regions, MienLookValues *values)
{
  if (pose->base)
    set_values(pose->base, when, regions, values);
  for (guint i = 0; i < pose->values->len; i++) {
    const Value *value = &g_array_index(pose->values, Value, i);

    if ((value->region & regions) && holds(value->conditions, when))
      *mien_look_value(values, value->parameter) = value->value;
  }
}

void
mien_pose_apply(const MienPose *pose, MienPoseConditions conditions, guint regions,
                double stance_weight, MienLookValues *values)
{
  MienLookValues stance = { 0 };

  set_values(pose, conditions, regions & ~(guint)MIEN_REGION_STANCE, values);
  set_values(pose, conditions, regions & MIEN_REGION_STANCE, &stance);
  for (const Joint *joint = JOINTS; joint->region == MIEN_REGION_STANCE; joint++)
    *mien_look_value(values, joint->parameters[0]) +=
        stance_weight * *mien_look_value(&stance, joint->parameters[0]);
}
