#include "server.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "listener.h"

/* That of GTK's drawing, so that neither a flood nor an animation can starve the other. */
#define PRIORITY (G_PRIORITY_HIGH_IDLE + 20)
/* After this long the window gets its turn, and the other connections wait for the next. */
#define TURN_TIME (20 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  int descriptor;
  gpointer tag;
  gint64 last_heard;
  gboolean is_skipping; /* the rest of a line that is too long */
  gsize length;
  char text[WIRE_MAX_LINE_BYTES];
} Connection;

/* One source serves all connections, oldest first, which keeps successive hooks in order. */
struct CompanionServer {
  GSource source;
  CompanionListener *listener;
  GQueue connections;
  CompanionMessageFunc *take_message;
  gpointer data;
};

static void
drop_connection(CompanionServer *self, Connection *connection)
{
  g_queue_remove(&self->connections, connection);
  g_source_remove_unix_fd(&self->source, connection->tag);
  close(connection->descriptor);
  g_free(connection);
}

static void
take_lines(CompanionServer *self, Connection *connection)
{
  char *line = connection->text;
  char *end = line + connection->length;

  for (char *feed; (feed = memchr(line, '\n', (gsize)(end - line))); line = feed + 1) {
    WireMessage message;

    *feed = '\0';
    if (!connection->is_skipping && wire_parse(line, (gsize)(feed - line), &message))
      self->take_message(&message, self->data);
    connection->is_skipping = FALSE;
  }

  connection->length = (gsize)(end - line);
  memmove(connection->text, line, connection->length);
  if (connection->length == sizeof connection->text) {
    connection->is_skipping = TRUE;
    connection->length = 0;
  }
}

static void
read_connection(CompanionServer *self, Connection *connection)
{
  gssize length = read(connection->descriptor, connection->text + connection->length,
                       sizeof connection->text - connection->length);

  if (length > 0) {
    connection->last_heard = g_get_monotonic_time();
    connection->length += (gsize)length;
    take_lines(self, connection);
  } else if (length == 0 || (errno != EAGAIN && errno != EINTR)) {
    drop_connection(self, connection);
  }
}

static void
drop_most_silent(CompanionServer *self)
{
  Connection *found = NULL;

  for (const GList *link = self->connections.head; link; link = link->next) {
    if (!found || ((Connection *)link->data)->last_heard < found->last_heard)
      found = link->data;
  }
  if (found)
    drop_connection(self, found);
}

/* To make room costs a silent stream nothing: it connects again for its next line. */
static void
accept_connection(CompanionServer *self)
{
  int descriptor = companion_listener_accept(self->listener);

  if (descriptor < 0)
    return;
  if (self->connections.length == COMPANION_MAX_CONNECTIONS)
    drop_most_silent(self);

  Connection *connection = g_new0(Connection, 1);
  connection->descriptor = descriptor;
  connection->tag = g_source_add_unix_fd(&self->source, descriptor, G_IO_IN);
  connection->last_heard = g_get_monotonic_time();
  g_queue_push_tail(&self->connections, connection);
}

static gboolean
serve(GSource *source, GSourceFunc unused, gpointer unused_data)
{
  CompanionServer *self = (CompanionServer *)source;
  gint64 limit = g_get_monotonic_time() + TURN_TIME;

  /* Each goes to the back as it is read, so a whole round keeps their order. */
  for (guint left = self->connections.length; left > 0; left--) {
    Connection *connection = g_queue_pop_head(&self->connections);

    g_queue_push_tail(&self->connections, connection);
    read_connection(self, connection);
    if (g_get_monotonic_time() > limit)
      break;
  }
  accept_connection(self);
  return G_SOURCE_CONTINUE;
}

CompanionServer *
companion_server_new(const char *path, CompanionMessageFunc *take_message, gpointer data,
                     GError **error)
{
  static GSourceFuncs functions = { .dispatch = serve };
  CompanionListener *listener = companion_listener_new(path, error);

  if (!listener)
    return NULL;

  CompanionServer *self = (CompanionServer *)g_source_new(&functions, sizeof *self);
  self->listener = listener;
  self->take_message = take_message;
  self->data = data;
  g_source_add_unix_fd(&self->source, companion_listener_get_descriptor(listener), G_IO_IN);
  g_source_set_priority(&self->source, PRIORITY);
  g_source_attach(&self->source, NULL);
  return self;
}

void
companion_server_free(CompanionServer *self)
{
  while (self->connections.head)
    drop_connection(self, self->connections.head->data);
  g_source_destroy(&self->source);
  companion_listener_free(self->listener);
  g_source_unref(&self->source);
}
