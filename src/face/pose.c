#include "face/pose.h"

#include "base/limit.h"
#include "base/name.h"
#include "face/entries.h"

#define HOP_SECONDS 1.1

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
  JOINT("ears", FACE, ears[MIEN_LEFT], ears[MIEN_RIGHT]),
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
  MienWhen when;
  char *family; /* the folded name of the one that it is for, or NULL for all */
  double value;
} Value;

static void
value_clear(gpointer value)
{
  g_free(((Value *)value)->family);
}

/* A name that is not there fails the reader, and gets the first. `other` is one more to offer. */
static const Joint *
find_joint(MienJson place, const char *name, const char *other)
{
  const char *names[G_N_ELEMENTS(JOINTS) + 2] = { [G_N_ELEMENTS(JOINTS)] = other };
  GError *error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS(JOINTS); i++) {
    if (g_str_equal(JOINTS[i].name, name))
      return &JOINTS[i];
    names[i] = JOINTS[i].name;
  }
  mien_name_fail(names, name, "joint", &error);
  mien_json_take_error(place, error);
  return JOINTS;
}

/* Returns how many parameters the joint has. */
static guint
read_numbers(MienJson json, const Joint *joint, double min, double max, double *numbers)
{
  guint count = joint->parameters[0] == joint->parameters[1] ? 1 : 2;

  numbers[0] = numbers[1] = 0;
  if (count == 2 && mien_json_is_list(json))
    mien_json_numbers(json, min, max, numbers, count);
  else
    numbers[0] = numbers[1] = mien_json_number(json, min, max, 0);
  return count;
}

/* `value` has all but its family. */
static void
add_value(MienPose *pose, Value value, const char *family)
{
  value.family = family ? mien_name_fold(family) : NULL;
  g_array_append_val(pose->values, value);
  pose->regions |= value.region;
}

static void
read_mouth(MienPose *pose, MienJson json, MienWhen when, const char *family)
{
  const guint count = sizeof(MienMouth) / sizeof(double);

  if (mien_json_length(json) != count)
    mien_json_fail(json, "expected a list of %u numbers", count);
  MIEN_JSON_FOREACH (item, mien_json_first_item(json)) {
    guint index = MIEN_LOOK_INDEX(face.lips.mouth) + item.index;
    const MienParameter *range = &mien_look_parameters[index];

    add_value(pose,
              (Value){ index, MIEN_REGION_FACE, when, NULL,
                       mien_json_number(item, range->min, range->max, 0) },
              family);
  }
  pose->has_mouth = TRUE;
}

