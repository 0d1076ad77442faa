/* Makes a package of a model, with the suggested bindings in its record. */
#include <string.h>

#include "base/file.h"
#include "bodies/export.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/suggest.h"
#include "bodies/live2d/toggles.h"

/* How much of their paths all the files have in common, up to a '/'. */
static gsize
measure_shared_folder(const MienAsset *asset)
{
  const char *manifest = ((const MienModelFiles *)asset->data)->path;
  g_autoptr(GList) paths = g_hash_table_get_keys(asset->used);
  gsize length = strlen(manifest);

  for (const GList *path = paths; path; path = path->next) {
    while (length > 0 &&
           (manifest[length - 1] != '/' || strncmp(manifest, path->data, length) != 0))
      length--;
  }
  return length;
}

static char *
place_in_package(const char *path, gsize shared)
{
  g_autofree char *valid = g_utf8_make_valid(path + shared, -1);

  return g_strconcat("avatar/", valid, NULL);
}

/* The manifest's name, or its folder's if that is one that any model may have. */
static char *
make_id(const MienAsset *asset, const MienRoot *root)
{
  g_autofree char *stem = mien_model_file_stem(asset->path);
  g_autofree char *source = mien_root_locate(root, asset->path);
  g_autofree char *full = g_canonicalize_filename(source, NULL);
  g_autofree char *folder = g_path_get_dirname(full);

  if (*stem && !g_str_equal(stem, "model") && !g_str_equal(stem, "index"))
    return g_steal_pointer(&stem);
  if (mien_path_has_ending(folder, ".zip") && !mien_path_has_ending(folder, "/.zip"))
    *strrchr(folder, '.') = '\0';
  return g_filename_display_basename(folder);
}

cJSON *
mien_model_suggest_record(const MienAsset *asset, const MienRoot *root)
{
  const MienModelFiles *files = asset->data;
  g_autofree char *id = make_id(asset, root);
  g_autofree char *manifest = place_in_package(files->path, measure_shared_folder(asset));
  const char *name = mien_loose_text(files->vtube, "Name");

  if (!name && mien_manifest_from_json(files->manifest).is_cubism2)
    name = mien_loose_text(files->manifest, "name");

  cJSON *record = mien_record_new(id, name, "1", asset->kind->name, manifest);

  mien_model_suggest_bindings(asset, mien_loose_object(record, "avatar"));
  mien_toggles_suggest_wear(asset, mien_loose_object(record, "avatar"));
  return record;
}

/* A download often has its terms at the top, and the model in a folder below. */
static gboolean
add_terms_above(GHashTable *copies, const MienRoot *root, const char *manifest, GError **error)
{
  g_autofree char *home = mien_model_file_folder(manifest);
  g_autoptr(GArray) entries = *home ? mien_root_scan(root, "", error) : NULL;

  for (guint i = 0; entries && i < entries->len; i++) {
    const MienRootEntry *entry = &g_array_index(entries, MienRootEntry, i);
    g_autofree char *folder = mien_model_file_folder(entry->path);
    gboolean is_above = g_str_has_prefix(home, folder) && !g_str_equal(home, folder);

    if (is_above && entry->kind == MIEN_PATH_FILE &&
        mien_model_file_kind(entry->path) == MIEN_FILE_TERMS)
      g_hash_table_insert(copies, g_strdelimit(g_utf8_make_valid(entry->path, -1), "/", '-'),
                          g_strdup(entry->path));
  }
  return entries || !*home;
}

/* Its paths are made UTF-8 as the files' names are. */
static GBytes *
print_manifest(const cJSON *manifest)
{
  g_autoptr(GBytes) bytes = mien_json_print_for_people(manifest);
  char *text = g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));

  return g_bytes_new_take(text, strlen(text));
}

gboolean
mien_model_import(const MienAsset *asset, GBytes *record, const char *folder, GError **error)
{
  const MienModelFiles *files = asset->data;
  g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GHashTable) edits =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
  g_autoptr(GList) paths = g_hash_table_get_keys(asset->used);
  gsize shared = measure_shared_folder(asset);

  for (const GList *path = paths; path; path = path->next)
    g_hash_table_insert(copies, place_in_package(path->data, shared), g_strdup(path->data));
  g_hash_table_insert(copies, place_in_package(files->path, shared), g_strdup(files->path));
  if (files->is_mended)
    g_hash_table_insert(edits, files->path, print_manifest(files->manifest));
  return add_terms_above(copies, asset->root, files->path, error) &&
         mien_export_package(asset->root, copies, edits, record, folder, error);
}
