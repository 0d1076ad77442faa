#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-init.h>

G_BEGIN_DECLS

#define MIEN_GTK_TYPE_WEARER (mien_gtk_wearer_get_type())

MIEN_GTK_API
G_DECLARE_INTERFACE(MienGtkWearer, mien_gtk_wearer, MIEN_GTK, WEARER, GObject)

MIEN_GTK_API
void mien_gtk_wearer_set_look(MienGtkWearer *self, const MienLook *look);
MIEN_GTK_API
const MienLook *mien_gtk_wearer_get_look(MienGtkWearer *self);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_key(MienGtkWearer *self, const char *key, GError **error);
MIEN_GTK_API
const char *mien_gtk_wearer_get_key(MienGtkWearer *self);

G_END_DECLS
