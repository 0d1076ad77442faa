#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-package.h>

G_BEGIN_DECLS

#define MIEN_TYPE_REGISTRY (mien_registry_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienRegistry, mien_registry, MIEN, REGISTRY, GObject)

MIEN_API
MienRegistry *mien_registry_new(void);
MIEN_API
gboolean mien_registry_add(MienRegistry *self, MienPackage *package, GError **error);
MIEN_API
gboolean mien_registry_remove(MienRegistry *self, const char *id);
MIEN_API
MienPackage *mien_registry_lookup(MienRegistry *self, const char *id);
MIEN_API
char **mien_registry_list(MienRegistry *self);

MIEN_API
MienFindings *mien_registry_validate(MienRegistry *self, const char *const *paths);

G_END_DECLS
