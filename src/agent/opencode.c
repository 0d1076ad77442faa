/* The events of OpenCode's server, version 1. A note is the phase of a message's text, or of a
 * part's deltas. */
#include "agent/protocol.h"

#define STATUS "properties.status.type"
#define INFO "properties.info."
#define PART "properties.part."
#define ABORTED "MessageAbortedError"
/* The note of how the turn would end now, since a refusal and an abort end just as a success does.
 */
#define OUTCOME mien_digest("outcome")

/* What was under way when the connection broke may have ended unseen. */
static void
reconnect(const MienStep *step)
{
  mien_tracker_interrupt(step->tracker);
}

static void
mark_as_child(const MienStep *step)
{
  step->conversation->parent = mien_digest(mien_event_string(step->event, INFO "parentID"));
}

static void
be_busy(const MienStep *step)
{
  if (step->conversation->turn == MIEN_TURN_ACTIVE && !step->conversation->held)
    return;
  mien_id_map_remove(&step->conversation->notes, OUTCOME);
  mien_do_begin_turn(step);
}

static void
expect_outcome(const MienStep *step)
{
  mien_id_map_set(&step->conversation->notes, OUTCOME, step->rule->phase);
}

static void
retry(const MienStep *step)
{
  expect_outcome(step);
  mien_conversation_enter(step->conversation, MIEN_PHASE_THINKING);
}

/* Compaction follows, unless it is turned off. */
static void
overflow(const MienStep *step)
{
  if (step->conversation->turn == MIEN_TURN_ACTIVE)
    expect_outcome(step);
  else
    mien_do_end_turn(step);
}

static void
end_turn_if_active(const MienStep *step)
{
  if (step->conversation->turn == MIEN_TURN_ACTIVE)
    mien_do_end_turn(step);
}

/* This comes twice, and also after an error. */
static void
go_idle(const MienStep *step)
{
  MienConversation *conversation = step->conversation;
  guint64 outcome = mien_id_map_get(&conversation->notes, OUTCOME, MIEN_PHASE_SUCCESS);

  if (conversation->phase == MIEN_PHASE_UNKNOWN)
    mien_conversation_end_turn(conversation, MIEN_PHASE_IDLE);
  else if (conversation->turn == MIEN_TURN_ACTIVE)
    mien_conversation_end_turn(conversation, (MienPhase)outcome);
}

static void
note(const MienStep *step)
{
  mien_id_map_set(&step->conversation->notes, step->id, step->rule->phase);
}

static void
enter_part(const MienStep *step, MienPhase phase)
{
  gboolean is_late = step->conversation->turn == MIEN_TURN_OVER &&
                     mien_event_find(step->event, PART "time.end") != NULL;

  mien_id_map_set(&step->conversation->notes, step->id, phase);
  if (phase != MIEN_PHASE_UNKNOWN && !is_late)
    mien_conversation_enter(step->conversation, phase);
}

/* Only an assistant reasons, which tells the role of a message whose start was missed. */
static void
reason(const MienStep *step)
{
  mien_id_map_set(&step->conversation->notes, mien_event_digest(step->event, PART "messageID"),
                  MIEN_PHASE_SPEAKING);
  mien_id_map_remove(&step->conversation->notes, OUTCOME);
  enter_part(step, MIEN_PHASE_THINKING);
}

static void
write_text(const MienStep *step)
{
  MienDigest message = mien_event_digest(step->event, PART "messageID");

  enter_part(step,
             (MienPhase)mien_id_map_get(&step->conversation->notes, message, MIEN_PHASE_UNKNOWN));
}

static void
extend_part(const MienStep *step)
{
  guint64 phase = mien_id_map_get(&step->conversation->notes, step->id, MIEN_PHASE_UNKNOWN);

  if (phase != MIEN_PHASE_UNKNOWN)
    mien_conversation_enter(step->conversation, (MienPhase)phase);
}

static void
ask(const MienStep *step)
{
  MienDigest call = mien_event_digest(step->event, "properties.tool.callID");

  mien_conversation_ask(step->conversation, step->id, call);
}

/* clang-format off */
static const MienRule RULES[] = {
  { "server.connected", .act = reconnect },
  { "session.created|session.updated", .act = mark_as_child, .when = { { INFO "parentID", "*" } } },
  { "session.status", .act = be_busy, MIEN_PHASE_THINKING, .when = { { STATUS, "busy" } } },
  { "session.status", .act = retry, MIEN_PHASE_IDLE, .when = { { STATUS, "retry" } } },
  { "session.status", .act = go_idle, .when = { { STATUS, "idle" } } },
  { "session.idle", .act = go_idle },
  { "session.error", .act = mien_do_end_turn, MIEN_PHASE_IDLE,
    .when = { { "properties.error.name", ABORTED } } },
  { "session.error", .act = overflow, MIEN_PHASE_ERROR,
    .when = { { "properties.error.name", "ContextOverflowError" } } },
  { "session.error", .act = mien_do_end_turn, MIEN_PHASE_ERROR },
  { "message.updated", .act = end_turn_if_active, MIEN_PHASE_IDLE,
    .when = { { INFO "error.name", ABORTED } } },
  { "message.updated", .act = end_turn_if_active, MIEN_PHASE_ERROR,
    .when = { { INFO "error", "*" } } },
  { "message.updated", .act = expect_outcome, MIEN_PHASE_IDLE,
    .when = { { INFO "finish", "tool-calls" } } },
  { "message.updated", .act = expect_outcome, MIEN_PHASE_SUCCESS,
    .when = { { INFO "finish", "*" } } },
  { "message.updated", .act = note, MIEN_PHASE_SPEAKING, .id = INFO "id",
    .when = { { INFO "role", "assistant" } } },
  { "message.part.updated", .act = reason, .id = PART "id",
    .when = { { PART "type", "reasoning|step-start" } } },
  { "message.part.updated", .act = note, .id = PART "id", .when = { { PART "synthetic", "*" } } },
  { "message.part.updated", .act = note, .id = PART "id", .when = { { PART "ignored", "*" } } },
  { "message.part.updated", .act = write_text, .id = PART "id",
    .when = { { PART "type", "text" } } },
  { "message.part.updated", .act = mien_do_open_call, .id = PART "callID", .tool = PART "tool",
    .when = { { PART "type", "tool" }, { PART "state.status", "pending|running" } } },
  { "message.part.updated", .act = mien_do_close_call, .id = PART "callID",
    .when = { { PART "type", "tool" }, { PART "state.status", "completed|error" } } },
  { "message.part.delta", .act = extend_part, .id = "properties.partID" },
  { "permission.asked|permission.updated|question.asked", .act = ask, .id = "properties.id" },
  { "permission.replied", .act = mien_do_answer, .id = "properties.permissionID",
    .when = { { "properties.requestID", "" } } },
  { "permission.replied|question.replied|question.rejected", .act = mien_do_answer,
    .id = "properties.requestID" },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_opencode = {
  .title = "OpenCode",
  .wrapper = "payload",
  .type_path = "type",
  /* Only a session's own info has no sessionID. */
  .conversation_paths =
      MIEN_PATHS("properties.sessionID", PART "sessionID", INFO "sessionID", INFO "id"),
  .rules = RULES,
  .signs = { { { "type", "*" }, { "properties", "*" } },
             { { "type", "server.*" } },
             { { "type", "sync" }, { "syncEvent", "*" } } },
};
