/* OpenAI's Chat Completions, as its many compatible servers send them too, and its Responses. */
#include "agent/message.h"

/* The items of the tools that the server runs. They end by themselves. */
#define SERVER_CALLS                                                                               \
  "web_search_call|file_search_call|code_interpreter_call|image_generation_call|mcp_call|"         \
  "mcp_list_tools"
/* These last until an item of output, which the host most often has to send. */
#define OTHER_CALLS                                                                                \
  "computer_call|local_shell_call|shell_call|apply_patch_call|tool_search_call|program"
#define OUTPUTS                                                                                    \
  "function_call_output|custom_tool_call_output|computer_call_output|local_shell_call_output|"     \
  "shell_call_output|apply_patch_call_output|tool_search_output|program_output"
#define ENDED "completed|incomplete|cancelled|failed"

/* Choices are alternatives, and a face can say only one. */
static void
enter_first_choice(MienMessage *self, MienEvent *choice, const MienPart *part)
{
  if (!mien_event_find(choice, "index") || mien_event_digest(choice, "index") == mien_digest("0"))
    mien_part_enter(self, choice, part);
}

/* clang-format off */
static const MienPart TOOL_CALL[] = {
  { mien_part_call, "index", .tool = "function.name" },
  { 0 },
};

static const MienPart DELTA[] = {
  { mien_part_think, "reasoning_content" },
  { mien_part_think, "reasoning" },
  { mien_part_write, "content" },
  { mien_part_write, "audio.transcript" },
  { mien_part_refuse, "refusal" },
  { mien_part_each, "tool_calls", .parts = TOOL_CALL },
  { mien_part_call, .when = { { "function_call", "*" } }, .tool = "function_call.name" },
  { 0 },
};

static const MienPart CHOICE[] = {
  { mien_part_enter, "delta", .parts = DELTA },
  { mien_part_open, .when = { { "message", "*" }, { "delta", "" } } },
  { mien_part_enter, "message", { { "delta", "" } }, .parts = DELTA },
  { mien_part_expect, .when = { { "finish_reason", "length|content_filter" } },
    .outcome = MIEN_PHASE_IDLE },
  { mien_part_expect, .when = { { "finish_reason", "error" } }, .outcome = MIEN_PHASE_ERROR },
  { mien_part_end, "finish_reason", { { "finish_reason", "*" } } },
  { 0 },
};

static const MienPart CHOICES[] = {
  { enter_first_choice, .parts = CHOICE },
  { 0 },
};

static const MienPart ITEM_START[] = {
  { mien_part_think, .when = { { "type", "reasoning|compaction" } } },
  { mien_part_call, "id", { { "type", SERVER_CALLS } }, "type" },
  { mien_part_call, "call_id", { { "type", OTHER_CALLS } }, "type" },
  { mien_part_call, "call_id", { { "type", "function_call|custom_tool_call" } }, "name" },
  { mien_part_ask, "id", { { "type", "mcp_approval_request" } } },
  { 0 },
};

static const MienPart ITEM_END[] = {
  { mien_part_return, "id", { { "type", SERVER_CALLS } } },
  { mien_part_return, "call_id", { { "type", OUTPUTS } } },
  { 0 },
};

static const MienPart CONTENT[] = {
  { mien_part_write, "text", { { "type", "output_text" } } },
  { mien_part_refuse, "refusal" },
  { 0 },
};

static const MienPart WHOLE_ITEM[] = {
  { mien_part_enter, .parts = ITEM_START },
  { mien_part_each, "content", .parts = CONTENT },
  { mien_part_enter, .parts = ITEM_END },
  { 0 },
};

static const MienPart RESPONSE_END[] = {
  { mien_part_expect, .when = { { "status", "incomplete|cancelled" } },
    .outcome = MIEN_PHASE_IDLE },
  { mien_part_fail, .when = { { "status", "failed" } } },
  { .act = mien_part_end },
  { 0 },
};

static const MienPart WHOLE_RESPONSE[] = {
  { .act = mien_part_open },
  { mien_part_each, "output", { { "status", ENDED } }, .parts = WHOLE_ITEM },
  { mien_part_enter, .when = { { "status", ENDED } }, .parts = RESPONSE_END },
  { 0 },
};

static const MienPart EVENT[] = {
  { mien_part_identify, "id", { { "choices", "*" }, { "usage", "" } } },
  { mien_part_fail, .when = { { "error", "*" }, { "object", "|chat.completion*" } } },
  { mien_part_each, "choices", { { "error", "" } }, .parts = CHOICES },

  { mien_part_begin, .when = { { "type", "response.created" } } },
  { mien_part_open, .when = { { "type", "response.queued|response.in_progress" } } },
  { mien_part_enter, "item", { { "type", "response.output_item.added" } }, .parts = ITEM_START },
  { mien_part_enter, "item", { { "type", "response.output_item.done" } }, .parts = ITEM_END },
  { mien_part_think, "delta", { { "type", "response.reasoning*" } } },
  { mien_part_write, "delta",
    { { "type", "response.output_text.delta|response.audio.transcript.delta" } } },
  { mien_part_refuse, "delta", { { "type", "response.refusal.delta" } } },
  { mien_part_enter, "response",
    { { "type", "response.completed|response.incomplete|response.failed" } },
    .parts = RESPONSE_END },
  { mien_part_fail, .when = { { "type", "error" } } },
  { mien_part_enter, .when = { { "object", "response" } }, .parts = WHOLE_RESPONSE },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_openai = {
  .wrapper = "chunk", /* in the events of the SDKs' stream helpers */
  .parts = EVENT,
  .signs = { { { "choices", "*" } }, { { "type", "response.*" } }, { { "object", "response" } } },
};
