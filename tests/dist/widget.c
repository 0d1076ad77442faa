/* A user's GTK program. It fails unless the avatar has its size, and warns without its style. */
#include <mien-gtk/mien-gtk.h>

#include <stdlib.h>

#define SIZE 48

int
main(void)
{
  int width = 0;

  gtk_init();

  g_autoptr(GtkWidget) avatar =
      g_object_ref_sink(g_object_new(MIEN_GTK_TYPE_AVATAR, "key", "agent-42", "size", SIZE, NULL));

  gtk_widget_measure(avatar, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width == SIZE ? EXIT_SUCCESS : EXIT_FAILURE;
}
