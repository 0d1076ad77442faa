#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-wearer.h>

G_BEGIN_DECLS

#define MIEN_GTK_TYPE_PICKER_BUTTON (mien_gtk_picker_button_get_type())

MIEN_GTK_API
G_DECLARE_FINAL_TYPE(MienGtkPickerButton, mien_gtk_picker_button, MIEN_GTK, PICKER_BUTTON,
                     GtkWidget)

MIEN_GTK_API
GtkWidget *mien_gtk_picker_button_new(void);

MIEN_GTK_API
void mien_gtk_picker_button_set_compact(MienGtkPickerButton *self, gboolean compact);
MIEN_GTK_API
gboolean mien_gtk_picker_button_get_compact(MienGtkPickerButton *self);

MIEN_GTK_API
void mien_gtk_picker_button_set_size(MienGtkPickerButton *self, int size);
MIEN_GTK_API
int mien_gtk_picker_button_get_size(MienGtkPickerButton *self);

G_END_DECLS
