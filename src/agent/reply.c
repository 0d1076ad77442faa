#include <mien/mien-directives.h>
#include <mien/mien-reply.h>
#include <string.h>

#include "agent/framer.h"
#include "agent/message.h"
#include "base/error.h"
#include "base/name.h"
#include "character/character.h"

#define OUTCOME_TIME (3 * G_TIME_SPAN_SECOND)

/**
 * MienReply:
 *
 * Plays one reply of a language model on a character, as it streams in.
 *
 * It sets the character's states, plays the directives in the text, has the mouth say the rest,
 * and returns that for the host to show. What it returns is valid UTF-8, however the bytes are cut.
 *
 * The ending runs on the character's own time, so a reply may be dropped once it is finished. One
 * that is dropped sooner is cancelled. A newer reply takes the character over, and the older one
 * then only gives text. A handler of the character may cancel a reply, but must not feed or finish
 * it.
 *
 * Since: 1.1
 */
struct _MienReply {
  GObject parent_instance;
  MienCharacter *character;
  MienFramer *framer; /* NULL for plain text */
  MienTracker *tracker;
  MienDirectiveFilter *filter;
  GString *text;
  const char *state;
  gboolean is_busy;
  gboolean is_over;       /* by a call of the host, after which input is ignored */
  gboolean has_reported;  /* some of the input was in the format */
  gboolean has_had_event; /* even a broken one */
};

G_DEFINE_FINAL_TYPE(MienReply, mien_reply, G_TYPE_OBJECT)

static const MienField NO_FIELDS[] = { { 0 } };
static const MienProtocol PLAIN_TEXT = { .fields = NO_FIELDS };

/* A character holds its newest reply under this key. */
static GQuark newest_quark;

static gboolean
is_newest(MienReply *self)
{
  return self->character && g_object_get_qdata(G_OBJECT(self->character), newest_quark) == self;
}

/* A handler of the character may change this, so ask again after each call. */
static gboolean
is_playing(MienReply *self)
{
  return !self->is_over && is_newest(self);
}

static void
show_text(MienReply *self, const char *text)
{
  if (self->is_over)
    return;
  g_string_append(self->text, text);
  if (is_playing(self))
    mien_character_say(self->character, text);
}

static void
play_cue(MienReply *self, const char *expression, const char *motion)
{
  if (is_playing(self))
    mien_character_play_cue(self->character, expression, motion, NULL);
}

static void
play_emote(MienReply *self, const char *word)
{
  if (is_playing(self))
    mien_character_play_emote(self->character, word, MIEN_PRIORITY_DEFAULT, NULL);
}

static void
filter_text(const char *text, gsize length, gpointer data)
{
  MienReply *self = data;

  mien_directive_filter_feed(self->filter, text, (gssize)length);
}

static void
fall_silent(MienCharacter *character)
{
  mien_character_stop_speech(character);
  mien_character_end_reply(character);
}

static void
close_reply(MienReply *self, const char *state)
{
  gboolean is_outcome = g_str_equal(state, "success") || g_str_equal(state, "error");

  mien_character_close_reply(self->character, state, is_outcome ? OUTCOME_TIME : MIEN_NEVER);
}

static void
show_status(const char *conversation, MienStatus status, gboolean is_change, gpointer data)
{
  MienReply *self = data;
  const char *state = status.activity ? status.activity : status.state;
  gboolean has_ended = !mien_message_is_open(self->tracker->message);

  self->has_reported = TRUE;
  if (has_ended)
    mien_directive_filter_finish(self->filter);
  if (!self->is_over)
    self->state = status.state;
  if (!is_playing(self))
    return;

  if (has_ended) {
    if (g_str_equal(state, "error"))
      fall_silent(self->character);
    close_reply(self, state);
  } else if (is_change) {
    mien_character_set_state(self->character, state, NULL);
    /* The first words may be held back as a directive, and the mouth must not flap until then. */
    if (is_playing(self) && g_str_equal(state, "speaking"))
      mien_character_say(self->character, "");
  }
}

static gboolean
read_event(MienReply *self, const GString *text, GError **error)
{
  g_autoptr(MienEvent) event = mien_event_new(text, error);

  return event && mien_tracker_take(self->tracker, event, error);
}

static void
take_frame(const GString *text, guint64 line, gpointer data)
{
  MienReply *self = data;

  self->has_had_event = TRUE;
  if (text)
    read_event(self, text, NULL);
}

static void
stop(MienReply *self, const char *state)
{
  self->is_over = TRUE;
  self->state = state;
  if (!is_newest(self))
    return;

  G_GNUC_UNUSED g_autoptr(MienReply) kept_alive = g_object_ref(self);
  fall_silent(self->character);
  close_reply(self, state);
}

