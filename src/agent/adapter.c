#include "agent/adapter.h"

#include <string.h>

#include "agent/framer.h"
#include "agent/protocol.h"
#include "base/error.h"
#include "base/limit.h"

/**
 * MienAdapter:
 *
 * Turns the events of an agent into the states of its conversations.
 *
 * It takes JSON lines, server-sent events or pretty-printed objects, and ignores the types and
 * fields that it does not know. It has no timers: an [class@Arbiter] ends `success` and `error`. It
 * remembers the 1024 conversations that it last heard of. A handler must not feed or finish the
 * adapter that called it.
 */
struct _MienAdapter {
  GObject parent_instance;
  MienFramer *framer;
  MienTracker *tracker;
  gboolean is_busy;
  gboolean is_foreign; /* the event being read has the signs of another format */

  MienAdapterStats stats;
  guint64 recognized[MIEN_PROTOCOL_COUNT]; /* the events of each format, until one is understood */
};

enum {
  SIGNAL_REPORT,
  SIGNAL_SKIPPED,
  SIGNAL_COUNT
};

static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(MienAdapter, mien_adapter, G_TYPE_OBJECT)

static void
mien_adapter_finalize(GObject *object)
{
  mien_framer_free(MIEN_ADAPTER(object)->framer);
  g_clear_pointer(&MIEN_ADAPTER(object)->tracker, mien_tracker_free);
  G_OBJECT_CLASS(mien_adapter_parent_class)->finalize(object);
}

static void
mien_adapter_class_init(MienAdapterClass *klass)
{
  GType type = G_TYPE_FROM_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = mien_adapter_finalize;

  /**
   * MienAdapter::report:
   * @self: the adapter
   * @conversation: the agent's id for it, or `default` if the events have none
   * @state: one of the eight core states
   * @activity: (nullable): `reading`, `searching`, `writing` or `running`, which refine `working`
   *
   * Tells a conversation's state after an event. A state is repeated while its turn goes on, which
   * is how an [class@Arbiter] knows that the conversation is alive. Connect to `report::change` for
   * the changes alone.
   */
  signals[SIGNAL_REPORT] =
      g_signal_new("report", type, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL, NULL, NULL,
                   G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING);

  /**
   * MienAdapter::skipped:
   * @self: the adapter
   * @error: the line and the cause
   *
   * Tells that an event is broken or over a limit. The stream goes on after it.
   */
  signals[SIGNAL_SKIPPED] = g_signal_new("skipped", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                         G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
emit_report(const char *conversation, MienStatus status, gboolean is_change, gpointer data)
{
  MienAdapter *self = data;

  if (!self->is_foreign)
    self->stats.has_understood = TRUE;
  g_signal_emit(self, signals[SIGNAL_REPORT], is_change ? g_quark_from_static_string("change") : 0,
                conversation, status.state, status.activity);
}

static void
recognize(MienAdapter *self, MienEvent *event)
{
  const MienProtocol *own = self->tracker->protocol;
  guint64 most = 0;

  self->is_foreign = FALSE;
  for (int i = 0; i < MIEN_PROTOCOL_COUNT && !self->stats.has_understood; i++) {
    const MienProtocol *protocol = mien_protocol_find(mien_protocol_names[i], NULL);

    if (mien_protocol_recognizes(protocol, event)) {
      self->recognized[i]++;
      self->stats.has_understood = protocol == own || protocol == own->fallback;
      self->is_foreign = !self->stats.has_understood;
    }
    if (self->recognized[i] > most) {
      most = self->recognized[i];
      self->stats.likely_format = mien_protocol_names[i];
    }
  }
}

static gboolean
read_event(MienAdapter *self, const GString *text, GError **error)
{
  self->stats.event_count++;
  if (!text)
    return mien_fail(error, MIEN_ERROR_LIMIT, "the event is over the limit of %d MiB",
                     (int)(MIEN_MAX_TEXT_BYTES >> 20));

  g_autoptr(MienEvent) event = mien_event_new(text, error);
  if (!event)
    return FALSE;
  recognize(self, event);
  return mien_tracker_take(self->tracker, event, error);
}

static void
take_event(const GString *text, guint64 line, gpointer self)
{
  g_autoptr(GError) error = NULL;

  if (read_event(self, text, &error))
    return;
  g_prefix_error(&error, "line %" G_GUINT64_FORMAT ": ", line);
  g_signal_emit(self, signals[SIGNAL_SKIPPED], 0, error);
}

static void
mien_adapter_init(MienAdapter *self)
{
  self->framer = mien_framer_new(take_event, self);
}

/**
 * mien_adapter_new:
 * @format: `opencode`, `claude-code`, `codex`, `acp`, `ag-ui`, `gemini` or `claude-stream`; or a
 * model's `openai`, `anthropic` or `ollama`
 * @error: return location for an error
 *
 * Makes an adapter for one stream of events. There is no other way to make one.
 *
 * Returns: (transfer full): the adapter, or `NULL` if there is no such format
 */
MienAdapter *
mien_adapter_new(const char *format, GError **error)
{
  g_return_val_if_fail(format != NULL, NULL);

  const MienProtocol *protocol = mien_protocol_find(format, error);

  if (!protocol)
    return NULL;

  MienAdapter *self = g_object_new(MIEN_TYPE_ADAPTER, NULL);
  self->tracker = mien_tracker_new(protocol, emit_report, self);
  return self;
}

/**
 * mien_adapter_feed:
 * @self: an adapter
 * @chunk: (array length=length) (element-type guint8): more of the stream, cut anywhere
 * @length: its length in bytes, or -1 if a zero byte ends it
 *
 * Reads a chunk. An event counts when its last line ends, so follow a whole one, such as a hook's,
 * with a line feed.
 */
void
mien_adapter_feed(MienAdapter *self, const char *chunk, gssize length)
{
  g_return_if_fail(MIEN_IS_ADAPTER(self));
  g_return_if_fail(chunk != NULL || length == 0);
  g_return_if_fail(self->tracker && !self->is_busy);

  g_object_ref(self);
  self->is_busy = TRUE;
  mien_framer_feed(self->framer, chunk, length < 0 ? strlen(chunk) : (gsize)length);
  self->is_busy = FALSE;
  g_object_unref(self);
}

/**
 * mien_adapter_finish:
 * @self: an adapter
 *
 * Ends the stream, and reads a last line that has no end. A model's reply, or a turn of `codex` or
 * `claude-stream`, that is still under way was interrupted, and becomes `idle`. The adapter keeps
 * its conversations for a next stream.
 */
void
mien_adapter_finish(MienAdapter *self)
{
  g_return_if_fail(MIEN_IS_ADAPTER(self));
  g_return_if_fail(self->tracker && !self->is_busy);

  g_object_ref(self);
  self->is_busy = TRUE;
  mien_framer_finish(self->framer);
  mien_tracker_finish(self->tracker);
  mien_framer_free(self->framer);
  self->framer = mien_framer_new(take_event, self);
  self->is_busy = FALSE;
  g_object_unref(self);
}

MienAdapterStats
mien_adapter_get_stats(const MienAdapter *self)
{
  return self->stats;
}
