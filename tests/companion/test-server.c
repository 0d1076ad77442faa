#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "place.h"
#include "server.h"

#define OTHER_USER 65534

static CompanionServer *server;
static GString *heard;

static void
enter(void)
{
  place_enter();
  heard = g_string_new(NULL);
}

static void
leave(void)
{
  g_clear_pointer(&server, companion_server_free);
  shell_leave();
}

TestSuite(server, .init = enter, .fini = leave);

static void
hear(const WireMessage *message, gpointer unused)
{
  g_string_append_printf(heard, "%s=%s ", message->conversation, message->body);
}

static void
start(void)
{
  assert_ok(server = companion_server_new(SOCKET, hear, NULL, &error));
}

static void
assert_hears(const char *expected)
{
  wait_until(heard->len >= strlen(expected));
  cr_assert_str_eq(heard->str, expected);
  g_string_truncate(heard, 0);
}

static void
send_alone(const char *text)
{
  int connection = place_connect();

  place_send_text(connection, text);
  close(connection);
}

static gboolean
is_hung_up(int connection)
{
  char byte;

  return recv(connection, &byte, 1, MSG_DONTWAIT) == 0 || errno == ECONNRESET;
}

static void
assert_cannot_listen(const char *path, const char *text)
{
  g_autoptr(GError) error = NULL;

  cr_assert_null(companion_server_new(path, hear, NULL, &error));
  assert_contains(error->message, path);
  assert_contains(error->message, text);
}

Test(server, only_the_user_can_open_the_socket)
{
  start();
  assert_prints("stat -c %a run " SOCKET, "700\n600\n");
  g_clear_pointer(&server, companion_server_free);
  assert_prints("ls run", "");
}

Test(server, both_ends_refuse_another_user)
{
  if (geteuid() != 0)
    cr_skip_test("only root can be two users");

  start();

  int connection = socket(AF_UNIX, SOCK_STREAM, 0);
  struct sockaddr_un address = { .sun_family = AF_UNIX, .sun_path = SOCKET };

  shell_run("chmod 777 . run " SOCKET);
  cr_assert_eq(seteuid(OTHER_USER), 0);
  cr_expect_null(wire_connect(SOCKET, SECOND, NULL));
  cr_expect_eq(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
  cr_assert_eq(seteuid(0), 0);

  place_send_text(connection, "state\tother\t\t\tidle\n");
  wait_until(is_hung_up(connection));
  cr_assert_str_empty(heard->str);
}

Test(server, refuses_a_bad_place)
{
  g_autofree char *long_path = g_strdup_printf("run/%0120d", 0);

  shell_run("mkdir -m 755 open; mkdir -m 700 run; echo kept > run/file");
  assert_cannot_listen("open/socket", "mode 700");
  assert_cannot_listen("run/file", "not a socket");
  assert_cannot_listen("run/file/socket", "Not a directory");
  assert_cannot_listen(long_path, "set MIEN_COMPANION_SOCKET to a shorter one");
  assert_prints("cat run/*; ls open", "kept\n");
}

Test(server, a_second_one_leaves_the_socket_alone)
{
  start();
  assert_cannot_listen(SOCKET, "running already");
  send_alone("state\ta\t\t\tidle\n");
  assert_hears("a=idle ");
}

Test(server, keeps_the_order_of_successive_connections)
{
  start();

  g_autoptr(GString) expected = g_string_new(NULL);

  for (int i = 0; i < 300; i++) {
    g_autofree char *line = g_strdup_printf("state\ta\t\t\t%d\n", i);

    send_alone(line);
    g_string_append_printf(expected, "a=%d ", i);
  }
  assert_hears(expected->str);
}

Test(server, skips_garbage_and_joins_a_line_that_is_cut)
{
  static const char garbage[] = "\n\t\t\t\t\nstate\nstate\t\t\t\tno id\njump\ta\t\t\tidle\n"
                                "state\ta\t\t\t\xff\nstate\ta\t\t\tze\0ro\nstate\ta\t\t\033\tidle\n"
                                "state\ta\t\t\tidle\tmore\n";
  start();

  g_autofree char *long_name = g_strdup_printf("state\ta\t\t%0200d\tidle\n", 0);
  g_autofree char *filler = g_strnfill((gsize)100 * WIRE_MAX_LINE_BYTES, 'x');
  int connection = place_connect();

  send_alone("state\ta\t\t\tunfinished");
  place_send(connection, garbage, sizeof garbage - 1);
  place_send_text(connection, long_name);
  place_send_text(connection, "state\ta\t\t\tfirst\n");
  assert_hears("a=first ");

  place_send_text(connection, filler);
  place_send_text(connection, "state\ta\t\t\ttail of a long line\nstate\ta\t\t\tsecond\nstate\tb");
  assert_hears("a=second ");
  place_send_text(connection, "\t\t\tjoined\n");
  assert_hears("b=joined ");
}

Test(server, silent_connections_give_way)
{
  start();

  int oldest = place_connect();

  for (int i = 0; i < 2 * COMPANION_MAX_CONNECTIONS; i++)
    place_connect();
  send_alone("state\ta\t\t\tidle\n");
  assert_hears("a=idle ");
  cr_assert(is_hung_up(oldest));
}

Test(server, what_is_formatted_can_be_parsed)
{
  g_autofree char *long_name = g_strdup_printf("%0127d€", 0);
  g_autofree char *long_body = g_strnfill(WIRE_MAX_LINE_BYTES, 'x');
  g_autofree char *line =
      wire_format(&(WireMessage){ WIRE_STATE, "a\tb\n\xff", NULL, long_name, "" });
  WireMessage message;

  *strchr(line, '\n') = '\0';
  cr_assert(wire_parse(line, strlen(line), &message));
  cr_assert_str_eq(message.conversation, "a b \uFFFD");
  cr_assert_eq(strlen(message.name), 127);
  cr_assert_null(wire_format(&(WireMessage){ .conversation = "a", .body = long_body }));
}
