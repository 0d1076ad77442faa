/* Reads messages from the socket in the main loop, with bounded memory and work in each turn. */
#pragma once

#include "cli/wire.h"

#define COMPANION_MAX_CONNECTIONS 32

typedef struct CompanionServer CompanionServer;
typedef void CompanionMessageFunc(const WireMessage *message, gpointer data);

/* Replaces a socket that nobody listens on. Fails with G_IO_ERROR_ADDRESS_IN_USE for one that
 * somebody does. */
CompanionServer *companion_server_new(const char *path, CompanionMessageFunc *take_message,
                                      gpointer data, GError **error);
void companion_server_free(CompanionServer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompanionServer, companion_server_free)
