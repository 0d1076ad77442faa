#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "cli/shell.h"

#define SOCKET_VARIABLE "MIEN_COMPANION_SOCKET"
#define SOCKET "test.socket"
/* The limits are only there to end a failing test. */
#define HOOK "timeout 60 mien hook"
#define POLL_LIMIT 60000

#define STOP "{\"hook_event_name\":\"Stop\",\"session_id\":\"a1\",\"cwd\":\"/home/site\"}"
#define STOP_OUTLINE "{\"hook_event_name\":\"Stop\",\"session_id\":\"a1\"}"
#define THINKING "{\"conversation\":\"c\",\"state\":\"thinking\"}"

static void
enter(void)
{
  shell_enter();
  g_setenv(SOCKET_VARIABLE, SOCKET, TRUE);
}

TestSuite(hook, .init = enter, .fini = shell_leave);

static int
listen_with_backlog(int backlog)
{
  struct sockaddr_un address = { .sun_family = AF_UNIX, .sun_path = SOCKET };
  int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

  unlink(SOCKET);
  cr_assert_eq(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
  cr_assert_eq(listen(listener, backlog), 0);
  return listener;
}

static gboolean
is_readable(int descriptor, int milliseconds)
{
  return poll(&(struct pollfd){ descriptor, POLLIN, 0 }, 1, milliseconds) == 1;
}

static int
accept_hook(int listener)
{
  cr_assert(is_readable(listener, POLL_LIMIT), "no hook connected");

  int connection = accept(listener, NULL, NULL);
  fcntl(connection, F_SETFD, FD_CLOEXEC);
  return connection;
}

/* Up to and with the byte `last`, or to the end. */
static char *
read_until(int connection, char last)
{
  GString *text = g_string_new(NULL);
  char byte = ' ';

  while (byte != last && is_readable(connection, POLL_LIMIT) && read(connection, &byte, 1) == 1)
    g_string_append_c(text, byte);
  return g_string_free(text, FALSE);
}

static char *
receive_from(const char *line)
{
  int listener = listen_with_backlog(1);

  shell_run("%s", line);

  int connection = accept_hook(listener);
  char *text = read_until(connection, '\0');
  close(connection);
  close(listener);
  return text;
}

static void
assert_sends(const char *line, const char *expected)
{
  g_autofree char *sent = receive_from(line);
  /* An agent may be running these tests. */
  g_autoptr(GRegex) process = g_regex_new("^process\t.*\n", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *text = g_regex_replace_literal(process, sent, -1, 0, "", 0, NULL);

  cr_assert_str_eq(text, expected, "%s sent\n%s\nand not\n%s", line, text, expected);
}

static void
assert_next_line(int connection, const char *expected)
{
  g_autofree char *line = read_until(connection, '\n');

  cr_assert_str_eq(line, expected);
}

/* Runs a line on a pipe that stays open until the result is closed. */
static int
run_on_open_pipe(const char *line)
{
  shell_run("mkfifo input");

  int input = open("input", O_RDWR | O_CLOEXEC);
  shell_run("%s < input", line);
  return input;
}

static void
write_line(int descriptor, const char *text)
{
  g_autofree char *line = g_strconcat(text, "\n", NULL);

  cr_assert_eq(write(descriptor, line, strlen(line)), (gssize)strlen(line));
}

Test(hook, sends_an_event_with_its_agent_and_folder)
{
  assert_sends("printf %s '" STOP "' | " HOOK " --from claude-code",
               "event\ta1\tClaude Code\tsite\t" STOP_OUTLINE "\n");
  assert_sends("echo '" STOP "' | " HOOK " --name 'My\tapp'",
               "event\ta1\t\tMy app\t" STOP_OUTLINE "\n");
}

Test(hook, takes_a_notification_as_its_last_argument)
{
  assert_sends(HOOK " '{\"type\":\"agent-turn-complete\",\"thread-id\":\"t\",\"cwd\":\"/p\","
                    "\"input-messages\":[\"secret\"]}' <&- >&- 2>&-",
               "event\tt\tCodex\tp\t{\"type\":\"agent-turn-complete\",\"thread-id\":\"t\"}\n");
}

Test(hook, sends_none_of_the_text)
{
  write_text("event.json",
             "{\"hook_event_name\":\"PostToolBatch\",\"session_id\":\"a1\",\"prompt\":\"secret\","
             "\"cwd\":\"/secret/site\",\"transcript_path\":\"secret\",\"message\":\"secret\","
             "\"tool_input\":{\"command\":\"secret\"},\"tool_response\":\"secret\","
             "\"prompt_response\":\"secret\",\"client\":\"secret\","
             "\"background_tasks\":[{\"id\":\"b\",\"command\":\"secret\"}],"
             "\"tool_calls\":[{\"tool_use_id\":\"t1\",\"tool_input\":\"secret\"}]}");

  g_autofree char *text = receive_from(HOOK " < event.json");
  assert_contains(text, "\"tool_calls\":[{\"tool_use_id\":\"t1\"}]");
  cr_assert_null(strstr(text, "secret"), "%s", text);
}

Test(hook, knows_gemini_by_its_events)
{
  assert_sends("echo '{\"hook_event_name\":\"BeforeAgent\"}' | " HOOK
               " --from claude-code --name n",
               "event\tdefault\tGemini CLI\tn\t{\"hook_event_name\":\"BeforeAgent\"}\n");
}

Test(hook, finds_its_agent_behind_wrappers)
{
  shell_need("bash");
  write_text("event", STOP);

  g_autofree char *text = receive_from("bash -c 'echo $$ > pid; exec -a /bin/codex bash -c \"" HOOK
                                       " --from gemini < event; :\"'");
  g_autofree char *pid = read_text("pid");
  g_autofree char *expected = g_strdup_printf("\nprocess\ta1\t\t\t%s ", g_strchomp(pid));
  assert_contains(text, expected);
}

#define BUSY(directory, session)                                                                   \
  "{\"directory\":\"" directory "\",\"payload\":{\"type\":\"session.status\","                     \
  "\"properties\":{\"sessionID\":\"" session "\",\"status\":{\"type\":\"busy\"}}}}\n"

Test(hook, names_the_directories_of_a_global_stream_and_ends_with_it)
{
  write_text("events", BUSY("/home/site", "a") BUSY("/home/app", "b"));

  g_autofree char *text = receive_from(HOOK " --from opencode < events");
  assert_contains(text, "state\ta\tOpenCode\tsite\tthinking\nstate\tb\tOpenCode\tapp\tthinking\n");
  assert_contains(text, "end\ta\t");
  assert_contains(text, "end\tb\t");
}

Test(hook, shortens_a_huge_event)
{
  g_autofree char *text = receive_from(
      "(printf '{\"hook_event_name\":\"Stop\",\"session_id\":\"%04000d\",\"prompt\":\"' 0; "
      "head -c 3000000 /dev/zero | tr '\\0' x; echo '\"}') | " HOOK);

  assert_contains(text, "\"Stop\"");
  cr_assert_lt(strlen(text), 400);
}

Test(hook, sends_an_event_of_any_depth)
{
  g_autofree char *opening = g_strnfill(5000, '[');
  g_autofree char *closing = g_strnfill(5000, ']');
  g_autofree char *events =
      g_strdup_printf("{\"a\":%s%s,%s\n{\n\"a\":%s%s,\"type\":\"turn.started\"\n}\n", opening,
                      closing, &STOP[1], opening, closing);

  write_text("events", events);
  assert_sends(HOOK " --from codex --name n < events",
               "event\ta1\tCodex\tn\t" STOP_OUTLINE "\nstate\tdefault\tCodex\tn\tthinking\n"
               "state\tdefault\tCodex\tn\tidle\nend\tdefault\t\t\t\n");
}

Test(hook, passes_over_wrong_options_and_garbage)
{
  assert_sends("printf 'garbage\\n\\377\\0\\n[1]\\n{\"a\":\\n%s' '" STOP "' | " HOOK
               " --colour red -x word --from nobody --help",
               "event\ta1\t\tsite\t" STOP_OUTLINE "\n");
  assert_sends("echo '" STOP "' | " HOOK " --from", "event\ta1\t\tsite\t" STOP_OUTLINE "\n");
}

Test(hook, relays_mien_events_and_ends_what_is_at_rest)
{
  write_text("run", "{\"type\":\"thread.started\",\"thread_id\":\"t\"}\n"
                    "{\"type\":\"item.started\",\"item\":{\"type\":\"command_execution\"}}\n"
                    "{\"type\":\"turn.completed\"}\n");
  assert_sends("mkdir app; mien events --from codex < run | "
               "(cd app; " SOCKET_VARIABLE "=../" SOCKET " " HOOK ")",
               "state\tt\t\tapp\tidle\nstate\tt\t\tapp\trunning\nstate\tt\t\tapp\tsuccess\n"
               "end\tt\t\t\t\n");
  assert_sends(HOOK " --from codex --name n < run",
               "state\tt\tCodex\tn\tidle\nstate\tt\tCodex\tn\trunning\n"
               "state\tt\tCodex\tn\tsuccess\nend\tt\t\t\t\n");
  assert_sends("echo '" THINKING "' | " HOOK " --name n", "state\tc\t\tn\tthinking\n");
}

Test(hook, returns_while_its_pipe_lives_on_and_outlasts_a_companion)
{
  int input = run_on_open_pipe(HOOK " --name n");

  for (int companion = 0; companion < 2; companion++) {
    int listener = listen_with_backlog(1);

    write_line(input, THINKING);

    int connection = accept_hook(listener);
    assert_next_line(connection, "state\tc\t\tn\tthinking\n");
    close(connection);
    close(listener);
  }
  close(input);
}

Test(hook, does_not_keep_its_own_input_open)
{
  assert_sends("mkfifo input; exec 3<> input; printf %s '" STOP "' >&3; " HOOK " < input",
               "event\ta1\t\tsite\t" STOP_OUTLINE "\n");
}

Test(hook, ends_an_interrupted_stream)
{
  int listener = listen_with_backlog(1);
  int input = run_on_open_pipe("setsid -w sh -c 'echo $$ > group; exec mien hook --name n'");

  write_line(input, THINKING);

  int connection = accept_hook(listener);
  assert_next_line(connection, "state\tc\t\tn\tthinking\n");
  shell_run("kill -INT -$(cat group)");
  close(input);
  assert_next_line(connection, "end\tc\t\t\t\n");
}

Test(hook, is_silent_without_a_companion)
{
  shell_run("echo '" STOP "' | " HOOK);
  shell_run("echo '" STOP "' | " SOCKET_VARIABLE "=$(printf %%0200d 0) " HOOK);
  close(listen_with_backlog(1));
  shell_run("echo '" STOP "' | " HOOK);
  assert_prints("ls", SOCKET "\n");
}

Test(hook, sends_nothing_for_input_that_is_no_event)
{
  int listener = listen_with_backlog(1);
  int terminal = posix_openpt(O_RDWR | O_NOCTTY);

  cr_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  shell_run(HOOK " < %s", ptsname(terminal));
  shell_run(HOOK " <&-; " HOOK " < .; " HOOK " '{' < /dev/null");
  shell_run("head -c 40000000 /dev/zero | " HOOK);
  cr_assert_not(is_readable(listener, 0));
}

/* More than the socket's buffer and the pipe's hold together. */
#define FLOOD "yes '" THINKING "' 2>&- | head -n 20000 | " HOOK

Test(hook, drains_its_pipe_when_the_companion_does_not_read)
{
  int listener = listen_with_backlog(0);

  shell_run(FLOOD);
  cr_assert(is_readable(listener, 0), "the backlog is not full");
  shell_run(FLOOD);
  shell_run("echo '" STOP "' | " HOOK);
}
