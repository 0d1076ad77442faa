/* Anthropic's Messages. */
#include "agent/message.h"

/* clang-format off */
static const MienPart BLOCK[] = {
  { mien_part_think, .when = { { "type", "thinking|redacted_thinking|compaction" } } },
  { mien_part_write, "text", { { "type", "text" } } },
  { mien_part_call, "id", { { "type", "tool_use|server_tool_use|mcp_tool_use" } }, "name" },
  { mien_part_return, "tool_use_id", { { "tool_use_id", "*" } } },
  { 0 },
};

/* After a pause the host sends the message back, for the model to go on. */
static const MienPart STOP_REASON[] = {
  { mien_part_expect, .when = { { "stop_reason", "tool_use|pause_turn|compaction" } },
    .outcome = MIEN_PHASE_WORKING },
  { mien_part_expect,
    .when = { { "stop_reason",
                "refusal|max_tokens|model_context_window_exceeded|server_timeout" } },
    .outcome = MIEN_PHASE_IDLE },
  { mien_part_expect, .when = { { "stop_reason", "schema_enforcement_failed" } },
    .outcome = MIEN_PHASE_ERROR },
  { 0 },
};

static const MienPart MESSAGE[] = {
  { .act = mien_part_begin },
  { mien_part_each, "content", .parts = BLOCK },
  { mien_part_enter, .parts = STOP_REASON },
  { 0 },
};

static const MienPart EVENT[] = {
  { mien_part_enter, "message", { { "type", "message_start" } }, .parts = MESSAGE },
  { mien_part_enter, .when = { { "type", "message" } }, .parts = MESSAGE },
  { mien_part_enter, "content_block", { { "type", "content_block_start" } }, .parts = BLOCK },
  { mien_part_think, "delta.thinking", { { "delta.type", "thinking_delta" } } },
  { mien_part_write, "delta.text", { { "delta.type", "text_delta" } } },
  { mien_part_enter, "delta", { { "type", "message_delta" } }, .parts = STOP_REASON },
  { mien_part_end, .when = { { "type", "message_stop|message" } } },
  { mien_part_fail, .when = { { "error", "*" } } },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_anthropic = {
  .parts = EVENT,
  .signs = { { { "type", "message_start|message_delta|message_stop|content_block_*|ping" } },
             { { "type", "message" }, { "model", "*" } } },
};
