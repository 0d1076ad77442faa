#include "listener.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/wire.h"

#define BACKLOG 128
#define PROBE_PATIENCE (100 * G_TIME_SPAN_MILLISECOND)

struct CompanionListener {
  char *path;
  int descriptor;
  ino_t inode; /* 0 until the socket is ours */
};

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
                "its folder must be yours, and closed to others (mode 700)");
  return TRUE;
}

static gboolean
remove_stale_socket(const char *path, GError **error)
{
  struct stat status;

  if (lstat(path, &status) != 0)
    return errno == ENOENT || fail_with_errno(error);
  if (!S_ISSOCK(status.st_mode))
    return fail(error, G_IO_ERROR_EXISTS, "something that is not a socket is there");

  int probe = wire_connect(path, PROBE_PATIENCE);
  if (probe < 0 && errno == ECONNREFUSED)
    return unlink(path) == 0 || fail_with_errno(error);
  if (probe < 0 && errno != EAGAIN)
    return fail_with_errno(error);
  if (probe >= 0)
    close(probe);
  return fail(error, G_IO_ERROR_ADDRESS_IN_USE, "a companion is running already");
}

static gboolean
start_listening(CompanionListener *self, const struct sockaddr_un *address, GError **error)
{
  struct stat status;

  self->descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (self->descriptor < 0 ||
      bind(self->descriptor, (const struct sockaddr *)address, sizeof *address) != 0 ||
      chmod(self->path, S_IRUSR | S_IWUSR) != 0 || listen(self->descriptor, BACKLOG) != 0 ||
      lstat(self->path, &status) != 0)
    return fail_with_errno(error);
  self->inode = status.st_ino;
  return TRUE;
}

static gboolean
claim_path(CompanionListener *self, GError **error)
{
  g_autofree char *folder_path = g_path_get_dirname(self->path);
  struct sockaddr_un address;

  if (!wire_fill_address(&address, self->path, error))
    return FALSE;
  if (g_mkdir_with_parents(folder_path, S_IRWXU) != 0)
    return fail_with_errno(error);

  int folder = open(folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0)
    return fail_with_errno(error);

  /* Without the lock, two companions that start together could both find the socket stale. */
  gboolean is_claimed =
      check_folder(folder, error) && (flock(folder, LOCK_EX) == 0 || fail_with_errno(error)) &&
      remove_stale_socket(self->path, error) && start_listening(self, &address, error);
  close(folder);
  return is_claimed;
}

CompanionListener *
companion_listener_new(const char *path, GError **error)
{
  CompanionListener *self = g_new0(CompanionListener, 1);

  self->path = g_strdup(path);
  self->descriptor = -1;
  if (claim_path(self, error))
    return self;

  g_autofree char *shown_path = g_filename_display_name(path);
  g_prefix_error(error, "cannot listen on %s: ", shown_path);
  companion_listener_free(self);
  return NULL;
}

void
companion_listener_free(CompanionListener *self)
{
  struct stat status;

  /* If the socket was deleted, the one there now is another companion's. */
  if (self->inode != 0 && lstat(self->path, &status) == 0 && status.st_ino == self->inode)
    unlink(self->path);
  if (self->descriptor >= 0)
    close(self->descriptor);
  g_free(self->path);
  g_free(self);
}

int
companion_listener_get_descriptor(const CompanionListener *self)
{
  return self->descriptor;
}

int
companion_listener_accept(CompanionListener *self)
{
  int connection = accept(self->descriptor, NULL, NULL);

  if (connection < 0)
    return -1;
  if (wire_peer_is_user(connection) && g_unix_set_fd_nonblocking(connection, TRUE, NULL))
    return connection;
  close(connection);
  return -1;
}
