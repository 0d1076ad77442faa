#include "model.h"

#include <glib/gi18n.h>
#include <string.h>

/* The first reads Claude Code's hooks too. Each ignores the other's events, or agrees on them. */
static const char *const FORMATS[] = { "codex", "gemini" };
static const char *const STALLING_STATES[] = { "listening", "thinking", "speaking", NULL };

struct CompanionModel {
  GPtrArray *conversations;
  MienArbiter *arbiter;
  MienAdapter *adapters[G_N_ELEMENTS(FORMATS)];
  char **states;
  gint64 now;
  gint64 next_watch;
  const WireMessage *adapting; /* while the adapter reads its body */
};

static void
free_conversation(gpointer data)
{
  CompanionConversation *conversation = data;

  g_free(conversation->id);
  g_free(conversation->agent);
  g_free(conversation->name);
  g_free(conversation->process);
  g_free(conversation);
}

const char *
companion_conversation_title(const CompanionConversation *conversation)
{
  if (*conversation->name)
    return conversation->name;
  return *conversation->agent ? conversation->agent : conversation->id;
}

char *
companion_conversation_describe(const CompanionConversation *conversation)
{
  if (!*conversation->name || !*conversation->agent)
    return g_strdup(companion_conversation_title(conversation));
  /* Translators: a conversation's name and its agent, as in "website · Codex". */
  return g_strdup_printf(C_("conversation", "%s · %s"), conversation->name, conversation->agent);
}

static CompanionConversation *
conversation_at(const CompanionModel *self, guint index)
{
  return g_ptr_array_index(self->conversations, index);
}

CompanionConversation *
companion_model_find(const CompanionModel *self, const char *id)
{
  for (guint i = 0; id && i < self->conversations->len; i++) {
    if (g_str_equal(conversation_at(self, i)->id, id))
      return conversation_at(self, i);
  }
  return NULL;
}

static gboolean
has_outcome(const CompanionConversation *conversation)
{
  return g_str_equal(conversation->state, "success") || g_str_equal(conversation->state, "error");
}

static gint64
leaving_time(const CompanionConversation *conversation)
{
  if (conversation->is_lasting || conversation->has_error)
    return MIEN_NEVER;
  return conversation->last_heard +
         (conversation->has_ended ? COMPANION_LINGER_TIME : COMPANION_SILENCE_TIME);
}

static gint64
idle_time(const CompanionConversation *conversation)
{
  if (g_str_equal(conversation->state, "success"))
    return conversation->last_heard + COMPANION_OUTCOME_TIME;
  return conversation->can_stall ? conversation->last_heard + COMPANION_STALL_TIME : MIEN_NEVER;
}

/* An arbiter knows which states refine `working` and `waiting_user`, and lets the others expire. */
static gboolean
is_lasting(const char *state)
{
  g_autoptr(MienArbiter) arbiter = mien_arbiter_new();

  mien_arbiter_report(arbiter, "any", state, NULL);
  return mien_arbiter_get_conversation(arbiter) &&
         mien_arbiter_get_next_deadline(arbiter) == MIEN_NEVER;
}

static void
set_state(CompanionModel *self, CompanionConversation *conversation, const char *state)
{
  gboolean shows_error = conversation->has_error && g_str_equal(state, "idle");

  conversation->state = g_intern_string(shows_error ? "error" : state);
  conversation->is_lasting = is_lasting(state);
  conversation->can_stall = g_strv_contains(STALLING_STATES, state);
  /* It fails only when a flood has filled its queue of outcomes. */
  mien_arbiter_report(self->arbiter, conversation->id, state, NULL);
}

static void
restart_arbiter(CompanionModel *self)
{
  g_clear_object(&self->arbiter);
  self->arbiter = mien_arbiter_new();
  mien_arbiter_set_expiry_time(self->arbiter, MIEN_NEVER);
  for (guint i = 0; i < self->conversations->len; i++) {
    const CompanionConversation *conversation = conversation_at(self, i);

    if (!has_outcome(conversation))
      mien_arbiter_report(self->arbiter, conversation->id, conversation->state, NULL);
  }
  mien_arbiter_advance(self->arbiter, self->now);
}

