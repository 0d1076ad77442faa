#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <gio/gio.h>
#include <mien/mien-findings.h>

G_BEGIN_DECLS

typedef struct MienScan MienScan;

#define MIEN_TYPE_SCAN (mien_scan_get_type())

MIEN_API
GType mien_scan_get_type(void);
MIEN_API
char **mien_scan_find_models(const char *path, GCancellable *cancellable, GError **error);

MIEN_API
MienScan *mien_scan_new_from_path(const char *path);
MIEN_API
void mien_scan_new_from_path_async(const char *path, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data);
MIEN_API
MienScan *mien_scan_new_from_path_finish(GAsyncResult *result, GError **error);
MIEN_API
MienScan *mien_scan_ref(MienScan *self);
MIEN_API
void mien_scan_unref(MienScan *self);

MIEN_API
MienFindings *mien_scan_get_findings(const MienScan *self);
MIEN_API
char *mien_scan_to_json(const MienScan *self);
MIEN_API
gboolean mien_scan_save_package(const MienScan *self, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienScan, mien_scan_unref)

G_END_DECLS
