#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-look.h>

G_BEGIN_DECLS

#define MIEN_TYPE_ROSTER (mien_roster_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienRoster, mien_roster, MIEN, ROSTER, GObject)

MIEN_API
MienRoster *mien_roster_new(void);
MIEN_API
MienRoster *mien_roster_new_for_catalog(MienCatalog *catalog);
MIEN_API
gboolean mien_roster_set_keys(MienRoster *self, const char *const *keys, GError **error);
MIEN_API
gboolean mien_roster_add(MienRoster *self, const char *key, GError **error);
MIEN_API
void mien_roster_add_look(MienRoster *self, const MienLook *look);
MIEN_API
gboolean mien_roster_remove(MienRoster *self, const char *key);
MIEN_API
MienLook *mien_roster_dup_look(MienRoster *self, const char *key);

G_END_DECLS
