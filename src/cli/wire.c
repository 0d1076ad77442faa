/* For struct ucred. */
#define _GNU_SOURCE

#include "cli/wire.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#define FIELD_COUNT 5

static const char *const KINDS[] = {
  [WIRE_STATE] = "state",
  [WIRE_EVENT] = "event",
  [WIRE_END] = "end",
  [WIRE_PRESENT] = "present",
};

static gboolean
breaks_a_line(gunichar character)
{
  GUnicodeType type = g_unichar_type(character);

  return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
         type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

static void
append_field(GString *line, const char *text, gsize most_bytes)
{
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);

  g_string_append_c(line, '\t');
  for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
    gunichar character = g_utf8_get_char(next);

    if ((gsize)(g_utf8_next_char(next) - valid) > most_bytes)
      break;
    g_string_append_unichar(line, breaks_a_line(character) ? ' ' : character);
  }
}

char *
wire_format(const WireMessage *message)
{
  GString *line = g_string_new(KINDS[message->kind]);

  append_field(line, message->conversation, WIRE_MAX_FIELD_BYTES);
  append_field(line, message->agent, WIRE_MAX_FIELD_BYTES);
  append_field(line, message->name, WIRE_MAX_FIELD_BYTES);
  append_field(line, message->body, WIRE_MAX_LINE_BYTES);
  g_string_append_c(line, '\n');
  return g_string_free(line, line->len > WIRE_MAX_LINE_BYTES);
}

static gboolean
is_clean(const char *field, gsize most_bytes)
{
  for (const char *next = field; *next; next = g_utf8_next_char(next)) {
    if (breaks_a_line(g_utf8_get_char(next)))
      return FALSE;
  }
  return strlen(field) <= most_bytes;
}

static gboolean
split_fields(char *next, const char **fields)
{
  for (int i = 0; i < FIELD_COUNT - 1; i++) {
    char *tab = strchr(next, '\t');

    if (!tab)
      return FALSE;
    *tab = '\0';
    if (!is_clean(next, WIRE_MAX_FIELD_BYTES))
      return FALSE;
    fields[i] = next;
    next = tab + 1;
  }
  fields[FIELD_COUNT - 1] = next;
  return is_clean(next, WIRE_MAX_LINE_BYTES);
}

gboolean
wire_parse(char *line, gsize length, WireMessage *message)
{
  const char *fields[FIELD_COUNT];

  if (!g_utf8_validate_len(line, length, NULL) || !split_fields(line, fields))
    return FALSE;
  for (gsize kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
    if (g_str_equal(fields[0], KINDS[kind])) {
      *message = (WireMessage){ (WireKind)kind, fields[1], fields[2], fields[3], fields[4] };
      return kind == WIRE_PRESENT || *message->conversation;
    }
  }
  return FALSE;
}

/* Without XDG_RUNTIME_DIR, GLib gives the user's cache folder, and never a shared one. */
char *
wire_socket_path(void)
{
  const char *chosen = g_getenv(WIRE_SOCKET_VARIABLE);

  if (chosen && *chosen)
    return g_strdup(chosen);
  return g_build_filename(g_get_user_runtime_dir(), "mien", "companion.socket", NULL);
}

gboolean
wire_fill_address(struct sockaddr_un *address, const char *path, GError **error)
{
  *address = (struct sockaddr_un){ .sun_family = AF_UNIX };
  if (g_strlcpy(address->sun_path, path, sizeof address->sun_path) < sizeof address->sun_path)
    return TRUE;

  g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NAMETOOLONG,
              "the path is over the limit of %zu bytes; set %s to a shorter one",
              sizeof address->sun_path - 1, WIRE_SOCKET_VARIABLE);
  return FALSE;
}

gboolean
wire_peer_is_user(int descriptor)
{
#ifdef __linux__
  struct ucred peer;
  socklen_t size = sizeof peer;

  return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.uid == geteuid();
#else
  uid_t user;
  gid_t group;

  return getpeereid(descriptor, &user, &group) == 0 && user == geteuid();
#endif
}

/* Returns 0 or an errno. */
static int
connect_to_user(int descriptor, const char *path, gint64 patience)
{
  struct timeval timeout = { patience / G_USEC_PER_SEC, patience % G_USEC_PER_SEC };
  struct sockaddr_un address;

  if (!wire_fill_address(&address, path, NULL))
    return ENAMETOOLONG;
  if (setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) != 0 ||
      connect(descriptor, (struct sockaddr *)&address, sizeof address) != 0)
    return errno;
  return wire_peer_is_user(descriptor) ? 0 : EACCES;
}

int
wire_connect(const char *path, gint64 patience)
{
  int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

  if (descriptor < 0)
    return -1;

  int failure = connect_to_user(descriptor, path, patience);
  if (failure == 0)
    return descriptor;
  close(descriptor);
  errno = failure;
  return -1;
}
