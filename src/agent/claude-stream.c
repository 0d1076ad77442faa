/* The lines of `claude -p --output-format stream-json`. With partial messages, each block comes
 * twice: in pieces, and then whole. A subagent's text is not for the user, so only its calls show.
 */
#include "agent/protocol.h"

#define PARENT "parent_tool_use_id"

static gboolean
is(MienEvent *event, const char *path, const char *words)
{
  return mien_condition_holds(&(MienCondition){ path, words }, event);
}

static void
begin_turn(const MienStep *step)
{
  if (step->conversation->is_due_to_wake)
    mien_conversation_resume(step->conversation);
  else
    mien_do_begin_turn(step);
}

static void
take_block(MienEvent *block, gpointer data)
{
  const MienStep *step = data;
  MienConversation *conversation = step->conversation;

  if (is(block, "type", "tool_use|server_tool_use|mcp_tool_use")) {
    MienDigest call = mien_event_digest(block, "id");

    mien_conversation_set_owner(conversation, call, mien_event_digest(step->event, "agent_id"));
    mien_conversation_open_call(conversation, call, mien_event_string(block, "name"));
  } else if (mien_event_has(block, "tool_use_id")) {
    mien_conversation_close_call(conversation, mien_event_digest(block, "tool_use_id"));
  } else if (step->rule->phase && is(block, "type", "text|thinking|redacted_thinking")) {
    mien_conversation_enter(conversation,
                            is(block, "type", "text") ? step->rule->phase : MIEN_PHASE_THINKING);
  }
}

/* The rule's phase is that of its text, if that shows. */
static void
take_message(const MienStep *step)
{
  mien_event_foreach(step->event, "message.content", take_block, (gpointer)step);
}

static void
start_block(const MienStep *step)
{
  MienEvent *block = mien_event_find(step->event, "event.content_block");

  if (block)
    take_block(block, (gpointer)step);
}

static void
ask(const MienStep *step)
{
  mien_conversation_ask(step->conversation, step->id,
                        mien_event_digest(step->event, "request.tool_use_id"));
}

static MienChild
kind_of_task(MienEvent *task)
{
  return is(task, "task_type", "|local_agent") ? MIEN_CHILD_BACKGROUND : MIEN_CHILD_TASK;
}

static void
start_task(const MienStep *step)
{
  gboolean is_behind = mien_event_has(step->event, "is_backgrounded");

  mien_conversation_add_child(step->conversation, step->id,
                              is_behind ? kind_of_task(step->event) : MIEN_CHILD_FOREGROUND);
}

static void
end_task(const MienStep *step)
{
  mien_conversation_end_child(step->conversation, step->id, TRUE);
}

static void
list_task(MienEvent *task, gpointer listed)
{
  if (!mien_event_has(task, "ambient"))
    mien_id_map_set(listed, mien_event_digest(task, "task_id"), kind_of_task(task));
}

static void
list_tasks(const MienStep *step)
{
  MienIdMap listed = { 0 };

  mien_event_foreach(step->event, "tasks", list_task, &listed);
  mien_conversation_set_background(step->conversation, &listed);
  mien_id_map_clear(&listed);
}

/* clang-format off */
static const MienRule RULES[] = {
  { "system", .act = begin_turn, MIEN_PHASE_THINKING, .when = { { "subtype", "init" } } },
  { "system", .act = mien_do_enter, MIEN_PHASE_WORKING, .when = { { "status", "compacting" } } },
  { "system", .act = mien_do_enter, MIEN_PHASE_THINKING, .is_mid_turn = TRUE,
    .when = { { "subtype", "api_retry|compact_boundary|thinking_tokens" } } },
  { "system", .act = mien_do_close_call, .id = "tool_use_id",
    .when = { { "subtype", "permission_denied" } } },
  { "system", .act = mien_do_nothing, .when = { { "ambient", "*" } } },
  { "system", .act = start_task, .id = "task_id", .when = { { "subtype", "task_started" } } },
  { "system", .act = end_task, .id = "task_id", .when = { { "subtype", "task_notification" } } },
  { "system", .act = list_tasks, .when = { { "subtype", "background_tasks_changed" } } },
  { "stream_event", .act = start_block, MIEN_PHASE_SPEAKING,
    .when = { { "event.type", "content_block_start" }, { PARENT, "" } } },
  { "stream_event", .act = mien_do_nothing },
  /* The text of a failed request is the program's, and the result follows it. */
  { "assistant", .act = take_message, MIEN_PHASE_SPEAKING,
    .when = { { PARENT, "" }, { "error", "" } } },
  { "assistant|user", .act = take_message },
  { "control_request", .act = ask, .id = "request_id",
    .when = { { "request.subtype", "can_use_tool|elicitation" } } },
  { "control_response", .act = mien_do_answer, .id = "response.request_id" },
  { "control_cancel_request", .act = mien_do_answer, .id = "request_id" },
  { "result", .act = mien_do_end_turn, MIEN_PHASE_IDLE,
    .when = { { "terminal_reason", "aborted_*|hook_stopped|tool_deferred" } } },
  { "result", .act = mien_do_end_turn, MIEN_PHASE_ERROR, .when = { { "is_error", "*" } } },
  { "result", .act = mien_do_end_turn, MIEN_PHASE_ERROR, .when = { { "subtype", "error*" } } },
  /* The results of a turn and of its continuation may come together. */
  { "result", .act = mien_do_end_turn, MIEN_PHASE_SUCCESS, .is_mid_turn = TRUE },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_claude_stream = {
  .title = "Claude Code",
  .type_path = "type",
  .conversation_paths = MIEN_PATHS("session_id"),
  .names_conversation_once = TRUE,
  .ends_with_input = TRUE,
  .rules = RULES,
  .signs = { { { "type", "system|assistant|user|result|stream_event" }, { "session_id", "*" } },
             { { "type", "control_*" } } },
};
