#include "agent/tracker.h"

#include "base/limit.h"
#include "face/key.h"

#define UNNAMED_CONVERSATION "default"

MienTracker *
mien_tracker_new(const MienProtocol *protocol, MienReportFunc *report, gpointer data)
{
  MienTracker *self = g_new0(MienTracker, 1);

  self->protocol = protocol;
  self->report = report;
  self->data = data;
  return self;
}

void
mien_tracker_free(MienTracker *self)
{
  g_queue_clear_full(&self->conversations, (GDestroyNotify)mien_conversation_free);
  mien_ledger_clear(&self->requests);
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
  return bring_to_front(self, id ? id : UNNAMED_CONVERSATION);
}

void
mien_tracker_report(MienTracker *self, MienConversation *conversation)
{
  MienStatus status = mien_conversation_status(conversation);
  gboolean is_change = status.state != conversation->reported.state ||
                       status.activity != conversation->reported.activity;
  /* An outcome that is told again would be shown again, so only another end repeats one. */
  gboolean is_worth_repeating =
      conversation->has_just_ended ||
      (conversation->turn == MIEN_TURN_ACTIVE && conversation->phase != MIEN_PHASE_ERROR);

  conversation->has_just_ended = FALSE;
  if (conversation->is_muted || !(is_change || is_worth_repeating))
    return;
  conversation->reported = status;
  self->report(conversation->id, status, is_change, self->data);
}

gboolean
mien_tracker_take(MienTracker *self, MienEvent *event, GError **error)
{
  const MienProtocol *protocol = self->protocol;

  event = mien_protocol_unwrap(protocol, event);
  if (protocol->fallback && !mien_event_find(event, protocol->type_path))
    protocol = protocol->fallback;

  const MienRule *rule = mien_protocol_match(protocol, event);
  if (!rule)
    return TRUE;

  MienConversation *conversation = choose_conversation(self, protocol, event, error);
  if (!conversation)
    return FALSE;

  rule->act(&(MienStep){ self, conversation, rule, event, mien_event_digest(event, rule->id) });
  mien_tracker_report(self, conversation);
  return TRUE;
}

void
mien_tracker_interrupt(MienTracker *self)
{
  for (GList *link = self->conversations.tail; link; link = link->prev) {
    MienConversation *conversation = link->data;

    if (conversation->turn == MIEN_TURN_ACTIVE && conversation->phase != MIEN_PHASE_ERROR) {
      mien_conversation_end_turn(conversation, MIEN_PHASE_IDLE);
      mien_tracker_report(self, conversation);
    }
  }
}

void
mien_tracker_finish(MienTracker *self)
{
  if (self->protocol->ends_with_input)
    mien_tracker_interrupt(self);
}
