/* Reads messages from the socket in the main loop, with bounded memory and work in each turn. */
#pragma once

#include <gio/gio.h>

#include "cli/wire.h"

#define COMPANION_MAX_CONNECTIONS 32

typedef struct CompanionServer CompanionServer;
typedef void CompanionMessageFunc(const WireMessage *message, gpointer data);

/* Fails as companion_listener_new() does. */
CompanionServer *companion_server_new(const char *path, CompanionMessageFunc *take_message,
                                      gpointer data, GError **error);
void companion_server_free(CompanionServer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompanionServer, companion_server_free)
