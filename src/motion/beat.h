/* Uneven but repeatable timing. Any moment can be looked up at once, with no past to replay. */
#pragma once

#include <glib.h>

typedef struct {
  gint64 index; /* of the last beat; beat 0 is at time 0 */
  double since; /* seconds after it */
  double until; /* seconds before the next */
} MienBeat;

/* Beats are `interval` seconds apart on average, and never less than a third of that. */
MienBeat mien_beat_at(guint32 seed, double interval, double time);
