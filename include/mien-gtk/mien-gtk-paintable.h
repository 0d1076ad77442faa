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

MIEN_GTK_API
void mien_gtk_paintable_set_size(MienGtkPaintable *self, int size);
MIEN_GTK_API
int mien_gtk_paintable_get_size(MienGtkPaintable *self);
MIEN_GTK_API
void mien_gtk_paintable_set_circle(MienGtkPaintable *self, gboolean circle);
MIEN_GTK_API
gboolean mien_gtk_paintable_get_circle(MienGtkPaintable *self);
MIEN_GTK_API
void mien_gtk_paintable_set_display_name(MienGtkPaintable *self, const char *display_name);
MIEN_GTK_API
const char *mien_gtk_paintable_get_display_name(MienGtkPaintable *self);

G_END_DECLS