static void
remove_conversation(CompanionModel *self, guint index)
{
  mien_arbiter_report(self->arbiter, conversation_at(self, index)->id, "idle", NULL);
  g_ptr_array_remove_index(self->conversations, index);
}

/* A conversation that waits for the user is the last to give up its place. */
static gboolean
matters_less(const CompanionConversation *a, const CompanionConversation *b)
{
  gboolean a_waits = g_str_equal(a->state, "waiting_user");
  gboolean b_waits = g_str_equal(b->state, "waiting_user");

  if (a_waits != b_waits)
    return b_waits;
  return leaving_time(a) == leaving_time(b) ? a->last_heard < b->last_heard
                                            : leaving_time(a) < leaving_time(b);
}

static void
make_room(CompanionModel *self)
{
  guint least = 0;

  for (guint i = 1; i < self->conversations->len; i++) {
    if (matters_less(conversation_at(self, i), conversation_at(self, least)))
      least = i;
  }
  remove_conversation(self, least);
}

/* The first name stays, although an agent's folder changes as it works. */
static CompanionConversation *
add_conversation(CompanionModel *self, const WireMessage *message)
{
  CompanionConversation *conversation = g_new0(CompanionConversation, 1);

  if (self->conversations->len == COMPANION_MAX_CONVERSATIONS)
    make_room(self);
  conversation->id = g_strdup(message->conversation);
  conversation->agent = g_strdup(message->agent);
  conversation->name = g_strdup(message->name);
  g_ptr_array_add(self->conversations, conversation);
  return conversation;
}

static void
take_state(CompanionModel *self, const WireMessage *message, const char *state)
{
  CompanionConversation *conversation = companion_model_find(self, message->conversation);

  if (!g_strv_contains((const char *const *)self->states, state))
    return;
  if (!conversation)
    conversation = add_conversation(self, message);
  conversation->last_heard = self->now;
  conversation->has_ended = FALSE;
  if (g_str_equal(state, "error"))
    conversation->has_error = TRUE;
  /* Whoever sends a prompt has seen the error in the agent itself. */
  if (g_str_equal(state, "listening"))
    conversation->has_error = FALSE;
  set_state(self, conversation, state);
}

static void
take_report(CompanionModel *self, const char *id, const char *state, const char *activity)
{
  take_state(self, self->adapting, activity ? activity : state);
}

static void
take_event(CompanionModel *self, const WireMessage *message)
{
  /* Anything else could open an event of many lines, and swallow the next message. */
  if (!g_str_has_prefix(message->body, "{\""))
    return;

  self->adapting = message;
  for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    mien_adapter_feed(self->adapters[i], message->body, -1);
    mien_adapter_feed(self->adapters[i], "\n", -1);
  }
  self->adapting = NULL;

  /* Compaction is work, but no event tells that it was interrupted. */
  CompanionConversation *conversation = companion_model_find(self, message->conversation);
  if (conversation && g_str_equal(conversation->state, "working") &&
      strstr(message->body, "\"hook_event_name\":\"PreCompact\""))
    conversation->can_stall = TRUE;
}

static void
end_conversation(CompanionModel *self, CompanionConversation *conversation)
{
  if (!has_outcome(conversation))
    set_state(self, conversation, "idle");
  g_clear_pointer(&conversation->process, g_free);
  conversation->last_heard = self->now;
  conversation->has_ended = TRUE;
}

/* A process that cannot be seen from here would seem to have ended. */
static void
watch_process(CompanionConversation *conversation, const char *stamp)
{
  if (!wire_stamp_is_running(stamp))
    return;
  g_free(conversation->process);
  conversation->process = g_strdup(stamp);
}

static void
check_processes(CompanionModel *self)
{
  self->next_watch = self->now + COMPANION_WATCH_TIME;
  for (guint i = 0; i < self->conversations->len; i++) {
    CompanionConversation *conversation = conversation_at(self, i);

    if (conversation->process && !wire_stamp_is_running(conversation->process))
      end_conversation(self, conversation);
  }
}

static const CompanionConversation *
find_arbiters_choice(const CompanionModel *self)
{
  return companion_model_find(self, mien_arbiter_get_conversation(self->arbiter));
}

