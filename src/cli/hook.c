/* `mien hook`: turns its input into messages for the companion.
 *
 * An agent waits for its hook, reads what it prints, and acts on its status. So the command itself
 * only waits a moment for a worker, which may block or fail with no harm done. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent/framer.h"
#include "agent/hooks.h"
#include "base/limit.h"
#include "cli/cli.h"
#include "cli/install.h"
#include "cli/wire.h"

#define CHUNK_BYTES 65536
#define MOST_DESCRIPTORS 256
/* To wait at all keeps an agent's events in order. */
#define WAIT_MILLISECONDS 250
/* For input that no writer will end, such as a device. */
#define WORKER_SECONDS 5
/* Enough for a companion that is only busy. One that takes longer is not waited for again. */
#define SEND_TIMEOUT (500 * G_TIME_SPAN_MILLISECOND)
#define PAUSE_AFTER_STALL G_TIME_SPAN_SECOND

/* A hook may be run through a wrapper that ends at once, so only an agent's own name will do. */
static const char *const AGENT_PROGRAMS[] = { "claude", "codex", "gemini", NULL };
static const char *const RESTING_STATES[] = { "idle", "success", "error", NULL };

typedef struct {
  char *from, *name, *event;
} Options;

typedef struct {
  MienTracker *tracker; /* NULL without a format that is known */
  const char *agent;
  const char *name;
  const char *folder;    /* of the event being read, if it tells */
  guint64 stream_length; /* the events that the tracker has taken */
  GHashTable *streamed;  /* from a conversation's id to whether it is at rest */
  GSocket *socket;       /* made when it is needed, so a companion may come and go */
  gboolean is_stalled;
  gint64 next_attempt;
} Relay;

static volatile sig_atomic_t was_interrupted;

