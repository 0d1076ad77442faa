/* The vocabulary. An intent is spelt with its kind, as in "gesture.nod" or "emotion.custom.smug".
 */
#pragma once

#include "face/state.h"
#include "motion/body.h"

typedef enum {
  MIEN_INTENT_STATE,
  MIEN_INTENT_GESTURE,
  MIEN_INTENT_EMOTION,
  MIEN_INTENT_PROCEDURAL, /* only as a step of a fallback chain */
} MienIntentKind;

/* The fixed names of a kind. */
const char *const *mien_intent_names(MienIntentKind kind);
/* Such as "gesture". */
const char *mien_intent_noun(MienIntentKind kind);

/* The canonical spelling of a name of one kind, without that kind: "Shake-Head" is "shake_head". */
char *mien_intent_parse_name(MienIntentKind kind, const char *name, GError **error);

/* The canonical spelling with its kind. A bare name is of the kind given. */
char *mien_intent_parse(const char *text, MienIntentKind bare_kind, GError **error);

char *mien_intent_join(MienIntentKind kind, const char *name);
/* These take a canonical intent. */
MienIntentKind mien_intent_kind(const char *intent);
const char *mien_intent_name(const char *intent);
/* The core state that a built-in one refines, such as "state.working" for "state.searching", or
 * NULL. */
char *mien_intent_core_state(const char *intent);

/* A new reference to a state that is built in, or else in the catalog of a direction's look or of
 * its package. */
const MienState *mien_intent_find_state(const MienDirection *direction, const char *name,
                                        GError **error);
