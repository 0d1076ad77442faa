/* What is known of one conversation, in any format, and the state that follows from it. */
#pragma once

#include "agent/id-map.h"

/* Of an open call whose tool is not known. */
#define MIEN_NO_ACTIVITY 0

typedef enum {
  MIEN_PHASE_UNKNOWN,
  MIEN_PHASE_IDLE,
  MIEN_PHASE_LISTENING,
  MIEN_PHASE_THINKING,
  MIEN_PHASE_WORKING,
  MIEN_PHASE_WAITING_USER,
  MIEN_PHASE_SPEAKING,
  MIEN_PHASE_SUCCESS,
  MIEN_PHASE_ERROR,
} MienPhase;

/* What is reported to a host. Either may be NULL, and those of a conversation are static. */
typedef struct {
  const char *state;
  const char *activity;
} MienStatus;

typedef enum {
  MIEN_TURN_NONE, /* none has been seen, though the stream may have been joined within one */
  MIEN_TURN_ACTIVE,
  MIEN_TURN_OVER,
} MienTurn;

typedef struct {
  char *id;
  MienDigest digest;
  MienTurn turn;
  MienPhase phase;     /* what shows while nothing is open */
  MienIdMap calls;     /* the activity of each open one */
  MienIdMap questions; /* the call that each open one holds up */
  MienIdMap notes;     /* what a format must remember of earlier events */
  gboolean is_child;   /* a tool call of another conversation */
  gboolean is_muted;
  gboolean has_just_ended;
  MienStatus reported;
} MienConversation;

MienConversation *mien_conversation_new(const char *id);
void mien_conversation_free(MienConversation *self);

/* Goes on with the turn, or starts one. */
void mien_conversation_enter(MienConversation *self, MienPhase phase);
void mien_conversation_begin_turn(MienConversation *self, MienPhase phase);
void mien_conversation_end_turn(MienConversation *self, MienPhase outcome);

/* An open call keeps its activity unless `tool` is given. */
void mien_conversation_open_call(MienConversation *self, MienDigest call, const char *tool);
/* Also closes the questions about it. */
void mien_conversation_close_call(MienConversation *self, MienDigest call);

void mien_conversation_ask(MienConversation *self, MienDigest question, MienDigest call);
void mien_conversation_answer(MienConversation *self, MienDigest question);

MienStatus mien_conversation_status(const MienConversation *self);
