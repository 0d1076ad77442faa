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
  { "reading",
    TOOLS("read", "read_file", "notebook_read", "read_many_files", "view", "fetch", "web_fetch") },
  { "searching", TOOLS("search", "grep", "glob", "ls", "list", "web_search", "code_search",
                       "file_search", "grep_search", "list_directory", "google_web_search") },
  { "writing", TOOLS("write", "write_file", "edit", "edit_file", "multi_edit", "notebook_edit",
                     "patch", "apply_patch", "file_change", "replace", "delete", "move") },
  { "running", TOOLS("bash", "shell", "powershell", "execute", "command_execution", "run_command",
                     "run_shell_command") },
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

void
mien_conversation_free(MienConversation *self)
{
  mien_id_map_clear(&self->calls);
  mien_id_map_clear(&self->questions);
  mien_id_map_clear(&self->notes);
  mien_id_map_clear(&self->children);
  mien_id_map_clear(&self->owners);
  g_free(self->id);
  g_free(self);
}

static MienDigest
owner_of(const MienConversation *self, MienDigest call)
{
  return mien_id_map_get(&self->owners, call, MIEN_NO_DIGEST);
}

typedef gboolean OwnerTest(const MienConversation *self, MienDigest owner, MienDigest given);

static gboolean
is_given(const MienConversation *self, MienDigest owner, MienDigest given)
{
  return owner == given;
}

static gboolean
is_no_running_child(const MienConversation *self, MienDigest owner, MienDigest given)
{
  return owner == MIEN_NO_DIGEST || !mien_id_map_find(&self->children, owner);
}

/* Closes the calls and questions whose owner passes a test. */
static void
close_work(MienConversation *self, OwnerTest *test, MienDigest given)
{
  for (guint i = self->calls.count; i-- > 0;) {
    if (test(self, owner_of(self, self->calls.entries[i].key), given))
      mien_id_map_remove(&self->calls, self->calls.entries[i].key);
  }
  for (guint i = self->questions.count; i-- > 0;) {
    if (test(self, owner_of(self, self->questions.entries[i].value), given))
      mien_id_map_remove(&self->questions, self->questions.entries[i].key);
  }
}

static void
reclassify_children(MienConversation *self, MienChild from, MienChild to)
{
  for (guint i = 0; i < self->children.count; i++) {
    if (self->children.entries[i].value == from)
      self->children.entries[i].value = to;
  }
}

gboolean
mien_conversation_awaits_children(const MienConversation *self)
{
  for (guint i = 0; i < self->children.count; i++) {
    if (self->children.entries[i].value != MIEN_CHILD_OLD_TASK)
      return TRUE;
  }
  return FALSE;
}

static MienPhase
phase_between_calls(const MienConversation *self)
{
  return mien_conversation_awaits_children(self) ? MIEN_PHASE_WORKING : MIEN_PHASE_THINKING;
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
  reclassify_children(self, MIEN_CHILD_TASK, MIEN_CHILD_OLD_TASK);
  close_work(self, is_no_running_child, MIEN_NO_DIGEST);
  mien_conversation_resume(self);
  self->phase = phase;
}

void
mien_conversation_resume(MienConversation *self)
{
  self->held = MIEN_PHASE_UNKNOWN;
  self->is_due_to_wake = FALSE;
  mien_conversation_enter(self, MIEN_PHASE_THINKING);
}

void
mien_conversation_end_turn(MienConversation *self, MienPhase outcome)
{
  if (outcome == MIEN_PHASE_SUCCESS)
    reclassify_children(self, MIEN_CHILD_FOREGROUND, MIEN_CHILD_BACKGROUND);
  mien_id_map_remove_value(&self->children, MIEN_CHILD_FOREGROUND);
  close_work(self, is_no_running_child, MIEN_NO_DIGEST);

  if ((outcome != MIEN_PHASE_ERROR && mien_conversation_awaits_children(self)) ||
      (outcome == MIEN_PHASE_SUCCESS && self->is_due_to_wake)) {
    self->held = outcome;
    mien_conversation_enter(self, phase_between_calls(self));
    return;
  }
  if (self->turn == MIEN_TURN_ACTIVE)
    self->turn = MIEN_TURN_OVER;
  self->held = MIEN_PHASE_UNKNOWN;
  /* A child's end is only that of a tool call, which is routine however it went. */
  self->phase = self->parent ? MIEN_PHASE_IDLE : outcome;
  self->has_just_ended = TRUE;
}

void
mien_conversation_stop(MienConversation *self, MienPhase outcome)
{
  mien_id_map_clear(&self->children);
  self->is_due_to_wake = FALSE;
  mien_conversation_end_turn(self, outcome);
}

gboolean
mien_conversation_has_ended(const MienConversation *self)
{
  return self->turn == MIEN_TURN_OVER || self->held != MIEN_PHASE_UNKNOWN;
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
  /* The parent reads its children's results along with that of its own call. */
  if (!owner_of(self, call))
    self->is_due_to_wake = FALSE;
  /* A result may come after the end of its turn, and must not start another. */
  if (self->turn != MIEN_TURN_OVER)
    mien_conversation_enter(self,
                            owner_of(self, call) ? MIEN_PHASE_THINKING : phase_between_calls(self));
}

void
mien_conversation_set_owner(MienConversation *self, MienDigest call, MienDigest child)
{
  if (child == MIEN_NO_DIGEST)
    mien_id_map_remove(&self->owners, call);
  else
    mien_id_map_set(&self->owners, call, child);
}

void
mien_conversation_end_batch(MienConversation *self)
{
  reclassify_children(self, MIEN_CHILD_FOREGROUND, MIEN_CHILD_BACKGROUND);
  close_work(self, is_given, MIEN_NO_DIGEST);
  mien_conversation_enter(self, phase_between_calls(self));
}

void
mien_conversation_add_child(MienConversation *self, MienDigest child, MienChild kind)
{
  if (!mien_id_map_find(&self->children, child))
    mien_id_map_set(&self->children, child, kind);
}

void
mien_conversation_end_child(MienConversation *self, MienDigest child, gboolean wakes_parent)
{
  if (mien_id_map_get(&self->children, child, MIEN_CHILD_FOREGROUND) != MIEN_CHILD_FOREGROUND)
    self->is_due_to_wake = wakes_parent;
  if (child != MIEN_NO_DIGEST)
    close_work(self, is_given, child);
  mien_id_map_remove(&self->children, child);

  if (self->held && !wakes_parent)
    mien_conversation_end_turn(self, self->held);
  else if (self->turn == MIEN_TURN_ACTIVE && (self->held || self->phase == MIEN_PHASE_WORKING))
    self->phase = phase_between_calls(self);
}

void
mien_conversation_set_background(MienConversation *self, const MienIdMap *listed)
{
  for (guint i = self->children.count; i-- > 0;) {
    MienIdMapEntry child = self->children.entries[i];
    gboolean is_listed = mien_id_map_find(listed, child.key) != NULL;

    if (child.value != MIEN_CHILD_FOREGROUND && !is_listed)
      mien_id_map_remove(&self->children, child.key);
    else if (child.value == MIEN_CHILD_FOREGROUND && is_listed)
      self->children.entries[i].value = MIEN_CHILD_BACKGROUND;
  }
  for (guint i = 0; i < listed->count; i++)
    mien_conversation_add_child(self, listed->entries[i].key, (MienChild)listed->entries[i].value);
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
