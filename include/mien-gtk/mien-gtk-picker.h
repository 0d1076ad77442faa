#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-wearer.h>

G_BEGIN_DECLS

#define MIEN_GTK_TYPE_PICKER (mien_gtk_picker_get_type())

MIEN_GTK_API
G_DECLARE_FINAL_TYPE(MienGtkPicker, mien_gtk_picker, MIEN_GTK, PICKER, GtkWidget)

MIEN_GTK_API
GtkWidget *mien_gtk_picker_new(void);

MIEN_GTK_API
void mien_gtk_picker_set_compact(MienGtkPicker *self, gboolean compact);
MIEN_GTK_API
gboolean mien_gtk_picker_get_compact(MienGtkPicker *self);

G_END_DECLS
