#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-actor.h>

G_BEGIN_DECLS

#define MIEN_GTK_TYPE_AVATAR (mien_gtk_avatar_get_type())

MIEN_GTK_API
G_DECLARE_FINAL_TYPE(MienGtkAvatar, mien_gtk_avatar, MIEN_GTK, AVATAR, GtkWidget)

MIEN_GTK_API
GtkWidget *mien_gtk_avatar_new(void);

MIEN_GTK_API
void mien_gtk_avatar_set_size(MienGtkAvatar *self, int size);
MIEN_GTK_API
int mien_gtk_avatar_get_size(MienGtkAvatar *self);

G_END_DECLS
