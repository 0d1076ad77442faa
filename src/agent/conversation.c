#include "agent/conversation.h"

#include "base/name.h"

static const char *const STATES[] = {
  [MIEN_PHASE_UNKNOWN] = NULL,          [MIEN_PHASE_IDLE] = "idle",
  [MIEN_PHASE_LISTENING] = "listening", [MIEN_PHASE_THINKING] = "thinking",
  [MIEN_PHASE_WORKING] = "working",     [MIEN_PHASE_WAITING_USER] = "waiting_user",
  [MIEN_PHASE_SPEAKING] = "speaking",   [MIEN_PHASE_SUCCESS] = "success",
  [MIEN_PHASE_ERROR] = "error",
};

#define TOOLS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* The states that refine `working`, by the names of their tools. One list serves every format, as
 * agents borrow each other's names. It also has Codex's item types and ACP's tool kinds. */
static const struct {
  const char *name;
  const char *const *tools;
} ACTIVITIES[] = {
  [MIEN_NO_ACTIVITY] = { NULL, NULL },
  { "reading", TOOLS("read", "read_file", "notebook_read", "view", "fetch", "web_fetch") },
  { "searching",
    TOOLS("search", "grep", "glob", "ls", "list", "web_search", "code_search", "file_search") },
  { "writing", TOOLS("write", "write_file", "edit", "edit_file", "multi_edit", "notebook_edit",
                     "patch", "apply_patch", "file_change", "delete", "move") },
  { "running",
    TOOLS("bash", "shell", "powershell", "execute", "command_execution", "run_command") },
};

/* An index of those. Only whole names count: a wrong activity is worse than none. */
static guint
activity_of_tool(const char *tool)
{
  for (guint i = 1; tool && i < G_N_ELEMENTS(ACTIVITIES); i++) {
    if (mien_name_index(ACTIVITIES[i].tools, tool) >= 0)
      return i;
  }
  return MIEN_NO_ACTIVITY;
}

MienConversation *
mien_conversation_new(const char *id)
{
  MienConversation *self = g_new0(MienConversation, 1);

  self->id = g_strdup(id);
  self->digest = mien_digest(id);
  return self;
}

static void
close_everything(MienConversation *self)
{
  mien_id_map_clear(&self->calls);
  mien_id_map_clear(&self->questions);
}

void
mien_conversation_free(MienConversation *self)
{
  close_everything(self);
  mien_id_map_clear(&self->notes);
  g_free(self->id);
  g_free(self);
}

void
mien_conversation_enter(MienConversation *self, MienPhase phase)
{
  self->turn = MIEN_TURN_ACTIVE;
  self->phase = phase;
}

void
mien_conversation_begin_turn(MienConversation *self, MienPhase phase)
{
  close_everything(self);
  mien_conversation_enter(self, phase);
}

void
mien_conversation_end_turn(MienConversation *self, MienPhase outcome)
{
  close_everything(self);
  if (self->turn == MIEN_TURN_ACTIVE)
    self->turn = MIEN_TURN_OVER;
  /* A child's end is only that of a tool call, which is routine however it went. */
  self->phase = self->is_child ? MIEN_PHASE_IDLE : outcome;
  self->has_just_ended = TRUE;
}

void
mien_conversation_open_call(MienConversation *self, MienDigest call, const char *tool)
{
  const MienIdMapEntry *open = mien_id_map_find(&self->calls, call);
  guint activity = activity_of_tool(tool);

  /* Progress leaves a call in its place, or parallel calls would take turns at the activity. */
  if (!open || (tool && open->value != activity))
    mien_id_map_set(&self->calls, call, activity);
  mien_conversation_enter(self, MIEN_PHASE_THINKING);
}

void
mien_conversation_close_call(MienConversation *self, MienDigest call)
{
  mien_id_map_remove(&self->calls, call);
  mien_id_map_remove_value(&self->questions, call);
  /* A result may come after the end of its turn, and must not start another. */
  if (self->turn != MIEN_TURN_OVER)
    mien_conversation_enter(self, MIEN_PHASE_THINKING);
}

void
mien_conversation_ask(MienConversation *self, MienDigest question, MienDigest call)
{
  mien_id_map_set(&self->questions, question, call);
  if (self->turn != MIEN_TURN_ACTIVE || self->phase == MIEN_PHASE_ERROR)
    mien_conversation_enter(self, MIEN_PHASE_THINKING);
}

void
mien_conversation_answer(MienConversation *self, MienDigest question)
{
  mien_id_map_remove(&self->questions, question);
}

MienStatus
mien_conversation_status(const MienConversation *self)
{
  const MienIdMap *calls = &self->calls;

  if (self->questions.count > 0)
    return (MienStatus){ STATES[MIEN_PHASE_WAITING_USER], NULL };
  if (calls->count == 0 || self->phase == MIEN_PHASE_ERROR)
    return (MienStatus){ STATES[self->phase], NULL };
  return (MienStatus){ STATES[MIEN_PHASE_WORKING],
                       ACTIVITIES[calls->entries[calls->count - 1].value].name };
}
