/* mien-companion as a process, and the files that go with it. */
#include <signal.h>
#include <unistd.h>

#include "cli/wire.h"
#include "place.h"

TestSuite(program, .init = place_enter, .fini = shell_leave);

static gboolean
is_listening(const char *path)
{
  g_autoptr(GSocket) socket = wire_connect(path, SECOND, NULL);

  return socket != NULL;
}

static GSubprocess *
start(const char *path)
{
  GSubprocess *companion = NULL;

  assert_ok(companion = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, &error, "mien-companion", NULL));
  wait_until(is_listening(path));
  return companion;
}

static void
kill_companion(GSubprocess *companion)
{
  g_subprocess_force_exit(companion);
  assert_ok(g_subprocess_wait(companion, NULL, &error));
}

static void
wait_for_window(GSubprocess *companion)
{
  shell_run("timeout 60 xdotool search --sync --all --onlyvisible --pid %s --name Mien > window",
            g_subprocess_get_identifier(companion));
}

static void
assert_ends_cleanly(GSubprocess *companion)
{
  wait_until(!g_subprocess_get_identifier(companion));
  assert_ok(g_subprocess_wait_check(companion, NULL, &error));
  assert_prints("ls run", "");
}

static void
assert_says(const char *line, int status, const char *text)
{
  g_auto(ShellResult) result = shell_try(line);

  cr_assert_eq(result.status, status, "%s: status %d: %s", line, result.status, result.errors);
  assert_contains(result.errors, text);
}

Test(program, replaces_a_stale_socket_and_runs_only_once)
{
  shell_need("xdotool");

  g_autoptr(GSubprocess) killed = start(SOCKET);
  kill_companion(killed);
  shell_run("test -S " SOCKET);

  g_autoptr(GSubprocess) companion = start(SOCKET);
  wait_for_window(companion);
  assert_says("mien-companion", 0, "running already");
  cr_assert(is_listening(SOCKET));
  g_subprocess_send_signal(companion, SIGTERM);
  assert_ends_cleanly(companion);
}

Test(program, quits_by_keyboard)
{
  shell_need("xdotool");

  g_autoptr(GSubprocess) companion = start(SOCKET);
  wait_for_window(companion);
  shell_run("xdotool windowfocus --sync $(cat window) key ctrl+q");
  assert_ends_cleanly(companion);
}

Test(program, speaks_the_users_language)
{
  shell_need("xdotool");
  place_speak_in_capitals();

  g_autoptr(GSubprocess) companion = start(SOCKET);
  wait_for_window(companion);
  assert_prints("xdotool getwindowname $(cat window)", "MIEN COMPANION\n");
  assert_says("mien-companion", 0, "RUNNING ALREADY");
  kill_companion(companion);
}

Test(program, finds_its_socket_under_the_users_folders)
{
  g_autofree char *folder = g_get_current_dir();
  g_autofree char *cache = g_build_filename(folder, "cache", NULL);

  g_unsetenv(WIRE_SOCKET_VARIABLE);
  g_setenv("XDG_CACHE_HOME", cache, TRUE);
  g_setenv("XDG_RUNTIME_DIR", folder, TRUE);

  g_autoptr(GSubprocess) usual = start("mien/companion.socket");
  kill_companion(usual);
  g_unsetenv("XDG_RUNTIME_DIR");

  g_autoptr(GSubprocess) fallback = start("cache/mien/companion.socket");
  kill_companion(fallback);
  assert_prints("stat -c %a mien cache/mien", "700\n700\n");
}

Test(program, says_why_it_cannot_start)
{
  assert_says("mien-companion --colour", 2, "--colour");
  assert_says("mien-companion word", 2, "unexpected word 'word'");
  assert_says(WIRE_SOCKET_VARIABLE "=$(printf %0200d 0) mien-companion", 1, "over the limit");
  assert_says("DISPLAY= mien-companion", 1, "cannot open the display");
  assert_prints("ls run", "");
}

Test(program, the_desktop_file_is_valid)
{
  shell_need("desktop-file-validate");
  shell_run("desktop-file-validate '" SOURCE_ROOT "/src/apps/companion/mien-companion.desktop'");
}
