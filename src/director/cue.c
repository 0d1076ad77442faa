#include "director/cue.h"

#include "base/error.h"
#include "base/name.h"

const char *const mien_cue_expression_names[] = { "angry", "down", "fun", "sad", "surprise", NULL };
const char *const mien_cue_motion_names[] = { "none",   "fast",   "normal", "slow",
                                              "idle-1", "idle-2", "idle-3", NULL };

enum {
  NONE,
  FAST,
  SLOW = FAST + 2,
  FIRST_IDLE,
};

/* A model's own file for each speed, and the tempo of an emote that stands in for it. */
static const struct {
  const char *suffix;
  double tempo;
} SPEEDS[] = { { "S", 1.35 }, { NULL, 1 }, { "W", 0.72 } };

static MienRequest *
plan_speed(const MienCapabilities *capabilities, const MienPackSet *packs, const char *word,
           int motion, guint32 seed)
{
  MienClip *own = mien_clip_library_find_clip_for_word(capabilities->clip_library, word,
                                                       SPEEDS[motion - FAST].suffix);
  MienEmote emote = { 0 };

  if (own)
    return mien_request_new(mien_cue_motion_names[motion], MIEN_PRIORITY_SPEECH, own);
  /* These two are faces alone. */
  if (g_str_equal(word, "neutral") || g_str_equal(word, "down") ||
      !mien_pack_set_choose(packs, word, seed, &emote, NULL) || !emote.clip)
    return NULL;

  MienRequest *request =
      mien_request_new(mien_cue_motion_names[motion], MIEN_PRIORITY_SPEECH, emote.clip);
  request->tempo = SPEEDS[motion - FAST].tempo;
  return request;
}

/* The body's idle clips, or else the flavors of its packs, or else the built-in ones. */
static MienRequest *
plan_idle(const MienCapabilities *capabilities, const MienPackSet *packs, int motion)
{
  g_auto(MienAnswer) idle = mien_fallback_resolve(capabilities, "state.idle");
  const GArray *built_in = mien_pack_default()->flavors;
  guint index = (guint)(motion - FIRST_IDLE);
  MienClip *clip = NULL;

  if (idle.clips->len > 0)
    clip = idle.clips->pdata[index % idle.clips->len];
  else if (packs->flavors->len > 0)
    clip = ((MienEmote *)packs->flavors->pdata[index % packs->flavors->len])->clip;
  else if (built_in->len > 0)
    clip = g_array_index(built_in, MienEmote, index % built_in->len).clip;
  return clip ? mien_request_new(mien_cue_motion_names[motion], MIEN_PRIORITY_SPEECH, clip) : NULL;
}

/* A word of a cue that is not in its own list is an emotion or a gesture. */
static char *
parse_word(const char *word, const char *const *own, MienIntentKind kind, const char *noun,
           GError **error)
{
  g_autoptr(GError) failure = NULL;
  char *name = mien_intent_parse_name(kind, word, &failure);

  if (g_error_matches(failure, MIEN_ERROR, MIEN_ERROR_UNKNOWN_NAME)) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_addv(builder, (const char **)mien_intent_names(kind));
    g_strv_builder_addv(builder, (const char **)own);

    g_auto(GStrv) all = g_strv_builder_end(builder);
    mien_name_fail((const char *const *)all, word, noun, error);
  } else if (failure) {
    g_propagate_error(error, g_steal_pointer(&failure));
  }
  return name;
}

gboolean
mien_cue_plan(const MienCapabilities *capabilities, const MienPackSet *packs,
              const char *expression, const char *motion, guint32 seed, MienCuePlan *plan,
              GError **error)
{
  int listed = mien_name_index(mien_cue_expression_names, expression);
  g_autofree char *word = listed >= 0 ? g_strdup(mien_cue_expression_names[listed])
                                      : parse_word(expression, mien_cue_expression_names,
                                                   MIEN_INTENT_EMOTION, "expression", error);
  int index = mien_name_index(mien_cue_motion_names, motion);
  g_autofree char *gesture = word && index < 0 ? parse_word(motion, mien_cue_motion_names,
                                                            MIEN_INTENT_GESTURE, "motion", error)
                                               : NULL;

  if (!word || (index < 0 && !gesture))
    return FALSE;

  *plan = (MienCuePlan){ mien_mood_for_word(capabilities, word), NULL };
  if (gesture)
    plan->motion = mien_request_new_gesture(capabilities, gesture, MIEN_PRIORITY_SPEECH, seed);
  else if (index >= FIRST_IDLE)
    plan->motion = plan_idle(capabilities, packs, index);
  else if (index != NONE)
    plan->motion = plan_speed(capabilities, packs, word, index, seed);
  return TRUE;
}
