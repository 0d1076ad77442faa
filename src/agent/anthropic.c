/* Anthropic's Messages. */
#include "agent/message.h"

/* clang-format off */
static const MienField BLOCK[] = {
  { mien_field_think, .when = { { "type", "thinking|redacted_thinking|compaction|fallback" } } },
  { mien_field_write, "text", .when = { { "type", "text" } } },
  { mien_field_call, "id", .when = { { "type", "tool_use|server_tool_use|mcp_tool_use" } },
    .tool = "name" },
  { mien_field_return, "tool_use_id", .when = { { "tool_use_id", "*" } } },
  { 0 },
};

/* After a pause the host sends the message back, for the model to go on. */
static const MienField STOP_REASON[] = {
  { mien_field_expect, .when = { { "stop_reason", "tool_use|pause_turn|compaction" } },
    .outcome = MIEN_PHASE_WORKING },
  { mien_field_expect,
    .when = { { "stop_reason",
                "refusal|max_tokens|model_context_window_exceeded|server_timeout" } },
    .outcome = MIEN_PHASE_IDLE },
  { mien_field_expect, .when = { { "stop_reason", "schema_enforcement_failed" } },
    .outcome = MIEN_PHASE_ERROR },
  { 0 },
};

static const MienField MESSAGE[] = {
  { .act = mien_field_begin },
  { mien_field_each, "content", .fields = BLOCK },
  { mien_field_enter, .fields = STOP_REASON },
  { 0 },
};

static const MienField EVENT[] = {
  { mien_field_enter, "message", .when = { { "type", "message_start" } }, .fields = MESSAGE },
  { mien_field_enter, .when = { { "type", "message" } }, .fields = MESSAGE },
  { mien_field_enter, "content_block", .when = { { "type", "content_block_start" } },
    .fields = BLOCK },
  { mien_field_think, "delta.thinking", .when = { { "delta.type", "thinking_delta" } } },
  { mien_field_write, "delta.text", .when = { { "delta.type", "text_delta" } } },
  { mien_field_enter, "delta", .when = { { "type", "message_delta" } }, .fields = STOP_REASON },
  { mien_field_end, .when = { { "type", "message_stop|message" } } },
  { mien_field_fail, .when = { { "error", "*" } } },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_anthropic = {
  .fields = EVENT,
  .signs = { { { "type", "message_start|message_delta|message_stop|content_block_*|ping" } },
             { { "type", "message" }, { "model", "*" } } },
};
