/* Gemini CLI's hooks. A call has no id, so its tool and input stand for one. A field that a rule
 * reads must also be in the outline that hooks.c makes. */
#include "agent/hooks.h"

#define USED_TOOL mien_digest("used a tool") /* a note about this turn */

static void
prompt(const MienStep *step)
{
  mien_id_map_remove(&step->conversation->notes, USED_TOOL);
  mien_do_prompt(step);
}

/* That is all that tells of a failed request. After a tool, a model may also have nothing to add.
 */
static void
end_with_no_reply(const MienStep *step)
{
  gboolean used_tool = mien_id_map_find(&step->conversation->notes, USED_TOOL) != NULL;

  mien_conversation_end_turn(step->conversation, used_tool ? MIEN_PHASE_IDLE : MIEN_PHASE_ERROR);
}

static void
use_tool(const MienStep *step)
{
  mien_id_map_set(&step->conversation->notes, USED_TOOL, TRUE);
  mien_hook_open_call(step, mien_hook_digest_use(step->event));
}

static void
end_tool(const MienStep *step)
{
  mien_conversation_close_call(step->conversation, mien_hook_find_call(step));
}

/* It names no call. The newest will do, since no call of a batch runs until all are allowed. */
static void
ask(const MienStep *step)
{
  const MienIdMap *calls = &step->conversation->calls;
  MienDigest call = calls->count > 0 ? calls->entries[calls->count - 1].key : MIEN_NO_DIGEST;

  mien_conversation_ask(step->conversation, call, call);
}

/* clang-format off */
static const MienRule RULES[] = {
  { "SessionStart|SessionEnd", .act = mien_do_reset, .when = { { "source", "!compact" } } },
  { "BeforeAgent", .act = prompt },
  { "BeforeTool", .act = use_tool },
  { "Notification", .act = ask, .when = { { "notification_type", "ToolPermission" } } },
  { "AfterTool", .act = end_tool },
  { "AfterAgent", .act = end_with_no_reply, .when = { MIEN_GEMINI_NO_REPLY } },
  { "AfterAgent", .act = mien_do_end_turn, MIEN_PHASE_SUCCESS },
  { 0 },
};
/* clang-format on */

const MienProtocol mien_gemini = {
  .title = "Gemini CLI",
  .type_path = "hook_event_name",
  .conversation_paths = MIEN_PATHS("session_id"),
  .rules = RULES,
  .signs = { { { "hook_event_name", MIEN_GEMINI_HOOKS } },
             { { "notification_type", "ToolPermission" } },
             { { "hook_event_name", "SessionStart|SessionEnd" }, { "timestamp", "*" } } },
};
