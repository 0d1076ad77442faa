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

/* Work that may go on after its parent has had its say. */
typedef enum {
  MIEN_CHILD_FOREGROUND, /* a subagent that ends if its parent is interrupted */
  MIEN_CHILD_BACKGROUND, /* a subagent that does not */
  MIEN_CHILD_TASK,       /* such as a command */
  MIEN_CHILD_OLD_TASK,   /* of an earlier prompt; it may be a server, so no turn waits for it */
} MienChild;

typedef struct {
  char *id;
  MienDigest digest;
  MienTurn turn;
  MienPhase phase;         /* what shows while nothing is open */
  MienIdMap calls;         /* the activity of each open one */
  MienIdMap questions;     /* the call that each open one holds up */
  MienIdMap notes;         /* what a format must remember of earlier events */
  MienIdMap children;      /* the MienChild of each that runs */
  MienIdMap owners;        /* the child that made a call */
  MienPhase held;          /* the outcome of a turn that waits for its children */
  MienDigest last_turn;    /* the one that last ended, if the format names turns */
  MienDigest parent;       /* the conversation that this one is a tool call of */
  gboolean is_due_to_wake; /* a child has ended, and the parent has yet to read its result */
  gboolean is_muted;
  gboolean has_just_ended;
  MienStatus reported;
} MienConversation;

MienConversation *mien_conversation_new(const char *id);
void mien_conversation_free(MienConversation *self);

/* Goes on with the turn, or starts one. */
void mien_conversation_enter(MienConversation *self, MienPhase phase);
void mien_conversation_begin_turn(MienConversation *self, MienPhase phase);
/* Any outcome but an error is held while children run, and a success also while one is due to
 * wake the parent. */
void mien_conversation_end_turn(MienConversation *self, MienPhase outcome);
/* Goes on with a turn that is held, since a child's result has woken it. */
void mien_conversation_resume(MienConversation *self);
/* Ends the turn, and its children with it. */
void mien_conversation_stop(MienConversation *self, MienPhase outcome);
/* Whether the turn is over or held. */
gboolean mien_conversation_has_ended(const MienConversation *self);

/* An open call keeps its activity unless `tool` is given. */
void mien_conversation_open_call(MienConversation *self, MienDigest call, const char *tool);
/* Also closes the questions about it. */
void mien_conversation_close_call(MienConversation *self, MienDigest call);
/* Gives a call to a child, so that it and its question outlast the parent's turn. */
void mien_conversation_set_owner(MienConversation *self, MienDigest call, MienDigest child);
/* Closes the parent's own calls and questions. A subagent that still runs is in the background. */
void mien_conversation_end_batch(MienConversation *self);

void mien_conversation_add_child(MienConversation *self, MienDigest child, MienChild kind);
/* The last one releases a held outcome, unless its result is going to wake the parent. */
void mien_conversation_end_child(MienConversation *self, MienDigest child, gboolean wakes_parent);
/* Takes a full list of the children in the background, as a map like `children`. */
void mien_conversation_set_background(MienConversation *self, const MienIdMap *listed);
gboolean mien_conversation_awaits_children(const MienConversation *self);

void mien_conversation_ask(MienConversation *self, MienDigest question, MienDigest call);
void mien_conversation_answer(MienConversation *self, MienDigest question);

MienStatus mien_conversation_status(const MienConversation *self);
