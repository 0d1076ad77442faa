#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-init.h>

G_BEGIN_DECLS

MIEN_GTK_API
void mien_gtk_freeze_clock(void);
MIEN_GTK_API
void mien_gtk_step_clock(gint64 duration);
MIEN_GTK_API
void mien_gtk_thaw_clock(void);

G_END_DECLS
