/* The JSON of one event, read in place. Unlike a file, it is not ours to refuse: it carries
 * whatever a tool printed, of any size and depth. So only the values that are asked for are
 * decoded, and a field of an unknown shape counts as absent. */
#pragma once

#include "agent/id-map.h"

/* An event, or a value in one. */
typedef struct MienEvent MienEvent;

/* `text` must outlive the event. Fails unless it is one object. */
MienEvent *mien_event_new(const GString *text, GError **error);
void mien_event_free(MienEvent *self);

/* A path is keys joined by dots, and the key 0 is the first item of a list. Of a repeated key the
 * last counts, and a null is absent. What these return belongs to the event. */
MienEvent *mien_event_find(MienEvent *self, const char *path);
const char *mien_event_string(MienEvent *self, const char *path);
/* A copy of a string that is to be shown: an escaped zero or lone surrogate becomes U+FFFD. */
char *mien_event_dup_text(MienEvent *self, const char *path);
/* Whether there is a value, and it is not false. */
gboolean mien_event_has(MienEvent *self, const char *path);
/* The digest of a value of any type. */
MienDigest mien_event_digest(MienEvent *self, const char *path);

/* Calls a function for each item of a list. */
typedef void MienEventFunc(MienEvent *item, gpointer data);
void mien_event_foreach(MienEvent *self, const char *path, MienEventFunc *func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienEvent, mien_event_free)
