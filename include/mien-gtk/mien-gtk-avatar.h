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
GtkWidget *mien_gtk_avatar_new_for_key(const char *key, int size);

MIEN_GTK_API
void mien_gtk_avatar_set_size(MienGtkAvatar *self, int size);
MIEN_GTK_API
int mien_gtk_avatar_get_size(MienGtkAvatar *self);

MIEN_GTK_API
void mien_gtk_avatar_set_backdrop(MienGtkAvatar *self, gboolean backdrop);
MIEN_GTK_API
gboolean mien_gtk_avatar_get_backdrop(MienGtkAvatar *self);
MIEN_GTK_API
void mien_gtk_avatar_set_display_name(MienGtkAvatar *self, const char *display_name);
MIEN_GTK_API
const char *mien_gtk_avatar_get_display_name(MienGtkAvatar *self);
MIEN_GTK_API
void mien_gtk_avatar_set_alternative_text(MienGtkAvatar *self, const char *alternative_text);
MIEN_GTK_API
const char *mien_gtk_avatar_get_alternative_text(MienGtkAvatar *self);

G_END_DECLS
