/* mien-demo, the gallery. */
#include "apps/common/language.h"
#include "window.h"

#define EXIT_USAGE 2
#define KEEP_GOING (-1)

typedef struct {
  char *page;
  gboolean dark;
} Options;

static int
check_options(GApplication *app, GVariantDict *unused, const Options *options)
{
  g_auto(GStrv) pages = demo_window_list_pages();
  g_autofree char *names = g_strjoinv(" ", pages);

  if (!options->page || g_strv_contains((const char *const *)pages, options->page))
    return KEEP_GOING;
  g_printerr(_("There is no page “%s”. The pages are: %s\n"), options->page, names);
  return EXIT_USAGE;
}

static void
activate(GtkApplication *app, const Options *options)
{
  GtkWindow *window = demo_window_new(app);

  if (options->page)
    demo_window_show_page(DEMO_WINDOW(window), options->page);
  if (options->dark)
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       ADW_COLOR_SCHEME_FORCE_DARK);
  gtk_application_set_accels_for_action(app, "window.close",
                                        (const char *[]){ "<Control>w", "<Control>q", NULL });
  gtk_window_present(window);
}

int
main(int argc, char **argv)
{
  app_language_init();

  g_autoptr(AdwApplication) app = adw_application_new(NULL, G_APPLICATION_NON_UNIQUE);
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "page", 0, 0, G_OPTION_ARG_STRING, &options.page, _("Open this page"), _("NAME") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &options.dark, _("Start in the dark style"), NULL },
    { 0 },
  };

  g_set_application_name(_("Mien Gallery"));
  g_application_add_main_option_entries(G_APPLICATION(app), entries);
  g_signal_connect(app, "handle-local-options", G_CALLBACK(check_options), &options);
  g_signal_connect(app, "activate", G_CALLBACK(activate), &options);

  int status = g_application_run(G_APPLICATION(app), argc, argv);

  g_free(options.page);
  return status;
}
