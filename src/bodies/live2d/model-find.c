#include "bodies/live2d/model-find.h"
#include "base/terms.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "bodies/export.h"
#include "bodies/live2d/model-manifest.h"
#include "bodies/live2d/model-paths.h"

#define MOST_MODELS_NAMED 20

static const struct {
  const char *ending;
  MienFileKind kind;
} ENDINGS[] = {
  { ".model3.json", MIEN_FILE_MANIFEST },
  { ".model.json", MIEN_FILE_MANIFEST },
  { ".motion3.json", MIEN_FILE_MOTION_3 },
  { ".mtn", MIEN_FILE_MOTION_2 },
  { ".exp3.json", MIEN_FILE_EXPRESSION_3 },
  { ".exp.json", MIEN_FILE_EXPRESSION_2 },
  { ".exp", MIEN_FILE_EXPRESSION_2 },
  { ".vtube.json", MIEN_FILE_VTUBE },
  { ".physics3.json", MIEN_FILE_PHYSICS },
  { ".physics.json", MIEN_FILE_PHYSICS },
  { ".pose3.json", MIEN_FILE_POSE },
  { ".pose.json", MIEN_FILE_POSE },
  { ".cdi3.json", MIEN_FILE_DISPLAY_INFO },
  { ".userdata3.json", MIEN_FILE_USER_DATA },
  { ".png", MIEN_FILE_PICTURE },
  { ".webp", MIEN_FILE_PICTURE },
  { ".jpg", MIEN_FILE_PICTURE },
  { ".jpeg", MIEN_FILE_PICTURE },
  { ".moc3", MIEN_FILE_MOC },
  { ".moc", MIEN_FILE_MOC },
  { ".json", MIEN_FILE_OTHER },
};

static const char *
base_name(const char *path)
{
  const char *slash = strrchr(path, '/');

  return slash ? slash + 1 : path;
}

MienFileKind
mien_model_file_kind(const char *path)
{
  /* A double ending may be the whole name, as in "model.json". */
  g_autofree char *dotted = g_strconcat(".", base_name(path), NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
    if (mien_path_has_ending(strchr(ENDINGS[i].ending + 1, '.') ? dotted : path, ENDINGS[i].ending))
      return ENDINGS[i].kind;
  }
  return mien_path_is_terms(path) ? MIEN_FILE_TERMS : MIEN_FILE_OTHER;
}

char *
mien_model_file_stem(const char *path)
{
  const char *name = base_name(path);

  for (gsize i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
    if (mien_path_has_ending(name, ENDINGS[i].ending))
      return g_utf8_make_valid(name, (gssize)(strlen(name) - strlen(ENDINGS[i].ending)));
  }
  return g_utf8_make_valid(name, -1);
}

char *
mien_model_file_folder(const char *path)
{
  return g_strndup(path, (gsize)(base_name(path) - path));
}

char *
mien_model_file_relative(const char *path, const char *from)
{
  GString *way = g_string_new(NULL);
  gsize shared = 0;

  for (gsize i = 0; path[i] && path[i] == from[i]; i++) {
    if (path[i] == '/')
      shared = i + 1;
  }
  for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/'))
    g_string_append(way, "../");
  g_string_append(way, path + shared);
  /* A name with a colon would read as a URL. */
  if (g_uri_peek_scheme(way->str))
    g_string_prepend(way, "./");
  return g_string_free(way, FALSE);
}

char *
mien_model_file_key(const char *path)
{
  g_autofree char *valid = g_strdelimit(g_utf8_make_valid(path, -1), "\\", '/');
  g_autofree char *folded = g_utf8_casefold(base_name(valid), -1);

  return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

/* NULL unless the file is a manifest. */
static cJSON *
open_manifest(const MienRoot *root, const char *path)
{
  g_autoptr(GBytes) bytes = mien_root_probe(root, path, MIEN_MAX_TEXT_BYTES);
  g_autoptr(cJSON) json = bytes ? mien_json_parse(bytes, path, NULL) : NULL;

  return mien_manifest_recognize(json) ? g_steal_pointer(&json) : NULL;
}

gboolean
mien_model_is_entry(const MienRoot *root, const char *path)
{
  MienFileKind kind = mien_model_file_kind(path);

  if (kind == MIEN_FILE_MANIFEST || kind == MIEN_FILE_MOC)
    return TRUE;

  g_autoptr(cJSON) manifest = open_manifest(root, path);
  return manifest != NULL;
}

char *
mien_model_find_address(const MienRoot *root, const char *path)
{
  g_autoptr(cJSON) manifest = open_manifest(root, path);

  return mien_model_address(root, path, manifest);
}

/* An archive made on macOS has a folder of metadata files with the same names. */
static gboolean
is_macos_junk(const char *path)
{
  return g_str_has_prefix(path, "__MACOSX/") || strstr(path, "/__MACOSX/");
}

static cJSON *
open_candidate(const MienRoot *root, const char *path)
{
  MienFileKind kind = mien_model_file_kind(path);

  if (is_macos_junk(path) || !mien_path_has_ending(path, ".json") ||
      (kind != MIEN_FILE_MANIFEST && kind != MIEN_FILE_OTHER))
    return NULL;
  return open_manifest(root, path);
}

/* "a.model.json" and "a.model3.json" are one model if they name the same moc. */
static char *
identify(const char *path, cJSON *json)
{
  MienManifest manifest = mien_manifest_from_json(json);
  g_autofree char *folder = mien_model_file_folder(path);
  g_autofree char *stem = mien_model_file_stem(path);

  return g_strconcat(folder, stem, "\n", mien_loose_text(manifest.files, manifest.keys->moc), NULL);
}

GPtrArray *
mien_model_find_all(const MienRoot *root, const char *folder, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr(GArray) entries = mien_root_scan(root, folder, error);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) broken = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) mocs = g_ptr_array_new_with_free_func(g_free);

  if (!entries)
    return NULL;
  for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled(cancellable); i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;
    g_autoptr(cJSON) manifest = open_candidate(root, path);

    if (manifest && g_hash_table_add(seen, identify(path, manifest)))
      g_ptr_array_add(found, g_strdup(path));
    else if (!is_macos_junk(path) && mien_model_file_kind(path) == MIEN_FILE_MANIFEST)
      g_ptr_array_add(broken, g_strdup(path));
    else if (!is_macos_junk(path) && mien_model_file_kind(path) == MIEN_FILE_MOC)
      g_ptr_array_add(mocs, g_strdup(path));
  }
  if (found->len > 0)
    return g_steal_pointer(&found);
  return g_ptr_array_ref(broken->len > 0 ? broken : mocs);
}

