#include "agent/protocol.h"

#include <string.h>

#include "agent/message.h"
#include "base/limit.h"
#include "base/name.h"
#include "face/key.h"

const char *const mien_protocol_names[] = {
  "opencode",      "claude-code", "codex",     "acp",    "ag-ui", "gemini",
  "claude-stream", "openai",      "anthropic", "ollama", NULL,
};

static const MienProtocol *const PROTOCOLS[] = {
  &mien_opencode, &mien_claude_code,   &mien_codex,  &mien_acp,       &mien_ag_ui,
  &mien_gemini,   &mien_claude_stream, &mien_openai, &mien_anthropic, &mien_ollama,
};

G_STATIC_ASSERT(G_N_ELEMENTS(PROTOCOLS) == MIEN_PROTOCOL_COUNT);
G_STATIC_ASSERT(G_N_ELEMENTS(mien_protocol_names) == MIEN_PROTOCOL_COUNT + 1);

const MienProtocol *
mien_protocol_find(const char *name, GError **error)
{
  int index = mien_name_find(mien_protocol_names, name, "event format", error);

  return index < 0 ? NULL : PROTOCOLS[index];
}

static gboolean
fits_word(MienEvent *event, const char *path, const char *word, gsize length)
{
  if (length == 0)
    return !mien_event_find(event, path);
  if (*word == '*')
    return mien_event_has(event, path);

  const char *value = mien_event_string(event, path);
  if (!value)
    return FALSE;
  if (word[length - 1] == '*')
    return strncmp(value, word, length - 1) == 0;
  return strncmp(value, word, length) == 0 && !value[length];
}

static gboolean
fits(MienEvent *event, const char *path, const char *words)
{
  if (*words == '!')
    return !fits(event, path, words + 1);

  gsize length = strcspn(words, "|");
  return fits_word(event, path, words, length) ||
         (words[length] && fits(event, path, words + length + 1));
}

gboolean
mien_condition_holds(const MienCondition *condition, MienEvent *event)
{
  return fits(event, condition->path, condition->words);
}

gboolean
mien_conditions_hold(MienEvent *event, const MienCondition *conditions)
{
  for (int i = 0; i < MIEN_MOST_CONDITIONS && conditions[i].path; i++) {
    if (!mien_condition_holds(&conditions[i], event))
      return FALSE;
  }
  return TRUE;
}

static MienEvent *
unwrap(const MienProtocol *protocol, MienEvent *event)
{
  MienEvent *wrapped = mien_event_find(event, protocol->wrapper);

  return wrapped ? wrapped : event;
}

gboolean
mien_protocol_recognizes(const MienProtocol *protocol, MienEvent *event)
{
  for (int i = 0; i < MIEN_MOST_SIGNS && protocol->signs[i][0].path; i++) {
    if (mien_conditions_hold(unwrap(protocol, event), protocol->signs[i]))
      return TRUE;
  }
  return FALSE;
}

static const MienRule *
find_rule(const MienProtocol *protocol, MienEvent *event)
{
  for (const MienRule *rule = protocol->rules; rule->type; rule++) {
    if (fits(event, protocol->type_path, rule->type) && mien_conditions_hold(event, rule->when))
      return rule;
  }
  return NULL;
}

static const char *
first_id(MienEvent *event, const char *const *paths)
{
  for (const char *const *path = paths; path && *path; path++) {
    const char *id = mien_event_string(event, *path);

    if (id && *id)
      return id;
  }
  return NULL;
}

const char *
mien_protocol_conversation(const MienProtocol *protocol, MienEvent *event)
{
  return first_id(event, protocol->conversation_paths);
}

MienTracker *
mien_tracker_new(const MienProtocol *protocol, MienReportFunc *report, gpointer data)
{
  MienTracker *self = g_new0(MienTracker, 1);

  self->protocol = protocol;
  self->report = report;
  self->data = data;
  self->message = protocol->fields ? mien_message_new(self) : NULL;
  return self;
}

void
mien_tracker_free(MienTracker *self)
{
  g_queue_clear_full(&self->conversations, (GDestroyNotify)mien_conversation_free);
  mien_id_map_clear(&self->requests);
  g_clear_pointer(&self->message, mien_message_free);
  g_free(self);
}

MienConversation *
mien_tracker_find(MienTracker *self, MienDigest conversation)
{
  for (GList *link = self->conversations.head; link; link = link->next) {
    if (((MienConversation *)link->data)->digest == conversation)
      return link->data;
  }
  return NULL;
}

static MienConversation *
bring_to_front(MienTracker *self, const char *id)
{
  MienConversation *conversation = mien_tracker_find(self, mien_digest(id));

  if (conversation)
    g_queue_remove(&self->conversations, conversation);
  else
    conversation = mien_conversation_new(id);

  if (self->conversations.length == MIEN_MAX_CONVERSATIONS)
    mien_conversation_free(g_queue_pop_tail(&self->conversations));
  g_queue_push_head(&self->conversations, conversation);
  return conversation;
}

