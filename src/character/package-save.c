/* A copy of a package. */
#include "base/error.h"
#include "base/file.h"
#include "character/draft.h"
#include "character/package.h"

/* A scan leaves out hidden files, which the package may yet name. */
static GList *
list_files(const MienPackage *self, const GArray *entries)
{
  GList *paths = g_hash_table_get_keys(self->used);

  for (guint i = 0; i < entries->len; i++) {
    char *path = g_array_index(entries, MienRootEntry, i).path;

    if (!g_hash_table_contains(self->used, path) &&
        g_ascii_strcasecmp(path, MIEN_PACKAGE_RECORD) != 0)
      paths = g_list_prepend(paths, path);
  }
  return paths;
}

static gboolean
write_files(const MienPackage *self, MienDraft *draft, GError **error)
{
  g_autoptr(GArray) entries = self->owns_no_folder
                                  ? g_array_new(FALSE, FALSE, sizeof(MienRootEntry))
                                  : mien_root_scan(self->root, "", error);

  if (!entries)
    return FALSE;

  g_autoptr(GList) paths = list_files(self, entries);
  for (const GList *path = paths; path; path = path->next) {
    if (!mien_draft_copy(draft, path->data, self->root, path->data, error))
      return FALSE;
  }
  return mien_draft_write(draft, MIEN_PACKAGE_RECORD, self->record, error);
}

static gboolean
replace_record(const MienPackage *self, GError **error)
{
  g_autofree char *found = NULL;
  MienPathKind kind = mien_root_resolve(self->root, NULL, MIEN_PACKAGE_RECORD, &found);
  g_autofree char *path = mien_root_locate(self->root, found ? found : MIEN_PACKAGE_RECORD);

  if (kind != MIEN_PATH_FILE && kind != MIEN_PATH_ABSENT)
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s %s", self->source,
                     mien_path_kind_describe(kind));
  return mien_file_write(path, self->record, error);
}

/**
 * mien_package_save:
 * @self: a package
 * @folder: (type filename): a folder that is empty or does not exist, or the package's own
 * @error: where to put an error
 *
 * Writes a copy that can be moved anywhere: `character.json` as it was loaded, unknown keys and
 * all, and the other files of the package's folder, which must still be there. Symbolic links
 * become the files that they lead to. The copy appears whole or not at all. A Live2D model that
 * was loaded without a package is written as [method@Scan.save_package] does, and a
 * low-poly spec without the files beside it.
 *
 * In its own folder, only `character.json` is replaced, atomically.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_package_save(const MienPackage *self, const char *folder, GError **error)
{
  g_return_val_if_fail(self != NULL && folder != NULL, FALSE);

  if (self->scan)
    return mien_scan_save_with_record(self->scan, self->record, folder, error);
  if (!self->owns_no_folder && mien_root_is_folder(self->root, folder))
    return replace_record(self, error);

  g_autoptr(MienDraft) draft = mien_draft_new(folder, error);
  return draft && write_files(self, draft, error) && mien_draft_commit(draft, error);
}
