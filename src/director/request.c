#include "director/request.h"

#include "base/error.h"
#include "base/name.h"
#include "director/builtin.h"
#include "director/emotion.h"

/* How long a gesture lasts that has only a mood or a state to show. */
#define HOLD_SECONDS 1.6

MienMood
mien_mood_new(MienExpression *expression, const MienBinding *binding)
{
  if (!expression)
    return (MienMood){ 0 };
  return (MienMood){
    .expression = mien_expression_ref(expression),
    .fade_in = binding && binding->fade_in >= 0 ? binding->fade_in : expression->fade_in,
    .fade_out = binding && binding->fade_out >= 0 ? binding->fade_out : expression->fade_out,
  };
}

static MienMood
mood_of_answer(const MienAnswer *answer)
{
  return answer->emotion ? (MienMood){ .emotion = answer->emotion }
                         : mien_mood_new(answer->expression, answer->binding);
}

MienMood
mien_mood_for_emotion(const MienCapabilities *capabilities, const char *name)
{
  g_autofree char *intent = mien_intent_join(MIEN_INTENT_EMOTION, name);
  g_auto(MienAnswer) answer = mien_fallback_resolve(capabilities, intent);

  return mood_of_answer(&answer);
}

/* Any word for a feeling. A core, custom or bound emotion follows its chain. For any other word,
 * the body's expression of that name is nearer than what the chain would find. */
static MienMood
mood_for_word(const MienCapabilities *capabilities, const char *word)
{
  g_autofree char *name = mien_intent_parse_name(MIEN_INTENT_EMOTION, word, NULL);
  g_autofree char *intent = name ? mien_intent_join(MIEN_INTENT_EMOTION, name) : NULL;

  if (name && (!mien_emotion_core(name) || mien_profile_find(capabilities->profile, intent)))
    return mien_mood_for_emotion(capabilities, name);

  MienExpression *own =
      mien_clip_library_find_expression_for_word(capabilities->clip_library, word);
  const char *nearest = mien_emotion_for_word(word);
  return own || !nearest ? mien_mood_new(own, NULL) : mien_mood_for_emotion(capabilities, nearest);
}

void
mien_mood_clear(MienMood *mood)
{
  g_clear_pointer(&mood->expression, mien_expression_unref);
  mood->emotion = NULL;
}

MienRequest *
mien_request_new(const char *name, int priority, MienClip *clip)
{
  MienRequest *request = g_new(MienRequest, 1);

  *request = (MienRequest){ .name = g_strdup(name),
                            .priority = priority > 0 ? priority : MIEN_PRIORITY_GESTURE,
                            .is_interruptible = TRUE,
                            .clip = clip ? mien_clip_ref(clip) : NULL,
                            .tempo = 1 };
  return request;
}

/* A state that refines another shows that one's emotion, unless it is bound to a face of its own.
 */
static const char *
find_bound_emotion(const MienProfile *profile, const MienState *state)
{
  g_autofree char *intent = mien_profile_state_intent(profile, state);
  g_autofree char *core = mien_intent_join(MIEN_INTENT_STATE, state->core);
  const MienBinding *binding = mien_profile_find(profile, intent);

  if (binding && !binding->emotion && !binding->expression)
    binding = mien_profile_find(profile, core);
  return binding ? binding->emotion : NULL;
}

static const char *
intent_taken(const MienAnswer *answer)
{
  return g_array_index(answer->attempts, MienAttempt, answer->attempts->len - 1).intent;
}

/* What the profile binds, or else the state's own for a body that has no pose for it; or NULL. */
static const char *
find_state_emotion(const MienCapabilities *capabilities, const MienState *state,
                   const MienAnswer *answer)
{
  const MienBody *body = capabilities->body;
  const char *bound = find_bound_emotion(capabilities->profile, state);
  gboolean has_pose = state->stand_in ? body->klass->can_act : body->has_own_states;
  gboolean has_face =
      answer->expression && g_str_equal(mien_intent_name(intent_taken(answer)), state->name);

  return bound || has_pose || has_face ? bound : state->emotion;
}

/* Takes the state. */
static MienRequest *
request_new_state(const MienCapabilities *capabilities, const MienState *state, int priority,
                  guint32 seed)
{
  g_auto(MienAnswer) answer = mien_fallback_resolve_state(capabilities, state);
  gboolean rests = g_str_equal(intent_taken(&answer), "state.idle");
  const char *emotion = find_state_emotion(capabilities, state, &answer);
  MienRequest *request =
      mien_request_new(state->name, priority, rests ? NULL : mien_answer_pick_clip(&answer, seed));

  request->mood = emotion ? mien_mood_for_emotion(capabilities, emotion) : mood_of_answer(&answer);
  request->state = state;
  return request;
}