static MienConversation *
choose_conversation(MienTracker *self, const MienProtocol *protocol, MienEvent *event,
                    GError **error)
{
  const char *id = mien_protocol_conversation(protocol, event);

  if (!id && protocol->names_conversation_once && self->conversations.head)
    return self->conversations.head->data;
  if (id && !mien_key_check(id, error)) {
    g_prefix_error(error, "the conversation's id: ");
    return NULL;
  }
  return bring_to_front(self, id ? id : MIEN_UNNAMED_CONVERSATION);
}

void
mien_tracker_report(MienTracker *self, MienConversation *conversation)
{
  MienStatus status = mien_conversation_status(conversation);
  gboolean is_change = status.state != conversation->reported.state ||
                       status.activity != conversation->reported.activity;
  /* A host replays an outcome that is reported again, so only the end of another turn repeats one.
   */
  gboolean is_worth_repeating =
      conversation->has_just_ended ||
      (conversation->turn == MIEN_TURN_ACTIVE && conversation->phase != MIEN_PHASE_ERROR);

  conversation->has_just_ended = FALSE;
  if (conversation->is_muted || !(is_change || is_worth_repeating))
    return;
  conversation->reported = status;
  self->report(conversation->id, status, is_change, self->data);
}

static void
tell_parent(MienTracker *self, const MienConversation *child)
{
  MienConversation *parent = child->parent ? mien_tracker_find(self, child->parent) : NULL;

  if (parent && child->turn == MIEN_TURN_ACTIVE) {
    mien_conversation_add_child(parent, child->digest, MIEN_CHILD_FOREGROUND);
  } else if (parent && mien_id_map_find(&parent->children, child->digest)) {
    mien_conversation_end_child(parent, child->digest, FALSE);
    mien_tracker_report(self, parent);
  }
}

gboolean
mien_tracker_take(MienTracker *self, MienEvent *event, GError **error)
{
  const MienProtocol *protocol = self->protocol;

  event = unwrap(protocol, event);
  if (self->message) {
    mien_message_take(self->message, event);
    return TRUE;
  }
  if (protocol->fallback && !mien_event_find(event, protocol->type_path))
    protocol = protocol->fallback;

  const MienRule *rule = find_rule(protocol, event);
  if (!rule)
    return TRUE;

  MienConversation *conversation = choose_conversation(self, protocol, event, error);
  if (!conversation)
    return FALSE;

  if (rule->is_mid_turn && mien_conversation_has_ended(conversation))
    return TRUE;

  rule->act(&(MienStep){ self, conversation, rule, event, mien_event_digest(event, rule->id),
                         mien_digest(first_id(event, protocol->turn_paths)) });
  mien_tracker_report(self, conversation);
  tell_parent(self, conversation);
  return TRUE;
}

static void
stop_turns(MienTracker *self, gboolean has_agent_ended)
{
  for (GList *link = self->conversations.tail; link; link = link->prev) {
    MienConversation *conversation = link->data;

    if (conversation->turn != MIEN_TURN_ACTIVE || conversation->phase == MIEN_PHASE_ERROR ||
        (conversation->questions.count > 0 && !has_agent_ended))
      continue;
    mien_conversation_stop(conversation, has_agent_ended && conversation->held ? conversation->held
                                                                               : MIEN_PHASE_IDLE);
    mien_tracker_report(self, conversation);
  }
}

void
mien_tracker_interrupt(MienTracker *self)
{
  stop_turns(self, FALSE);
}

void
mien_tracker_finish(MienTracker *self)
{
  if (self->message)
    mien_message_finish(self->message);
  if (self->protocol->ends_with_input)
    stop_turns(self, TRUE);
}

void
mien_do_nothing(const MienStep *step)
{
}

void
mien_do_enter(const MienStep *step)
{
  mien_conversation_enter(step->conversation, step->rule->phase);
}

void
mien_do_begin_turn(const MienStep *step)
{
  mien_conversation_begin_turn(step->conversation, step->rule->phase);
}

void
mien_do_end_turn(const MienStep *step)
{
  MienConversation *conversation = step->conversation;

  if (step->turn && step->turn == conversation->last_turn && conversation->turn != MIEN_TURN_ACTIVE)
    return;
  conversation->last_turn = step->turn;
  mien_conversation_end_turn(conversation, step->rule->phase);
}

void
mien_do_reset(const MienStep *step)
{
  mien_conversation_stop(step->conversation, MIEN_PHASE_IDLE);
}

void
mien_do_prompt(const MienStep *step)
{
  mien_conversation_begin_turn(step->conversation, MIEN_PHASE_LISTENING);
  mien_tracker_report(step->tracker, step->conversation);
  mien_conversation_enter(step->conversation, MIEN_PHASE_THINKING);
}

void
mien_do_open_call(const MienStep *step)
{
  mien_conversation_open_call(step->conversation, step->id,
                              mien_event_string(step->event, step->rule->tool));
}

void
mien_do_close_call(const MienStep *step)
{
  mien_conversation_close_call(step->conversation, step->id);
}

void
mien_do_answer(const MienStep *step)
{
  mien_conversation_answer(step->conversation, step->id);
}
