#include "agent/message.h"

#include <string.h>

#define THINK_START "<think>"
#define THINK_END "</think>"

typedef enum {
  PLACE_START, /* only white space has come, and perhaps the start of a tag */
  PLACE_REASONING,
  PLACE_TEXT,
} Place;

struct MienMessage {
  MienTracker *tracker;
  MienWriteFunc *write;
  MienConversation *conversation;
  MienDigest id;
  gboolean is_open;
  MienPhase outcome;
  Place place;
  gsize matched; /* the bytes of the tag that would end this place */
};

MienMessage *
mien_message_new(MienTracker *tracker)
{
  MienMessage *self = g_new0(MienMessage, 1);

  self->tracker = tracker;
  /* Not the message's id: the message that follows a tool call must replace its `working`. */
  self->conversation = mien_conversation_new(MIEN_UNNAMED_CONVERSATION);
  return self;
}

void
mien_message_free(MienMessage *self)
{
  mien_conversation_free(self->conversation);
  g_free(self);
}

void
mien_message_set_writer(MienMessage *self, MienWriteFunc *write)
{
  self->write = write;
}

gboolean
mien_message_is_open(const MienMessage *self)
{
  return self->is_open;
}

static void
report(MienMessage *self)
{
  mien_tracker_report(self->tracker, self->conversation);
}

static void
open_message(MienMessage *self)
{
  if (self->is_open)
    return;
  self->is_open = TRUE;
  self->outcome = MIEN_PHASE_SUCCESS;
  self->place = PLACE_START;
  mien_conversation_begin_turn(self->conversation, MIEN_PHASE_THINKING);
  report(self);
}

static void
enter(MienMessage *self, MienPhase phase)
{
  open_message(self);
  mien_conversation_enter(self->conversation, phase);
  report(self);
}

/* White space alone is not speech: models put some between their reasoning and a tool call. */
static void
pass_on(MienMessage *self, const char *text, gsize length)
{
  gsize spaces = 0;

  while (spaces < length && g_ascii_isspace(text[spaces]))
    spaces++;
  if (spaces < length)
    enter(self, MIEN_PHASE_SPEAKING);
  if (length > 0 && self->write)
    self->write(text, length, self->tracker->data);
}

/* What looked like the start of a tag was text. */
static void
enter_text(MienMessage *self)
{
  gsize held = self->place == PLACE_START ? self->matched : 0;

  self->place = PLACE_TEXT;
  self->matched = 0;
  pass_on(self, THINK_START, held);
}

/* Returns whether the byte was taken, and so is not the first of the text. */
static gboolean
take_leading_byte(MienMessage *self, char byte)
{
  const char *tag = self->place == PLACE_START ? THINK_START : THINK_END;

  if (byte == tag[self->matched]) {
    if (!tag[++self->matched]) {
      self->place = self->place == PLACE_START ? PLACE_REASONING : PLACE_TEXT;
      self->matched = 0;
    }
  } else if (self->place == PLACE_REASONING) {
    self->matched = byte == *tag;
  } else if (self->matched == 0 && g_ascii_isspace(byte)) {
    pass_on(self, &byte, 1);
  } else {
    enter_text(self);
    return FALSE;
  }
  return TRUE;
}

void
mien_message_write(MienMessage *self, const char *text, gsize length)
{
  gsize taken = 0;

  if (length == 0)
    return;
  open_message(self);
  while (taken < length && self->place != PLACE_TEXT && take_leading_byte(self, text[taken]))
    taken++;
  pass_on(self, text + taken, length - taken);
}

void
mien_message_end(MienMessage *self, MienPhase outcome)
{
  const MienConversation *conversation = self->conversation;

  if (!self->is_open)
    return;
  enter_text(self);
  self->is_open = FALSE;
  if (outcome == MIEN_PHASE_WORKING)
    mien_conversation_enter(self->conversation, outcome);
  else if (outcome != MIEN_PHASE_SUCCESS ||
           conversation->calls.count + conversation->questions.count == 0)
    mien_conversation_end_turn(self->conversation, outcome);
  report(self);
}

void
mien_message_finish(MienMessage *self)
{
  mien_message_end(self, MIEN_PHASE_IDLE);
  self->id = MIEN_NO_DIGEST;
}

