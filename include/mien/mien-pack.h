#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <gio/gio.h>
#include <mien/mien-version.h>

G_BEGIN_DECLS

typedef struct MienPack MienPack;

#define MIEN_TYPE_PACK (mien_pack_get_type())

MIEN_API
GType mien_pack_get_type(void);
MIEN_API
MienPack *mien_pack_new_built_in(const char *name, GError **error);
MIEN_API
MienPack *mien_pack_new_from_resource(const char *resource_path, GError **error);
MIEN_API
MienPack *mien_pack_new_from_path(const char *path, GError **error);
MIEN_API
void mien_pack_new_from_path_async(const char *path, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data);
MIEN_API
MienPack *mien_pack_new_from_path_finish(GAsyncResult *result, GError **error);
MIEN_API
MienPack *mien_pack_ref(MienPack *self);
MIEN_API
void mien_pack_unref(MienPack *self);

MIEN_API
const char *mien_pack_get_id(const MienPack *self);
MIEN_API
const char *mien_pack_get_kind(const MienPack *self);
MIEN_API
const char *mien_pack_get_extends(const MienPack *self);
MIEN_API
char **mien_pack_list_emotes(const MienPack *self);
MIEN_API
char **mien_pack_list_flavors(const MienPack *self);
MIEN_API
char **mien_pack_list_warnings(const MienPack *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPack, mien_pack_unref)

G_END_DECLS
