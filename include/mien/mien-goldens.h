#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-image.h>

G_BEGIN_DECLS

#define MIEN_TYPE_GOLDENS (mien_goldens_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienGoldens, mien_goldens, MIEN, GOLDENS, GObject)

MIEN_API
MienGoldens *mien_goldens_new(const char *folder);
MIEN_API
void mien_goldens_set_failure_folder(MienGoldens *self, const char *folder);
MIEN_API
void mien_goldens_set_tolerance(MienGoldens *self, guint tolerance);
MIEN_API
void mien_goldens_set_max_pixels(MienGoldens *self, guint max_pixels);
MIEN_API
void mien_goldens_set_update(MienGoldens *self, gboolean update);
MIEN_API
gboolean mien_goldens_check(MienGoldens *self, const char *name, MienImage *actual, GError **error);
MIEN_API
gboolean mien_goldens_finish(MienGoldens *self, GError **error);

G_END_DECLS
