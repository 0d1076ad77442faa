/* The stream of a language model, which has one conversation and one message at a time. An event
 * may hold reasoning, text, calls and an end at once, so every field that fits it acts, in order.
 */
#pragma once

#include "agent/protocol.h"

typedef void MienFieldAction(MienMessage *self, MienEvent *event, const MienField *field);

struct MienField {
  MienFieldAction *act; /* NULL ends a table */
  const char *path;     /* of the text, the id or the value that it acts on */
  MienCondition when[MIEN_MOST_CONDITIONS];
  const char *tool; /* the path of the tool's name */
  MienPhase outcome;
  const MienField *fields;
};

/* Gets the text of messages, without their reasoning. */
typedef void MienWriteFunc(const char *text, gsize length, gpointer data);

/* It reads the tracker's format, and reports through it. */
MienMessage *mien_message_new(MienTracker *tracker);
void mien_message_free(MienMessage *self);
/* `write` gets the tracker's data. */
void mien_message_set_writer(MienMessage *self, MienWriteFunc *write);

void mien_message_take(MienMessage *self, MienEvent *event);
/* Takes text that is cut anywhere. A leading <think> element is reasoning. */
void mien_message_write(MienMessage *self, const char *text, gsize length);
/* Ends the message, if one is open. One that leaves a call or a question to the host does not
 * succeed, but goes on showing that. */
void mien_message_end(MienMessage *self, MienPhase outcome);
/* For the end of the input, which cuts off a message that is open. */
void mien_message_finish(MienMessage *self);
gboolean mien_message_is_open(const MienMessage *self);

/* These read the field's own fields in the value at its path, or in each item of that list. With no
 * path, the value is the event itself. */
MienFieldAction mien_field_enter, mien_field_each;
/* Starts a message, which cuts off one that is open. */
MienFieldAction mien_field_begin;
/* Opens a message if the id is new, since chunks may trail the end of the last one. */
MienFieldAction mien_field_identify;
/* Starts a message unless one is open, as any content does. */
MienFieldAction mien_field_open;
/* These ignore an empty text. Thinking needs no path. */
MienFieldAction mien_field_think, mien_field_write, mien_field_refuse;
/* These act on an id. */
MienFieldAction mien_field_call, mien_field_return, mien_field_ask;
/* Notes how the message is to end, if that is not in success. The first to do so decides. */
MienFieldAction mien_field_expect;
MienFieldAction mien_field_end, mien_field_fail;
