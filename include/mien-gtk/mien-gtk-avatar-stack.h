#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-actor.h>

G_BEGIN_DECLS

#define MIEN_GTK_TYPE_AVATAR_STACK (mien_gtk_avatar_stack_get_type())

MIEN_GTK_API
G_DECLARE_FINAL_TYPE(MienGtkAvatarStack, mien_gtk_avatar_stack, MIEN_GTK, AVATAR_STACK, GtkWidget)

MIEN_GTK_API
GtkWidget *mien_gtk_avatar_stack_new(void);

G_END_DECLS
