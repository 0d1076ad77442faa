/* The hashes behind looks and seeded motion. Their results are frozen: a key keeps its look. */
#pragma once

#include <glib.h>

/* MurmurHash3's finaliser over the FNV-1a hash of salt and key, joined. */
guint32 mien_hash_key(const char *salt, const char *key);

/* 64-bit FNV-1a. */
guint64 mien_hash_bytes(const void *data, gsize length);

/* An independent seed for each stream of one seed. */
guint32 mien_hash_split(guint32 seed, guint32 stream);

/* The index-th number of a seeded sequence, in [0, 1). Any index costs the same. */
double mien_hash_unit(guint32 seed, gint64 index);
