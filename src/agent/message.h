/* The stream of a language model, which has one conversation and one message at a time. An event
 * may hold reasoning, text, calls and an end at once, so every part that fits it acts, in order. */
#pragma once

#include "agent/protocol.h"

typedef void MienPartAction(MienMessage *self, MienEvent *event, const MienPart *part);

struct MienPart {
  MienPartAction *act; /* NULL ends a table */
  const char *path;    /* of the text, the id or the value that it acts on */
  MienCondition when[MIEN_MOST_CONDITIONS];
  const char *tool; /* the path of the tool's name */
  MienPhase outcome;
  const MienPart *parts;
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

/* These read the part's own parts in the value at its path, or in each item of that list. With no
 * path, the value is the event itself. */
MienPartAction mien_part_enter, mien_part_each;
/* Starts a message, which cuts off one that is open. */
MienPartAction mien_part_begin;
/* Opens a message if the id is new, since chunks may trail the end of the last one. */
MienPartAction mien_part_identify;
/* Starts a message unless one is open, as any content does. */
MienPartAction mien_part_open;
/* These ignore an empty text. Thinking needs no path. */
MienPartAction mien_part_think, mien_part_write, mien_part_refuse;
/* These act on an id. */
MienPartAction mien_part_call, mien_part_return, mien_part_ask;
/* Notes how the message is to end, if that is not in success. The first to do so decides. */
MienPartAction mien_part_expect;
MienPartAction mien_part_end, mien_part_fail;
