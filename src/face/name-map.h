/* Entries by name, in the order that they came. A name given again replaces its entry in place. */
#pragma once

#include <glib.h>

typedef struct MienNameMap MienNameMap;

MienNameMap *mien_name_map_new(GDestroyNotify free_item);
void mien_name_map_free(MienNameMap *name_map);

/* Takes the item. */
void mien_name_map_put(MienNameMap *name_map, const char *name, gpointer item);
/* Moves every entry of `other`, and frees it. */
void mien_name_map_take_all(MienNameMap *name_map, MienNameMap *other);

/* Returns NULL on a miss. `canonical` may be NULL. */
gpointer mien_name_map_find(const MienNameMap *name_map, const char *name, const char **canonical);

const char *const *mien_name_map_names(const MienNameMap *name_map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienNameMap, mien_name_map_free)
