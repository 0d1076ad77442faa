#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <cairo.h>
#include <mien/mien-enums.h>
#include <mien/mien-image.h>

G_BEGIN_DECLS

typedef struct MienPicture MienPicture;

#define MIEN_TYPE_PICTURE (mien_picture_get_type())

MIEN_API
GType mien_picture_get_type(void);
MIEN_API
MienPicture *mien_picture_new_auto_theme(const MienPicture *light, const MienPicture *dark,
                                         GError **error);
MIEN_API
MienPicture *mien_picture_ref(MienPicture *self);
MIEN_API
void mien_picture_unref(MienPicture *self);

MIEN_API
int mien_picture_get_width(const MienPicture *self);
MIEN_API
int mien_picture_get_height(const MienPicture *self);
MIEN_API
const char *mien_picture_get_missing_characters(const MienPicture *self);

MIEN_API
void mien_picture_draw(const MienPicture *self, cairo_t *cr);
MIEN_API
MienImage *mien_picture_render(const MienPicture *self, GError **error);
MIEN_API
GBytes *mien_picture_encode(const MienPicture *self, MienPictureFormat format, GError **error);
MIEN_API
gboolean mien_picture_save(const MienPicture *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPicture, mien_picture_unref)

G_END_DECLS
