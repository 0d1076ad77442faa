#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-init.h>

G_BEGIN_DECLS

#define MIEN_GTK_TYPE_WEARER (mien_gtk_wearer_get_type())

MIEN_GTK_API
G_DECLARE_INTERFACE(MienGtkWearer, mien_gtk_wearer, MIEN_GTK, WEARER, GObject)

MIEN_GTK_API
void mien_gtk_wearer_set_look(MienGtkWearer *self, const MienLook *look);
MIEN_GTK_API
const MienLook *mien_gtk_wearer_get_look(MienGtkWearer *self);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_key(MienGtkWearer *self, const char *key, GError **error);
MIEN_GTK_API
const char *mien_gtk_wearer_get_key(MienGtkWearer *self);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_look_text(MienGtkWearer *self, const char *text, GError **error);
MIEN_GTK_API
char *mien_gtk_wearer_dup_look_text(MienGtkWearer *self);

MIEN_GTK_API
void mien_gtk_wearer_set_catalog(MienGtkWearer *self, MienCatalog *catalog);
MIEN_GTK_API
MienCatalog *mien_gtk_wearer_get_catalog(MienGtkWearer *self);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_trait(MienGtkWearer *self, const char *name, const char *value,
                                   GError **error);
MIEN_GTK_API
const char *mien_gtk_wearer_get_trait(MienGtkWearer *self, const char *name);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_preset(MienGtkWearer *self, const char *preset, GError **error);
MIEN_GTK_API
const char *mien_gtk_wearer_get_preset(MienGtkWearer *self);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_shape(MienGtkWearer *self, const char *shape, GError **error);
MIEN_GTK_API
const char *mien_gtk_wearer_get_shape(MienGtkWearer *self);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_color(MienGtkWearer *self, const char *color, GError **error);
MIEN_GTK_API
const char *mien_gtk_wearer_get_color(MienGtkWearer *self);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_face(MienGtkWearer *self, const char *face, GError **error);
MIEN_GTK_API
const char *mien_gtk_wearer_get_face(MienGtkWearer *self);

MIEN_GTK_API
gboolean mien_gtk_wearer_set_variant(MienGtkWearer *self, const char *variant, GError **error);
MIEN_GTK_API
const char *mien_gtk_wearer_get_variant(MienGtkWearer *self);

G_END_DECLS
