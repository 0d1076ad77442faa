#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <cairo.h>
#include <mien/mien-catalog.h>

G_BEGIN_DECLS

#define MIEN_TYPE_LOOK (mien_look_get_type())

MIEN_API
GType mien_look_get_type(void);
MIEN_API
MienLook *mien_look_new(MienCatalog *catalog);
MIEN_API
MienLook *mien_look_new_for_key(const char *key, GError **error);
MIEN_API
MienLook *mien_look_new_from_string(const char *text, MienCatalog *catalog, GError **error);
MIEN_API
char *mien_look_to_string(const MienLook *self);
MIEN_API
MienLook *mien_look_copy(const MienLook *self);
MIEN_API
void mien_look_free(MienLook *self);
MIEN_API
gboolean mien_look_equal(const MienLook *self, const MienLook *other);
MIEN_API
void mien_look_inherit(MienLook *self, const MienLook *base);

MIEN_API
void mien_look_set_catalog(MienLook *self, MienCatalog *catalog);
MIEN_API
MienCatalog *mien_look_get_catalog(const MienLook *self);

MIEN_API
gboolean mien_look_set_key(MienLook *self, const char *key, GError **error);
MIEN_API
const char *mien_look_get_key(const MienLook *self);

MIEN_API
gboolean mien_look_set_preset(MienLook *self, const char *name, GError **error);
MIEN_API
const char *mien_look_get_preset(const MienLook *self);

MIEN_API
const char *const *mien_look_list_traits(void);
MIEN_API
gboolean mien_look_set_trait(MienLook *self, const char *name, const char *value, GError **error);
MIEN_API
const char *mien_look_get_trait(const MienLook *self, const char *name);
MIEN_API
gboolean mien_look_shows_trait(const MienLook *self, const char *name);

MIEN_API
gboolean mien_look_set_shape(MienLook *self, const char *name, GError **error);
MIEN_API
const char *mien_look_get_shape(const MienLook *self);

MIEN_API
gboolean mien_look_set_color(MienLook *self, const char *color, GError **error);
MIEN_API
const char *mien_look_get_color(const MienLook *self);

MIEN_API
gboolean mien_look_set_face(MienLook *self, const char *name, GError **error);
MIEN_API
const char *mien_look_get_face(const MienLook *self);

MIEN_API
void mien_look_get_face_area(const MienLook *self, cairo_rectangle_t *in_picture,
                             cairo_rectangle_t *in_file);

MIEN_API
gboolean mien_look_set_face_color(MienLook *self, const char *color, GError **error);
MIEN_API
const char *mien_look_get_face_color(const MienLook *self);

MIEN_API
gboolean mien_look_set_nose(MienLook *self, const char *name, GError **error);
MIEN_API
const char *mien_look_get_nose(const MienLook *self);

MIEN_API
gboolean mien_look_set_series(MienLook *self, const char *name, GError **error);
MIEN_API
const char *mien_look_get_series(const MienLook *self);

MIEN_API
gboolean mien_look_set_variant(MienLook *self, const char *name, GError **error);
MIEN_API
const char *mien_look_get_variant(const MienLook *self);

MIEN_API
gboolean mien_look_set_line_weight(MienLook *self, double weight, GError **error);
MIEN_API
void mien_look_unset_line_weight(MienLook *self);
MIEN_API
double mien_look_get_line_weight(const MienLook *self);

MIEN_API
gboolean mien_look_set_grid(MienLook *self, int cells, GError **error);
MIEN_API
int mien_look_get_grid(const MienLook *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienLook, mien_look_free)

G_END_DECLS
