#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-enums.h>

G_BEGIN_DECLS

/**
 * MIEN_CUSTOM_PREFIX:
 *
 * The start of the name of a state, a gesture or an emotion that is not built in.
 *
 * Since: 1.1
 */
#define MIEN_CUSTOM_PREFIX "custom."

typedef struct MienLook MienLook;

#define MIEN_TYPE_CATALOG (mien_catalog_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienCatalog, mien_catalog, MIEN, CATALOG, GObject)

MIEN_API
MienCatalog *mien_catalog_new(void);
MIEN_API
char **mien_catalog_list(MienCatalog *self, MienKind kind);

MIEN_API
gboolean mien_catalog_load(MienCatalog *self, const char *path, GError **error);
MIEN_API
gboolean mien_catalog_load_bytes(MienCatalog *self, GBytes *bytes, GError **error);
MIEN_API
gboolean mien_catalog_load_resource(MienCatalog *self, const char *resource_path, GError **error);

MIEN_API
char *mien_catalog_load_shape(MienCatalog *self, const char *path, GError **error);
MIEN_API
char *mien_catalog_load_shape_bytes(MienCatalog *self, GBytes *bytes, GError **error);
MIEN_API
char *mien_catalog_load_shape_resource(MienCatalog *self, const char *resource_path,
                                       GError **error);

MIEN_API
gboolean mien_catalog_add_preset(MienCatalog *self, const char *name, const MienLook *look,
                                 GError **error);
MIEN_API
gboolean mien_catalog_load_presets(MienCatalog *self, const char *path, GError **error);
MIEN_API
gboolean mien_catalog_load_presets_bytes(MienCatalog *self, GBytes *bytes, GError **error);
MIEN_API
gboolean mien_catalog_load_presets_resource(MienCatalog *self, const char *resource_path,
                                            GError **error);

MIEN_API
gboolean mien_catalog_load_cast(MienCatalog *self, const char *path, GError **error);
MIEN_API
gboolean mien_catalog_load_cast_bytes(MienCatalog *self, GBytes *bytes, GError **error);
MIEN_API
gboolean mien_catalog_load_cast_resource(MienCatalog *self, const char *resource_path,
                                         GError **error);
MIEN_API
char **mien_catalog_list_cast(MienCatalog *self, MienKind kind);

MIEN_API
gboolean mien_catalog_load_font(MienCatalog *self, const char *path, GError **error);

G_END_DECLS
