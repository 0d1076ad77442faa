#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-actor.h>

G_BEGIN_DECLS

#define MIEN_GTK_TYPE_HUD_PLATE (mien_gtk_hud_plate_get_type())

MIEN_GTK_API
G_DECLARE_FINAL_TYPE(MienGtkHudPlate, mien_gtk_hud_plate, MIEN_GTK, HUD_PLATE, GtkWidget)

MIEN_GTK_API
GtkWidget *mien_gtk_hud_plate_new(void);

G_END_DECLS
