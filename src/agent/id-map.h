/* A small map that keeps its order, and forgets its oldest entry when full. It holds digests in
 * place of ids, so that no event decides how much memory it takes. */
#pragma once

#include <glib.h>

typedef guint64 MienDigest;

/* The digest of an absent id. */
#define MIEN_NO_DIGEST ((MienDigest)0)

MienDigest mien_digest(const char *id);
MienDigest mien_digest_pair(MienDigest first, MienDigest second);

typedef struct {
  MienDigest key;
  guint64 value;
} MienIdMapEntry;

/* All zeros is an empty map. */
typedef struct {
  MienIdMapEntry *entries; /* oldest first */
  guint count;
} MienIdMap;

void mien_id_map_clear(MienIdMap *map);

/* Adds or replaces an entry, which is then the newest. */
void mien_id_map_set(MienIdMap *map, MienDigest key, guint64 value);
/* NULL if there is none. Valid until the map changes. */
const MienIdMapEntry *mien_id_map_find(const MienIdMap *map, MienDigest key);
guint64 mien_id_map_get(const MienIdMap *map, MienDigest key, guint64 fallback);
void mien_id_map_remove(MienIdMap *map, MienDigest key);
void mien_id_map_remove_value(MienIdMap *map, guint64 value);
