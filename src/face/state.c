#include "face/state.h"

#include "base/name.h"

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

static void
read_state(MienJson json, const char *name, gpointer entry)
{
  int core = mien_name_index(mien_core_state_names, name);
  int emotion = mien_json_choice(mien_json_get(json, "emotion"), mien_emotion_names, "emotion", -1);
  MienState *state = entry;

  if (core < 0)
    core = mien_json_choice(mien_json_require(json, "refines"), mien_core_state_names, "core state",
                            0);

  mien_json_allow_keys(json,
                       MIEN_JSON_KEYS(MIEN_POSE_KEYS, "fidgets", "blink", "breath", "glance",
                                      "talk", "effect", "belt", "refines", "emotion", "duration"));
  *state = (MienState){
    .name = name,
    .core = mien_core_state_names[core],
    .emotion = emotion < 0 ? NULL : mien_emotion_names[emotion],
    .duration = mien_json_number(mien_json_get(json, "duration"), 0, 60, 0),
    .pose = mien_pose_read(json, name),
    .fidgets = g_ptr_array_new(),
    .idle_motion = {
      .blink_interval = mien_json_number(mien_json_get(json, "blink"), 0, 60, 4),
      .breath_period = mien_json_number(mien_json_get(json, "breath"), 0, 60, 3.6),
      .glance = mien_json_number(mien_json_get(json, "glance"), 0, 1, 0),
      .talk = mien_json_number(mien_json_get(json, "talk"), 0, 1, 0),
    },
    .effect = g_intern_string(mien_json_string(mien_json_get(json, "effect"), NULL)),
    .belt = g_intern_string(mien_json_string(mien_json_get(json, "belt"), NULL)),
  };
  MIEN_JSON_FOREACH (item, mien_json_first_item(mien_json_get(json, "fidgets")))
    g_ptr_array_add(state->fidgets, mien_moves_read(item));
}

MienTable mien_states_table =
    MIEN_TABLE("faces/states.json", "states", "state", MienState, read_state);
