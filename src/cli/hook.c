/* An agent waits for its hook, reads what it prints, and acts on its status. So the command itself
 * only waits a moment for a worker, which may block or fail with no harm done. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent/protocol.h"
#include "cli/cli.h"
#include "cli/hook-relay.h"

#define CHUNK_BYTES 65536
#define MOST_DESCRIPTORS 256
/* To wait at all keeps an agent's events in order. */
#define WAIT_MILLISECONDS 250
/* For input that no writer will end, such as a device. */
#define WORKER_SECONDS 5

typedef struct {
  char *from, *name, *event;
} Options;

static volatile sig_atomic_t was_interrupted;

static gboolean
asks_for_help(char **arguments)
{
  return g_strv_length(arguments) == 2 &&
         g_strv_contains((const char *[]){ "--help", "-h", NULL }, arguments[1]);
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
      "Reads standard input unless EVENT is given. Prints nothing, and always succeeds.",
      entries);
  g_auto(GStrv) words = g_strdupv(arguments);
  const char *last = arguments[g_strv_length(arguments) - 1];

  g_option_context_set_help_enabled(context, asks_for_help(arguments));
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
relay_input(HookRelay *relay)
{
  g_autofree char *chunk = g_malloc(CHUNK_BYTES);
  struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };

  while (!was_interrupted) {
    gssize length = read(STDIN_FILENO, chunk, CHUNK_BYTES);

    if (length > 0)
      hook_relay_feed(relay, chunk, (gsize)length);
    else if (length < 0 && errno == EAGAIN)
      poll(&input, 1, -1);
    else if (length == 0 || errno != EINTR)
      return;
  }
}

static void
work(const Options *options)
{
  g_autoptr(HookRelay) relay = hook_relay_new(options->from, options->name);

  catch_interruptions();
  if (options->event || !input_is_a_pipe())
    alarm(WORKER_SECONDS);

  if (options->event)
    hook_relay_feed(relay, options->event, strlen(options->event));
  else if (!isatty(STDIN_FILENO))
    relay_input(relay);
  hook_relay_finish(relay, was_interrupted);
}

/* The worker's end of the lifeline closes when it exits, which can be waited for with a limit. */
static void
run_worker(const Options *options)
{
  int lifeline[2];

  if (pipe(lifeline) != 0)
    return;

  pid_t worker = fork();
  if (worker == 0) {
    work(options);
    return;
  }

  close(lifeline[1]);
  if (worker > 0 && poll(&(struct pollfd){ lifeline[0], POLLIN, 0 }, 1, WAIT_MILLISECONDS) > 0)
    waitpid(worker, NULL, 0);
}

gboolean
cli_hook(char **arguments, GError **error)
{
  Options options = { 0 };

  parse_options(arguments, &options);
  close_inherited_descriptors();
  if (silence_output())
    run_worker(&options);

  g_free(options.from);
  g_free(options.name);
  g_free(options.event);
  return TRUE;
}
