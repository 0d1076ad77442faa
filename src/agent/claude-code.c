/* Claude Code's hooks. */
#include "agent/protocol.h"

#define CALL "tool_use_id"
#define TOOL "tool_name"

/* A question that is tied to no call. No event answers it, so any progress does. */
#define LOOSE_QUESTION MIEN_NO_DIGEST
#define COMPACTION mien_digest("compaction")

static MienDigest
tool_and_input(MienEvent *event)
{
  return mien_digest_pair(mien_event_digest(event, TOOL), mien_event_digest(event, "tool_input"));
}

static void
use_tool(const MienStep *step)
{
  MienIdMap *notes = &step->conversation->notes;

  mien_conversation_answer(step->conversation, LOOSE_QUESTION);
  mien_id_map_set(notes, mien_event_digest(step->event, TOOL), step->id);
  mien_id_map_set(notes, tool_and_input(step->event), step->id);
  mien_do_open_call(step);
}

static void
use_asking_tool(const MienStep *step)
{
  use_tool(step);
  mien_conversation_ask(step->conversation, step->id, step->id);
}

/* The request does not name its call, and only that call's end tells that it was answered. */
static void
request_permission(const MienStep *step)
{
  MienConversation *conversation = step->conversation;
  const MienIdMap *notes = &conversation->notes;
  MienDigest last_use =
      mien_id_map_get(notes, mien_event_digest(step->event, TOOL), LOOSE_QUESTION);
  MienDigest call = mien_id_map_get(notes, tool_and_input(step->event), last_use);

  if (!mien_id_map_find(&conversation->calls, call))
    call = LOOSE_QUESTION;
  mien_conversation_ask(conversation, call, call);
}

/* It comes seconds late, and mostly about a question that is open already. */
static void
notify_of_question(const MienStep *step)
{
  if (step->conversation->questions.count == 0)
    mien_conversation_ask(step->conversation, LOOSE_QUESTION, LOOSE_QUESTION);
}

static void
end_tool(const MienStep *step)
{
  mien_conversation_answer(step->conversation, LOOSE_QUESTION);
  mien_do_close_call(step);
}

static void
end_batch(const MienStep *step)
{
  if (step->conversation->turn != MIEN_TURN_OVER)
    mien_conversation_begin_turn(step->conversation, MIEN_PHASE_THINKING);
}

static void
close_listed_call(MienEvent *call, gpointer conversation)
{
  mien_conversation_close_call(conversation, mien_event_digest(call, CALL));
}

/* A subagent shares its parent's session, whose calls go on. */
static void
end_subagent_batch(const MienStep *step)
{
  mien_event_foreach(step->event, "tool_calls", close_listed_call, step->conversation);
}

static void
move_on(const MienStep *step)
{
  mien_conversation_answer(step->conversation, LOOSE_QUESTION);
  mien_do_enter(step);
}

static void
elicit(const MienStep *step)
{
  mien_conversation_ask(step->conversation, step->id, step->id);
}

static void
end_elicitation(const MienStep *step)
{
  mien_do_answer(step);
  move_on(step);
}

/* Compaction may come between turns, so it leaves the phase beneath it as it is. */
static void
begin_compaction(const MienStep *step)
{
  if (step->conversation->phase == MIEN_PHASE_UNKNOWN ||
      step->conversation->phase == MIEN_PHASE_ERROR)
    step->conversation->phase = MIEN_PHASE_IDLE;
  mien_id_map_set(&step->conversation->calls, COMPACTION, MIEN_NO_ACTIVITY);
}

static void
end_compaction(const MienStep *step)
{
  mien_id_map_remove(&step->conversation->calls, COMPACTION);
}

/* clang-format off */
static const MienRule RULES[] = {
  { "SessionStart", .act = mien_do_nothing, .when = { { "source", "compact" } } },
  { "SessionStart|SessionEnd|Interrupt", .act = mien_do_end_turn, MIEN_PHASE_IDLE },
  { "UserPromptSubmit", .act = mien_do_prompt },
  { "PreToolUse", .act = use_asking_tool, .id = CALL, .tool = TOOL,
    .when = { { TOOL, "AskUserQuestion|ExitPlanMode" } } },
  { "PreToolUse", .act = use_tool, .id = CALL, .tool = TOOL },
  { "PermissionRequest", .act = request_permission },
  { "PostToolUseFailure", .act = mien_do_end_turn, MIEN_PHASE_IDLE,
    .when = { { "is_interrupt", "*" } } },
  { "PostToolUse|PostToolUseFailure|PermissionDenied", .act = end_tool, .id = CALL },
  { "PostToolBatch", .act = end_subagent_batch, .when = { { "agent_id", "*" } } },
  { "PostToolBatch", .act = end_batch },
  { "MessageDisplay", .act = move_on, MIEN_PHASE_SPEAKING },
  { "Notification", .act = notify_of_question,
    .when = { { "notification_type",
                "permission_prompt|elicitation_dialog|elicitation_url_dialog|agent_needs_input" } } },
  { "Notification", .act = mien_do_end_turn, MIEN_PHASE_IDLE,
    .when = { { "notification_type", "idle_prompt" } } },
  { "Elicitation", .act = elicit, .id = "mcp_server_name" },
  { "ElicitationResult", .act = end_elicitation, MIEN_PHASE_WORKING, .id = "mcp_server_name" },
  { "SubagentStart", .act = move_on, MIEN_PHASE_WORKING },
  { "PreCompact", .act = begin_compaction },
  { "PostCompact", .act = end_compaction },
  { "Stop", .act = mien_do_end_turn, MIEN_PHASE_SUCCESS },
  { "StopFailure", .act = mien_do_end_turn, MIEN_PHASE_ERROR },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_claude_code = {
  .title = "Claude Code",
  .type_path = "hook_event_name",
  .conversation_paths = MIEN_PATHS("session_id"),
  .rules = RULES,
  .signs = { { { "hook_event_name", "*" } } },
};
