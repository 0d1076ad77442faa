#include <mien-gtk/mien-gtk.h>

/**
 * mien_gtk_init:
 *
 * Registers Mien's types, so that `GtkBuilder` finds them by name. Call it before loading a UI file
 * that has one. Calling it again does nothing.
 */
void
mien_gtk_init(void)
{
  g_type_ensure(MIEN_TYPE_CATALOG);
  g_type_ensure(MIEN_GTK_TYPE_AVATAR);
}