char *
mien_model_find_manifest(const MienRoot *root, const char *moc, const char *near)
{
  g_autofree char *folder = mien_model_file_folder(near);
  g_autoptr(GArray) entries = mien_root_scan(root, folder, NULL);

  for (guint i = 0; entries && i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;
    g_autoptr(cJSON) json = open_candidate(root, path);
    MienManifest manifest = mien_manifest_from_json(json);
    const char *written = mien_loose_text(manifest.files, manifest.keys->moc);
    g_autofree char *found = NULL;

    if (written && mien_model_resolve(root, path, written, &found) == MIEN_PATH_FILE &&
        g_str_equal(found, moc))
      return g_strdup(path);
  }
  return NULL;
}

GPtrArray *
mien_model_search(MienLoader *loader, const char *folder)
{
  GError *error = NULL;
  GPtrArray *models = mien_model_find_all(loader->root, folder, loader->cancellable, &error);

  if (!models) {
    mien_loader_take(loader, folder, MIEN_SEVERITY_ERROR, "unreadable-asset", error);
    return g_ptr_array_new();
  }
  if (models->len == 1)
    return models;

  g_autofree char *shown_folder = mien_root_display_name(loader->root, folder);
  g_autoptr(GString) message = g_string_new(shown_folder);
  if (models->len == 0)
    g_string_append(message,
                    " holds no Live2D model: no JSON file in it names a moc, and no file is one");
  else
    g_string_append_printf(message, " holds %u models; choose one:", models->len);
  for (guint i = 0; i < MIN(models->len, MOST_MODELS_NAMED); i++) {
    g_autofree char *address = mien_model_find_address(loader->root, models->pdata[i]);
    g_autofree char *shown = g_filename_display_name(address);

    g_string_append_printf(message, "%s '%s'", i > 0 ? "," : "", shown);
  }
  if (models->len == 0) {
    g_autofree char *nesting = mien_root_explain_nesting(loader->root);

    g_string_append(message, nesting);
  }
  if (models->len > MOST_MODELS_NAMED)
    g_string_append(message, ", and more, which 'mien scan' lists");
  mien_loader_take(loader, folder, MIEN_SEVERITY_ERROR,
                   models->len == 0 ? "missing-model" : "several-models",
                   g_error_new_literal(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, message->str));
  return models;
}

static GHashTable *
find_other_model_folders(const MienRoot *root, const GArray *entries, const char *home)
{
  GHashTable *homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;
    gboolean is_below = strchr(path + strlen(home), '/') != NULL;
    g_autoptr(cJSON) manifest = is_below ? open_candidate(root, path) : NULL;

    if (manifest)
      g_hash_table_add(homes, mien_model_file_folder(path));
  }
  return homes;
}

static gboolean
lies_in_any(const char *path, GHashTable *folders)
{
  for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
    g_autofree char *folder = g_strndup(path, (gsize)(slash + 1 - path));

    if (g_hash_table_contains(folders, folder))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
mien_model_find_loose(const MienRoot *root, const char *manifest, GError **error)
{
  g_autofree char *home = mien_model_file_folder(manifest);
  g_autoptr(GArray) entries = mien_root_scan(root, home, error);

  if (!entries)
    return NULL;

  g_autoptr(GHashTable) other_model_folders = find_other_model_folders(root, entries, home);
  GPtrArray *paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (guint i = 0; i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;

    if (mien_model_file_kind(path) != MIEN_FILE_OTHER && !is_macos_junk(path) &&
        !lies_in_any(path, other_model_folders))
      g_ptr_array_add(paths, g_strdup(path));
  }
  return paths;
}