MienRequest *
mien_request_new_gesture(const MienCapabilities *capabilities, const MienDirection *direction,
                         const char *name, int priority, guint32 seed)
{
  const MienState *namesake =
      mien_fallback_find_namesake(capabilities, direction, MIEN_INTENT_GESTURE, name);

  if (namesake)
    return request_new_state(capabilities, namesake, priority, seed);

  g_autofree char *intent = mien_intent_join(MIEN_INTENT_GESTURE, name);
  const MienBinding *own = mien_profile_find(capabilities->profile, intent);
  g_auto(MienAnswer) answer = mien_fallback_resolve(capabilities, intent);
  /* Falling back to idle is doing nothing, and the state goes on. */
  gboolean rests = g_str_equal(intent_taken(&answer), "state.idle");
  MienRequest *request = mien_request_new(name, priority == 0 && own ? own->priority : priority,
                                          rests ? NULL : mien_answer_pick_clip(&answer, seed));

  request->is_interruptible = !own || own->is_interruptible;
  request->mood = mood_of_answer(&answer);
  if (answer.state && !rests)
    request->state = mien_state_find(NULL, NULL, answer.state, NULL);
  return request;
}

MienRequest *
mien_request_new_emote(const MienCapabilities *capabilities, const MienEmote *emote, int priority)
{
  MienRequest *request = mien_request_new(emote->name, priority, emote->clip);

  request->is_emote = TRUE;
  if (emote->emotion)
    request->mood = mood_for_word(capabilities, emote->emotion);
  return request;
}

void
mien_request_free(MienRequest *request)
{
  g_free(request->name);
  g_clear_pointer(&request->clip, mien_clip_unref);
  mien_mood_clear(&request->mood);
  mien_entry_unref(request->state);
  g_free(request);
}

gint64
mien_request_duration(const MienRequest *request)
{
  double seconds = mien_mood_shows(&request->mood) || request->state ? HOLD_SECONDS : 0;

  return (gint64)ceil((request->clip ? request->clip->duration / request->tempo : seconds) *
                      G_USEC_PER_SEC);
}

const char *const mien_cue_expression_names[] = { "down", "fun", "surprise", NULL };
const char *const mien_cue_motion_names[] = { "none",   "fast",   "normal", "slow",
                                              "idle-1", "idle-2", "idle-3", NULL };

enum {
  NONE,
  FAST,
  SLOW = FAST + 2,
  FIRST_IDLE,
};

/* The suffix of the body's own clip for each speed, and the tempo of an emote that replaces it. */
static const struct {
  const char *suffix;
  double tempo;
} SPEEDS[] = { { "S", 1.35 }, { NULL, 1 }, { "W", 0.72 } };

/* Models name their clips by the cue's own words, so "surprised" finds "I_SURPRISE" too. */
static MienClip *
find_own_clip(const MienClipLibrary *library, const char *word, const char *suffix)
{
  MienClip *clip = mien_clip_library_find_clip_for_word(library, word, suffix);

  for (const char *const *other = mien_cue_expression_names; !clip && *other; other++) {
    if (g_str_equal(mien_emotion_for_word(*other), word))
      clip = mien_clip_library_find_clip_for_word(library, *other, suffix);
  }
  return clip;
}

static MienRequest *
plan_speed(const MienCapabilities *capabilities, const MienPackSet *packs, const char *word,
           int motion, guint32 seed)
{
  MienClip *own = find_own_clip(capabilities->clip_library, word, SPEEDS[motion - FAST].suffix);
  MienEmote emote = { 0 };

  if (own)
    return mien_request_new(mien_cue_motion_names[motion], MIEN_PRIORITY_SPEECH, own);
  /* These two are expressions with no motion. */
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
mien_cue_plan(const MienCapabilities *capabilities, const MienDirection *direction,
              const MienPackSet *packs, const char *expression, const char *motion, guint32 seed,
              MienCuePlan *plan, GError **error)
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

  /* A directive cannot tell a user's state that stands alone from an emotion. */
  const MienState *state = index == NONE ? mien_fallback_find_namesake(capabilities, direction,
                                                                       MIEN_INTENT_EMOTION, word)
                                         : NULL;

  *plan = (MienCuePlan){ mood_for_word(capabilities, word), NULL };
  if (state)
    plan->motion = request_new_state(capabilities, state, MIEN_PRIORITY_SPEECH, seed);
  else if (gesture)
    plan->motion =
        mien_request_new_gesture(capabilities, direction, gesture, MIEN_PRIORITY_SPEECH, seed);
  else if (index >= FIRST_IDLE)
    plan->motion = plan_idle(capabilities, packs, index);
  else if (index != NONE)
    plan->motion = plan_speed(capabilities, packs, word, index, seed);
  return TRUE;
}

