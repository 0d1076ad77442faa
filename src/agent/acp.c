/* The Agent Client Protocol, version 1. Each side numbers its own requests, and a line does not
 * say who sent it, so a response is matched by its shape as well as its id. */
#include "agent/protocol.h"

#define UPDATE "params.update."
#define KIND UPDATE "sessionUpdate"
#define CALL UPDATE "toolCallId"
#define RESPONSE ""                      /* it has no method */
#define PROMPTED mien_digest("prompted") /* a note, until the prompt has its response */

typedef enum {
  REQUEST_PROMPT,
  REQUEST_QUESTION,
  REQUEST_LOAD,
  REQUEST_OTHER
} Request;

static void
await_response(const MienStep *step, Request request)
{
  mien_id_map_set(&step->tracker->requests, mien_digest_pair(step->id, request),
                  step->conversation->digest);
}

static const MienIdMapEntry *
find_request(const MienStep *step, Request request)
{
  return mien_id_map_find(&step->tracker->requests, mien_digest_pair(step->id, request));
}

/* Of two requests with one id, the later was made while serving the earlier, and ends first. */
static Request
latest_request(const MienStep *step, Request first)
{
  const MienIdMapEntry *latest = NULL;
  Request kind = REQUEST_OTHER;

  for (Request request = first; request <= REQUEST_OTHER; request++) {
    const MienIdMapEntry *entry = find_request(step, request);

    if (entry && (!latest || entry > latest)) {
      latest = entry;
      kind = request;
    }
  }
  return kind;
}

/* Returns whether there was such a request. */
static gboolean
respond(const MienStep *step, Request request)
{
  const MienIdMapEntry *entry = find_request(step, request);

  if (!entry)
    return FALSE;

  MienConversation *conversation = mien_tracker_find(step->tracker, entry->value);
  mien_id_map_remove(&step->tracker->requests, entry->key);
  if (!conversation || request == REQUEST_OTHER)
    return TRUE;

  if (request == REQUEST_QUESTION) {
    mien_conversation_answer(conversation, step->id);
  } else {
    conversation->is_muted = FALSE;
    mien_id_map_remove(&conversation->notes, PROMPTED);
    mien_conversation_end_turn(conversation,
                               request == REQUEST_LOAD ? MIEN_PHASE_IDLE : step->rule->phase);
  }
  mien_tracker_report(step->tracker, conversation);
  return TRUE;
}

static void
prompt(const MienStep *step)
{
  step->tracker->hears_prompts = TRUE;
  step->conversation->is_muted = FALSE;
  mien_id_map_set(&step->conversation->notes, PROMPTED, TRUE);
  await_response(step, REQUEST_PROMPT);
  mien_do_prompt(step);
}

static void
ask(const MienStep *step)
{
  await_response(step, REQUEST_QUESTION);
  mien_conversation_ask(step->conversation, step->id,
                        mien_event_digest(step->event, "params.toolCall.toolCallId"));
}

/* The agent is about to replay the history as ordinary updates. */
static void
load(const MienStep *step)
{
  await_response(step, REQUEST_LOAD);
  step->conversation->is_muted = TRUE;
}

static void
request_other(const MienStep *step)
{
  await_response(step, REQUEST_OTHER);
}

/* In the agent's output alone, nothing else starts the next turn. */
static void
go_on(const MienStep *step)
{
  if (!step->tracker->hears_prompts || !mien_conversation_has_ended(step->conversation))
    mien_do_enter(step);
}

/* Work that the agent took up by itself has no prompt to respond to. */
static void
end_unprompted_turn(const MienStep *step)
{
  if (step->conversation->turn == MIEN_TURN_ACTIVE && step->conversation->questions.count == 0 &&
      !mien_id_map_find(&step->conversation->notes, PROMPTED))
    mien_do_end_turn(step);
}

