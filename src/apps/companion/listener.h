/* The socket's place in the file system: taking it safely, and giving it up. */
#pragma once

#include <gio/gio.h>

typedef struct CompanionListener CompanionListener;

/* Replaces a socket that nobody listens on. Fails with G_IO_ERROR_ADDRESS_IN_USE for one that
 * somebody does. */
CompanionListener *companion_listener_new(const char *path, GError **error);
void companion_listener_free(CompanionListener *self);

int companion_listener_get_descriptor(const CompanionListener *self);
/* A connection of this user's that does not block, or -1. */
int companion_listener_accept(CompanionListener *self);
