/* Ollama's /api/chat and /api/generate. A whole response looks like the last line of a stream. */
#include "agent/message.h"

/* clang-format off */
static const MienField TOOL_CALL[] = {
  { mien_field_call, "function.name", .tool = "function.name" },
  { 0 },
};

static const MienField EVENT[] = {
  { mien_field_open, .when = { { "model", "*" }, { "object", "" } } },
  { mien_field_think, .path = "message.thinking" },
  { mien_field_think, .path = "thinking" },
  { mien_field_write, .path = "message.content" },
  { mien_field_write, .path = "response" },
  { mien_field_each, "message.tool_calls", .fields = TOOL_CALL },
  { mien_field_expect, .when = { { "done_reason", "length|load|unload" } },
    .outcome = MIEN_PHASE_IDLE },
  { mien_field_end, .when = { { "done", "*" } } },
  { mien_field_fail, .when = { { "error", "*" } } },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_ollama = {
  .fields = EVENT,
  .signs = { { { "created_at", "*" }, { "message.role", "*" } },
             { { "created_at", "*" }, { "response", "*" } },
             { { "done", "*" }, { "model", "*" } } },
};
