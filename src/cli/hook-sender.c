#include "cli/hook-sender.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Enough for a companion that is only busy. One that lets it pass is not waited for again. */
#define PATIENCE (500 * G_TIME_SPAN_MILLISECOND)
#define PAUSE_AFTER_STALL G_TIME_SPAN_SECOND

struct HookSender {
  char *path;
  int descriptor;
  gboolean is_stalled;
  gint64 next_attempt;
};

HookSender *
hook_sender_new(void)
{
  HookSender *self = g_new0(HookSender, 1);

  self->path = wire_socket_path();
  self->descriptor = -1;
  return self;
}

static void
hang_up(HookSender *self)
{
  if (self->descriptor >= 0)
    close(self->descriptor);
  self->descriptor = -1;
}

void
hook_sender_free(HookSender *self)
{
  hang_up(self);
  g_free(self->path);
  g_free(self);
}

static gboolean
reach_companion(HookSender *self)
{
  if (self->descriptor >= 0)
    return TRUE;
  if (g_get_monotonic_time() < self->next_attempt)
    return FALSE;

  self->descriptor = wire_connect(self->path, PATIENCE);
  if (self->descriptor < 0 && errno == EAGAIN)
    self->next_attempt = g_get_monotonic_time() + PAUSE_AFTER_STALL;
  return self->descriptor >= 0;
}

/* FALSE if the connection is of no more use. The companion discards a line that is cut short. */
static gboolean
send_line(HookSender *self, const char *line)
{
  gssize length = (gssize)strlen(line);
  int flags = MSG_NOSIGNAL | (self->is_stalled ? MSG_DONTWAIT : 0);
  gssize sent = send(self->descriptor, line, (gsize)length, flags);

  self->is_stalled = sent < 0 && errno == EAGAIN;
  return sent == length || self->is_stalled;
}

void
hook_sender_send(HookSender *self, const WireMessage *message)
{
  g_autofree char *line = wire_format(message);

  /* Only a send tells that the last companion has gone, and there may be a new one. */
  for (int attempt = 0; line && attempt < 2; attempt++) {
    if (!reach_companion(self) || send_line(self, line))
      return;
    hang_up(self);
  }
}
