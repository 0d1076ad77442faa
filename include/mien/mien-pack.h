#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

typedef struct MienPack MienPack;

#define MIEN_TYPE_PACK (mien_pack_get_type())

MIEN_API
GType mien_pack_get_type(void);
MIEN_API
MienPack *mien_pack_ref(MienPack *self);
MIEN_API
void mien_pack_unref(MienPack *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPack, mien_pack_unref)

G_END_DECLS
