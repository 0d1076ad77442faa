#include "place.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/fake-agents.h"
#include "cli/wire.h"

void
place_enter(void)
{
  g_autofree char *path = g_strconcat(COMPANION_FOLDER ":", g_getenv("PATH"), NULL);

  g_setenv("PATH", path, TRUE);
  g_setenv(WIRE_SOCKET_VARIABLE, SOCKET, TRUE);
  /* Even when run by hand, a test must not reach the user's desktop. */
  g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  shell_enter();
  fake_agents_enter();
}

void
place_speak_in_capitals(void)
{
  g_autofree char *folder = g_get_current_dir();

  shell_need("msgfmt");
  if (!g_file_test("/usr/share/i18n/locales/C", G_FILE_TEST_EXISTS))
    cr_skip_test("The sources of the locales are not installed");
  shell_run("localedef -i C -f UTF-8 ./xx_XX.UTF-8; mkdir -p xx/LC_MESSAGES");
  /* The header stays, and so do format directives. */
  shell_run("msgen '" SOURCE_ROOT "/src/apps/po/mien-apps.pot' |"
            "LC_ALL=C.UTF-8 sed -E -e '1,/^$/b' -e '/^msgstr/,/^$/{s/\".*/\\U&/; "
            "s/(%%[.0-9]*|\\\\)([A-Z])/\\1\\L\\2/g}' |"
            "msgfmt -o xx/LC_MESSAGES/mien-apps.mo -");
  g_setenv("LOCPATH", folder, TRUE);
  g_setenv("TEXTDOMAINDIR", folder, TRUE);
  g_setenv("LC_ALL", "xx_XX.UTF-8", TRUE);
  g_unsetenv("LANGUAGE");
}

int
place_connect(void)
{
  g_autoptr(GSocket) socket = NULL;

  wait_until(socket || (socket = wire_connect(SOCKET, G_TIME_SPAN_MILLISECOND, NULL)));
  return dup(g_socket_get_fd(socket));
}

static gboolean
send_more(int descriptor, const char *bytes, gsize length, gsize *done)
{
  gssize sent = send(descriptor, bytes + *done, length - *done, MSG_DONTWAIT | MSG_NOSIGNAL);

  cr_assert(sent >= 0 || errno == EAGAIN, "%s", g_strerror(errno));
  *done += (gsize)MAX(sent, 0);
  return *done == length;
}

void
place_send(int descriptor, const char *bytes, gsize length)
{
  gsize done = 0;

  wait_until(send_more(descriptor, bytes, length, &done));
}

void
place_send_text(int descriptor, const char *text)
{
  place_send(descriptor, text, strlen(text));
}

void
place_run(const char *line)
{
  g_autofree char *logged = g_strdup_printf("(%s) > printed 2>&1", line);
  g_autoptr(GSubprocess) shell = NULL;

  assert_ok(shell = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, &error, "sh", "-ec", logged, NULL));
  wait_until(!g_subprocess_get_identifier(shell));
  assert_ok(g_subprocess_wait_check(shell, NULL, &error));

  g_autofree char *printed = read_text("printed");
  cr_assert_str_empty(printed, "%s printed: %s", line, printed);
}
