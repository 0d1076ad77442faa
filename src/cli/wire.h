/* What `mien hook` and `mien-companion` share: where their socket is, and what goes over it. It is
 * not installed, and needs nothing but GIO. */
#pragma once

#include <gio/gio.h>

#define WIRE_SOCKET_VARIABLE "MIEN_COMPANION_SOCKET"
#define WIRE_MAX_LINE_BYTES 8192 /* with its line feed */
#define WIRE_MAX_FIELD_BYTES 128 /* of all but the body */

typedef enum {
  WIRE_STATE,   /* the body is a state */
  WIRE_EVENT,   /* the body is the outline of a hook's event */
  WIRE_END,     /* the conversation is over */
  WIRE_PROCESS, /* the body is the stamp of the agent's process */
  WIRE_PRESENT, /* a second companion asks the first to show its window */
} WireKind;

/* On the wire these are one line of UTF-8, with tabs between them. NULL is sent as empty. */
typedef struct {
  WireKind kind;
  const char *conversation;
  const char *agent;
  const char *name;
  const char *body;
} WireMessage;

/* Cuts fields to their limit, and blanks control characters. NULL if the body is too long. */
char *wire_format(const WireMessage *message);
/* `line` has a zero byte in place of its line feed. It is changed, and `message` points into it. */
gboolean wire_parse(char *line, gsize length, WireMessage *message);

/* A stamp is a process's id and start time, so it fits neither a later process with that id nor one
 * in another container. This is that of the nearest ancestor with one of some names, or NULL. */
char *wire_stamp_ancestor(const char *const *names);
gboolean wire_stamp_is_running(const char *stamp);

char *wire_socket_path(void);
GSocketAddress *wire_address_new(const char *path, GError **error);
/* Fails unless the other end is this user's. */
gboolean wire_check_peer(GSocket *socket, GError **error);
/* Checks the peer too. It fails with G_IO_ERROR_WOULD_BLOCK if the companion takes no connection
 * for `timeout` microseconds. */
GSocket *wire_connect(const char *path, gint64 timeout, GError **error);
