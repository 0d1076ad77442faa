/* Claude Code's hooks, and Codex's. A subagent's events come in its parent's session. A field that
 * a rule reads must also be in the outline that hooks.c makes. */
#include "agent/hooks.h"

#define CALL "tool_use_id"
#define TOOL "tool_name"
#define AGENT "agent_id"
#define TASKS "background_tasks"
#define COMPACTION mien_digest("compaction")

/* The subagent, or no digest for the parent. It is also the id of a question of theirs that is tied
 * to no call. No event answers that, so any progress of theirs does. */
static MienDigest
agent_of(const MienStep *step)
{
  return mien_event_digest(step->event, AGENT);
}

static void
use_tool(const MienStep *step)
{
  mien_conversation_answer(step->conversation, agent_of(step));
  mien_conversation_set_owner(step->conversation, step->id, agent_of(step));
  mien_hook_open_call(step, step->id);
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
  MienDigest call = mien_hook_find_call(step);

  if (call == MIEN_NO_DIGEST) {
    call = agent_of(step);
    mien_conversation_set_owner(step->conversation, call, agent_of(step));
  }
  mien_conversation_ask(step->conversation, call, call);
}

/* It comes seconds late, and mostly about a question that is open already. */
static void
notify_of_question(const MienStep *step)
{
  if (step->conversation->questions.count == 0)
    mien_conversation_ask(step->conversation, MIEN_NO_DIGEST, MIEN_NO_DIGEST);
}

/* Nobody has typed for a minute, which neither answers a question nor mends a failure. */
static void
notify_of_idleness(const MienStep *step)
{
  MienConversation *conversation = step->conversation;

  if (conversation->questions.count == 0 && conversation->phase != MIEN_PHASE_ERROR &&
      !mien_conversation_awaits_children(conversation))
    mien_conversation_end_turn(conversation, MIEN_PHASE_IDLE);
}

static void
end_tool(const MienStep *step)
{
  mien_conversation_answer(step->conversation, agent_of(step));
  mien_do_close_call(step);
}

static void
end_batch(const MienStep *step)
{
  mien_conversation_end_batch(step->conversation);
}

static void
close_listed_call(MienEvent *call, gpointer conversation)
{
  mien_conversation_close_call(conversation, mien_event_digest(call, CALL));
}

static void
end_subagent_batch(const MienStep *step)
{
  mien_event_foreach(step->event, "tool_calls", close_listed_call, step->conversation);
}

static void
move_on(const MienStep *step)
{
  mien_conversation_answer(step->conversation, agent_of(step));
  mien_do_enter(step);
}

static void
start_subagent(const MienStep *step)
{
  mien_conversation_add_child(step->conversation, agent_of(step), MIEN_CHILD_FOREGROUND);
  mien_do_enter(step);
}

/* Claude Code, which lists its tasks, hands the result to the parent as a prompt. Codex does not.
 */
static void
stop_subagent(const MienStep *step)
{
  mien_conversation_end_child(step->conversation, agent_of(step),
                              mien_event_has(step->event, TASKS));
}

static void
wake(const MienStep *step)
{
  mien_conversation_resume(step->conversation);
}

/* A monitor watches for as long as the session lasts. */
static void
list_task(MienEvent *task, gpointer listed)
{
  const char *type = mien_event_string(task, "type");

  if (g_strcmp0(type, "monitor") != 0)
    mien_id_map_set(listed, mien_event_digest(task, "id"),
                    g_strcmp0(type, "subagent") == 0 ? MIEN_CHILD_BACKGROUND : MIEN_CHILD_TASK);
}

static void
stop_with_tasks(const MienStep *step)
{
  MienIdMap listed = { 0 };

  mien_event_foreach(step->event, TASKS, list_task, &listed);
  mien_id_map_remove_value(&step->conversation->children, MIEN_CHILD_FOREGROUND);
  mien_conversation_set_background(step->conversation, &listed);
  mien_id_map_clear(&listed);
  mien_do_end_turn(step);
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

/* Compaction between turns starts none, and is no reason to show the last outcome again. */
static void
begin_compaction(const MienStep *step)
{
  if (step->conversation->turn != MIEN_TURN_ACTIVE)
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
  { "SessionStart|SessionEnd", .act = mien_do_reset },
  { "Interrupt", .act = mien_do_end_turn, MIEN_PHASE_IDLE },
  { "UserPromptSubmit", .act = mien_do_nothing, .when = { { AGENT, "*" } } },
  { "UserPromptSubmit", .act = wake, .when = { MIEN_CLAUDE_TASK_RESULT } },
  { "UserPromptSubmit", .act = mien_do_prompt },
  { "PreToolUse", .act = use_asking_tool, .id = CALL,
    .when = { { TOOL, "AskUserQuestion|ExitPlanMode" } } },
  { "PreToolUse", .act = use_tool, .id = CALL },
  { "PermissionRequest", .act = request_permission },
  { "PostToolUseFailure", .act = mien_do_end_turn, MIEN_PHASE_IDLE,
    .when = { { "is_interrupt", "*" } } },
  { "PostToolUse|PostToolUseFailure|PermissionDenied", .act = end_tool, .id = CALL },
  { "PostToolBatch", .act = end_subagent_batch, .when = { { AGENT, "*" } } },
  { "PostToolBatch", .act = end_batch, .is_mid_turn = TRUE },
  { "MessageDisplay", .act = move_on, MIEN_PHASE_SPEAKING, .is_mid_turn = TRUE },
  { "Notification", .act = notify_of_question,
    .when = { { "notification_type",
                "permission_prompt|elicitation_dialog|elicitation_url_dialog|agent_needs_input" } } },
  { "Notification", .act = notify_of_idleness,
    .when = { { "notification_type", "idle_prompt" } } },
  { "Elicitation", .act = elicit, .id = "mcp_server_name" },
  { "ElicitationResult", .act = end_elicitation, MIEN_PHASE_WORKING, .id = "mcp_server_name" },
  { "SubagentStart", .act = start_subagent, MIEN_PHASE_WORKING },
  { "SubagentStop", .act = stop_subagent },
  { "PreCompact", .act = begin_compaction },
  { "PostCompact", .act = end_compaction },
  { "Stop", .act = stop_with_tasks, MIEN_PHASE_SUCCESS, .when = { { TASKS, "*" } } },
  { "Stop", .act = mien_do_end_turn, MIEN_PHASE_SUCCESS },
  { "StopFailure", .act = mien_do_end_turn, MIEN_PHASE_ERROR },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_claude_code = {
  .title = "Claude Code",
  .type_path = "hook_event_name",
  .conversation_paths = MIEN_PATHS("session_id"),
  .turn_paths = MIEN_PATHS("prompt_id", "turn_id"),
  .rules = RULES,
  .signs = { { { "hook_event_name", "!|" MIEN_GEMINI_HOOKS "|" MIEN_SHARED_HOOKS } },
             { { "hook_event_name", MIEN_SHARED_HOOKS }, { "timestamp", "" } } },
};
