#include "agent/conversation.h"

static const char *const STATES[] = {
  [MIEN_PHASE_UNKNOWN] = NULL,          [MIEN_PHASE_IDLE] = "idle",
  [MIEN_PHASE_LISTENING] = "listening", [MIEN_PHASE_THINKING] = "thinking",
  [MIEN_PHASE_WORKING] = "working",     [MIEN_PHASE_WAITING_USER] = "waiting_user",
  [MIEN_PHASE_SPEAKING] = "speaking",   [MIEN_PHASE_SUCCESS] = "success",
  [MIEN_PHASE_ERROR] = "error",
};

MienConversation *
mien_conversation_new(const char *id)
{
  MienConversation *self = g_new0(MienConversation, 1);

  self->id = g_strdup(id);
  self->digest = mien_digest(id);
  return self;
}

static void
close_everything(MienConversation *self)
{
  mien_ledger_clear(&self->calls);
  mien_ledger_clear(&self->questions);
}

void
mien_conversation_free(MienConversation *self)
{
  close_everything(self);
  mien_ledger_clear(&self->notes);
  g_free(self->id);
  g_free(self);
}

void
mien_conversation_enter(MienConversation *self, MienPhase phase)
{
  self->turn = MIEN_TURN_ACTIVE;
  self->phase = phase;
}

void
mien_conversation_begin_turn(MienConversation *self, MienPhase phase)
{
  close_everything(self);
  mien_conversation_enter(self, phase);
}

void
mien_conversation_end_turn(MienConversation *self, MienPhase outcome)
{
  close_everything(self);
  if (self->turn == MIEN_TURN_ACTIVE)
    self->turn = MIEN_TURN_OVER;
  /* A child's end is only that of a tool call, which is routine however it went. */
  self->phase = self->is_child ? MIEN_PHASE_IDLE : outcome;
  self->has_just_ended = TRUE;
}

void
mien_conversation_open_call(MienConversation *self, MienDigest call, const char *tool)
{
  const MienLedgerEntry *open = mien_ledger_find(&self->calls, call);
  MienActivity activity = mien_activity_of_tool(tool);

  /* Progress leaves a call in its place, or parallel calls would take turns at the activity. */
  if (!open || (tool && open->value != activity))
    mien_ledger_set(&self->calls, call, activity);
  mien_conversation_enter(self, MIEN_PHASE_THINKING);
}

void
mien_conversation_close_call(MienConversation *self, MienDigest call)
{
  mien_ledger_remove(&self->calls, call);
  mien_ledger_remove_value(&self->questions, call);
  /* A result may come after the end of its turn, and must not start another. */
  if (self->turn != MIEN_TURN_OVER)
    mien_conversation_enter(self, MIEN_PHASE_THINKING);
}

void
mien_conversation_ask(MienConversation *self, MienDigest question, MienDigest call)
{
  mien_ledger_set(&self->questions, question, call);
  if (self->turn != MIEN_TURN_ACTIVE || self->phase == MIEN_PHASE_ERROR)
    mien_conversation_enter(self, MIEN_PHASE_THINKING);
}

void
mien_conversation_answer(MienConversation *self, MienDigest question)
{
  mien_ledger_remove(&self->questions, question);
}

MienStatus
mien_conversation_status(const MienConversation *self)
{
  const MienLedger *calls = &self->calls;

  if (self->questions.count > 0)
    return (MienStatus){ STATES[MIEN_PHASE_WAITING_USER], NULL };
  if (calls->count == 0 || self->phase == MIEN_PHASE_ERROR)
    return (MienStatus){ STATES[self->phase], NULL };

  MienActivity newest = (MienActivity)calls->entries[calls->count - 1].value;
  return (MienStatus){ STATES[MIEN_PHASE_WORKING], mien_activity_name(newest) };
}
