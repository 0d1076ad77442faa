#include "face/cast.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/root.h"
#include "face/builtin-shapes.h"
#include "face/catalog.h"

#define SCHEMA_VERSION 1
#define RESOURCE_SCHEME "resource://"

/* The salts, the ids and the weights are frozen: with one cast, a key keeps its look for ever. */
static const char *
salt_of(MienTrait trait)
{
  return trait == MIEN_TRAIT_SHAPE ? "cast-shape:" : "cast-color:";
}

static void
clear_entry(gpointer data)
{
  MienCastEntry *entry = data;

  mien_traits_clear(&entry->traits);
  g_free(entry->id);
}

static void
clear_cast(gpointer data)
{
  MienCast *cast = data;

  g_array_unref(cast->shapes.entries);
  g_strfreev(cast->shapes.names);
  g_array_unref(cast->colors.entries);
  g_strfreev(cast->colors.names);
  g_free(cast->location);
}

MienCast *
mien_cast_ref(MienCast *cast)
{
  return g_atomic_rc_box_acquire(cast);
}

void
mien_cast_unref(MienCast *cast)
{
  g_atomic_rc_box_release_full(cast, clear_cast);
}

/* NULL where the built-in pool stays. */
static const GArray *
entries_of(const MienCast *cast, MienTrait trait)
{
  if (!cast || (trait != MIEN_TRAIT_SHAPE && trait != MIEN_TRAIT_COLOR))
    return NULL;

  const GArray *entries = trait == MIEN_TRAIT_SHAPE ? cast->shapes.entries : cast->colors.entries;
  return entries->len > 0 ? entries : NULL;
}

/* Rendezvous hashing: an entry's weight depends on it and the key alone, so a new entry can take
 * keys, but never move them between the others. */
static guint
pick(const MienCast *cast, MienTrait trait, const char *key, guint built_in)
{
  const GArray *entries = entries_of(cast, trait);

  if (!entries)
    return built_in;

  guint32 seed = mien_hash_key(salt_of(trait), key);
  guint32 heaviest = 0;
  guint best = 0;
  for (guint i = 0; i < entries->len; i++) {
    guint32 weight = mien_hash_split(seed, g_array_index(entries, MienCastEntry, i).hash);

    if (weight > heaviest) {
      heaviest = weight;
      best = i;
    }
  }
  return best;
}

MienPicks
mien_cast_picks(const MienCast *cast, const char *key)
{
  MienPicks picks = mien_key_picks(key);

  picks.shape = pick(cast, MIEN_TRAIT_SHAPE, key, picks.shape);
  picks.color = pick(cast, MIEN_TRAIT_COLOR, key, picks.color);
  return picks;
}

guint
mien_cast_count(const MienCast *cast, MienTrait trait)
{
  const GArray *entries = entries_of(cast, trait);

  if (entries)
    return entries->len;
  return trait == MIEN_TRAIT_SHAPE ? MIEN_KEY_SHAPE_COUNT : MIEN_KEY_COLOR_COUNT;
}

const char *
mien_cast_name(const MienCast *cast, MienTrait trait, guint index)
{
  const GArray *entries = entries_of(cast, trait);

  if (entries)
    return g_array_index(entries, MienCastEntry, index).traits.at[trait]->text;
  return trait == MIEN_TRAIT_SHAPE ? mien_builtin_shape_names()[index] : mien_key_color_name(index);
}

const MienTraits *
mien_cast_picked(const MienCast *cast, MienTrait trait, MienPicks picks)
{
  const GArray *entries = entries_of(cast, trait);
  guint index = trait == MIEN_TRAIT_SHAPE ? picks.shape : picks.color;

  return entries ? &g_array_index(entries, MienCastEntry, index).traits : NULL;
}

/* Reading. */

typedef struct {
  MienCatalog *catalog;
  const char *path; /* or NULL for text from memory */
  gboolean is_resource;
  MienShapeConverter convert; /* or NULL */
  MienFindings *findings;
  MienRoot *root; /* of the path's folder, once a shape needs it */
} Source;

static gboolean
open_root(Source *source, GError **error)
{
  if (!source->path)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                     "a cast from memory has no folder; load the shape first, and give its name");

  g_autofree char *folder = g_path_get_dirname(source->path);
  source->root =
      source->is_resource ? mien_root_new_resource(folder, error) : mien_root_new(folder, error);
  return source->root != NULL;
}

