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

MIEN_GTK_API
void mien_gtk_avatar_stack_set_keys(MienGtkAvatarStack *self, const char *const *keys);
MIEN_GTK_API
const char *const *mien_gtk_avatar_stack_get_keys(MienGtkAvatarStack *self);
MIEN_GTK_API
void mien_gtk_avatar_stack_set_model(MienGtkAvatarStack *self, GListModel *model);
MIEN_GTK_API
GListModel *mien_gtk_avatar_stack_get_model(MienGtkAvatarStack *self);
MIEN_GTK_API
void mien_gtk_avatar_stack_set_size(MienGtkAvatarStack *self, int size);
MIEN_GTK_API
int mien_gtk_avatar_stack_get_size(MienGtkAvatarStack *self);
MIEN_GTK_API
void mien_gtk_avatar_stack_set_max(MienGtkAvatarStack *self, guint max);
MIEN_GTK_API
guint mien_gtk_avatar_stack_get_max(MienGtkAvatarStack *self);
MIEN_GTK_API
void mien_gtk_avatar_stack_set_total(MienGtkAvatarStack *self, guint total);
MIEN_GTK_API
guint mien_gtk_avatar_stack_get_total(MienGtkAvatarStack *self);

G_END_DECLS
