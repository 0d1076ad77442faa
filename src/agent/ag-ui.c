/* The AG-UI protocol. A note tells whether a message is the assistant's. */
#include "agent/protocol.h"

#define CALL "toolCallId"

/* A chunk with no id belongs to the message before it. */
#define LAST_MESSAGE MIEN_NO_DIGEST

static void
write_message(const MienStep *step)
{
  MienIdMap *notes = &step->conversation->notes;
  const char *role = mien_event_string(step->event, "role");
  gboolean is_assistants =
      role ? g_str_equal(role, "assistant") : (gboolean)mien_id_map_get(notes, step->id, TRUE);

  mien_id_map_set(notes, step->id, (guint64)is_assistants);
  mien_id_map_set(notes, LAST_MESSAGE, (guint64)is_assistants);
  if (is_assistants)
    mien_do_enter(step);
}

/* clang-format off */
static const MienRule RULES[] = {
  { "RUN_STARTED", .act = mien_do_begin_turn, MIEN_PHASE_THINKING },
  { "REASONING_START|REASONING_MESSAGE_*|REASONING_END|THINKING_*", .act = mien_do_enter,
    MIEN_PHASE_THINKING },
  { "TEXT_MESSAGE_START|TEXT_MESSAGE_CONTENT|TEXT_MESSAGE_CHUNK", .act = write_message,
    MIEN_PHASE_SPEAKING, .id = "messageId" },
  { "TEXT_MESSAGE_END", .act = write_message, MIEN_PHASE_THINKING, .id = "messageId" },
  { "TOOL_CALL_START|TOOL_CALL_ARGS|TOOL_CALL_CHUNK|TOOL_CALL_END", .act = mien_do_open_call,
    .id = CALL, .tool = "toolCallName", .when = { { CALL, "*" } } },
  { "TOOL_CALL_RESULT", .act = mien_do_close_call, .id = CALL },
  /* The application is to run these tools, and start another run with their results. */
  { "RUN_FINISHED", .act = mien_do_enter, MIEN_PHASE_WORKING,
    .when = { { "outcome.type", "success" }, { "outcome.pendingToolCallIds.0", "*" } } },
  { "RUN_FINISHED", .act = mien_do_end_turn, MIEN_PHASE_SUCCESS,
    .when = { { "outcome", "|success" } } },
  { "RUN_FINISHED", .act = mien_do_end_turn, MIEN_PHASE_SUCCESS,
    .when = { { "outcome.type", "success" } } },
  { "RUN_FINISHED", .act = mien_do_end_turn, MIEN_PHASE_WAITING_USER,
    .when = { { "outcome.type", "interrupt" } } },
  { "RUN_FINISHED", .act = mien_do_end_turn, MIEN_PHASE_IDLE },
  { "RUN_ERROR", .act = mien_do_end_turn, MIEN_PHASE_ERROR },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_ag_ui = {
  .type_path = "type",
  .conversation_paths = MIEN_PATHS("threadId"),
  .names_conversation_once = TRUE,
  .rules = RULES,
  .signs = { { { "type", "RUN_*|STEP_*|TEXT_MESSAGE_*|TOOL_CALL_*|REASONING_*|THINKING_*|STATE_*|"
                         "MESSAGES_*|ACTIVITY_*|SUBAGENT_*|RAW|CUSTOM" } } },
};
