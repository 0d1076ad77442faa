/* The conversations that are going on, and the one face for all of them. Like an arbiter, it reads
 * no clock. */
#pragma once

#include <mien/mien.h>

#include "cli/wire.h"

#define COMPANION_MAX_CONVERSATIONS 64
#define COMPANION_SILENCE_TIME (30 * G_TIME_SPAN_MINUTE)
/* How long a conversation may think or speak with no event, since some agents stop with none. */
#define COMPANION_STALL_TIME (10 * G_TIME_SPAN_MINUTE)
/* How often the agents' processes are looked for. */
#define COMPANION_WATCH_TIME (2 * G_TIME_SPAN_SECOND)
#define COMPANION_OUTCOME_TIME G_TIME_SPAN_MINUTE
/* How long an ended conversation stays, so that its outcome is seen. */
#define COMPANION_LINGER_TIME (5 * G_TIME_SPAN_SECOND)

typedef struct {
  char *id;
  char *agent, *name; /* either may be empty */
  const char *state;  /* interned */
  char *process;      /* the stamp of its agent's, if that is known */
  gint64 last_heard;
  gboolean is_lasting; /* a question or a tool, which no silence ends */
  gboolean can_stall;
  gboolean has_ended;
  gboolean has_error; /* that the user has yet to dismiss; `state` is `error` in place of `idle` */
} CompanionConversation;

/* Its name, or else its agent, or else its id. */
const char *companion_conversation_title(const CompanionConversation *conversation);
/* Such as "website · Claude Code". */
char *companion_conversation_describe(const CompanionConversation *conversation);

typedef struct CompanionModel CompanionModel;

CompanionModel *companion_model_new(void);
void companion_model_free(CompanionModel *self);

/* These three invalidate what the getters have returned. */
void companion_model_take(CompanionModel *self, const WireMessage *message, gint64 time);
void companion_model_advance(CompanionModel *self, gint64 time);
void companion_model_dismiss_error(CompanionModel *self, const char *id);
/* When to advance next, or MIEN_NEVER. */
gint64 companion_model_get_next_deadline(const CompanionModel *self);

/* Of CompanionConversation, in the order that they came. */
const GPtrArray *companion_model_get_conversations(const CompanionModel *self);
CompanionConversation *companion_model_find(const CompanionModel *self, const char *id);

const char *companion_model_get_face_state(const CompanionModel *self);
/* The arbiter's choice, or else one with an error, or else the one last heard of. NULL if there is
 * no conversation. */
const CompanionConversation *companion_model_get_face_owner(const CompanionModel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompanionModel, companion_model_free)
