/* Sends messages to the companion, and drops those that it does not take: to wait for it would
 * fill the pipe, and so hold up the agent at the other end. */
#pragma once

#include "cli/wire.h"

typedef struct HookSender HookSender;

HookSender *hook_sender_new(void);
void hook_sender_free(HookSender *self);

/* Connects when it has to, so a companion may come and go. */
void hook_sender_send(HookSender *self, const WireMessage *message);
