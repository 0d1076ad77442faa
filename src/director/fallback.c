#include "director/fallback.h"

#include <string.h>

#include "base/hash.h"
#include "base/name.h"
#include "base/number.h"
#include "director/builtin.h"
#include "director/emotion.h"
#include "face/state.h"

#define IDLE "state.idle"
#define NEUTRAL "emotion.neutral"
/* Bounds the recursion on a profile's chain. */
#define DEEPEST_CHAIN 32

/* The gestures whose chain is more than the move of their own name, and the state that a body with
 * states of its own shows during each. */
static const struct {
  const char *intent;
  const char *chain[4];
  const char *state;
} CHAINED_GESTURES[] = {
  { "gesture.thinking",
    { "state.thinking", "emotion.focused", "procedural.look_down" },
    "thinking" },
  { "gesture.celebrate", { "state.success", "emotion.happy", "procedural.bounce" }, "celebrating" },
};

typedef struct {
  const MienCapabilities *capabilities;
  MienIntentKind wanted;
  const MienState *state; /* that is wanted, or NULL */
  MienAnswer answer;
  GHashTable *open; /* each intent that has been tried, and whether its chain is still running */
  gboolean has_cycle;
} Search;

gboolean
mien_has_parameter(const MienBody *body, const char *id)
{
  return mien_parameter_match(body->parameters, body->parameter_count, id) >= 0;
}

MienExpression *
mien_capabilities_if_shown(const MienCapabilities *capabilities, MienExpression *expression)
{
  for (guint i = 0; expression && i < expression->modifiers->len; i++) {
    if (mien_has_parameter(capabilities->body,
                           g_array_index(expression->modifiers, MienModifier, i).id))
      return expression;
  }
  return NULL;
}

static void
offer_clip(MienAnswer *answer, MienClip *clip, double weight)
{
  if (!clip)
    return;
  g_ptr_array_add(answer->clips, clip);
  g_array_append_val(answer->weights, weight);
}

static gboolean
try_face(Search *search, const char *name)
{
  int emotion = mien_name_index(mien_emotion_names, name);

  if (!search->capabilities->body->has_own_states)
    search->answer.expression =
        mien_capabilities_if_shown(search->capabilities, mien_builtin_expression(name));
  else if (emotion >= 0)
    search->answer.emotion = mien_emotion_names[emotion];
  return search->answer.expression || search->answer.emotion;
}

/* A built-in move needs the parameter of its first curve; the rest are optional. */
static gboolean
try_procedural(Search *search, const char *name, gboolean may_move)
{
  MienClip *move = may_move ? mien_builtin_move(name) : NULL;

  if (!move)
    return try_face(search, name);
  if (mien_has_parameter(search->capabilities->body, g_array_index(move->curves, MienCurve, 0).id))
    offer_clip(&search->answer, move, 1);
  return search->answer.clips->len > 0;
}

static gboolean
try_binding(Search *search, const MienBinding *binding)
{
  const MienClipLibrary *clip_library = search->capabilities->clip_library;
  MienAnswer *answer = &search->answer;

  /* An emotion lasts, so no clip can stand for it. */
  for (guint i = 0; search->wanted != MIEN_INTENT_EMOTION && i < binding->motions->len; i++) {
    const MienClipName *name = &g_array_index(binding->motions, MienClipName, i);

    offer_clip(answer, mien_clip_library_find_clip(clip_library, name), name->weight);
  }
  if (binding->expression)
    answer->expression = mien_clip_library_find_expression(clip_library, binding->expression);
  return answer->clips->len > 0 || answer->expression;
}

/* The core emotion that an intent refines, if the profile gives that a face or a fallback and the
 * search has yet to try it. Neutral shows no feeling, so it waits until the end of the chain. */
static char *
find_bound_core_emotion(const Search *search, const char *intent)
{
  const char *core = mien_intent_kind(intent) == MIEN_INTENT_EMOTION
                         ? mien_emotion_core(mien_intent_name(intent))
                         : NULL;
  g_autofree char *step = core ? mien_intent_join(MIEN_INTENT_EMOTION, core) : NULL;
  const MienBinding *binding = step ? mien_profile_find(search->capabilities->profile, step) : NULL;

  if (!binding || g_str_equal(step, NEUTRAL) || g_hash_table_contains(search->open, step))
    return NULL;

  gboolean has_face =
      binding->expression &&
      mien_clip_library_find_expression(search->capabilities->clip_library, binding->expression);
  return has_face || binding->fallback ? g_steal_pointer(&step) : NULL;
}

