#include "face/state.h"

#include "base/name.h"

static const char *const JOINTS[] = { "turn",  "tilt", "roll",   "gazeX", "gazeY",
                                      "shift", "lift", "squash", NULL };
const char *const mien_core_state_names[MIEN_CORE_STATE_COUNT + 1] = {
  "idle", "listening", "thinking", "working", "waiting_user", "speaking", "success", "error", NULL
};
const char *const mien_hud_kind_names[] = { "progress", "timer",   "clock", "voice",
                                            "context",  "balance", "gauge", "kpi",
                                            "notify",   "sync",    NULL };
const char *const mien_gesture_names[] = { "thinking",     "nod",       "shake_head", "wave",
                                           "look_at_user", "celebrate", NULL };
const char *const mien_emotion_names[] = { "neutral",  "focused",   "happy",       "concerned",
                                           "confused", "annoyed",   "embarrassed", "sad",
                                           "angry",    "surprised", "scared",      "laughing",
                                           "love",     "excited",   "proud",       "playful",
                                           "sleepy",   NULL };
static const char *const WAVES[] = { "drift", "sway", "hop", "shake", NULL };

static void
check_length(MienJson list, guint least, guint most)
{
  guint length = mien_json_length(list);

  if (length < least || length > most)
    mien_json_fail(list, "expected from %u to %u items", least, most);
}

static MienMask
read_mask(MienJson json, MienTable *eyes_table, MienTable *mouths_table)
{
  MienJson eyes = mien_json_require(json, "eyes");
  MienMask mask = { .lips = mien_table_choose(mouths_table, mien_json_require(json, "mouth")) };

  check_length(eyes, 1, MIEN_MOST_EYES_A_STATE);
  MIEN_JSON_FOREACH (item, mien_json_first_item(eyes))
    mask.eyes[mask.eyes_count++] = mien_table_choose(eyes_table, item);
  return mask;
}

static MienMove
read_move(MienJson json)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("of", "wave", "by", "period"));
  return (MienMove){
    .joint = (MienJoint)mien_json_choice(mien_json_require(json, "of"), JOINTS, "joint", 0),
    .wave = (MienWave)mien_json_choice(mien_json_require(json, "wave"), WAVES, "wave", 0),
    .amount = mien_json_number(mien_json_require(json, "by"), -45, 45, 0),
    .period = mien_json_number(mien_json_require(json, "period"), 0.1, 60, 1),
  };
}

static void
read_state(MienJson json, const char *name, gpointer entry)
{
  MienJson cute = mien_json_require(json, "cute");
  MienJson pose = mien_json_get(json, "pose");
  MienJson moves = mien_json_get(json, "moves");
  int core = mien_name_index(mien_core_state_names, name);
  int emotion = mien_json_choice(mien_json_get(json, "emotion"), mien_emotion_names, "emotion", -1);
  MienState *state = entry;

  if (core < 0)
    core = mien_json_choice(mien_json_require(json, "refines"), mien_core_state_names, "core state",
                            0);

  mien_json_allow_keys(json, MIEN_JSON_KEYS("eyes", "mouth", "cute", "pace", "blink", "breath",
                                            "glance", "talk", "pose", "moves", "effect", "belt",
                                            "refines", "emotion", "duration"));
  mien_json_allow_keys(cute, MIEN_JSON_KEYS("eyes", "mouth", "blush"));
  mien_json_allow_keys(pose, JOINTS);

  *state = (MienState){
    .name = name,
 .core = mien_core_state_names[core],
 .emotion = emotion < 0 ? NULL : mien_emotion_names[emotion],
 .duration = mien_json_number(mien_json_get(json, "duration"), 0, 60, 0),
    .plain = read_mask(json, &mien_eyes_table, &mien_mouths_table),
    .cute = read_mask(cute, &mien_cute_eyes_table, &mien_cute_mouths_table),
    .eyes_pace = mien_json_number(mien_json_get(json, "pace"), 0.6, 60, 3),
    .blush = mien_json_number(mien_json_get(cute, "blush"), 0, 1, 0),
    .idle_motion = {
      .blink_interval = mien_json_number(mien_json_get(json, "blink"), 0, 60, 4),
      .breath_period = mien_json_number(mien_json_get(json, "breath"), 0, 60, 3.8),
      .glance = mien_json_number(mien_json_get(json, "glance"), 0, 1, 0),
      .talk = mien_json_number(mien_json_get(json, "talk"), 0, 1, 0),
    },
    .effect = g_intern_string(mien_json_string(mien_json_get(json, "effect"), NULL)),
 .belt = g_intern_string(mien_json_string(mien_json_get(json, "belt"), NULL)),
  };
  for (MienJoint joint = 0; joint < MIEN_JOINT_COUNT; joint++)
    state->pose[joint] = mien_json_number(mien_json_get(pose, JOINTS[joint]), -45, 45, 0);

  check_length(moves, 0, MIEN_MOST_MOVES_A_STATE);
  MIEN_JSON_FOREACH (item, mien_json_first_item(moves))
    state->moves[state->move_count++] = read_move(item);
}

MienTable mien_states_table =
    MIEN_TABLE("faces/states.json", "states", "state", MienState, read_state);