static void
mien_reply_dispose(GObject *object)
{
  MienReply *self = MIEN_REPLY(object);

  if (is_playing(self) && (!self->has_reported || mien_message_is_open(self->tracker->message)))
    stop(self, "idle");
  if (is_newest(self))
    g_object_set_qdata(G_OBJECT(self->character), newest_quark, NULL);
  g_clear_object(&self->character);
  G_OBJECT_CLASS(mien_reply_parent_class)->dispose(object);
}

static void
mien_reply_finalize(GObject *object)
{
  MienReply *self = MIEN_REPLY(object);

  g_clear_pointer(&self->framer, mien_framer_free);
  g_clear_pointer(&self->tracker, mien_tracker_free);
  g_object_unref(self->filter);
  g_string_free(self->text, TRUE);
  G_OBJECT_CLASS(mien_reply_parent_class)->finalize(object);
}

static void
mien_reply_class_init(MienReplyClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = mien_reply_dispose;
  G_OBJECT_CLASS(klass)->finalize = mien_reply_finalize;
  newest_quark = g_quark_from_static_string("mien-newest-reply");
}

static void
mien_reply_init(MienReply *self)
{
  self->text = g_string_new(NULL);
  self->state = "thinking";
  self->filter = mien_directive_filter_new();
  g_signal_connect_swapped(self->filter, "text", G_CALLBACK(show_text), self);
  g_signal_connect_swapped(self->filter, "cue", G_CALLBACK(play_cue), self);
  g_signal_connect_swapped(self->filter, "emote", G_CALLBACK(play_emote), self);
}

static const MienProtocol *
find_format(const char *name, GError **error)
{
  static const char *const names[] = { "text", "openai", "anthropic", "ollama", NULL };
  static const MienProtocol *const formats[] = { &PLAIN_TEXT, &mien_openai, &mien_anthropic,
                                                 &mien_ollama };
  int index = mien_name_find(names, name, "reply format", error);

  return index < 0 ? NULL : formats[index];
}

/**
 * mien_reply_new:
 * @character: who gives the reply
 * @format: `openai`, `anthropic`, `ollama`, or `text` for plain text
 * @error: return location for an error
 *
 * Starts a reply, and the character starts `thinking`. So make it as the request goes out. There is
 * no other way to make one.
 *
 * Returns: (transfer full): the reply, or `NULL` if there is no such format
 *
 * Since: 1.1
 */
MienReply *
mien_reply_new(MienCharacter *character, const char *format, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(character), NULL);
  g_return_val_if_fail(format != NULL, NULL);

  const MienProtocol *protocol = find_format(format, error);

  if (!protocol)
    return NULL;

  MienReply *self = g_object_new(MIEN_TYPE_REPLY, NULL);
  self->character = g_object_ref(character);
  self->framer = protocol == &PLAIN_TEXT ? NULL : mien_framer_new(take_frame, self);
  self->tracker = mien_tracker_new(protocol, show_status, self);
  mien_message_set_writer(self->tracker->message, filter_text);

  g_object_set_qdata(G_OBJECT(character), newest_quark, self);
  fall_silent(character);
  mien_character_set_state(character, self->state, NULL);
  return self;
}

/* Returns where the new text will start. */
static gsize
begin_input(MienReply *self)
{
  g_object_ref(self);
  self->is_busy = TRUE;
  return self->text->len;
}

static char *
end_input(MienReply *self, gsize start)
{
  char *added = g_strdup(self->text->str + start);

  self->is_busy = FALSE;
  g_object_unref(self);
  return added;
}

/**
 * mien_reply_feed:
 * @self: a reply
 * @chunk: (array length=length) (element-type guint8): more of the response's body, cut anywhere
 * @length: its length in bytes, or -1 if a zero byte ends it
 *
 * Reads a chunk of a stream, or of a whole response. A broken event is skipped.
 *
 * Returns: (transfer full): the text that this adds, which may be empty
 *
 * Since: 1.1
 */
char *
mien_reply_feed(MienReply *self, const char *chunk, gssize length)
{
  g_return_val_if_fail(MIEN_IS_REPLY(self), NULL);
  g_return_val_if_fail(chunk != NULL || length == 0, NULL);
  g_return_val_if_fail(self->tracker && !self->is_busy, NULL);

  if (self->is_over || length == 0)
    return g_strdup("");

  gsize count = length < 0 ? strlen(chunk) : (gsize)length;
  gsize start = begin_input(self);
  if (self->framer)
    mien_framer_feed(self->framer, chunk, count);
  else
    mien_message_write(self->tracker->message, chunk, count);
  return end_input(self, start);
}

