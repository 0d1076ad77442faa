#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-init.h>

G_BEGIN_DECLS

MIEN_GTK_API
const char *mien_gtk_get_label(MienKind kind, const char *name);

G_END_DECLS
