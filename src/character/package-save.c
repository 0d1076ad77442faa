/* A package is copied beside its new place, and then renamed into it. */
#include <errno.h>
#include <glib/gstdio.h>

#include "base/file.h"
#include "base/limit.h"
#include "character/package.h"

static void
remove_tree(const char *path)
{
  g_autoptr(GDir) folder =
      g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);

  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *child = g_build_filename(path, name, NULL);

    remove_tree(child);
  }
  (void)g_remove(path);
}

static gboolean
write_file(const char *folder, const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *target = g_build_filename(folder, path, NULL);
  g_autofree char *parent = g_path_get_dirname(target);

  return mien_file_make_folder(parent, error) && mien_file_write(target, bytes, error);
}

static gboolean
copy_file(const MienRoot *root, const char *path, const char *folder, GError **error)
{
  g_autoptr(GBytes) bytes = mien_root_read(root, path, MIEN_MAX_ASSET_BYTES, error);

  return bytes && write_file(folder, path, bytes, error);
}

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
write_files(const MienPackage *self, const char *folder, GError **error)
{
  g_autoptr(GArray) entries = mien_root_scan(self->root, "", error);

  if (!entries)
    return FALSE;

  g_autoptr(GList) paths = list_files(self, entries);
  for (const GList *path = paths; path; path = path->next) {
    if (!copy_file(self->root, path->data, folder, error))
      return FALSE;
  }
  return write_file(folder, MIEN_PACKAGE_RECORD, self->record, error);
}

/**
 * mien_package_save:
 * @self: a package
 * @folder: (type filename): a folder that is empty or does not exist
 * @error: where to put an error
 *
 * Writes a copy that can be moved anywhere: `character.json` as it was loaded, unknown keys and
 * all, and the other files of the package's folder, which must still be there. Symbolic links
 * become the files that they lead to. The copy appears whole or not at all.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_package_save(const MienPackage *self, const char *folder, GError **error)
{
  g_return_val_if_fail(self != NULL && folder != NULL, FALSE);

  g_autofree char *target = g_canonicalize_filename(folder, NULL);
  g_autofree char *parent = g_path_get_dirname(target);
  g_autofree char *draft = g_build_filename(parent, ".mien-XXXXXX", NULL);

  if (!g_mkdtemp_full(draft, 0777))
    return mien_file_fail("write", folder, errno, error);
  if (write_files(self, draft, error) &&
      (g_rename(draft, target) == 0 || mien_file_fail("write", folder, errno, error)))
    return TRUE;
  remove_tree(draft);
  return FALSE;
}
