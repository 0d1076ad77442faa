/* Entries by name, in the order that they came. A name given again replaces its entry in place. */
#pragma once

#include <glib.h>

typedef struct MienShelf MienShelf;

MienShelf *mien_shelf_new(GDestroyNotify free_item);
void mien_shelf_free(MienShelf *shelf);

/* Takes the item. */
void mien_shelf_put(MienShelf *shelf, const char *name, gpointer item);
/* Moves every entry of `other`, and frees it. */
void mien_shelf_take_all(MienShelf *shelf, MienShelf *other);

/* Returns NULL on a miss. `canonical` may be NULL. */
gpointer mien_shelf_find(const MienShelf *shelf, const char *name, const char **canonical);

const char *const *mien_shelf_names(const MienShelf *shelf);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienShelf, mien_shelf_free)