static void
read_values(MienPose *pose, MienJson json, MienWhen when, const char *family)
{
  mien_json_check_count(json, G_N_ELEMENTS(JOINTS) + 1, "joints");
  MIEN_JSON_FOREACH (member, mien_json_first_member(json)) {
    if (g_str_equal(member.key, "mouth")) {
      read_mouth(pose, member, when, family);
      continue;
    }

    const Joint *joint = find_joint(json, member.key, "mouth");
    const MienParameter *range = &mien_look_parameters[joint->parameters[0]];
    double numbers[2];
    guint count = read_numbers(member, joint, range->min, range->max, numbers);
    for (guint i = 0; i < count; i++)
      add_value(pose, (Value){ joint->parameters[i], joint->region, when, NULL, numbers[i] },
                family);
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
  mien_json_allow_keys(json,
                       MIEN_JSON_KEYS("of", "wave", "by", "period", "times", "after", "every"));

  MienJson of = mien_json_require(json, "of");
  const Joint *joint = find_joint(of, mien_json_string(of, ""), NULL);
  const MienParameter *range = &mien_look_parameters[joint->parameters[0]];
  double span = range->max - range->min;
  double amounts[2];
  guint count = read_numbers(mien_json_require(json, "by"), joint, -span, span, amounts);
  MienMove move = {
    .region = joint->region,
    .wave = (MienWave)mien_json_choice(mien_json_require(json, "wave"), WAVES, "wave", 0),
    .period = mien_json_number(mien_json_get(json, "period"), 0.1, 60, 0.2),
    .times = round(mien_json_number(mien_json_get(json, "times"), 1, 60, 1)),
    .after = mien_json_number(mien_json_get(json, "after"), 0, 60, 0),
    .every = mien_json_number(mien_json_get(json, "every"), 0, 60, 0),
  };

  if (move.wave == MIEN_WAVE_HOP && joint->parameters[0] != MIEN_LOOK_INDEX(lift))
    mien_json_fail(json, "a hop is of 'lift'");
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

  mien_json_check_count(list, MIEN_MAX_MOVES, "moves");
  MIEN_JSON_FOREACH (item, mien_json_first_item(list))
    read_move(item, moves);
  return moves;
}

static void
read_faces(MienPose *pose, MienJson json, MienEntries *known)
{
  mien_json_check_count(json, MIEN_MAX_ENTRIES, "faces");
  MIEN_JSON_FOREACH (member, mien_json_first_member(json)) {
    GError *error = NULL;

    mien_entry_unref(mien_entries_find(known, &mien_families_table, member.key, &error));
    if (error)
      mien_json_take_error(json, error);
    read_values(pose, member, MIEN_WHEN_ALWAYS, member.key);
  }
}

MienPose
mien_pose_read(MienJson json, const char *name, const MienPose *base, MienEntries *known)
{
  MienJson like = mien_json_get(json, "like");
  MienJson moves = mien_json_get(json, "moves");

  if (mien_json_exists(like))
    base = mien_table_entry(
        &mien_emotions_table,
        (guint)mien_json_choice(like, mien_table_names(&mien_emotions_table), "emotion", 0));

  /* What a pose leaves out, it has from its base. */
  MienPose pose = base ? *base : (MienPose){ 0 };
  pose.name = name;
  pose.base = base;
  pose.values = g_array_new(FALSE, FALSE, sizeof(Value));
  g_array_set_clear_func(pose.values, value_clear);
  pose.moves = base && !mien_json_exists(moves) ? g_array_ref(base->moves) : mien_moves_read(moves);
  pose.prop = mien_entries_choose(known, &mien_props_table, mien_json_get(json, "prop"), pose.prop);
  pose.sign = mien_entries_choose(known, &mien_signs_table, mien_json_get(json, "sign"), pose.sign);
  read_values(&pose, mien_json_get(json, "pose"), MIEN_WHEN_ALWAYS, NULL);
  read_values(&pose, mien_json_get(json, "quiet"), MIEN_WHEN_QUIET, NULL);
  read_values(&pose, mien_json_get(json, "sober"), MIEN_WHEN_SOBER, NULL);
  read_faces(&pose, mien_json_get(json, "faces"), known);
  return pose;
}

void
mien_pose_clear(MienPose *pose)
{
  g_clear_pointer(&pose->values, g_array_unref);
  g_clear_pointer(&pose->moves, g_array_unref);
  mien_entry_unref(pose->prop);
  mien_entry_unref(pose->sign);
}

static void
read_pose(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  /* These have no base, so none can be like itself. */
  mien_json_allow_keys(json, MIEN_JSON_KEYS(MIEN_POSE_KEYS) + 1);
  *(MienPose *)entry = mien_pose_read(json, name, NULL, known);
}

MienTable mien_emotions_table =
    MIEN_TABLE("faces/emotions.json", "emotions", "emotion", MienPose, read_pose);
MienTable mien_eyes_table = MIEN_TABLE("faces/eyes.json", "eyes", "eyes", MienPose, read_pose);

static gboolean
holds(const Value *value, MienPoseConditions given)
{
  return (value->when & ~given.when) == 0 &&
         (!value->family ||
          (given.family &&
           g_strv_contains((const char *const *)given.family->lineage, value->family)));
}

static void
set_values(const MienPose *pose, MienPoseConditions when, guint regions, MienLookValues *values)
{
  if (pose->base)
    set_values(pose->base, when, regions, values);
  for (guint i = 0; i < pose->values->len; i++) {
    const Value *value = &g_array_index(pose->values, Value, i);

    if ((value->region & regions) && holds(value, when))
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
