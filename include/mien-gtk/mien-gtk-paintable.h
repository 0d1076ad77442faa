#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-actor.h>

G_BEGIN_DECLS

#define MIEN_GTK_TYPE_PAINTABLE (mien_gtk_paintable_get_type())

MIEN_GTK_API
G_DECLARE_FINAL_TYPE(MienGtkPaintable, mien_gtk_paintable, MIEN_GTK, PAINTABLE, GObject)

MIEN_GTK_API
MienGtkPaintable *mien_gtk_paintable_new(GtkWidget *widget);

MIEN_GTK_API
void mien_gtk_paintable_set_widget(MienGtkPaintable *self, GtkWidget *widget);
MIEN_GTK_API
GtkWidget *mien_gtk_paintable_get_widget(MienGtkPaintable *self);

G_END_DECLS