CompanionModel *
companion_model_new(void)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  CompanionModel *self = g_new0(CompanionModel, 1);

  self->conversations = g_ptr_array_new_with_free_func(free_conversation);
  self->states = mien_catalog_list(catalog, MIEN_KIND_STATE);
  for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    self->adapters[i] = mien_adapter_new(FORMATS[i], NULL);
    g_signal_connect_swapped(self->adapters[i], "report", G_CALLBACK(take_report), self);
  }
  restart_arbiter(self);
  return self;
}

void
companion_model_free(CompanionModel *self)
{
  g_ptr_array_unref(self->conversations);
  g_object_unref(self->arbiter);
  for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++)
    g_object_unref(self->adapters[i]);
  g_strfreev(self->states);
  g_free(self);
}

void
companion_model_take(CompanionModel *self, const WireMessage *message, gint64 time)
{
  CompanionConversation *known = companion_model_find(self, message->conversation);

  self->now = time;
  mien_arbiter_advance(self->arbiter, time);
  if (message->kind == WIRE_STATE)
    take_state(self, message, message->body);
  else if (message->kind == WIRE_EVENT)
    take_event(self, message);
  else if (message->kind == WIRE_END && known)
    end_conversation(self, known);
  else if (message->kind == WIRE_PROCESS && known)
    watch_process(known, message->body);
}

void
companion_model_advance(CompanionModel *self, gint64 time)
{
  self->now = time;
  mien_arbiter_advance(self->arbiter, time);
  if (self->next_watch <= time)
    check_processes(self);
  for (guint i = self->conversations->len; i-- > 0;) {
    if (leaving_time(conversation_at(self, i)) <= time)
      remove_conversation(self, i);
    else if (idle_time(conversation_at(self, i)) <= time)
      set_state(self, conversation_at(self, i), "idle");
  }

  /* After a flood, the outcomes of conversations that have gone would show for an hour. */
  if (mien_arbiter_get_conversation(self->arbiter) && !find_arbiters_choice(self))
    restart_arbiter(self);
}

void
companion_model_dismiss_error(CompanionModel *self, const char *id)
{
  CompanionConversation *conversation = companion_model_find(self, id);

  if (!conversation || !conversation->has_error)
    return;
  conversation->has_error = FALSE;
  if (conversation->has_ended)
    g_ptr_array_remove(self->conversations, conversation);
  else if (g_str_equal(conversation->state, "error"))
    set_state(self, conversation, "idle");
  /* The arbiter may still be showing the error, or have it in its queue. */
  restart_arbiter(self);
}

gint64
companion_model_get_next_deadline(const CompanionModel *self)
{
  gint64 deadline = mien_arbiter_get_next_deadline(self->arbiter);

  for (guint i = 0; i < self->conversations->len; i++) {
    deadline = MIN(deadline, leaving_time(conversation_at(self, i)));
    deadline = MIN(deadline, idle_time(conversation_at(self, i)));
    if (conversation_at(self, i)->process)
      deadline = MIN(deadline, self->next_watch);
  }
  return deadline;
}

const GPtrArray *
companion_model_get_conversations(const CompanionModel *self)
{
  return self->conversations;
}

const char *
companion_model_get_face_state(const CompanionModel *self)
{
  const CompanionConversation *owner = companion_model_get_face_owner(self);

  if (owner && !find_arbiters_choice(self) && g_str_equal(owner->state, "error"))
    return owner->state;
  return mien_arbiter_get_state(self->arbiter);
}

static gboolean
deserves_face_more(const CompanionConversation *a, const CompanionConversation *b)
{
  return a->has_error == b->has_error ? a->last_heard > b->last_heard : a->has_error;
}

const CompanionConversation *
companion_model_get_face_owner(const CompanionModel *self)
{
  const CompanionConversation *owner = find_arbiters_choice(self);

  if (owner)
    return owner;
  for (guint i = 0; i < self->conversations->len; i++) {
    if (!owner || deserves_face_more(conversation_at(self, i), owner))
      owner = conversation_at(self, i);
  }
  return owner;
}
