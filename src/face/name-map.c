#include "face/name-map.h"

#include "base/name.h"

struct MienNameMap {
  GPtrArray *names; /* with a NULL after them */
  GPtrArray *items;
  GHashTable *indices; /* by folded name */
  GDestroyNotify free_item;
};

MienNameMap *
mien_name_map_new(GDestroyNotify free_item)
{
  MienNameMap *name_map = g_new(MienNameMap, 1);

  *name_map =
      (MienNameMap){ g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func(free_item),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), free_item };
  g_ptr_array_add(name_map->names, NULL);
  return name_map;
}

void
mien_name_map_free(MienNameMap *name_map)
{
  g_ptr_array_unref(name_map->names);
  g_ptr_array_unref(name_map->items);
  g_hash_table_unref(name_map->indices);
  g_free(name_map);
}

static gboolean
find_index(const MienNameMap *name_map, const char *name, guint *index)
{
  g_autofree char *folded = mien_name_fold(name);
  gpointer value = NULL;
  gboolean found = g_hash_table_lookup_extended(name_map->indices, folded, NULL, &value);

  *index = GPOINTER_TO_UINT(value);
  return found;
}

void
mien_name_map_put(MienNameMap *name_map, const char *name, gpointer item)
{
  guint index;

  if (find_index(name_map, name, &index)) {
    g_free(name_map->names->pdata[index]);
    name_map->free_item(name_map->items->pdata[index]);
  } else {
    index = name_map->items->len;
    g_hash_table_insert(name_map->indices, mien_name_fold(name), GUINT_TO_POINTER(index));
    g_ptr_array_add(name_map->names, NULL);
    g_ptr_array_add(name_map->items, NULL);
  }
  name_map->names->pdata[index] = g_strdup(name);
  name_map->items->pdata[index] = item;
}

void
mien_name_map_take_all(MienNameMap *name_map, MienNameMap *other)
{
  for (guint i = 0; i < other->items->len; i++)
    mien_name_map_put(name_map, other->names->pdata[i], other->items->pdata[i]);
  g_ptr_array_set_free_func(other->items, NULL);
  mien_name_map_free(other);
}

gpointer
mien_name_map_find(const MienNameMap *name_map, const char *name, const char **canonical)
{
  guint index;

  if (!find_index(name_map, name, &index))
    return NULL;
  if (canonical)
    *canonical = name_map->names->pdata[index];
  return name_map->items->pdata[index];
}

const char *const *
mien_name_map_names(const MienNameMap *name_map)
{
  return (const char *const *)name_map->names->pdata;
}