static gboolean
reach_companion(Relay *self)
{
  g_autoptr(GError) error = NULL;

  if (self->socket || g_get_monotonic_time() < self->next_attempt)
    return self->socket != NULL;

  g_autofree char *path = wire_socket_path();
  self->socket = wire_connect(path, SEND_TIMEOUT, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
    self->next_attempt = g_get_monotonic_time() + PAUSE_AFTER_STALL;
  return self->socket != NULL;
}

/* FALSE if the connection is of no more use. The companion discards a line that is cut short. */
static gboolean
send_line(Relay *self, const char *line)
{
  g_autoptr(GError) error = NULL;
  GOutputVector vector = { line, strlen(line) };
  gsize sent = 0;
  GPollableReturn result =
      g_socket_send_message_with_timeout(self->socket, NULL, &vector, 1, NULL, 0, 0,
                                         self->is_stalled ? 0 : SEND_TIMEOUT, &sent, NULL, &error);

  self->is_stalled = result == G_POLLABLE_RETURN_WOULD_BLOCK ||
                     g_error_matches(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
  return sent == vector.size || self->is_stalled;
}

/* Drops a message that the companion does not take: to wait for it would fill the pipe, and so
 * hold up the agent at the other end. */
static void
send_message(Relay *self, const WireMessage *message)
{
  g_autofree char *line = wire_format(message);

  /* Only a send tells that the last companion has gone, and there may be a new one. */
  for (int attempt = 0; line && attempt < 2; attempt++) {
    if (!reach_companion(self) || send_line(self, line))
      return;
    g_clear_object(&self->socket);
  }
}

/* Only the last part of a folder's path is sent. */
static char *
choose_name(const Relay *self)
{
  if (self->name)
    return g_strdup(self->name);
  if (self->folder && *self->folder)
    return g_path_get_basename(self->folder);

  g_autofree char *current = g_get_current_dir();
  return g_path_get_basename(current);
}

static void
relay_state(const char *conversation, MienStatus status, gboolean is_change, gpointer data)
{
  Relay *self = data;
  g_autofree char *id = mien_hook_plain_id(conversation);
  g_autofree char *name = choose_name(self);

  send_message(self, &(WireMessage){ WIRE_STATE, id, self->agent, name,
                                     status.activity ? status.activity : status.state });
  if (g_hash_table_size(self->streamed) < MIEN_MAX_CONVERSATIONS ||
      g_hash_table_contains(self->streamed, id))
    g_hash_table_insert(self->streamed, g_steal_pointer(&id),
                        GINT_TO_POINTER(g_strv_contains(RESTING_STATES, status.state)));
}

/* Each event of a hook starts a new process, so the companion must keep the adapter. */
static void
relay_hook_event(Relay *self, const MienProtocol *protocol, MienEvent *event)
{
  const char *conversation = mien_protocol_conversation(protocol, event);
  g_autofree char *id = mien_hook_plain_id(conversation ? conversation : "default");
  g_autofree char *name = choose_name(self);
  g_autofree char *outline = mien_hook_outline(event);
  g_autofree char *process = wire_stamp_ancestor(AGENT_PROGRAMS);
  /* Codex's hooks look like Claude Code's, so only --from tells whose they are. */
  const char *agent = protocol == &mien_claude_code ? self->agent : protocol->title;

  send_message(self, &(WireMessage){ WIRE_EVENT, id, agent, name, outline });
  if (process)
    send_message(self, &(WireMessage){ WIRE_PROCESS, id, .body = process });
  if (g_strcmp0(mien_event_string(event, "hook_event_name"), "SessionEnd") == 0)
    send_message(self, &(WireMessage){ .kind = WIRE_END, .conversation = id });
}

/* An object is a hook's event, a line of `mien events`, or else an event of the given format. */
static void
take_object(const GString *text, guint64 line, gpointer data)
{
  Relay *self = data;
  g_autoptr(MienEvent) object = text ? mien_event_new(text, NULL) : NULL;

  if (!object)
    return;

  const char *conversation = mien_event_string(object, "conversation");
  MienStatus status = { mien_event_string(object, "state"), mien_event_string(object, "activity") };
  const MienProtocol *hook = mien_hook_protocol(object);

  /* OpenCode's global stream names the directory of each event. */
  self->folder = mien_event_string(object, mien_event_has(object, "cwd") ? "cwd" : "directory");
  if (hook) {
    relay_hook_event(self, hook, object);
  } else if (conversation && status.state) {
    relay_state(conversation, status, TRUE, self);
  } else if (self->tracker) {
    self->stream_length++;
    mien_tracker_take(self->tracker, object, NULL);
  }
  self->folder = NULL;
}

/* Ends all the conversations after an interruption, or at the end of an agent's own stream.
 * Otherwise a busy one stays, because a script may send each state or event through its own pipe.
 */
static void
end_conversations(Relay *self)
{
  GHashTableIter iter;
  gpointer id;
  gpointer is_at_rest;

  g_hash_table_iter_init(&iter, self->streamed);
  while (g_hash_table_iter_next(&iter, &id, &is_at_rest)) {
    if (is_at_rest || was_interrupted || self->stream_length > 1)
      send_message(self, &(WireMessage){ .kind = WIRE_END, .conversation = id });
  }
}

/* Whatever is not understood is passed over. */
static void
parse_options(char **arguments, Options *options)
{
  g_autofree char *formats = g_strjoinv(", ", (char **)mien_protocol_names);
  const GOptionEntry entries[] = {
    CLI_TEXT("from", 0, &options->from, "FORMAT", formats),
    CLI_TEXT("name", 0, &options->name, "TEXT", "A name to show instead of the folder's"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      "[EVENT]",
      "Hands a hook's event, or the lines of 'mien events', to mien-companion.\n"
      "Reads standard input unless EVENT is given. Prints nothing, and always succeeds,\n"
      "except with --install, --uninstall or --status.",
      entries);
  g_auto(GStrv) words = g_strdupv(arguments);
  const char *last = arguments[g_strv_length(arguments) - 1];

  g_option_context_add_main_entries(context, install_options, NULL);
  g_option_context_set_help_enabled(context,
                                    g_strv_length(arguments) == 2 &&
                                        (g_str_equal(last, "--help") || g_str_equal(last, "-h")));
  g_option_context_set_ignore_unknown_options(context, TRUE);
  g_option_context_parse_strv(context, &words, NULL);
  if (*last == '{')
    options->event = g_strdup(last);
}

/* An agent also waits for the hook's output to close, so the worker must not hold it open. A
 * standard stream that was closed is filled too, or a later descriptor would take its number. */
static gboolean
silence_output(void)
{
  int null = open("/dev/null", O_RDWR);

  if (null < 0 || dup2(null, STDOUT_FILENO) < 0 || dup2(null, STDERR_FILENO) < 0)
    return FALSE;
  if (null > STDERR_FILENO)
    close(null);
  return TRUE;
}

/* One of them may be the writing end of the worker's own input, which would then never close. */
static void
close_inherited_descriptors(void)
{
  for (int descriptor = STDERR_FILENO + 1; descriptor < MOST_DESCRIPTORS; descriptor++)
    close(descriptor);
}

/* Node gives its children sockets for pipes. */
static gboolean
input_is_a_pipe(void)
{
  struct stat status;

  return fstat(STDIN_FILENO, &status) == 0 &&
         (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

static void
note_interruption(int number)
{
  was_interrupted = TRUE;
}

static void
catch_interruptions(void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  struct sigaction action = { .sa_handler = note_interruption };

  sigemptyset(&action.sa_mask);
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    sigaction(numbers[i], &action, NULL);
}

static void
read_input(MienFramer *framer)
{
  g_autofree char *chunk = g_malloc(CHUNK_BYTES);
  struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };

  while (!was_interrupted) {
    gssize length = read(STDIN_FILENO, chunk, CHUNK_BYTES);

    if (length > 0)
      mien_framer_feed(framer, chunk, (gsize)length);
    else if (length < 0 && errno == EAGAIN)
      poll(&input, 1, -1);
    else if (length == 0 || errno != EINTR)
      return;
  }
}

static void
work(const Options *options)
{
  const MienProtocol *protocol = options->from ? mien_protocol_find(options->from, NULL) : NULL;
  g_autoptr(GHashTable) streamed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Relay relay = { .agent = protocol ? protocol->title : NULL,
                  .name = options->name,
                  .streamed = streamed };
  MienFramer *framer = mien_framer_new(take_object, &relay);

  relay.tracker = protocol ? mien_tracker_new(protocol, relay_state, &relay) : NULL;
  catch_interruptions();
  if (options->event || !input_is_a_pipe())
    alarm(WORKER_SECONDS);

  if (options->event)
    mien_framer_feed(framer, options->event, strlen(options->event));
  else if (!isatty(STDIN_FILENO))
    read_input(framer);
  mien_framer_finish(framer);
  if (relay.tracker)
    mien_tracker_finish(relay.tracker);
  end_conversations(&relay);

  mien_framer_free(framer);
  g_clear_pointer(&relay.tracker, mien_tracker_free);
  g_clear_object(&relay.socket);
}

/* The worker's end of the pipe closes when it exits, which can be waited for with a limit. */
static void
run_worker(const Options *options)
{
  int ends[2];

  if (pipe(ends) != 0)
    return;

  pid_t worker = fork();
  if (worker == 0) {
    work(options);
    return;
  }

  close(ends[1]);
  if (worker > 0 && poll(&(struct pollfd){ ends[0], POLLIN, 0 }, 1, WAIT_MILLISECONDS) > 0)
    waitpid(worker, NULL, 0);
}

gboolean
cli_hook(char **arguments, GError **error)
{
  Options options = { 0 };

  if (install_is_wanted(arguments))
    return install_run(arguments, error);

  parse_options(arguments, &options);
  close_inherited_descriptors();
  if (silence_output())
    run_worker(&options);

  g_free(options.from);
  g_free(options.name);
  g_free(options.event);
  return TRUE;
}
