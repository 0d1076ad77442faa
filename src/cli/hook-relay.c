#include "cli/hook-relay.h"

#include "agent/framer.h"
#include "agent/tracker.h"
#include "base/limit.h"
#include "cli/hook-outline.h"
#include "cli/hook-sender.h"

static const struct {
  const MienProtocol *protocol;
  const char *title;
} AGENTS[] = {
  { &mien_claude_code, "Claude Code" },
  { &mien_codex, "Codex" },
  { &mien_opencode, "OpenCode" },
};

static const char *const RESTING_STATES[] = { "idle", "success", "error", NULL };

struct HookRelay {
  HookSender *sender;
  MienFramer *framer;
  MienTracker *tracker; /* NULL without a format */
  const char *agent;
  char *name;
  GHashTable *streamed; /* from a conversation's id to whether it is at rest */
};

static const char *
title_of(const MienProtocol *protocol)
{
  for (gsize i = 0; i < G_N_ELEMENTS(AGENTS); i++) {
    if (AGENTS[i].protocol == protocol)
      return AGENTS[i].title;
  }
  return NULL;
}

/* Only the last part of a folder's path is sent. */
static char *
choose_name(const HookRelay *self, const char *folder)
{
  if (self->name)
    return g_strdup(self->name);
  if (folder && *folder)
    return g_path_get_basename(folder);

  g_autofree char *current = g_get_current_dir();
  return g_path_get_basename(current);
}

static void
relay_state(HookRelay *self, const char *conversation, const char *state, const char *activity)
{
  g_autofree char *id = hook_outline_id(conversation);
  g_autofree char *name = choose_name(self, NULL);

  hook_sender_send(self->sender, &(WireMessage){ WIRE_STATE, id, self->agent, name,
                                                 activity ? activity : state });
  if (g_hash_table_size(self->streamed) < MIEN_MAX_CONVERSATIONS ||
      g_hash_table_contains(self->streamed, id))
    g_hash_table_insert(self->streamed, g_steal_pointer(&id),
                        GINT_TO_POINTER(g_strv_contains(RESTING_STATES, state)));
}

/* Each firing is a process of its own, so the adapter that remembers the others is the
 * companion's. */
static void
relay_firing(HookRelay *self, const MienProtocol *protocol, MienEvent *event)
{
  const char *conversation = mien_protocol_conversation(protocol, event);
  g_autofree char *id = hook_outline_id(conversation ? conversation : "default");
  g_autofree char *name = choose_name(self, mien_event_string(event, "cwd"));
  g_autofree char *outline = hook_outline_event(event);
  const char *agent = protocol == &mien_codex ? title_of(protocol) : self->agent;

  hook_sender_send(self->sender, &(WireMessage){ WIRE_EVENT, id, agent, name, outline });
  if (g_strcmp0(mien_event_string(event, "hook_event_name"), "SessionEnd") == 0)
    hook_sender_send(self->sender, &(WireMessage){ .kind = WIRE_END, .conversation = id });
}

static void
relay_report(const char *conversation, MienStatus status, gboolean is_change, gpointer self)
{
  relay_state(self, conversation, status.state, status.activity);
}

static void
take_object(const GString *text, guint64 line, gpointer data)
{
  HookRelay *self = data;
  g_autoptr(MienEvent) object = text ? mien_event_new(text, NULL) : NULL;

  if (!object)
    return;

  const char *conversation = mien_event_string(object, "conversation");
  const char *state = mien_event_string(object, "state");

  if (mien_event_string(object, "hook_event_name"))
    relay_firing(self, &mien_claude_code, object);
  else if (g_strcmp0(mien_event_string(object, "type"), "agent-turn-complete") == 0)
    relay_firing(self, &mien_codex, object);
  else if (conversation && state)
    relay_state(self, conversation, state, mien_event_string(object, "activity"));
  else if (self->tracker)
    mien_tracker_take(self->tracker, object, NULL);
}

HookRelay *
hook_relay_new(const char *format, const char *name)
{
  const MienProtocol *protocol = format ? mien_protocol_find(format, NULL) : NULL;
  HookRelay *self = g_new0(HookRelay, 1);

  self->sender = hook_sender_new();
  self->framer = mien_framer_new(take_object, self);
  self->name = g_strdup(name);
  self->streamed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->agent = title_of(protocol);
  self->tracker = protocol ? mien_tracker_new(protocol, relay_report, self) : NULL;
  return self;
}

void
hook_relay_free(HookRelay *self)
{
  hook_sender_free(self->sender);
  mien_framer_free(self->framer);
  g_clear_pointer(&self->tracker, mien_tracker_free);
  g_hash_table_unref(self->streamed);
  g_free(self->name);
  g_free(self);
}

void
hook_relay_feed(HookRelay *self, const char *chunk, gsize length)
{
  mien_framer_feed(self->framer, chunk, length);
}

/* A busy conversation stays, because a script may send each state through a pipe of its own. */
void
hook_relay_finish(HookRelay *self, gboolean was_interrupted)
{
  GHashTableIter iter;
  gpointer id;
  gpointer is_at_rest;

  mien_framer_finish(self->framer);
  if (self->tracker)
    mien_tracker_finish(self->tracker);

  g_hash_table_iter_init(&iter, self->streamed);
  while (g_hash_table_iter_next(&iter, &id, &is_at_rest)) {
    if (is_at_rest || was_interrupted)
      hook_sender_send(self->sender, &(WireMessage){ .kind = WIRE_END, .conversation = id });
  }
}