static gboolean
read_shape_file(Source *source, const char *written, MienTraits *traits, GError **error)
{
  if (!source->root && !open_root(source, error))
    return FALSE;

  g_autofree char *found = NULL;
  MienPathKind kind = mien_root_resolve(source->root, NULL, written, &found);
  if (kind != MIEN_PATH_FILE) {
    g_autofree char *quoted = mien_quote(written);

    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s %s", quoted,
                     mien_path_kind_describe(kind));
  }

  /* The user's catalog gets the shape only once the whole cast is good. */
  g_autoptr(MienCatalog) scratch = mien_catalog_new();
  g_autoptr(GBytes) bytes = mien_root_read(source->root, found, MIEN_MAX_TEXT_BYTES, error);
  g_autofree char *path = mien_root_locate(source->root, found);
  g_autoptr(GBytes) json = bytes && source->convert
                               ? source->convert(bytes, path, source->findings, error)
                               : g_steal_pointer(&bytes);
  g_autofree char *name = mien_catalog_add_shape(scratch, json, path, error);
  return name && mien_traits_set(traits, MIEN_TRAIT_SHAPE, name, scratch, error);
}

static void
read_entry(Source *source, MienJson json, MienTrait trait, GArray *entries)
{
  const char *text = mien_json_string(json, NULL);
  MienCastEntry entry = { 0 };
  GError *error = NULL;

  if (!text)
    return;
  /* No name has a dot or a slash in it. */
  entry.is_from_file = trait == MIEN_TRAIT_SHAPE && strpbrk(text, "./\\");
  if (entry.is_from_file)
    read_shape_file(source, text, &entry.traits, &error);
  else
    mien_traits_set(&entry.traits, trait, text, source->catalog, &error);
  if (!entry.traits.at[trait]) {
    mien_json_take_error(json, error);
    return;
  }

  const char *name = entry.traits.at[trait]->text;
  entry.id = trait == MIEN_TRAIT_SHAPE ? mien_name_fold(name) : g_strdup(name);
  entry.hash = mien_hash_key(salt_of(trait), entry.id);
  for (guint i = 0; i < entries->len; i++) {
    if (g_str_equal(g_array_index(entries, MienCastEntry, i).id, entry.id))
      mien_json_fail(json, "the %s '%s' is in the cast already, as %s[%u]",
                     mien_traits[trait].option.name, name,
                     trait == MIEN_TRAIT_SHAPE ? "shapes" : "colors", i);
  }
  g_array_append_val(entries, entry);
}

static int
compare_ids(gconstpointer a, gconstpointer b)
{
  return strcmp(((const MienCastEntry *)a)->id, ((const MienCastEntry *)b)->id);
}

static MienPool
read_pool(Source *source, MienJson list, MienTrait trait)
{
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(MienCastEntry));
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  g_array_set_clear_func(entries, clear_entry);
  mien_json_check_count(list, MIEN_MAX_CAST_ENTRIES, list.key);
  MIEN_JSON_FOREACH (item, mien_json_first_item(list))
    read_entry(source, item, trait, entries);
  if (mien_json_exists(list) && entries->len == 0)
    mien_json_fail(list, "the list is empty; leave it out to keep the built-in %s", list.key);

  for (guint i = 0; i < entries->len; i++)
    g_strv_builder_add(names, g_array_index(entries, MienCastEntry, i).traits.at[trait]->text);
  /* A roster walks the pools, and the file's order must not matter to it either. */
  g_array_sort(entries, compare_ids);
  return (MienPool){ entries, g_strv_builder_end(names) };
}

