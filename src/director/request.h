/* Resolves a gesture, an emote, a cue or a state to what a body can play. */
#pragma once

#include "director/fallback.h"
#include "director/pack-set.h"
#include "face/state.h"
#include "motion/mixer.h"

/* An expression with the fades that its binding gives it, or an emotion that the body shows by
 * itself, or neither. */
typedef struct {
  MienExpression *expression;
  double fade_in, fade_out;
  const char *emotion; /* lasts for ever */
} MienMood;

static inline gboolean
mien_mood_shows(const MienMood *mood)
{
  return mood->expression || mood->emotion;
}

typedef struct {
  char *name;
  int priority;
  gboolean is_interruptible;
  gboolean is_emote;
  /* Any of these three may be missing. */
  MienClip *clip;
  MienMood mood;
  const MienState *state; /* to show meanwhile */
  double tempo;
} MienRequest;

/* Moods and requests hold references, so that they outlast a change of package or pack. */
MienMood mien_mood_new(MienExpression *expression, const MienBinding *binding);
/* `name` is a canonical emotion. */
MienMood mien_mood_for_emotion(const MienCapabilities *capabilities, const char *name);
void mien_mood_clear(MienMood *mood);

/* A priority of 0 is the default. */
MienRequest *mien_request_new(const char *name, int priority, MienClip *clip);
/* A custom name that is not bound, but is a user's state, shows that state for a moment. */
MienRequest *mien_request_new_gesture(const MienCapabilities *capabilities,
                                      const MienDirection *direction, const char *name,
                                      int priority, guint32 seed);
MienRequest *mien_request_new_emote(const MienCapabilities *capabilities, const MienEmote *emote,
                                    int priority);
void mien_request_free(MienRequest *request);

/* In microseconds. */
gint64 mien_request_duration(const MienRequest *request);

/* What the words of a directive mean for a body. */
typedef struct {
  MienMood mood;
  MienRequest *motion; /* or NULL */
} MienCuePlan;

/* The words that a cue has for emotions besides their names, and its motions besides the gestures.
 */
extern const char *const mien_cue_expression_names[];
extern const char *const mien_cue_motion_names[];

gboolean mien_cue_plan(const MienCapabilities *capabilities, const MienDirection *direction,
                       const MienPackSet *packs, const char *expression, const char *motion,
                       guint32 seed, MienCuePlan *plan, GError **error);

/* Fills the state and posture tracks of a mixer, and returns the mood that suits the state. If
 * it rests, a loop holds its first frame. */
MienMood mien_play_state(const MienCapabilities *capabilities, const MienPackSet *packs,
                         const MienState *state, gboolean rests, guint32 seed, MienMixer *mixer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienRequest, mien_request_free)
