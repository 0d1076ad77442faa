/* Writes a package, or a scanned model as one. */
#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/json-comments.h"
#include "base/json-parse.h"
#include "base/limit.h"
#include "base/transaction.h"
#include "bodies/live2d/model-find.h"
#include "package/package.h"

#define AVATAR_FOLDER "avatar/"

static const char *const OWN_FOLDERS[] = { AVATAR_FOLDER, "voice/", "persona/" };

/* A package on its way into a new folder. */
typedef struct {
  MienTransaction *transaction;
  const MienRoot *root;
  const char *folder;
} Copy;

static gboolean
begin_copy(const Copy *copy, GError **error)
{
  g_autoptr(GDir) entries = g_dir_open(copy->folder, 0, NULL);

  if (entries && g_dir_read_name(entries))
    return mien_file_fail("write", copy->folder, ENOTEMPTY, error);
  return mien_root_check_unchanged(copy->root, error) &&
         mien_transaction_make_folder(copy->transaction, copy->folder, error);
}

static gboolean
write_file(const Copy *copy, const char *place, GBytes *bytes, GError **error)
{
  g_autofree char *path = g_build_filename(copy->folder, place, NULL);

  return mien_transaction_make_parent(copy->transaction, path, error) &&
         mien_transaction_write(copy->transaction, path, bytes, error);
}

static gboolean
copy_file(const Copy *copy, const char *place, const char *path, GError **error)
{
  g_autoptr(GBytes) bytes = mien_root_read(copy->root, path, MIEN_MAX_ASSET_BYTES, error);

  return bytes && write_file(copy, place, bytes, error);
}

/* The record comes last, so that nothing can load half a package. */
static gboolean
end_copy(const Copy *copy, GBytes *record, GError **error)
{
  return write_file(copy, MIEN_PACKAGE_RECORD, record, error) &&
         mien_transaction_commit(copy->transaction, error);
}

/* How much of their paths all the files have in common, up to a '/'. */
static gsize
measure_shared_folder(const MienModelFiles *files)
{
  g_autoptr(GList) paths = g_hash_table_get_keys(files->used);
  gsize length = strlen(files->path);

  for (const GList *path = paths; path; path = path->next) {
    while (length > 0 &&
           (files->path[length - 1] != '/' || strncmp(files->path, path->data, length) != 0))
      length--;
  }
  return length;
}

static char *
place_in_package(const char *path, gsize shared)
{
  g_autofree char *valid = g_utf8_make_valid(path + shared, -1);

  return g_strconcat(AVATAR_FOLDER, valid, NULL);
}

char *
mien_scan_place_manifest(const MienScan *self)
{
  return place_in_package(self->files->path, measure_shared_folder(self->files));
}

static gboolean
copy_model(const Copy *copy, const MienModelFiles *files, GError **error)
{
  g_autoptr(GList) paths = g_hash_table_get_keys(files->used);
  gsize shared = measure_shared_folder(files);

  for (const GList *path = paths; path; path = path->next) {
    g_autofree char *place = place_in_package(path->data, shared);
    g_autoptr(GBytes) respelt = files->is_respelt && g_str_equal(path->data, files->path)
                                    ? mien_json_print_for_people(files->manifest->json)
                                    : NULL;

    if (!(respelt ? write_file(copy, place, respelt, error)
                  : copy_file(copy, place, path->data, error)))
      return FALSE;
  }
  return TRUE;
}

/* A download often has its terms at the top, and the model in a folder below. */
static gboolean
copy_terms_above(const Copy *copy, const char *manifest, GError **error)
{
  g_autofree char *home = mien_model_file_folder(manifest);
  g_autoptr(GArray) entries = *home ? mien_root_scan(copy->root, "", error) : NULL;

  for (guint i = 0; entries && i < entries->len; i++) {
    const MienRootEntry *entry = &g_array_index(entries, MienRootEntry, i);
    g_autofree char *folder = mien_model_file_folder(entry->path);
    g_autofree char *place = g_strdelimit(g_utf8_make_valid(entry->path, -1), "/", '-');
    gboolean is_above = g_str_has_prefix(home, folder) && !g_str_equal(home, folder);

    if (is_above && entry->kind == MIEN_PATH_FILE &&
        mien_model_file_kind(entry->path) == MIEN_FILE_TERMS &&
        !copy_file(copy, place, entry->path, error))
      return FALSE;
  }
  return entries || !*home;
}

