/* The lines of `codex exec --json`, and Codex's notifications and hooks. */
#include "agent/hooks.h"

#define ITEM "item.id"
#define KIND "item.type"
#define CALLS "command_execution|file_change|mcp_tool_call|web_search|collab_tool_call"

/* The turn may go on after it, so its calls stay open. */
static void
fail_for_now(const MienStep *step)
{
  step->conversation->phase = MIEN_PHASE_ERROR;
}

static void
hear_client(const MienStep *step)
{
  step->tracker->hears_clients = TRUE;
}

static void
notify(const MienStep *step)
{
  hear_client(step);
  mien_do_end_turn(step);
}

/* It is a subagent's, unless this release names no clients at all. */
static void
notify_without_client(const MienStep *step)
{
  if (!step->tracker->hears_clients)
    mien_do_end_turn(step);
}

/* clang-format off */
static const MienRule RULES[] = {
  { "thread.started", .act = mien_do_end_turn, MIEN_PHASE_IDLE },
  { "turn.started", .act = mien_do_begin_turn, MIEN_PHASE_THINKING },
  { "item.*", .act = mien_do_enter, MIEN_PHASE_THINKING, .when = { { KIND, "reasoning" } },
    .is_mid_turn = TRUE },
  { "item.*", .act = mien_do_enter, MIEN_PHASE_SPEAKING, .when = { { KIND, "agent_message" } },
    .is_mid_turn = TRUE },
  { "item.completed", .act = mien_do_close_call, .id = ITEM, .when = { { KIND, CALLS } } },
  { "item.updated", .act = mien_do_close_call, .id = ITEM,
    .when = { { KIND, CALLS }, { "item.status", "completed|failed|declined" } } },
  { "item.started|item.updated", .act = mien_do_open_call, .id = ITEM, .tool = KIND,
    .when = { { KIND, CALLS } }, .is_mid_turn = TRUE },
  { "turn.completed", .act = mien_do_end_turn, MIEN_PHASE_SUCCESS },
  { "turn.failed", .act = mien_do_end_turn, MIEN_PHASE_ERROR },
  { "error", .act = mien_do_nothing, .when = { { "message", "Reconnecting*" } } },
  { "error", .act = fail_for_now },
  { "agent-turn-complete", .act = hear_client, .when = { MIEN_CODEX_TITLE_THREAD } },
  { "agent-turn-complete", .act = notify, MIEN_PHASE_SUCCESS, .when = { { "client", "*" } } },
  { "agent-turn-complete", .act = notify_without_client, MIEN_PHASE_SUCCESS },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_codex = {
  .title = "Codex",
  .type_path = "type",
  .conversation_paths = MIEN_PATHS("thread_id", "thread-id"),
  .turn_paths = MIEN_PATHS("turn-id"),
  .names_conversation_once = TRUE,
  .ends_with_input = TRUE,
  .rules = RULES,
  .fallback = &mien_claude_code,
  .signs = { { { "type", "thread.*|turn.*|item.*|agent-turn-complete|error" } } },
};
