#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

typedef struct MienCanvas MienCanvas;

#define MIEN_TYPE_CANVAS (mien_canvas_get_type())

MIEN_API
GType mien_canvas_get_type(void);
MIEN_API
MienCanvas *mien_canvas_new(void);
MIEN_API
MienCanvas *mien_canvas_copy(const MienCanvas *self);
MIEN_API
void mien_canvas_free(MienCanvas *self);

MIEN_API
gboolean mien_canvas_set_size(MienCanvas *self, int size, GError **error);
MIEN_API
gboolean mien_canvas_set_scale(MienCanvas *self, double scale, GError **error);
MIEN_API
gboolean mien_canvas_set_padding(MienCanvas *self, double padding, GError **error);
MIEN_API
gboolean mien_canvas_set_background(MienCanvas *self, const char *color, GError **error);
MIEN_API
void mien_canvas_set_circle(MienCanvas *self, gboolean circle);
MIEN_API
gboolean mien_canvas_set_id_prefix(MienCanvas *self, const char *prefix, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienCanvas, mien_canvas_free)

G_END_DECLS