gboolean
mien_scan_save_with_record(const MienScan *self, GBytes *record, const char *folder, GError **error)
{
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  Copy copy = { transaction, self->root, folder };

  return begin_copy(&copy, error) && copy_terms_above(&copy, self->files->path, error) &&
         copy_model(&copy, self->files, error) && end_copy(&copy, record, error);
}

static gboolean
is_own_file(const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS(OWN_FOLDERS); i++) {
    if (g_ascii_strncasecmp(path, OWN_FOLDERS[i], strlen(OWN_FOLDERS[i])) == 0)
      return TRUE;
  }
  return !strchr(path, '/') && mien_model_file_kind(path) == MIEN_FILE_TERMS;
}

/* A key of the host's own may name a file, such as a thumbnail. */
static void
add_named_files(GHashTable *paths, const MienRoot *root, const cJSON *json)
{
  g_autofree char *found = NULL;

  if (cJSON_IsString(json) &&
      mien_root_resolve(root, NULL, json->valuestring, &found) == MIEN_PATH_FILE)
    g_hash_table_add(paths, g_steal_pointer(&found));
  for (const cJSON *child = json->child; child; child = child->next)
    add_named_files(paths, root, child);
}

static gboolean
add_folders_files(GHashTable *paths, const MienPackage *self, GError **error)
{
  g_autoptr(GArray) entries = mien_root_scan(self->root, "", error);
  g_autoptr(cJSON) record = mien_json_parse_for_printing(self->record);

  for (guint i = 0; entries && i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;

    if (is_own_file(path))
      g_hash_table_add(paths, g_strdup(path));
  }
  add_named_files(paths, self->root, record);
  return entries != NULL;
}

static gboolean
save_copy(const MienPackage *self, GBytes *record, const char *folder, GError **error)
{
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GList) used = g_hash_table_get_keys(self->used);
  Copy copy = { transaction, self->root, folder };

  for (const GList *path = used; path; path = path->next)
    g_hash_table_add(own, g_strdup(path->data));
  if ((!self->owns_no_folder && !add_folders_files(own, self, error)) || !begin_copy(&copy, error))
    return FALSE;

  g_autoptr(GList) paths = g_hash_table_get_keys(own);
  for (const GList *path = paths; path; path = path->next) {
    if (g_ascii_strcasecmp(path->data, MIEN_PACKAGE_RECORD) != 0 &&
        !copy_file(&copy, path->data, path->data, error))
      return FALSE;
  }
  return end_copy(&copy, record, error);
}

static gboolean
save_in_place(const MienPackage *self, GBytes *record, const char *folder, GError **error)
{
  MienStoredRecord *stored = self->stored;
  g_autofree char *path = g_build_filename(folder, stored->path, NULL);

  if (!mien_root_check_unchanged(self->root, error))
    return FALSE;

  g_autoptr(GBytes) now = mien_root_probe(self->root, stored->path, MIEN_MAX_TEXT_BYTES);
  if (!now || !g_bytes_equal(now, stored->bytes))
    return mien_root_fail_changed(self->root, stored->path, error);
  if (!mien_file_write(path, record, error))
    return FALSE;
  g_bytes_unref(stored->bytes);
  stored->bytes = g_bytes_ref(record);
  return TRUE;
}

/**
 * mien_package_save:
 * @self: a package
 * @folder: (type filename): a folder that is empty or does not exist, or the package's own
 * @error: where to put an error
 *
 * Writes a copy that can be moved anywhere: `character.json` with its comments and unknown keys,
 * the files that it names, the folders `avatar`, `voice` and `persona`, and any terms of use.
 * Symbolic links become the files that they lead to. The copy appears whole or not at all. A Live2D
 * model that was loaded without a package is written as [method@Scan.save_package] does, and a
 * low-poly spec without the files beside it.
 *
 * In its own folder, only `character.json` is replaced, atomically.
 *
 * It fails if a file that the package was loaded from has changed since, or if it would replace a
 * `character.json` that has.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_package_save(const MienPackage *self, const char *folder, GError **error)
{
  g_return_val_if_fail(self != NULL && folder != NULL, FALSE);

  if (self->scan)
    return mien_scan_save_with_record(self->scan, self->record, folder, error);
  if (!self->stored)
    return save_copy(self, self->record, folder, error);

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->stored->lock);
  g_autoptr(GBytes) record = mien_json_carry_comments(self->stored->bytes, self->record);
  return mien_root_is_folder(self->root, folder) ? save_in_place(self, record, folder, error)
                                                 : save_copy(self, record, folder, error);
}
