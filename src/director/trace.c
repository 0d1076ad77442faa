#include "director/trace.h"

#include "base/name.h"
#include "face/state.h"

/**
 * MienTrace:
 *
 * The steps that a character tries for an intent, in order. The last is the one that it takes.
 */
struct MienTrace {
  GArray *attempts;
};

G_DEFINE_BOXED_TYPE(MienTrace, mien_trace, mien_trace_ref, mien_trace_unref)

/* That of a name which is given without one. It goes by the nearest, for the sake of the error. */
static MienIntentKind
guess_kind(const char *name)
{
  if (mien_name_nearest(mien_gesture_names, name))
    return MIEN_INTENT_GESTURE;
  if (mien_name_nearest(mien_emotion_names, name))
    return MIEN_INTENT_EMOTION;
  return mien_name_nearest(mien_intent_names(MIEN_INTENT_STATE), name) ? MIEN_INTENT_STATE
                                                                       : MIEN_INTENT_GESTURE;
}

/* A state that refines another stands for its core state, unless it is bound. */
static char *
parse(const MienProfile *profile, const char *text, GError **error)
{
  const char *bare = g_ascii_strncasecmp(text, "state.", 6) == 0 ? text + 6 : text;
  const MienState *state = mien_table_find(&mien_states_table, bare, NULL);
  gboolean is_gesture = mien_name_index(mien_gesture_names, text) >= 0;
  gboolean is_emotion = mien_name_index(mien_emotion_names, text) >= 0;

  if (state && !is_gesture && !is_emotion)
    return mien_profile_state_intent(profile, state);
  return mien_intent_parse(text, guess_kind(text), error);
}

MienTrace *
mien_trace_new(const MienCapabilities *capabilities, const char *text, GError **error)
{
  g_autofree char *intent = parse(capabilities->profile, text, error);

  if (!intent)
    return NULL;

  g_auto(MienAnswer) answer = mien_fallback_resolve(capabilities, intent);
  MienTrace *self = g_atomic_rc_box_new(MienTrace);
  self->attempts = g_array_ref(answer.attempts);
  return self;
}

/**
 * mien_trace_ref:
 * @self: a trace
 *
 * Takes a reference.
 *
 * Returns: (transfer full): the trace
 */
MienTrace *
mien_trace_ref(MienTrace *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

static void
trace_clear(gpointer self)
{
  g_array_unref(((MienTrace *)self)->attempts);
}

/**
 * mien_trace_unref:
 * @self: (transfer full): a trace
 *
 * Drops a reference.
 */
void
mien_trace_unref(MienTrace *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, trace_clear);
}

/**
 * mien_trace_get_length:
 * @self: a trace
 *
 * Counts the steps.
 *
 * Returns: at least 1
 */
guint
mien_trace_get_length(const MienTrace *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return self->attempts->len;
}

/**
 * mien_trace_get_step:
 * @self: a trace
 * @index: which step
 * @kind: (out) (optional) (transfer none): `motion`, `expression`, `procedural` or `built-in`
 * @found: (out) (optional): whether the body has it; if the last is not found, the body rests
 *
 * Gets one step.
 *
 * Returns: what was tried, such as `state.idle`
 */
const char *
mien_trace_get_step(const MienTrace *self, guint index, const char **kind, gboolean *found)
{
  g_return_val_if_fail(self != NULL, NULL);
  g_return_val_if_fail(index < self->attempts->len, NULL);

  const MienAttempt *attempt = &g_array_index(self->attempts, MienAttempt, index);

  if (kind)
    *kind = attempt->kind;
  if (found)
    *found = attempt->is_found;
  return attempt->intent;
}
