#include "base/hash.h"

static guint32
fnv1a32(guint32 hash, const char *text)
{
  for (; *text; text++)
    hash = (hash ^ (guint8)*text) * 0x01000193U;
  return hash;
}

static guint32
fmix32(guint32 hash)
{
  hash = (hash ^ (hash >> 16)) * 0x85ebca6bU;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35U;
  return hash ^ (hash >> 16);
}

guint32
mien_hash_key(const char *salt, const char *key)
{
  return fmix32(fnv1a32(fnv1a32(0x811c9dc5U, salt), key));
}

guint64
mien_hash_bytes(const void *data, gsize length)
{
  const guint8 *bytes = data;
  guint64 hash = G_GUINT64_CONSTANT(0xcbf29ce484222325);

  for (gsize i = 0; i < length; i++)
    hash = (hash ^ bytes[i]) * G_GUINT64_CONSTANT(0x100000001b3);
  return hash;
}

guint32
mien_hash_split(guint32 seed, guint32 stream)
{
  return fmix32(seed + (stream + 1) * 0x9e3779b9U);
}

double
mien_hash_unit(guint32 seed, gint64 index)
{
  return mien_hash_split(seed, (guint32)index) / 4294967296.0;
}