/* For a body that shows the whole vocabulary by itself. */
static gboolean
try_built_in(Search *search, const char *intent)
{
  MienIntentKind kind = mien_intent_kind(intent);
  const char *name = mien_intent_name(intent);
  int index = mien_name_index(mien_intent_names(kind), name);
  g_autofree char *core_emotion = find_bound_core_emotion(search, intent);

  if (index < 0 || core_emotion ||
      (search->wanted == MIEN_INTENT_EMOTION && kind != MIEN_INTENT_EMOTION))
    return FALSE;
  /* What the profile binds to a core state comes first for the states that refine it. */
  if (search->wanted == MIEN_INTENT_STATE && kind == MIEN_INTENT_STATE &&
      !g_strv_contains(mien_core_state_names, name))
    return FALSE;
  if (kind == MIEN_INTENT_STATE) {
    search->answer.state = mien_intent_names(kind)[index];
    return TRUE;
  }

  for (gsize i = 0; i < G_N_ELEMENTS(CHAINED_GESTURES); i++) {
    if (g_str_equal(intent, CHAINED_GESTURES[i].intent))
      search->answer.state = CHAINED_GESTURES[i].state;
  }
  return g_str_equal(intent, NEUTRAL) || try_procedural(search, name, kind == MIEN_INTENT_GESTURE);
}

/* A profile's fallback replaces a body's own gesture or emotion, but a state keeps its meaning. */
static gboolean
may_use_built_in(const Search *search, MienIntentKind kind, const MienBinding *binding)
{
  return search->capabilities->body->has_own_states &&
         (kind == MIEN_INTENT_STATE || !binding || !binding->fallback);
}

static gboolean
try_step(Search *search, const char *intent)
{
  const MienBinding *binding = mien_profile_find(search->capabilities->profile, intent);
  MienIntentKind kind = mien_intent_kind(intent);
  MienAttempt attempt = { g_strdup(intent), kind == MIEN_INTENT_EMOTION ? "expression" : "motion",
                          FALSE };

  if (kind == MIEN_INTENT_PROCEDURAL) {
    attempt.kind = "procedural";
    attempt.is_found =
        try_procedural(search, mien_intent_name(intent), search->wanted != MIEN_INTENT_EMOTION);
  } else if (binding && try_binding(search, binding)) {
    attempt.is_found = TRUE;
  } else if (may_use_built_in(search, kind, binding) && try_built_in(search, intent)) {
    attempt.kind = "built-in";
    attempt.is_found = TRUE;
  }
  search->answer.binding = binding;
  g_array_append_val(search->answer.attempts, attempt);
  return attempt.is_found;
}

/* What an intent refines, or NULL. A user's state in the midst of a chain is only a binding. */
static char *
find_core(const Search *search, const char *intent, int depth)
{
  if (mien_intent_kind(intent) != MIEN_INTENT_STATE)
    return find_bound_core_emotion(search, intent);
  return depth == 0 && search->state && mien_custom_name(mien_intent_name(intent))
             ? mien_intent_join(MIEN_INTENT_STATE, search->state->core)
             : mien_intent_core_state(intent);
}

/* Tries an intent, the fallbacks that the profile gives it, and the core one that it refines. */
static gboolean
follow(Search *search, const char *intent, int depth)
{
  const MienBinding *binding = mien_profile_find(search->capabilities->profile, intent);
  gpointer is_open;

  if (g_hash_table_lookup_extended(search->open, intent, NULL, &is_open) || depth > DEEPEST_CHAIN) {
    search->has_cycle |= depth > DEEPEST_CHAIN || is_open;
    return FALSE;
  }
  if (try_step(search, intent))
    return TRUE;

  g_hash_table_insert(search->open, g_strdup(intent), GINT_TO_POINTER(TRUE));
  for (char **next = binding ? binding->fallback : NULL; next && *next && !search->has_cycle;
       next++) {
    if (follow(search, *next, depth + 1))
      return TRUE;
  }

  g_autofree char *core = find_core(search, intent, depth);
  if (core && !search->has_cycle && follow(search, core, depth + 1))
    return TRUE;
  g_hash_table_insert(search->open, g_strdup(intent), GINT_TO_POINTER(FALSE));
  return FALSE;
}

static gboolean
follow_default_chain(Search *search, const char *intent)
{
  const char *name = mien_intent_name(intent);

  for (gsize i = 0; i < G_N_ELEMENTS(CHAINED_GESTURES); i++) {
    if (!g_str_equal(intent, CHAINED_GESTURES[i].intent))
      continue;
    for (const char *const *next = CHAINED_GESTURES[i].chain; *next && !search->has_cycle; next++) {
      if (follow(search, *next, 1))
        return TRUE;
    }
    return FALSE;
  }

  g_autofree char *procedural = mien_intent_join(MIEN_INTENT_PROCEDURAL, name);
  return search->wanted != MIEN_INTENT_STATE &&
         g_strv_contains(mien_intent_names(MIEN_INTENT_PROCEDURAL), name) &&
         follow(search, procedural, 1);
}

static void
attempt_clear(gpointer attempt)
{
  g_free(((MienAttempt *)attempt)->intent);
}

