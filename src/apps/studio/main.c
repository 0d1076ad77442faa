/* mien-studio: import a character, map it, try it and save it. */
#include <stdlib.h>

#include "apps/common/language.h"
#include "window.h"

#define EXIT_USAGE 2

static int
report(const char *message, int status)
{
  g_printerr("%s: %s\n", g_get_prgname(), message);
  return status;
}

int
main(int count, char **arguments)
{
  app_language_init();

  g_autoptr(GError) error = NULL;
  g_autoptr(GOptionContext) context = g_option_context_new(_("[PATH]"));

  /* A desktop matches the window with its desktop file by this name. */
  g_set_prgname("mien-studio");
  g_set_application_name(_("Mien Studio"));
  g_option_context_set_summary(
      context,
      _("Edits a character: a drawing, a picture, a model, a package, a spec or a new mark."));
  if (!g_option_context_parse(context, &count, &arguments, &error))
    return report(error->message, EXIT_USAGE);
  if (count > 2)
    return report(_("give one path at most"), EXIT_USAGE);
  if (!gtk_init_check())
    return report(_("cannot open the display"), EXIT_FAILURE);

  studio_init();

  StudioWindow *window = studio_window_new();

  if (count > 1)
    studio_window_open(window, arguments[1]);
  gtk_window_present(GTK_WINDOW(window));
  while (g_list_model_get_n_items(gtk_window_get_toplevels()) > 0)
    g_main_context_iteration(NULL, TRUE);
  return EXIT_SUCCESS;
}
