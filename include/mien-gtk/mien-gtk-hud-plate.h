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

MIEN_GTK_API
void mien_gtk_hud_plate_set_title(MienGtkHudPlate *self, const char *title);
MIEN_GTK_API
const char *mien_gtk_hud_plate_get_title(MienGtkHudPlate *self);
MIEN_GTK_API
void mien_gtk_hud_plate_set_value(MienGtkHudPlate *self, const char *value);
MIEN_GTK_API
const char *mien_gtk_hud_plate_get_value(MienGtkHudPlate *self);
MIEN_GTK_API
void mien_gtk_hud_plate_set_hud(MienGtkHudPlate *self, const MienHud *hud);
MIEN_GTK_API
const MienHud *mien_gtk_hud_plate_get_hud(MienGtkHudPlate *self);
MIEN_GTK_API
void mien_gtk_hud_plate_set_size(MienGtkHudPlate *self, int size);
MIEN_GTK_API
int mien_gtk_hud_plate_get_size(MienGtkHudPlate *self);

G_END_DECLS