static void
revise_call(const MienStep *step)
{
  if (mien_id_map_find(&step->conversation->calls, step->id))
    mien_do_open_call(step);
}

/* With the prompt unseen, this is of the conversation last heard of. */
static void
stop(const MienStep *step)
{
  if (!respond(step, REQUEST_PROMPT))
    mien_do_end_turn(step);
}

static void
answer(const MienStep *step)
{
  respond(step, REQUEST_QUESTION);
}

static void
fail(const MienStep *step)
{
  if (!respond(step, latest_request(step, REQUEST_PROMPT)) && !step->tracker->hears_prompts &&
      step->conversation->turn == MIEN_TURN_ACTIVE)
    mien_do_end_turn(step);
}

static void
succeed(const MienStep *step)
{
  if (!respond(step, latest_request(step, REQUEST_LOAD)))
    answer(step);
}

/* clang-format off */
static const MienRule RULES[] = {
  { "session/prompt", .act = prompt, .id = "id" },
  { "session/request_permission|elicitation/create", .act = ask, .id = "id" },
  { "session/load", .act = load, .id = "id" },
  { "session/cancel", .act = mien_do_end_turn, MIEN_PHASE_IDLE },
  { "session/update", .act = mien_do_enter, MIEN_PHASE_LISTENING,
    .when = { { KIND, "user_message_chunk" } } },
  { "session/update", .act = go_on, MIEN_PHASE_THINKING,
    .when = { { KIND, "agent_thought_chunk|plan" } } },
  { "session/update", .act = go_on, MIEN_PHASE_SPEAKING,
    .when = { { KIND, "agent_message_chunk" } } },
  { "session/update", .act = mien_do_close_call, .id = CALL,
    .when = { { KIND, "tool_call*" }, { UPDATE "status", "completed|failed|cancelled" } } },
  { "session/update", .act = mien_do_open_call, .id = CALL, .tool = UPDATE "kind",
    .when = { { KIND, "tool_call" } } },
  { "session/update", .act = mien_do_open_call, .id = CALL, .tool = UPDATE "kind",
    .when = { { KIND, "tool_call_update" }, { UPDATE "status", "in_progress" } },
    .is_mid_turn = TRUE },
  { "session/update", .act = revise_call, .id = CALL, .tool = UPDATE "kind",
    .when = { { KIND, "tool_call_update" } } },
  { "session/update", .act = end_unprompted_turn, MIEN_PHASE_IDLE,
    .when = { { KIND, "usage_update" }, { UPDATE "_meta._claude/origin.kind", "!|human" } } },
  { "*", .act = request_other, .id = "id", .when = { { "id", "*" } } },
  { RESPONSE, .act = stop, MIEN_PHASE_SUCCESS, .id = "id",
    .when = { { "result.stopReason", "end_turn" } } },
  { RESPONSE, .act = stop, MIEN_PHASE_ERROR, .id = "id",
    .when = { { "result.stopReason", "max_tokens|max_turn_requests|refusal" } } },
  { RESPONSE, .act = stop, MIEN_PHASE_IDLE, .id = "id", .when = { { "result.stopReason", "*" } } },
  { RESPONSE, .act = answer, .id = "id", .when = { { "result.outcome", "*" } } },
  { RESPONSE, .act = answer, .id = "id", .when = { { "result.action", "*" } } },
  { RESPONSE, .act = fail, MIEN_PHASE_ERROR, .id = "id", .when = { { "error", "*" } } },
  { RESPONSE, .act = succeed, .id = "id", .when = { { "id", "*" } } },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_acp = {
  .type_path = "method",
  .conversation_paths = MIEN_PATHS("params.sessionId"),
  .names_conversation_once = TRUE,
  .rules = RULES,
  .signs = { { { "jsonrpc", "*" } },
             { { "method", "session/*" } },
             { { "id", "*" }, { "result", "*" } },
             { { "id", "*" }, { "error.code", "*" } } },
};
