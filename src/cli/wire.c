#include "cli/wire.h"

#include <string.h>
#include <unistd.h>

#define FIELD_COUNT 5
/* Of the fields of /proc/PID/stat, counted from the one after the name. */
#define STAT_STATE 0
#define STAT_PARENT 1
#define STAT_START_TIME 19
#define MOST_ANCESTORS 16
#define RETRY_PAUSE G_TIME_SPAN_MILLISECOND

static const char *const KINDS[] = {
  [WIRE_STATE] = "state",     [WIRE_EVENT] = "event",     [WIRE_END] = "end",
  [WIRE_PROCESS] = "process", [WIRE_PRESENT] = "present",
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

static char *
read_process_file(gint64 process, const char *name, gsize *length)
{
  g_autofree char *path = g_strdup_printf("/proc/%" G_GINT64_FORMAT "/%s", process, name);
  char *text = NULL;

  return g_file_get_contents(path, &text, length, NULL) ? text : NULL;
}

/* NULL if it has ended, or there is no /proc. */
static char *
stamp_process(gint64 process, gint64 *parent)
{
  g_autofree char *text = read_process_file(process, "stat", NULL);
  const char *name_end = text ? g_strrstr(text, ") ") : NULL;
  g_auto(GStrv) fields = g_strsplit(name_end ? name_end + 2 : "", " ", -1);

  if (g_strv_length(fields) <= STAT_START_TIME || *fields[STAT_STATE] == 'Z')
    return NULL;
  *parent = g_ascii_strtoll(fields[STAT_PARENT], NULL, 10);
  return g_strdup_printf("%" G_GINT64_FORMAT " %s", process, fields[STAT_START_TIME]);
}

/* Its program's name, or its script's if that is Node, with no folder or extension. */
static gboolean
is_named(gint64 process, const char *const *names)
{
  gsize length = 0;
  g_autofree char *words = read_process_file(process, "cmdline", &length);

  for (gsize i = 0; i < length; i += strlen(words + i) + 1) {
    g_autofree char *name = g_path_get_basename(words + i);

    name[strcspn(name, ".")] = '\0';
    if (words[i] != '-' && !g_str_equal(name, "node"))
      return g_strv_contains(names, name);
  }
  return FALSE;
}

char *
wire_stamp_ancestor(const char *const *names)
{
  gint64 next = getppid();

  for (int i = 0; i < MOST_ANCESTORS; i++) {
    gint64 process = next;
    g_autofree char *stamp = stamp_process(process, &next);

    if (!stamp || is_named(process, names))
      return g_steal_pointer(&stamp);
  }
  return NULL;
}

gboolean
wire_stamp_is_running(const char *stamp)
{
  gint64 parent;
  g_autofree char *current = stamp_process(g_ascii_strtoll(stamp, NULL, 10), &parent);

  return g_strcmp0(current, stamp) == 0;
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

GSocketAddress *
wire_address_new(const char *path, GError **error)
{
  g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
  gsize kept = g_unix_socket_address_get_path_len(G_UNIX_SOCKET_ADDRESS(address));

  /* GIO cuts a long path short without a word. */
  if (kept == strlen(path))
    return g_steal_pointer(&address);
  g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NAMETOOLONG,
              "the path is over the limit of %zu bytes; set %s to a shorter one", kept,
              WIRE_SOCKET_VARIABLE);
  return NULL;
}

gboolean
wire_check_peer(GSocket *socket, GError **error)
{
  g_autoptr(GCredentials) peer = g_socket_get_credentials(socket, NULL);

  if (peer && g_credentials_get_unix_user(peer, NULL) == geteuid())
    return TRUE;
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, "it is another user's");
  return FALSE;
}

GSocket *
wire_connect(const char *path, gint64 timeout, GError **error)
{
  gint64 deadline = g_get_monotonic_time() + timeout;
  g_autoptr(GSocketAddress) address = wire_address_new(path, error);
  g_autoptr(GSocket) socket =
      address ? g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, 0, error) : NULL;
  GError *failure = NULL;

  /* GSocket does not wait for room in a full backlog. */
  while (socket && !g_socket_connect(socket, address, NULL, &failure)) {
    if (failure->code != G_IO_ERROR_WOULD_BLOCK || g_get_monotonic_time() > deadline) {
      g_propagate_error(error, failure);
      return NULL;
    }
    g_clear_error(&failure);
    g_usleep(RETRY_PAUSE);
  }
  return socket && wire_check_peer(socket, error) ? g_steal_pointer(&socket) : NULL;
}
