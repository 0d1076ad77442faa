/* Ollama's /api/chat and /api/generate. A whole response looks like the last line of a stream. */
#include "agent/message.h"

/* clang-format off */
static const MienPart TOOL_CALL[] = {
  { mien_part_call, "function.name", .tool = "function.name" },
  { 0 },
};

static const MienPart EVENT[] = {
  { mien_part_open, .when = { { "model", "*" }, { "object", "" } } },
  { mien_part_think, "message.thinking" },
  { mien_part_think, "thinking" },
  { mien_part_write, "message.content" },
  { mien_part_write, "response" },
  { mien_part_each, "message.tool_calls", .parts = TOOL_CALL },
  { mien_part_expect, .when = { { "done_reason", "length|load|unload" } },
    .outcome = MIEN_PHASE_IDLE },
  { mien_part_end, .when = { { "done", "*" } } },
  { mien_part_fail, .when = { { "error", "*" } } },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_ollama = {
  .parts = EVENT,
  .signs = { { { "created_at", "*" }, { "message.role", "*" } },
             { { "created_at", "*" }, { "response", "*" } },
             { { "done", "*" }, { "model", "*" } } },
};
