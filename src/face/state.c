#include "face/state.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/number.h"
#include "face/entries.h"

/* Of a blink's interval or a breath, in seconds. Anything quicker is a flicker. */
#define SHORTEST_RHYTHM 0.5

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

const char *
mien_custom_name(const char *name)
{
  name = mien_skip_spaces(name);
  return g_ascii_strncasecmp(name, MIEN_CUSTOM_PREFIX, strlen(MIEN_CUSTOM_PREFIX)) == 0
             ? name + strlen(MIEN_CUSTOM_PREFIX)
             : NULL;
}

/* The prefix is left out of the comparison, or it would make any two names alike. */
static void
fail_to_find(MienEntries *first, MienEntries *second, const char *name, GError **error)
{
  const char *const *builtin = mien_table_names(&mien_states_table);
  const char *bare = mien_custom_name(name);
  g_auto(GStrv) firsts = mien_entries_list(first, &mien_states_table);
  g_auto(GStrv) seconds = mien_entries_list(second, &mien_states_table);
  g_autoptr(GPtrArray) own = g_ptr_array_new();
  char **const lists[] = { firsts, seconds };

  for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
    for (char **each = lists[i] + g_strv_length((char **)builtin); *each; each++)
      g_ptr_array_add(own, *each + strlen(MIEN_CUSTOM_PREFIX));
  }
  g_ptr_array_add(own, NULL);

  const char *nearest = mien_name_nearest((const char *const *)own->pdata, bare ? bare : name);
  g_autofree char *quoted = mien_quote(name);
  if (nearest)
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME,
              "unknown state %s; did you mean '" MIEN_CUSTOM_PREFIX "%s'?", quoted, nearest);
  else if (bare)
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME,
              "unknown state %s; load the file that defines it into the catalog", quoted);
  else
    mien_name_fail(builtin, name, "state", error);
}

const MienState *
mien_state_find(MienEntries *first, MienEntries *second, const char *name, GError **error)
{
  gboolean is_custom = mien_custom_name(name) != NULL;
  const MienState *state =
      mien_entries_find(is_custom ? first : NULL, &mien_states_table, name, NULL);

  if (!state && is_custom)
    state = mien_entries_find(second, &mien_states_table, name, NULL);
  if (!state && error)
    fail_to_find(first, second, name, error);
  return state;
}

/* A state with the name of a core one, as in a copy of the built-in file, need not say. */
static guint
read_core(MienJson json, const char *name)
{
  const char *bare = mien_custom_name(name);
  int namesake = mien_name_index(mien_core_state_names, bare ? bare : name);
  MienJson refines = mien_json_get(json, "refines");

  if (namesake < 0 && !mien_json_exists(refines))
    mien_json_fail(json, "'refines' is missing: name a core state, such as 'working'");
  return (guint)mien_json_choice(refines, mien_core_state_names, "core state", MAX(namesake, 0));
}

static double
read_rhythm(MienJson json, double fallback)
{
  double seconds = mien_json_number(json, 0, 60, fallback);

  if (seconds > 0 && seconds < SHORTEST_RHYTHM)
    mien_json_fail(json, "expected half a second or more, or 0 for never");
  return seconds;
}

static MienIdleMotion
read_idle_motion(MienJson json, MienIdleMotion base)
{
  return (MienIdleMotion){
    .blink_interval = read_rhythm(mien_json_get(json, "blink"), base.blink_interval),
    .breath_period = read_rhythm(mien_json_get(json, "breath"), base.breath_period),
    .glance = mien_json_number(mien_json_get(json, "glance"), 0, 1, base.glance),
    .talk = mien_json_number(mien_json_get(json, "talk"), 0, 1, base.talk),
  };
}

static GPtrArray *
read_fidgets(MienJson list)
{
  GPtrArray *fidgets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

  mien_json_check_count(list, MIEN_MAX_FIDGETS, "fidgets");
  MIEN_JSON_FOREACH (item, mien_json_first_item(list)) {
    GArray *moves = mien_moves_read(item);

    g_ptr_array_add(fidgets, moves);
    for (guint i = 0; i < moves->len; i++) {
      if (g_array_index(moves, MienMove, i).wave <= MIEN_WAVE_SWAY)
        mien_json_fail(item,
                       "a fidget must end, so its waves are 'wag', 'shake', 'pulse' or 'hop'");
    }
  }
  return fidgets;
}

static MienState *
new_stand_in(const MienState *state, const MienState *core)
{
  MienState *stand_in = mien_entry_new(&mien_states_table, core->name);

  *stand_in = *core;
  g_array_ref(stand_in->pose.values);
  g_array_ref(stand_in->pose.moves);
  mien_entry_ref(stand_in->pose.prop);
  mien_entry_ref(stand_in->pose.sign);
  g_ptr_array_ref(stand_in->fidgets);
  stand_in->effect = mien_entry_ref(state->effect);
  stand_in->belt = NULL;
  return stand_in;
}

static gboolean
has(MienJson json, const char *key)
{
  return mien_json_exists(mien_json_get(json, key));
}

static void
read_state(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  mien_json_allow_keys(json,
                       MIEN_JSON_KEYS(MIEN_POSE_KEYS, "fidgets", "blink", "breath", "glance",
                                      "talk", "effect", "belt", "refines", "emotion", "duration"));

  guint index = read_core(json, name);
  int emotion = mien_json_choice(mien_json_get(json, "emotion"), mien_emotion_names, "emotion", -1);
  /* A built-in state says all for itself. */
  const MienState *core = known ? mien_table_entry(&mien_states_table, index) : NULL;
  /* With no pose of its own, it acts as its core state does. */
  const MienState *base = has(json, "pose") || has(json, "like") ? NULL : core;
  MienState *state = entry;

  *state = (MienState){
    .name = name,
    .core = mien_core_state_names[index],
    .emotion = emotion < 0 ? NULL : mien_emotion_names[emotion],
    .duration = mien_json_number(mien_json_get(json, "duration"), 0, 60, 0),
    .pose = mien_pose_read(json, name, base ? &base->pose : NULL, known),
    .fidgets = base && !has(json, "fidgets") ? g_ptr_array_ref(base->fidgets)
                                             : read_fidgets(mien_json_get(json, "fidgets")),
    .idle_motion = read_idle_motion(
        json,
        base ? base->idle_motion : (MienIdleMotion){ .blink_interval = 4, .breath_period = 3.6 }),
    .effect = mien_entries_choose(known, &mien_effects_table, mien_json_get(json, "effect"),
                                  core ? core->effect : NULL),
    .belt = mien_entries_choose(known, &mien_belts_table, mien_json_get(json, "belt"), NULL),
    .needs_badge = base && has(json, "effect") && !has(json, "prop"),
  };
  if (core)
    state->stand_in = new_stand_in(state, core);
}

static void
clear_state(gpointer entry)
{
  MienState *state = entry;

  mien_pose_clear(&state->pose);
  g_ptr_array_unref(state->fidgets);
  mien_entry_unref(state->effect);
  mien_entry_unref(state->belt);
  mien_entry_unref(state->stand_in);
}

MienTable mien_states_table =
    MIEN_OPEN_TABLE("faces/states.json", "states", "state", MienState, read_state, clear_state);
