#include "director/ambience.h"

#include "base/name.h"
#include "director/stock.h"

/* For a body with no clip for a core state, in their order. */
static const char *const SUITING_EMOTIONS[MIEN_CORE_STATE_COUNT] = {
  NULL, NULL, "focused", "focused", "concerned", NULL, "happy", "concerned",
};

static void
play_clips(const MienAnswer *answer, const MienPackSet *packs, gboolean is_idle, gboolean rests,
           guint32 seed, MienMixer *mixer)
{
  g_autoptr(GPtrArray) flavors = g_ptr_array_new();
  MienClip *picked = mien_answer_pick_clip(answer, seed);
  MienPlayback take = { .clips = &picked,
                        .clip_count = 1,
                        .loops = !answer->binding || answer->binding->loops,
                        .seed = seed };

  if (is_idle && packs && packs->idle) {
    for (guint i = 0; i < packs->flavors->len; i++)
      g_ptr_array_add(flavors, ((MienEmote *)packs->flavors->pdata[i])->clip);
    picked = packs->idle;
    take.loops = TRUE;
    take.flavors = (MienClip *const *)flavors->pdata;
    take.flavor_count = flavors->len;
  } else if (is_idle && picked && answer->binding &&
             answer->binding->selection == MIEN_SELECTION_UNSET) {
    take.clips = (MienClip *const *)answer->clips->pdata;
    take.clip_count = answer->clips->len;
  }
  take.is_paused = rests && take.loops;
  mien_mixer_play(mixer, MIEN_TRACK_STATE, picked ? &take : NULL);
}

static void
play_posture(const MienCapabilities *capabilities, const char *core, MienMixer *mixer)
{
  g_autofree char *name = g_strconcat("posture_", core, NULL);
  MienExpression *posture =
      core ? mien_capabilities_if_shown(capabilities, mien_stock_expression(name)) : NULL;

  mien_mixer_play(mixer, MIEN_TRACK_POSTURE,
                  posture ? &(MienPlayback){ .expression = posture,
                                             .fade_in = posture->fade_in,
                                             .fade_out = posture->fade_out }
                          : NULL);
}

/* A state that refines another shows that one's emotion, unless it is bound to a face of its own.
 */
static const char *
find_bound_emotion(const MienProfile *profile, const MienState *state)
{
  g_autofree char *intent = mien_profile_state_intent(profile, state);
  g_autofree char *core = mien_intent_core_state(intent);
  const MienBinding *binding = mien_profile_find(profile, intent);

  if (core && !binding->emotion && !binding->expression)
    binding = mien_profile_find(profile, core);
  return binding ? binding->emotion : NULL;
}

MienMood
mien_ambience_play(const MienCapabilities *capabilities, const MienPackSet *packs,
                   const MienState *state, gboolean rests, guint32 seed, MienMixer *mixer)
{
  g_autofree char *intent = mien_profile_state_intent(capabilities->profile, state);
  g_auto(MienAnswer) answer = mien_fallback_resolve(capabilities, intent);
  const MienAttempt *taken = &g_array_index(answer.attempts, MienAttempt, answer.attempts->len - 1);
  gboolean is_self_taught = capabilities->body->is_self_taught;
  gboolean is_idle =
      g_str_equal(is_self_taught ? state->name : mien_intent_name(taken->intent), "idle");
  gboolean has_own_face =
      answer.expression && g_str_equal(mien_intent_name(taken->intent), state->name);
  gboolean needs_posture = !is_self_taught && is_idle;
  const char *emotion = find_bound_emotion(capabilities->profile, state);

  play_clips(&answer, packs, is_idle, rests, seed, mixer);
  play_posture(capabilities, needs_posture ? state->core : NULL, mixer);

  if (!emotion && !is_self_taught && !has_own_face)
    emotion = state->emotion;
  /* A clip that plays once would leave a model with no sign of its state. */
  if (!emotion && (needs_posture || (!is_self_taught && answer.binding && !answer.binding->loops)))
    emotion = SUITING_EMOTIONS[mien_name_index(mien_core_state_names, state->core)];
  return emotion ? mien_mood_for_emotion(capabilities, emotion)
                 : mien_mood_new(answer.expression, answer.binding);
}
