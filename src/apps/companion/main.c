/* mien-companion: a small window that shows what your coding agents are doing. */
#include <glib-unix.h>
#include <mien-gtk/mien-gtk.h>
#include <stdlib.h>
#include <string.h>

#include "apps/common/language.h"
#include "server.h"
#include "window.h"

#define EXIT_USAGE 2

typedef struct {
  CompanionServer *server;
  CompanionWindow *window;
  gboolean shows_one_face;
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
      _("Start with one face for all conversations"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);

  g_option_context_set_summary(context, _("Shows what your coding agents tell 'mien hook'."));
  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &count, &arguments, error))
    return FALSE;
  if (count > 1)
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("unexpected word '%s'"),
                arguments[1]);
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

static void
open_window(GtkApplication *application, App *app)
{
  mien_gtk_init();
  app->window = companion_window_new(app->shows_one_face);
  gtk_application_add_window(application, GTK_WINDOW(app->window));
  gtk_window_present(GTK_WINDOW(app->window));
}

/* The main loop goes on for a moment after the window has closed. */
static void
stop_listening(App *app)
{
  g_clear_pointer(&app->server, companion_server_free);
}

static gboolean
quit(gpointer application)
{
  g_application_quit(application);
  return G_SOURCE_CONTINUE;
}

static int
run(App *app)
{
  static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
  /* It is the socket that keeps a companion unique, since there may be no session bus. */
  g_autoptr(AdwApplication) application = adw_application_new(NULL, G_APPLICATION_NON_UNIQUE);

  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_unix_signal_add(signals[i], quit, application);
  g_application_set_resource_base_path(G_APPLICATION(application), "/mien/companion");
  g_signal_connect(application, "activate", G_CALLBACK(open_window), app);
  g_signal_connect_swapped(application, "window-removed", G_CALLBACK(stop_listening), app);
  return g_application_run(G_APPLICATION(application), 0, NULL);
}

int
main(int count, char **arguments)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *path = wire_socket_path();
  App app = { 0 };

  app_language_init();
  /* A desktop matches the window with its desktop file by this name. */
  g_set_prgname("mien-companion");
  g_set_application_name(_("Mien Companion"));
  if (!parse_options(count, arguments, &app.shows_one_face, &error))
    return report(error->message, EXIT_USAGE);

  app.server = companion_server_new(path, take_message, &app, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE) &&
      present_running_companion(path))
    return report(_("a companion is running already"), EXIT_SUCCESS);
  if (!app.server)
    return report(error->message, EXIT_FAILURE);

  int status = gtk_init_check() ? run(&app) : report(_("cannot open the display"), EXIT_FAILURE);
  stop_listening(&app);
  return status;
}