static MienAnswer
resolve(const MienCapabilities *capabilities, const char *intent, const MienState *state)
{
  g_autoptr(GHashTable) open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const MienBinding *binding = mien_profile_find(capabilities->profile, intent);
  Search search = {
    .capabilities = capabilities,
    .wanted = mien_intent_kind(intent),
    .state = state,
    .answer = { .attempts = g_array_new(FALSE, FALSE, sizeof(MienAttempt)),
                .clips = g_ptr_array_new(),
                .weights = g_array_new(FALSE, FALSE, sizeof(double)) },
    .open = open,
  };
  GArray *attempts = search.answer.attempts;
  const char *last_resort = search.wanted == MIEN_INTENT_EMOTION ? NEUTRAL : IDLE;

  g_array_set_clear_func(attempts, attempt_clear);
  if (follow(&search, intent, 0) ||
      (!(binding && binding->fallback) && follow_default_chain(&search, intent)))
    return search.answer;
  if (!g_str_equal(g_array_index(attempts, MienAttempt, attempts->len - 1).intent, last_resort))
    try_step(&search, last_resort);
  return search.answer;
}

MienAnswer
mien_fallback_resolve(const MienCapabilities *capabilities, const char *intent)
{
  return resolve(capabilities, intent, NULL);
}

MienAnswer
mien_fallback_resolve_state(const MienCapabilities *capabilities, const MienState *state)
{
  g_autofree char *intent = mien_profile_state_intent(capabilities->profile, state);

  return resolve(capabilities, intent, state);
}

const MienState *
mien_fallback_find_namesake(const MienCapabilities *capabilities, const MienDirection *direction,
                            MienIntentKind kind, const char *name)
{
  return mien_profile_lacks(capabilities->profile, kind, name)
             ? mien_intent_find_state(direction, name, NULL)
             : NULL;
}

void
mien_answer_clear(MienAnswer *answer)
{
  g_clear_pointer(&answer->attempts, g_array_unref);
  g_clear_pointer(&answer->clips, g_ptr_array_unref);
  g_clear_pointer(&answer->weights, g_array_unref);
}

static guint
pick_by_weight(const GArray *weights, double draw)
{
  double total = 0;
  guint last_possible = 0;

  for (guint i = 0; i < weights->len; i++)
    total += fmax(g_array_index(weights, double, i), 0);
  if (total <= 0)
    return (guint)(draw * weights->len);

  draw *= total;
  for (guint i = 0; i < weights->len && draw >= 0; i++) {
    if (g_array_index(weights, double, i) > 0) {
      last_possible = i;
      draw -= g_array_index(weights, double, i);
    }
  }
  return last_possible;
}

MienClip *
mien_answer_pick_clip(const MienAnswer *answer, guint32 seed)
{
  MienSelection selection = answer->binding ? answer->binding->selection : MIEN_SELECTION_FIRST;
  double draw = mien_hash_unit(seed, 0);

  if (answer->clips->len == 0)
    return NULL;
  if (selection == MIEN_SELECTION_WEIGHTED)
    return answer->clips->pdata[pick_by_weight(answer->weights, draw)];
  return answer->clips
      ->pdata[selection == MIEN_SELECTION_RANDOM ? (guint)(draw * answer->clips->len) : 0];
}

/**
 * MienTrace:
 *
 * The steps that a character tries for an intent, in order. The last is the one that it takes.
 */
struct MienTrace {
  GArray *attempts;
};

G_DEFINE_BOXED_TYPE(MienTrace, mien_trace, mien_trace_ref, mien_trace_unref)

/* The kind of a bare name. A near miss counts, so that the error suggests the right list. */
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

/* Gives either a new reference to the state that the text names, or else its intent. */
static gboolean
parse_intent(const MienCapabilities *capabilities, const MienDirection *direction, const char *text,
             const MienState **state, char **intent, GError **error)
{
  gboolean is_emotion = mien_name_index(mien_emotion_names, text) >= 0;
  gboolean is_gesture = mien_name_index(mien_gesture_names, text) >= 0;

  *state = is_emotion || is_gesture
               ? NULL
               : mien_entry_ref(mien_table_find(&mien_states_table, text, NULL));
  if (*state)
    return TRUE;
  if (g_ascii_strncasecmp(mien_skip_spaces(text), "state.", strlen("state.")) == 0) {
    *state = mien_intent_find_state(direction, mien_skip_spaces(text) + strlen("state."), error);
    return *state != NULL;
  }

  MienIntentKind kind = is_emotion               ? MIEN_INTENT_EMOTION
                        : mien_custom_name(text) ? MIEN_INTENT_GESTURE
                                                 : guess_kind(text);
  *intent = mien_intent_parse(text, kind, error);
  if (*intent && mien_intent_kind(*intent) == MIEN_INTENT_GESTURE)
    *state = mien_fallback_find_namesake(capabilities, direction, MIEN_INTENT_GESTURE,
                                         mien_intent_name(*intent));
  return *intent != NULL;
}

MienTrace *
mien_trace_new(const MienCapabilities *capabilities, const MienDirection *direction,
               const char *text, GError **error)
{
  g_autofree char *intent = NULL;
  const MienState *state;

  if (!parse_intent(capabilities, direction, text, &state, &intent, error))
    return NULL;

  g_auto(MienAnswer) answer = state ? mien_fallback_resolve_state(capabilities, state)
                                    : mien_fallback_resolve(capabilities, intent);
  mien_entry_unref(state);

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