static void
read_fields(MienMessage *self, MienEvent *event, const MienField *fields)
{
  for (const MienField *field = fields; field->act; field++) {
    if (mien_conditions_hold(event, field->when))
      field->act(self, event, field);
  }
}

void
mien_message_take(MienMessage *self, MienEvent *event)
{
  read_fields(self, event, self->tracker->protocol->fields);
  /* Even a ping shows that the message is alive. */
  if (self->is_open)
    report(self);
}

void
mien_field_enter(MienMessage *self, MienEvent *event, const MienField *field)
{
  MienEvent *value = field->path ? mien_event_find(event, field->path) : event;

  if (value)
    read_fields(self, value, field->fields);
}

typedef struct {
  MienMessage *message;
  const MienField *fields;
} Reading;

static void
read_item(MienEvent *item, gpointer data)
{
  const Reading *reading = data;

  read_fields(reading->message, item, reading->fields);
}

void
mien_field_each(MienMessage *self, MienEvent *event, const MienField *field)
{
  mien_event_foreach(event, field->path, read_item, &(Reading){ self, field->fields });
}

void
mien_field_begin(MienMessage *self, MienEvent *event, const MienField *field)
{
  mien_message_finish(self);
  open_message(self);
}

void
mien_field_identify(MienMessage *self, MienEvent *event, const MienField *field)
{
  const char *id = mien_event_string(event, field->path);

  if (!id || !*id || mien_digest(id) == self->id)
    return;
  self->id = mien_digest(id);
  open_message(self);
}

void
mien_field_open(MienMessage *self, MienEvent *event, const MienField *field)
{
  open_message(self);
}

void
mien_field_think(MienMessage *self, MienEvent *event, const MienField *field)
{
  const char *text = mien_event_string(event, field->path);

  if (!field->path || (text && *text))
    enter(self, MIEN_PHASE_THINKING);
}

void
mien_field_write(MienMessage *self, MienEvent *event, const MienField *field)
{
  g_autofree char *text = mien_event_dup_text(event, field->path);

  if (text)
    mien_message_write(self, text, strlen(text));
}

void
mien_field_refuse(MienMessage *self, MienEvent *event, const MienField *field)
{
  const char *text = mien_event_string(event, field->path);

  if (!text || !*text)
    return;
  mien_field_write(self, event, field);
  self->outcome = MIEN_PHASE_IDLE;
}

void
mien_field_call(MienMessage *self, MienEvent *event, const MienField *field)
{
  g_autofree char *tool = g_strdup(mien_event_string(event, field->tool));

  /* OpenAI's own tools have no name but the type of their item, such as "web_search_call". */
  if (tool && g_str_has_suffix(tool, "_call"))
    *strrchr(tool, '_') = '\0';
  open_message(self);
  mien_conversation_open_call(self->conversation, mien_event_digest(event, field->path), tool);
  report(self);
}

void
mien_field_return(MienMessage *self, MienEvent *event, const MienField *field)
{
  open_message(self);
  mien_conversation_close_call(self->conversation, mien_event_digest(event, field->path));
  report(self);
}

void
mien_field_ask(MienMessage *self, MienEvent *event, const MienField *field)
{
  open_message(self);
  mien_conversation_ask(self->conversation, mien_event_digest(event, field->path), MIEN_NO_DIGEST);
  report(self);
}

void
mien_field_expect(MienMessage *self, MienEvent *event, const MienField *field)
{
  if (self->outcome == MIEN_PHASE_SUCCESS)
    self->outcome = field->outcome;
}

void
mien_field_end(MienMessage *self, MienEvent *event, const MienField *field)
{
  /* Some servers give an empty reason to stop in every chunk. */
  if (g_strcmp0(mien_event_string(event, field->path), "") != 0)
    mien_message_end(self, self->outcome);
}

void
mien_field_fail(MienMessage *self, MienEvent *event, const MienField *field)
{
  if (self->is_open) {
    mien_message_end(self, MIEN_PHASE_ERROR);
  } else if (self->conversation->phase != MIEN_PHASE_ERROR) {
    mien_conversation_end_turn(self->conversation, MIEN_PHASE_ERROR);
    report(self);
  }
}
