#include <glib/gi18n-lib.h>
#include <mien-gtk/mien-gtk.h>

#include "init.h"

void
mien_gtk_bind_text_domain(void)
{
  static gboolean is_bound;

  if (is_bound)
    return;
  is_bound = TRUE;
  bindtextdomain(GETTEXT_PACKAGE, LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

/**
 * mien_gtk_init:
 *
 * Registers Mien's types, so that `GtkBuilder` finds them by name, and finds its translations. Call
 * it before loading a UI file that has one. Calling it again does nothing.
 */
void
mien_gtk_init(void)
{
  mien_gtk_bind_text_domain();
  g_type_ensure(MIEN_TYPE_CATALOG);
  g_type_ensure(MIEN_TYPE_STAGE);
  g_type_ensure(MIEN_GTK_TYPE_AVATAR);
  g_type_ensure(MIEN_GTK_TYPE_AVATAR_STACK);
  g_type_ensure(MIEN_GTK_TYPE_HUD_PLATE);
  g_type_ensure(MIEN_GTK_TYPE_PAINTABLE);
  g_type_ensure(MIEN_GTK_TYPE_PICKER);
  g_type_ensure(MIEN_GTK_TYPE_PICKER_BUTTON);
}
