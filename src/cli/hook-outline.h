/* What is left of a hook's event without the user's text: its kind, and the names and ids that an
 * adapter needs. */
#pragma once

#include "agent/event.h"

/* As one line of JSON. */
char *hook_outline_event(MienEvent *event);
/* The id itself, or a hash of one that the wire would not carry unchanged. */
char *hook_outline_id(const char *id);
