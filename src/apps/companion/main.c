/* mien-companion: a small window that shows what your coding agents are doing. */
#include <glib-unix.h>
#include <locale.h>
#include <mien-gtk/mien-gtk.h>
#include <stdlib.h>
#include <string.h>

#include "apps/common/style.h"
#include "server.h"
#include "window.h"

#define EXIT_USAGE 2

typedef struct {
  CompanionWindow *window;
  gboolean is_over;
} App;

static int
report(const char *message, int status)
{
  g_printerr("%s: %s\n", g_get_prgname(), message);
  return status;
}

static gboolean
parse_options(int count, char **arguments, gboolean *shows_one_face, GError **error)
{
  const GOptionEntry entries[] = {
    { "one-face", 0, 0, G_OPTION_ARG_NONE, shows_one_face,
      "Start with one face for all conversations", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);

  g_option_context_set_summary(context, "Shows what your coding agents tell 'mien hook'.");
  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &count, &arguments, error))
    return FALSE;
  if (count > 1)
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "unexpected word '%s'", arguments[1]);
  return count <= 1;
}

static gboolean
present_running_companion(const char *path)
{
  g_autofree char *line = wire_format(&(WireMessage){ .kind = WIRE_PRESENT });
  g_autoptr(GSocket) socket = wire_connect(path, G_TIME_SPAN_SECOND, NULL);

  return socket && g_socket_send(socket, line, strlen(line), NULL, NULL) > 0;
}

static void
take_message(const WireMessage *message, gpointer data)
{
  companion_window_take(((App *)data)->window, message);
}

/* TRUE keeps a signal's source, and leaves a window that is asked to close for run() to destroy. */
static gboolean
quit(gpointer data)
{
  ((App *)data)->is_over = TRUE;
  return TRUE;
}

static void
run(App *app, gboolean shows_one_face)
{
  static const int signals[] = { SIGINT, SIGTERM, SIGHUP };

  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_unix_signal_add(signals[i], quit, app);

  mien_gtk_init();
  app_style_init("/mien/companion/style.css");
  app->window = companion_window_new(shows_one_face);
  g_signal_connect_swapped(app->window, "close-request", G_CALLBACK(quit), app);
  gtk_window_present(GTK_WINDOW(app->window));
  while (!app->is_over)
    g_main_context_iteration(NULL, TRUE);
  gtk_window_destroy(GTK_WINDOW(app->window));
}

int
main(int count, char **arguments)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *path = wire_socket_path();
  gboolean shows_one_face = FALSE;
  App app = { 0 };

  (void)setlocale(LC_ALL, "");
  /* A desktop matches the window with its desktop file by this name. */
  g_set_prgname("mien-companion");
  g_set_application_name("Mien Companion");
  if (!parse_options(count, arguments, &shows_one_face, &error))
    return report(error->message, EXIT_USAGE);

  g_autoptr(CompanionServer) server = companion_server_new(path, take_message, &app, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE) &&
      present_running_companion(path))
    return report("a companion is running already", EXIT_SUCCESS);
  if (!server)
    return report(error->message, EXIT_FAILURE);
  if (!gtk_init_check())
    return report("cannot open the display", EXIT_FAILURE);

  run(&app, shows_one_face);
  return EXIT_SUCCESS;
}
