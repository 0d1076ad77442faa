#include "agent/id-map.h"

#include <string.h>

#include "base/hash.h"

#define MOST_ENTRIES 256

MienDigest
mien_digest(const char *id)
{
  return id ? mien_hash_bytes(id, strlen(id)) : MIEN_NO_DIGEST;
}

MienDigest
mien_digest_pair(MienDigest first, MienDigest second)
{
  const MienDigest pair[] = { first, second };

  return mien_hash_bytes(pair, sizeof pair);
}

void
mien_id_map_clear(MienIdMap *map)
{
  g_clear_pointer(&map->entries, g_free);
  map->count = 0;
}

static void
remove_at(MienIdMap *map, guint index)
{
  MienIdMapEntry *entry = &map->entries[index];

  map->count--;
  memmove(entry, entry + 1, (map->count - index) * sizeof *entry);
}

void
mien_id_map_set(MienIdMap *map, MienDigest key, guint64 value)
{
  mien_id_map_remove(map, key);
  if (map->count == MOST_ENTRIES)
    remove_at(map, 0);
  map->entries = g_renew(MienIdMapEntry, map->entries, map->count + 1);
  map->entries[map->count++] = (MienIdMapEntry){ key, value };
}

const MienIdMapEntry *
mien_id_map_find(const MienIdMap *map, MienDigest key)
{
  for (guint i = 0; i < map->count; i++) {
    if (map->entries[i].key == key)
      return &map->entries[i];
  }
  return NULL;
}

guint64
mien_id_map_get(const MienIdMap *map, MienDigest key, guint64 fallback)
{
  const MienIdMapEntry *entry = mien_id_map_find(map, key);

  return entry ? entry->value : fallback;
}

void
mien_id_map_remove(MienIdMap *map, MienDigest key)
{
  const MienIdMapEntry *entry = mien_id_map_find(map, key);

  if (entry)
    remove_at(map, (guint)(entry - map->entries));
}

void
mien_id_map_remove_value(MienIdMap *map, guint64 value)
{
  for (guint i = map->count; i > 0; i--) {
    if (map->entries[i - 1].value == value)
      remove_at(map, i - 1);
  }
}
