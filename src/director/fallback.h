/* Finds what a body can do for an intent. Lacking a clip never fails a request. */
#pragma once

#include <mien/mien-trace.h>

#include "director/clip-library.h"
#include "director/intent.h"
#include "motion/body.h"

/* All that the director knows of a body. The last two may be NULL. */
typedef struct {
  const MienBody *body;
  MienProfile *profile;
  MienClipLibrary *clip_library;
} MienCapabilities;

typedef struct {
  char *intent;
  const char *kind; /* "motion", "expression", "procedural", or "built-in" for a body's own */
  gboolean is_found;
} MienAttempt;

/* What to play. All of it is borrowed, and any of it may be missing. */
typedef struct {
  GArray *attempts;           /* of MienAttempt; the last is the one taken */
  const MienBinding *binding; /* of that one */
  GPtrArray *clips;           /* to choose among */
  GArray *weights;            /* of those, as doubles */
  MienExpression *expression;
  const char *state, *emotion; /* of the body's own; they last for ever */
} MienAnswer;

/* `intent` is canonical. */
MienAnswer mien_fallback_resolve(const MienCapabilities *capabilities, const char *intent);
/* The same for a state, which stands for its core state unless it is bound. */
MienAnswer mien_fallback_resolve_state(const MienCapabilities *capabilities,
                                       const MienState *state);
void mien_answer_clear(MienAnswer *answer);

/* A new reference to the user's state that a custom gesture or emotion is named after, or NULL if
 * there is none or the profile binds that name itself. */
const MienState *mien_fallback_find_namesake(const MienCapabilities *capabilities,
                                             const MienDirection *direction, MienIntentKind kind,
                                             const char *name);

/* One of the answer's clips, as its binding selects, or NULL. */
MienClip *mien_answer_pick_clip(const MienAnswer *answer, guint32 seed);

gboolean mien_has_parameter(const MienBody *body, const char *id);
/* A built-in expression, if the body has any parameter that it moves, or else NULL. */
MienExpression *mien_capabilities_if_shown(const MienCapabilities *capabilities,
                                           MienExpression *expression);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienAnswer, mien_answer_clear)

/* `text` is an intent as a user writes it. */
MienTrace *mien_trace_new(const MienCapabilities *capabilities, const MienDirection *direction,
                          const char *text, GError **error);
