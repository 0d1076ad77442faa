/* Turns the input of `mien hook` into messages. Each object in it is told by its fields: a hook's
 * event, a line of `mien events`, or else an event of the given format. */
#pragma once

#include <glib.h>

typedef struct HookRelay HookRelay;

/* Either may be NULL, and an unknown format counts as none. */
HookRelay *hook_relay_new(const char *format, const char *name);
void hook_relay_free(HookRelay *self);

void hook_relay_feed(HookRelay *self, const char *chunk, gsize length);
/* Ends the stream's conversations that are at rest; all of them if it was interrupted. */
void hook_relay_finish(HookRelay *self, gboolean was_interrupted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HookRelay, hook_relay_free)
