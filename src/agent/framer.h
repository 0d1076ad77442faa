/* Finds the events in a stream of JSON lines, server-sent events or pretty-printed objects. */
#pragma once

#include <glib.h>

/* `text` is NULL if the event is over MIEN_MAX_TEXT_BYTES. `line` is the number
 * of its first line. */
typedef void MienFrameFunc(const GString *text, guint64 line, gpointer data);

typedef struct MienFramer MienFramer;

MienFramer *mien_framer_new(MienFrameFunc *take_event, gpointer data);
void mien_framer_free(MienFramer *self);

void mien_framer_feed(MienFramer *self, const char *chunk, gsize length);
void mien_framer_finish(MienFramer *self);
