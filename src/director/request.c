#include "director/request.h"

#include "director/stock.h"

/* How long a gesture lasts that has only an expression or a state to show. */
#define HOLD_SECONDS 1.6

MienMood
mien_mood_new(MienExpression *expression, const MienBinding *binding)
{
  if (!expression)
    return (MienMood){ 0 };
  return (MienMood){ mien_expression_ref(expression),
                     binding && binding->fade_in >= 0 ? binding->fade_in : expression->fade_in,
                     binding && binding->fade_out >= 0 ? binding->fade_out : expression->fade_out };
}

MienMood
mien_mood_for_emotion(const MienCapabilities *capabilities, const char *name)
{
  g_autofree char *intent = mien_intent_join(MIEN_INTENT_EMOTION, name);
  g_auto(MienAnswer) answer = mien_fallback_resolve(capabilities, intent);

  return mien_mood_new(answer.expression, answer.binding);
}

MienMood
mien_mood_for_word(const MienCapabilities *capabilities, const char *word)
{
  g_autofree char *emotion = mien_intent_parse_name(MIEN_INTENT_EMOTION, word, NULL);
  MienExpression *own =
      mien_clip_library_find_expression_for_word(capabilities->clip_library, word);

  if (emotion)
    return mien_mood_for_emotion(capabilities, emotion);
  return mien_mood_new(
      own ? own : mien_capabilities_if_shown(capabilities, mien_stock_expression_for_word(word)),
      NULL);
}

void
mien_mood_clear(MienMood *mood)
{
  g_clear_pointer(&mood->expression, mien_expression_unref);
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

MienRequest *
mien_request_new_gesture(const MienCapabilities *capabilities, const char *name, int priority,
                         guint32 seed)
{
  g_autofree char *intent = mien_intent_join(MIEN_INTENT_GESTURE, name);
  const MienBinding *own = mien_profile_find(capabilities->profile, intent);
  g_auto(MienAnswer) answer = mien_fallback_resolve(capabilities, intent);
  const char *taken = g_array_index(answer.attempts, MienAttempt, answer.attempts->len - 1).intent;
  /* Falling back to idle is doing nothing, and the state goes on. */
  gboolean rests = g_str_equal(taken, "state.idle");
  MienRequest *request = mien_request_new(name, priority == 0 && own ? own->priority : priority,
                                          rests ? NULL : mien_answer_pick_clip(&answer, seed));

  request->is_interruptible = !own || own->is_interruptible;
  request->mood = mien_mood_new(answer.expression, answer.binding);
  request->state = rests ? NULL : answer.state;
  return request;
}

MienRequest *
mien_request_new_emote(const MienCapabilities *capabilities, const MienEmote *emote, int priority)
{
  MienRequest *request = mien_request_new(emote->name, priority, emote->clip);

  request->is_emote = TRUE;
  if (emote->emotion)
    request->mood = mien_mood_for_word(capabilities, emote->emotion);
  return request;
}

void
mien_request_free(MienRequest *request)
{
  g_free(request->name);
  g_clear_pointer(&request->clip, mien_clip_unref);
  mien_mood_clear(&request->mood);
  g_free(request);
}

gint64
mien_request_duration(const MienRequest *request)
{
  double seconds = request->mood.expression || request->state ? HOLD_SECONDS : 0;

  return (gint64)ceil((request->clip ? request->clip->duration / request->tempo : seconds) *
                      G_USEC_PER_SEC);
}
