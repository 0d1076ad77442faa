/* Decides what plays over the state, by priority, and tells the mixer. It knows no kind of body.
 * Times are the mixer's, in microseconds. */
#pragma once

#include <mien/mien-character.h>

#include "director/fallback.h"
#include "director/pack-set.h"
#include "motion/mixer.h"

typedef struct MienDirector MienDirector;

typedef struct {
  char *name; /* the caller's to free */
  gboolean is_complete;
} MienEnding;

/* Takes the body. `direction` must last as long as the director, which reads it again whenever a
 * gesture begins or ends. */
MienDirector *mien_director_new(MienBody *body, const MienDirection *direction);
void mien_director_free(MienDirector *director);

MienMixer *mien_director_mixer(MienDirector *director);
const MienCapabilities *mien_director_capabilities(const MienDirector *director);
const MienPackSet *mien_director_packs(const MienDirector *director);

/* Takes the body, in place of the last. */
void mien_director_set_body(MienDirector *director, MienBody *body);
/* Any of these may be NULL. */
void mien_director_equip(MienDirector *director, MienProfile *profile,
                         MienClipLibrary *clip_library);
void mien_director_set_packs(MienDirector *director, MienPackSet *packs);
/* Takes the profile, clip library, packs and overrides of another, which has the same body. */
void mien_director_imitate(MienDirector *director, const MienDirector *model);
/* Shows it in place of any other, until NULL. */
void mien_director_force_expression(MienDirector *director, MienExpression *expression);

/* Whether it adds nothing to the direction but the built-in expression of its emotion. */
gboolean mien_director_is_plain(const MienDirector *director);

/* Acts on a change to the direction. */
void mien_director_direct(MienDirector *director);
void mien_director_settle(MienDirector *director, gboolean stops_gestures);

/* `name` is canonical. A priority of 0 is the default. */
MienOutcome mien_director_play_gesture(MienDirector *director, const char *name, int priority);
MienOutcome mien_director_play_clip(MienDirector *director, const char *name, MienClip *clip,
                                    int priority);
MienOutcome mien_director_play_emote(MienDirector *director, const char *word, int priority,
                                     GError **error);
MienOutcome mien_director_play_cue(MienDirector *director, const char *expression,
                                   const char *motion, GError **error);
MienOutcome mien_director_poke(MienDirector *director);
void mien_director_end_reply(MienDirector *director);
gboolean mien_director_has_cue(const MienDirector *director);
/* The name of what is playing, or NULL. */
const char *mien_director_gesture(const MienDirector *director);

void mien_director_set_speech_level(MienDirector *director, double level);
void mien_director_queue_speech(MienDirector *director, const float *samples, gsize count,
                                guint channels, guint rate);
void mien_director_queue_viseme(MienDirector *director, MienViseme viseme, double seconds);
void mien_director_say(MienDirector *director, const char *text);
void mien_director_stop_speech(MienDirector *director);

/* Each gesture on the way ends at its own time, and the next in the queue begins then. */
void mien_director_advance(MienDirector *director, gint64 time);
gint64 mien_director_next_deadline(const MienDirector *director);
/* Takes the oldest ending that the host has not been told of. */
gboolean mien_director_take_ending(MienDirector *director, MienEnding *ending);

/* Adds a duration that is not negative, and stops at MIEN_NEVER. */
static inline gint64
mien_time_after(gint64 time, gint64 duration)
{
  return time > MIEN_NEVER - duration ? MIEN_NEVER : time + duration;
}
