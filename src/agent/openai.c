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
enter_first_choice(MienMessage *self, MienEvent *choice, const MienField *field)
{
  if (!mien_event_find(choice, "index") || mien_event_digest(choice, "index") == mien_digest("0"))
    mien_field_enter(self, choice, field);
}

/* clang-format off */
static const MienField TOOL_CALL[] = {
  { mien_field_call, "index", .tool = "function.name" },
  { 0 },
};

static const MienField DELTA[] = {
  { mien_field_think, .path = "reasoning_content" },
  { mien_field_think, .path = "reasoning" },
  { mien_field_write, .path = "content" },
  { mien_field_write, .path = "audio.transcript" },
  { mien_field_refuse, .path = "refusal" },
  { mien_field_each, "tool_calls", .fields = TOOL_CALL },
  { mien_field_call, .when = { { "function_call", "*" } }, .tool = "function_call.name" },
  { 0 },
};

static const MienField CHOICE[] = {
  { mien_field_enter, "delta", .fields = DELTA },
  { mien_field_open, .when = { { "message", "*" }, { "delta", "" } } },
  { mien_field_enter, "message", .when = { { "delta", "" } }, .fields = DELTA },
  { mien_field_expect, .when = { { "finish_reason", "length|content_filter" } },
    .outcome = MIEN_PHASE_IDLE },
  { mien_field_expect, .when = { { "finish_reason", "error" } }, .outcome = MIEN_PHASE_ERROR },
  { mien_field_end, "finish_reason", .when = { { "finish_reason", "*" } } },
  { 0 },
};

static const MienField CHOICES[] = {
  { enter_first_choice, .fields = CHOICE },
  { 0 },
};

static const MienField ITEM_START[] = {
  { mien_field_think, .when = { { "type", "reasoning|compaction" } } },
  { mien_field_call, "id", .when = { { "type", SERVER_CALLS } }, .tool = "type" },
  { mien_field_call, "call_id", .when = { { "type", OTHER_CALLS } }, .tool = "type" },
  { mien_field_call, "call_id", .when = { { "type", "function_call|custom_tool_call" } },
    .tool = "name" },
  { mien_field_ask, "id", .when = { { "type", "mcp_approval_request" } } },
  { 0 },
};

static const MienField ITEM_END[] = {
  { mien_field_return, "id", .when = { { "type", SERVER_CALLS } } },
  { mien_field_return, "call_id", .when = { { "type", OUTPUTS } } },
  { 0 },
};

static const MienField CONTENT[] = {
  { mien_field_write, "text", .when = { { "type", "output_text" } } },
  { mien_field_refuse, .path = "refusal" },
  { 0 },
};

static const MienField WHOLE_ITEM[] = {
  { mien_field_enter, .fields = ITEM_START },
  { mien_field_each, "content", .fields = CONTENT },
  { mien_field_enter, .fields = ITEM_END },
  { 0 },
};

static const MienField RESPONSE_END[] = {
  { mien_field_expect, .when = { { "status", "incomplete|cancelled" } },
    .outcome = MIEN_PHASE_IDLE },
  { mien_field_fail, .when = { { "status", "failed" } } },
  { .act = mien_field_end },
  { 0 },
};

static const MienField WHOLE_RESPONSE[] = {
  { .act = mien_field_open },
  { mien_field_each, "output", .when = { { "status", ENDED } }, .fields = WHOLE_ITEM },
  { mien_field_enter, .when = { { "status", ENDED } }, .fields = RESPONSE_END },
  { 0 },
};

/* The other events of a response only repeat its text, carry audio, or tell a call's progress. */
static const MienField EVENT[] = {
  { mien_field_identify, "id", .when = { { "choices", "*" }, { "usage", "" } } },
  { mien_field_fail, .when = { { "error", "*" }, { "object", "|chat.completion*" } } },
  { mien_field_each, "choices", .when = { { "error", "" } }, .fields = CHOICES },

  { mien_field_begin, .when = { { "type", "response.created" } } },
  { mien_field_open, .when = { { "type", "response.queued|response.in_progress" } } },
  { mien_field_enter, "item", .when = { { "type", "response.output_item.added" } },
    .fields = ITEM_START },
  { mien_field_enter, "item", .when = { { "type", "response.output_item.done" } },
    .fields = ITEM_END },
  { mien_field_think, "delta", .when = { { "type", "response.reasoning*" } } },
  { mien_field_write, "delta",
    .when = { { "type", "response.output_text.delta|response.audio.transcript.delta" } } },
  { mien_field_refuse, "delta", .when = { { "type", "response.refusal.delta" } } },
  { mien_field_enter, "response",
    .when = { { "type", "response.completed|response.incomplete|response.failed" } },
    .fields = RESPONSE_END },
  { mien_field_fail, .when = { { "type", "error" } } },
  { mien_field_enter, .when = { { "object", "response" } }, .fields = WHOLE_RESPONSE },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_openai = {
  .wrapper = "chunk", /* in the events of the SDKs' stream helpers */
  .fields = EVENT,
  .signs = { { { "choices", "*" } }, { { "type", "response.*" } }, { { "object", "response" } } },
};
