#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

typedef struct MienImage MienImage;

#define MIEN_TYPE_IMAGE (mien_image_get_type())

MIEN_API
GType mien_image_get_type(void);
MIEN_API
MienImage *mien_image_new(int width, int height, GBytes *pixels, GError **error);
MIEN_API
MienImage *mien_image_new_from_path(const char *path, GError **error);
MIEN_API
MienImage *mien_image_new_from_bytes(GBytes *png, GError **error);
MIEN_API
MienImage *mien_image_new_from_resource(const char *resource_path, GError **error);
MIEN_API
MienImage *mien_image_ref(MienImage *self);
MIEN_API
void mien_image_unref(MienImage *self);

MIEN_API
int mien_image_get_width(const MienImage *self);
MIEN_API
int mien_image_get_height(const MienImage *self);
MIEN_API
GBytes *mien_image_get_pixels(const MienImage *self);

MIEN_API
GBytes *mien_image_encode(const MienImage *self, GError **error);
MIEN_API
gboolean mien_image_save(const MienImage *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienImage, mien_image_unref)

G_END_DECLS