/* For a body with no clip for a core state, in their order. */
static const char *const DEFAULT_STATE_EMOTIONS[MIEN_CORE_STATE_COUNT] = {
  NULL, NULL, "focused", "focused", "concerned", NULL, "happy", "concerned",
};

static void
play_clips(const MienAnswer *answer, const MienPackSet *packs, gboolean is_idle, gboolean rests,
           guint32 seed, MienMixer *mixer)
{
  g_autoptr(GPtrArray) flavors = g_ptr_array_new();
  MienClip *picked = mien_answer_pick_clip(answer, seed);
  MienPlayback playback = { .clips = &picked,
                            .clip_count = 1,
                            .loops = !answer->binding || answer->binding->loops,
                            .seed = seed };

  if (is_idle && packs && packs->idle) {
    for (guint i = 0; i < packs->flavors->len; i++)
      g_ptr_array_add(flavors, ((MienEmote *)packs->flavors->pdata[i])->clip);
    picked = packs->idle;
    playback.loops = TRUE;
    playback.flavors = (MienClip *const *)flavors->pdata;
    playback.flavor_count = flavors->len;
  } else if (is_idle && picked && answer->binding &&
             answer->binding->selection == MIEN_SELECTION_UNSET) {
    playback.clips = (MienClip *const *)answer->clips->pdata;
    playback.clip_count = answer->clips->len;
  }
  playback.is_paused = rests && playback.loops;
  mien_mixer_play(mixer, MIEN_TRACK_STATE, picked ? &playback : NULL);
}

/* Live2D's framework leaves a parameter where the last clip did. So a model's other clips count on
 * what its idle sets up, and need no curves for that. */
static void
play_set_up(const MienCapabilities *capabilities, MienMixer *mixer)
{
  g_auto(MienAnswer) idle = mien_fallback_resolve(capabilities, "state.idle");
  MienPlayback playback = {
    .clips = (MienClip *const *)idle.clips->pdata, .clip_count = 1, .loops = TRUE, .is_paused = TRUE
  };

  mien_mixer_play(mixer, MIEN_TRACK_SET_UP, idle.clips->len > 0 ? &playback : NULL);
}

static void
play_posture(const MienCapabilities *capabilities, const char *core, MienMixer *mixer)
{
  g_autofree char *name = g_strconcat("posture_", core, NULL);
  MienExpression *posture =
      core ? mien_capabilities_if_shown(capabilities, mien_builtin_expression(name)) : NULL;

  mien_mixer_play(mixer, MIEN_TRACK_POSTURE,
                  posture ? &(MienPlayback){ .expression = posture,
                                             .fade_in = posture->fade_in,
                                             .fade_out = posture->fade_out }
                          : NULL);
}

MienMood
mien_play_state(const MienCapabilities *capabilities, const MienPackSet *packs,
                const MienState *state, gboolean rests, guint32 seed, MienMixer *mixer)
{
  g_auto(MienAnswer) answer = mien_fallback_resolve_state(capabilities, state);
  gboolean has_own_states = capabilities->body->has_own_states;
  gboolean is_idle =
      g_str_equal(has_own_states ? state->name : mien_intent_name(intent_taken(&answer)), "idle");
  gboolean needs_posture = !has_own_states && is_idle;
  const char *emotion = find_state_emotion(capabilities, state, &answer);

  if (!has_own_states)
    play_set_up(capabilities, mixer);
  play_clips(&answer, packs, is_idle, rests, seed, mixer);
  play_posture(capabilities, needs_posture ? state->core : NULL, mixer);

  /* After a clip that plays once, nothing else would show the state. */
  if (!emotion && (needs_posture || (!has_own_states && answer.binding && !answer.binding->loops)))
    emotion = DEFAULT_STATE_EMOTIONS[mien_name_index(mien_core_state_names, state->core)];
  return emotion ? mien_mood_for_emotion(capabilities, emotion) : mood_of_answer(&answer);
}
