#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

#define MIEN_TYPE_HUD (mien_hud_get_type())

typedef struct MienHud MienHud;

MIEN_API
GType mien_hud_get_type(void);

MIEN_API
MienHud *mien_hud_new(const char *kind, GError **error);
MIEN_API
MienHud *mien_hud_new_from_json(const char *json, GError **error);
MIEN_API
MienHud *mien_hud_copy(const MienHud *self);
MIEN_API
void mien_hud_free(MienHud *self);
MIEN_API
gboolean mien_hud_equal(const MienHud *self, const MienHud *other);
MIEN_API
const char *mien_hud_get_kind(const MienHud *self);
MIEN_API
char *mien_hud_dup_caption(const MienHud *self);

MIEN_API
gboolean mien_hud_set_number(MienHud *self, const char *field, double value, GError **error);
MIEN_API
gboolean mien_hud_set_list(MienHud *self, const char *field, const double *values, gsize count,
                           GError **error);
MIEN_API
gboolean mien_hud_set_text(MienHud *self, const char *field, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienHud, mien_hud_free)

G_END_DECLS
