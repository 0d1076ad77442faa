/* Writes down what an adapter says, as in "a:working/running a:success !3", where "!3" is a skipped
 * event on line 3. */
#pragma once

#include "support/support.h"

typedef struct {
  MienAdapter *adapter;
  GString *log;
  GError *error; /* of the last event that was skipped */
} Transcript;

Transcript *transcript_new(const char *format, const char *signal);
void transcript_free(Transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)

/* Feeds text in which ' stands for ". */
void transcript_feed(Transcript *transcript, const char *text);
/* Feeds what `mien hook` sends of a hook's event. FALSE if it is not one. */
gboolean transcript_feed_outline(Transcript *transcript, const char *json);
/* Asserts what was said since the last call. */
void transcript_expect(Transcript *transcript, const char *expected);