/**
 * mien_reply_feed_text:
 * @self: a reply
 * @text: (nullable): more of the reply
 *
 * Like [method@Reply.feed], for languages in which a string is not bytes.
 *
 * Returns: (transfer full): the text that this adds, which may be empty
 *
 * Since: 1.1
 */
char *
mien_reply_feed_text(MienReply *self, const char *text)
{
  return mien_reply_feed(self, text ? text : "", -1);
}

/**
 * mien_reply_feed_event:
 * @self: a reply in a format other than `text`
 * @json: one event or a whole response, as an SDK writes its object
 * @error: return location for an error
 *
 * Reads one event, at once. The reply can go on after a failure.
 *
 * Returns: (transfer full): the text that this adds, which may be empty, or `NULL` if @json is not
 *   one JSON object
 *
 * Since: 1.1
 */
char *
mien_reply_feed_event(MienReply *self, const char *json, GError **error)
{
  g_return_val_if_fail(MIEN_IS_REPLY(self), NULL);
  g_return_val_if_fail(json != NULL, NULL);
  g_return_val_if_fail(self->tracker && !self->is_busy, NULL);

  if (!self->framer) {
    mien_fail(error, MIEN_ERROR_INVALID_VALUE, "a reply in the format 'text' has no events");
    return NULL;
  }
  if (self->is_over)
    return g_strdup("");

  g_autoptr(GString) text = g_string_new(json + strspn(json, " \t\r\n"));
  gsize start = begin_input(self);
  self->has_had_event = TRUE;
  gboolean is_read = read_event(self, text, error);
  g_autofree char *added = end_input(self, start);
  return is_read ? g_steal_pointer(&added) : NULL;
}

/**
 * mien_reply_finish:
 * @self: a reply
 *
 * Ends the input, and ignores any that follows. Plain text has then succeeded. A stream that lacks
 * its last event was cut off, and ends in `idle`. A body with nothing of the format in it, such as
 * a proxy's error page, ends in `error`.
 *
 * Returns: (transfer full): the text that was held back, which may be empty
 *
 * Since: 1.1
 */
char *
mien_reply_finish(MienReply *self)
{
  g_return_val_if_fail(MIEN_IS_REPLY(self), NULL);
  g_return_val_if_fail(self->tracker && !self->is_busy, NULL);

  if (self->is_over)
    return g_strdup("");

  gsize start = begin_input(self);
  if (self->framer)
    mien_framer_finish(self->framer);
  mien_message_end(self->tracker->message, self->framer ? MIEN_PHASE_IDLE : MIEN_PHASE_SUCCESS);
  if (!self->has_reported)
    stop(self, self->has_had_event ? "error" : "idle");
  self->is_over = TRUE;
  return end_input(self, start);
}

/**
 * mien_reply_cancel:
 * @self: a reply
 *
 * Stops the mouth and makes the character `idle`, at once. Later input is ignored. This also ends a
 * finished reply that is still speaking, or `working` on a tool.
 *
 * Since: 1.1
 */
void
mien_reply_cancel(MienReply *self)
{
  g_return_if_fail(MIEN_IS_REPLY(self));

  stop(self, "idle");
}

/**
 * mien_reply_fail:
 * @self: a reply
 *
 * Like [method@Reply.cancel], but the character shows `error` for three seconds first. It is for a
 * failure that is not in the stream, such as a lost connection or an SDK's exception.
 *
 * Since: 1.1
 */
void
mien_reply_fail(MienReply *self)
{
  g_return_if_fail(MIEN_IS_REPLY(self));

  stop(self, "error");
}

/**
 * mien_reply_get_text:
 * @self: a reply
 *
 * Gets all the text that has been returned so far.
 *
 * Returns: the text, until the reply is next fed or finished
 *
 * Since: 1.1
 */
const char *
mien_reply_get_text(MienReply *self)
{
  g_return_val_if_fail(MIEN_IS_REPLY(self), NULL);

  return self->text->str;
}

/**
 * mien_reply_get_state:
 * @self: a reply
 *
 * Gets where the reply has got to, which after its end is how it ended. The character may be
 * behind, since it first says its words.
 *
 * Returns: a core state, such as `success`, or `working` if the host has a tool to run
 *
 * Since: 1.1
 */
const char *
mien_reply_get_state(MienReply *self)
{
  g_return_val_if_fail(MIEN_IS_REPLY(self), NULL);

  return self->state;
}
