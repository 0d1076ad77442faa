#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-image.h>

G_BEGIN_DECLS

typedef struct MienDiff MienDiff;

/**
 * MIEN_DEFAULT_TOLERANCE:
 *
 * How far, out of 255, a channel may be off unless a caller says otherwise. It absorbs rounding.
 */
#define MIEN_DEFAULT_TOLERANCE 1

#define MIEN_TYPE_DIFF (mien_diff_get_type())

MIEN_API
GType mien_diff_get_type(void);
MIEN_API
MienDiff *mien_diff_new(MienImage *expected, MienImage *actual, guint tolerance);
MIEN_API
MienDiff *mien_diff_ref(MienDiff *self);
MIEN_API
void mien_diff_unref(MienDiff *self);

MIEN_API
gboolean mien_diff_is_match(const MienDiff *self);
MIEN_API
guint mien_diff_get_pixel_count(const MienDiff *self);
MIEN_API
guint mien_diff_get_largest_difference(const MienDiff *self);
MIEN_API
char *mien_diff_to_string(const MienDiff *self);
MIEN_API
MienImage *mien_diff_render(const MienDiff *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienDiff, mien_diff_unref)

G_END_DECLS