/* Without bytes, reading has already failed. */
static gboolean
load(Source source, GBytes *bytes, GError **error)
{
  if (!bytes)
    return FALSE;

  g_autoptr(MienJsonReader) reader =
      mien_json_reader_new(bytes, source.path ? source.path : "cast");
  g_autoptr(MienCast) cast = g_atomic_rc_box_new0(MienCast);
  MienJson root = mien_json_reader_root(reader);

  mien_json_check_format(root, MIEN_FORMAT_CAST);
  mien_json_check_version(root, SCHEMA_VERSION);
  mien_json_allow_keys(root, MIEN_JSON_KEYS("schemaVersion", "shapes", "colors"));
  cast->colors = read_pool(&source, mien_json_get(root, "colors"), MIEN_TRAIT_COLOR);
  cast->shapes = read_pool(&source, mien_json_get(root, "shapes"), MIEN_TRAIT_SHAPE);
  g_clear_pointer(&source.root, mien_root_free);
  if (!*cast->shapes.names && !*cast->colors.names)
    mien_json_fail(root, "a cast needs 'shapes', 'colors' or both");
  if (!mien_json_reader_finish(reader, error))
    return FALSE;

  cast->location =
      source.is_resource ? g_strconcat(RESOURCE_SCHEME, source.path, NULL) : g_strdup(source.path);
  mien_catalog_set_cast(source.catalog, cast);
  return TRUE;
}

gboolean
mien_catalog_load_cast_with(MienCatalog *self, const char *path, MienShapeConverter convert,
                            MienFindings *findings, GError **error)
{
  g_autoptr(GBytes) bytes = mien_file_read(path, MIEN_MAX_TEXT_BYTES, error);

  return load((Source){ self, path, .convert = convert, .findings = findings }, bytes, error);
}

gboolean
mien_catalog_load_cast_at(MienCatalog *self, const char *location, GError **error)
{
  if (!location || !*location) {
    mien_catalog_set_cast(self, NULL);
    return TRUE;
  }
  if (g_str_has_prefix(location, RESOURCE_SCHEME))
    return mien_catalog_load_cast_resource(self, location + strlen(RESOURCE_SCHEME), error);
  return mien_catalog_load_cast(self, location, error);
}

/**
 * mien_catalog_load_cast:
 * @self: a catalog
 * @path: (type filename): a cast file
 * @error: return location for an error
 *
 * Sets the shapes and colors that keys pick from, in place of any cast before. The shape files that
 * it names, which lie in its folder, join the catalog. Load any other shapes that it names first.
 * An error changes nothing.
 *
 * A look takes the cast when its key or its catalog is next set. Widgets follow at once.
 *
 * Returns: whether it was loaded
 *
 * Since: 1.1
 */
gboolean
mien_catalog_load_cast(MienCatalog *self, const char *path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  return mien_catalog_load_cast_with(self, path, NULL, NULL, error);
}

/**
 * mien_catalog_load_cast_bytes:
 * @self: a catalog
 * @bytes: the contents of a cast file, which can name no other file
 * @error: return location for an error
 *
 * Does [method@Catalog.load_cast] from memory.
 *
 * Returns: whether it was loaded
 *
 * Since: 1.1
 */
gboolean
mien_catalog_load_cast_bytes(MienCatalog *self, GBytes *bytes, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(bytes != NULL, FALSE);

  return load((Source){ .catalog = self }, bytes, error);
}

/**
 * mien_catalog_load_cast_resource:
 * @self: a catalog
 * @resource_path: the path of a cast file in a registered `GResource`
 * @error: return location for an error
 *
 * Does [method@Catalog.load_cast] from a resource, with its shape files beside it.
 *
 * Returns: whether it was loaded
 *
 * Since: 1.1
 */
gboolean
mien_catalog_load_cast_resource(MienCatalog *self, const char *resource_path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(resource_path != NULL, FALSE);

  g_autoptr(GBytes) bytes = mien_file_read_resource(resource_path, MIEN_MAX_TEXT_BYTES, error);

  return load((Source){ self, resource_path, .is_resource = TRUE }, bytes, error);
}

/**
 * mien_catalog_list_cast:
 * @self: a catalog
 * @kind: what to list
 *
 * Lists the cast's shapes or colors, spelt canonically and in the order of its file.
 *
 * Returns: (transfer full) (array zero-terminated=1): the names, of which there are none for
 *   another kind, or where keys pick from the built-in pool
 *
 * Since: 1.1
 */
char **
mien_catalog_list_cast(MienCatalog *self, MienKind kind)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), NULL);

  g_autoptr(MienCast) cast = mien_catalog_dup_cast(self);

  if (!cast || (kind != MIEN_KIND_SHAPE && kind != MIEN_KIND_COLOR))
    return g_new0(char *, 1);
  return g_strdupv(kind == MIEN_KIND_SHAPE ? cast->shapes.names : cast->colors.names);
}
