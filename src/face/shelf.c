#include "face/shelf.h"

#include "base/name.h"

struct MienShelf {
  GPtrArray *names; /* with a NULL after them */
  GPtrArray *items;
  GHashTable *indices; /* by folded name */
  GDestroyNotify free_item;
};

MienShelf *
mien_shelf_new(GDestroyNotify free_item)
{
  MienShelf *shelf = g_new(MienShelf, 1);

  *shelf = (MienShelf){ g_ptr_array_new_with_free_func(g_free),
                        g_ptr_array_new_with_free_func(free_item),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), free_item };
  g_ptr_array_add(shelf->names, NULL);
  return shelf;
}

void
mien_shelf_free(MienShelf *shelf)
{
  g_ptr_array_unref(shelf->names);
  g_ptr_array_unref(shelf->items);
  g_hash_table_unref(shelf->indices);
  g_free(shelf);
}

static gboolean
find_index(const MienShelf *shelf, const char *name, guint *index)
{
  g_autofree char *folded = mien_name_fold(name);
  gpointer value = NULL;
  gboolean found = g_hash_table_lookup_extended(shelf->indices, folded, NULL, &value);

  *index = GPOINTER_TO_UINT(value);
  return found;
}

void
mien_shelf_put(MienShelf *shelf, const char *name, gpointer item)
{
  guint index;

  if (find_index(shelf, name, &index)) {
    g_free(shelf->names->pdata[index]);
    shelf->free_item(shelf->items->pdata[index]);
  } else {
    index = shelf->items->len;
    g_hash_table_insert(shelf->indices, mien_name_fold(name), GUINT_TO_POINTER(index));
    g_ptr_array_add(shelf->names, NULL);
    g_ptr_array_add(shelf->items, NULL);
  }
  shelf->names->pdata[index] = g_strdup(name);
  shelf->items->pdata[index] = item;
}

void
mien_shelf_take_all(MienShelf *shelf, MienShelf *other)
{
  for (guint i = 0; i < other->items->len; i++)
    mien_shelf_put(shelf, other->names->pdata[i], other->items->pdata[i]);
  g_ptr_array_set_free_func(other->items, NULL);
  mien_shelf_free(other);
}

gpointer
mien_shelf_find(const MienShelf *shelf, const char *name, const char **canonical)
{
  guint index;

  if (!find_index(shelf, name, &index))
    return NULL;
  if (canonical)
    *canonical = shelf->names->pdata[index];
  return shelf->items->pdata[index];
}

const char *const *
mien_shelf_names(const MienShelf *shelf)
{
  return (const char *const *)shelf->names->pdata;
}
