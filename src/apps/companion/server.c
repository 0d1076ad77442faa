#include "server.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define BACKLOG 128
#define PROBE_TIMEOUT (100 * G_TIME_SPAN_MILLISECOND)
/* That of GTK's drawing, so that neither a flood nor an animation can starve the other. */
#define PRIORITY (G_PRIORITY_HIGH_IDLE + 20)
/* After this long the window gets its turn, and the other connections wait for the next. */
#define TURN_TIME (20 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  GSocket *socket;
  gpointer tag;
  gint64 last_heard;
  gboolean is_skipping; /* the rest of a line that is too long */
  gsize length;
  char text[WIRE_MAX_LINE_BYTES];
} Connection;

/* One source serves all connections, oldest first, which keeps successive hooks in order. It also
 * accepts them: a GSocketService would do that at a higher priority, faster than they are read. */
struct CompanionServer {
  GSource source;
  GSocket *listener;
  char *path;
  ino_t inode; /* 0 until the socket is ours */
  GQueue connections;
  CompanionMessageFunc *take_message;
  gpointer data;
};

static void
drop_connection(CompanionServer *self, Connection *connection)
{
  g_queue_remove(&self->connections, connection);
  g_source_remove_unix_fd(&self->source, connection->tag);
  g_object_unref(connection->socket);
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
  if (!g_socket_condition_check(connection->socket, G_IO_IN))
    return;

  gssize length = g_socket_receive_with_blocking(
      connection->socket, connection->text + connection->length,
      sizeof connection->text - connection->length, FALSE, NULL, NULL);
  if (length > 0) {
    connection->last_heard = g_get_monotonic_time();
    connection->length += (gsize)length;
    take_lines(self, connection);
  } else {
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

/* A stream that is dropped to make room loses nothing: it connects again for its next line. */
static void
accept_connection(CompanionServer *self)
{
  g_autoptr(GSocket) socket = g_socket_accept(self->listener, NULL, NULL);

  if (!socket || !wire_check_peer(socket, NULL))
    return;
  if (self->connections.length == COMPANION_MAX_CONNECTIONS)
    drop_most_silent(self);

  Connection *connection = g_new0(Connection, 1);
  connection->socket = g_object_ref(socket);
  connection->tag = g_source_add_unix_fd(&self->source, g_socket_get_fd(socket), G_IO_IN);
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

static gboolean
fail(GError **error, GIOErrorEnum code, const char *message)
{
  g_set_error_literal(error, G_IO_ERROR, (int)code, message);
  return FALSE;
}

static gboolean
fail_with_errno(GError **error)
{
  int number = errno;

  return fail(error, g_io_error_from_errno(number), g_strerror(number));
}

static gboolean
check_folder(int folder, GError **error)
{
  struct stat status;

  if (fstat(folder, &status) != 0)
    return fail_with_errno(error);
  if (status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
    return fail(error, G_IO_ERROR_PERMISSION_DENIED,
                _("its folder must be yours, and closed to others (mode 700)"));
  return TRUE;
}

static gboolean
remove_stale_socket(const char *path, GError **error)
{
  struct stat status;

  if (lstat(path, &status) != 0)
    return errno == ENOENT || fail_with_errno(error);
  if (!S_ISSOCK(status.st_mode))
    return fail(error, G_IO_ERROR_EXISTS, _("something that is not a socket is there"));

  g_autoptr(GError) failure = NULL;
  g_autoptr(GSocket) probe = wire_connect(path, PROBE_TIMEOUT, &failure);
  if (!probe && failure->code == G_IO_ERROR_CONNECTION_REFUSED)
    return unlink(path) == 0 || fail_with_errno(error);
  if (!probe && failure->code != G_IO_ERROR_WOULD_BLOCK)
    return fail(error, (GIOErrorEnum)failure->code, failure->message);
  return fail(error, G_IO_ERROR_ADDRESS_IN_USE, _("a companion is running already"));
}

static gboolean
start_listening(CompanionServer *self, GSocketAddress *address, GError **error)
{
  struct stat status;

  self->listener = g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, 0, error);
  if (!self->listener || !g_socket_bind(self->listener, address, FALSE, error))
    return FALSE;
  if (chmod(self->path, S_IRUSR | S_IWUSR) != 0 || lstat(self->path, &status) != 0)
    return fail_with_errno(error);
  self->inode = status.st_ino;
  g_socket_set_blocking(self->listener, FALSE);
  g_socket_set_listen_backlog(self->listener, BACKLOG);
  return g_socket_listen(self->listener, error);
}

static gboolean
claim_path(CompanionServer *self, GError **error)
{
  g_autofree char *folder_path = g_path_get_dirname(self->path);
  g_autoptr(GSocketAddress) address = wire_address_new(self->path, error);

  if (!address)
    return FALSE;
  if (g_mkdir_with_parents(folder_path, S_IRWXU) != 0)
    return fail_with_errno(error);

  int folder = open(folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0)
    return fail_with_errno(error);

  /* Without the lock, two companions that start together could both find the socket stale. */
  gboolean is_claimed =
      check_folder(folder, error) && (flock(folder, LOCK_EX) == 0 || fail_with_errno(error)) &&
      remove_stale_socket(self->path, error) && start_listening(self, address, error);
  close(folder);
  return is_claimed;
}

CompanionServer *
companion_server_new(const char *path, CompanionMessageFunc *take_message, gpointer data,
                     GError **error)
{
  static GSourceFuncs functions = { .dispatch = serve };
  g_autoptr(CompanionServer) self = (CompanionServer *)g_source_new(&functions, sizeof *self);

  self->path = g_strdup(path);
  self->take_message = take_message;
  self->data = data;
  if (!claim_path(self, error)) {
    g_autofree char *shown_path = g_filename_display_name(path);

    /* Translators: %s is the path of a socket. The reason follows. */
    g_prefix_error(error, _("cannot listen on %s: "), shown_path);
    return NULL;
  }
  g_source_add_unix_fd(&self->source, g_socket_get_fd(self->listener), G_IO_IN);
  g_source_set_priority(&self->source, PRIORITY);
  g_source_attach(&self->source, NULL);
  return g_steal_pointer(&self);
}

void
companion_server_free(CompanionServer *self)
{
  struct stat status;

  while (self->connections.head)
    drop_connection(self, self->connections.head->data);
  g_source_destroy(&self->source);
  /* If the socket was deleted, the one there now is another companion's. */
  if (self->inode != 0 && lstat(self->path, &status) == 0 && status.st_ino == self->inode)
    unlink(self->path);
  g_clear_object(&self->listener);
  g_free(self->path);
  g_source_unref(&self->source);
}
