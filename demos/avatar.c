/* Shows the window of avatar.ui, which it reads from the current folder. */
#include <mien-gtk/mien-gtk.h>

static void
activate(GtkApplication *app)
{
  mien_gtk_init(); /* So that GtkBuilder knows Mien's types. */

  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_file("avatar.ui");
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));

  /* Set this whenever the agent does something else. */
  g_object_set(gtk_builder_get_object(builder, "avatar"), "state", "thinking", NULL);
  gtk_window_set_application(window, app);
  gtk_window_present(window);
}

int
main(int argc, char **argv)
{
  g_autoptr(GtkApplication) app = gtk_application_new(NULL, G_APPLICATION_DEFAULT_FLAGS);

  g_signal_connect(app, "activate", G_CALLBACK(activate), NULL);
  return g_application_run(G_APPLICATION(app), argc, argv);
}
