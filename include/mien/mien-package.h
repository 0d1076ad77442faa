#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <gio/gio.h>
#include <mien/mien-findings.h>
#include <mien/mien-image.h>
#include <mien/mien-look.h>

G_BEGIN_DECLS

typedef struct MienPackage MienPackage;

#define MIEN_TYPE_PACKAGE (mien_package_get_type())

MIEN_API
GType mien_package_get_type(void);
MIEN_API
MienPackage *mien_package_new_from_path(const char *path, GError **error);
MIEN_API
MienPackage *mien_package_new_from_resource(const char *resource_path, GError **error);
MIEN_API
void mien_package_new_from_path_async(const char *path, GCancellable *cancellable,
                                      GAsyncReadyCallback callback, gpointer user_data);
MIEN_API
MienPackage *mien_package_new_from_path_finish(GAsyncResult *result, GError **error);
MIEN_API
MienPackage *mien_package_ref(MienPackage *self);
MIEN_API
void mien_package_unref(MienPackage *self);

MIEN_API
const char *mien_package_get_id(const MienPackage *self);
MIEN_API
const char *mien_package_get_name(const MienPackage *self);
MIEN_API
const MienLook *mien_package_get_look(const MienPackage *self);
MIEN_API
const char *const *mien_package_list_expressions(const MienPackage *self);
MIEN_API
const char *const *mien_package_get_wear(const MienPackage *self);
MIEN_API
const char *mien_package_get_voice(const MienPackage *self);
MIEN_API
const char *mien_package_get_persona(const MienPackage *self);
MIEN_API
MienFindings *mien_package_get_findings(const MienPackage *self);
MIEN_API
gboolean mien_package_has_file(const MienPackage *self, const char *path);

MIEN_API
MienPackage *mien_package_new_for_look(const MienLook *look, GError **error);
MIEN_API
MienPackage *mien_package_new_for_image(const MienImage *image, GError **error);
MIEN_API
char *mien_package_dup_record(const MienPackage *self);
MIEN_API
MienPackage *mien_package_edit(const MienPackage *self, const char *record, GError **error);
MIEN_API
gboolean mien_package_save(const MienPackage *self, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPackage, mien_package_unref)

G_END_DECLS
