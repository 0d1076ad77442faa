#include "base/root.h"

#include <errno.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/root-private.h"
#include "base/stamp.h"

MienRoot *
mien_root_new_backed(const MienRootBacking *backing, const char *given, const char *base,
                     MienZip *zip)
{
  MienRoot *root = g_new(MienRoot, 1);

  *root = (MienRoot){ backing, g_strdup(given), g_strdup(base), zip ? mien_zip_ref(zip) : NULL,
                      g_new(MienRootCache, 1) };
  g_mutex_init(&root->cache->lock);
  root->cache->spellings =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
  root->cache->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  return root;
}

MienRoot *
mien_root_new_around(const char *path, char **name, GError **error)
{
  g_autofree char *archive = mien_root_find_archive(path);

  if (archive)
    return mien_root_new_in_archive(archive, path, name, error);

  gboolean is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
  g_autofree char *folder = is_file ? g_path_get_dirname(path) : g_strdup(path);
  MienRoot *root = mien_root_new(folder, error);

  *name = root && is_file ? g_path_get_basename(path) : NULL;
  return root;
}

MienRoot *
mien_root_copy(const MienRoot *root)
{
  return mien_root_new_backed(root->backing, root->given, root->base, root->zip);
}

void
mien_root_free(MienRoot *root)
{
  g_hash_table_unref(root->cache->spellings);
  g_hash_table_unref(root->cache->stamps);
  g_mutex_clear(&root->cache->lock);
  g_free(root->cache);
  g_free(root->given);
  g_free(root->base);
  g_clear_pointer(&root->zip, mien_zip_unref);
  g_free(root);
}

char *
mien_root_locate(const MienRoot *root, const char *path)
{
  return g_build_filename(root->given, path, NULL);
}

char *
mien_root_display_name(const MienRoot *root, const char *path)
{
  g_autofree char *name = mien_root_locate(root, path);

  return g_filename_display_name(name);
}

char *
mien_root_full_path(const MienRoot *root, const char *path)
{
  return g_build_filename(root->base, path, NULL);
}

static GBytes *
read_file(const MienRoot *root, const char *path, gsize limit, MienReadUse use, GError **error)
{
  MienPathKind kind = root->backing->classify(root, path);

  if (kind == MIEN_PATH_FILE)
    return root->backing->read(root, path, limit, use, error);

  g_autofree char *name = mien_root_locate(root, path);
  g_autofree char *shown = g_filename_display_name(name);
  if (kind == MIEN_PATH_ABSENT)
    mien_file_fail("read", name, ENOENT, error);
  else
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s %s", shown, mien_path_kind_describe(kind));
  return NULL;
}

GBytes *
mien_root_probe(const MienRoot *root, const char *path, gsize limit)
{
  return read_file(root, path, limit, MIEN_READ_PROBE, NULL);
}

static void
keep_first_stamp(const MienRoot *root, const char *path, const char *stamp)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&root->cache->lock);

  if (!g_hash_table_contains(root->cache->stamps, path))
    g_hash_table_insert(root->cache->stamps, g_strdup(path), g_strdup(stamp));
}

static GStatBuf
status_of(const MienRoot *root, const char *full)
{
  return root->backing == &mien_disk_backing ? mien_stamp_status(full) : (GStatBuf){ 0 };
}

gboolean
mien_root_is_same_file(const MienRoot *root, const char *path, const char *other)
{
  g_autofree char *full = mien_root_full_path(root, path);
  GStatBuf ours =
      root->zip ? mien_stamp_status(mien_zip_get_path(root->zip)) : status_of(root, full);
  GStatBuf theirs;

  return g_stat(other, &theirs) == 0 && ours.st_dev == theirs.st_dev &&
         ours.st_ino == theirs.st_ino;
}

GBytes *
mien_root_read(const MienRoot *root, const char *path, gsize limit, GError **error)
{
  g_autofree char *full = mien_root_full_path(root, path);
  /* This comes first, so that a change during the reading shows later. */
  GStatBuf status = status_of(root, full);
  GBytes *bytes = read_file(root, path, limit, MIEN_READ_INPUT, error);
  g_autofree char *stamp = bytes && !root->zip ? mien_stamp_make(full, &status, bytes) : NULL;

  if (stamp)
    keep_first_stamp(root, path, stamp);
  return bytes;
}

static char *
take_stamp(const MienRoot *root, const char *path)
{
  g_autofree char *name = mien_root_locate(root, path);
  g_autofree char *full = mien_root_full_path(root, path);
  GStatBuf status = status_of(root, full);
  g_autoptr(GBytes) bytes =
      mien_stamp_needs_bytes(&status) ? mien_root_probe(root, path, MIEN_MAX_ASSET_BYTES) : NULL;

  mien_file_note_input(&status, name);
  return mien_stamp_make(full, &status, bytes);
}

char *
mien_root_stamp(const MienRoot *root, const char *path)
{
  /* The files of a zip change all at once, so none is watched by itself. */
  if (root->zip)
    return g_strjoin("\n", mien_zip_get_stamp(root->zip), root->base, path, NULL);

  char *stamp = take_stamp(root, path);
  keep_first_stamp(root, path, stamp);
  return stamp;
}

gboolean
mien_root_fail_changed(const MienRoot *root, const char *path, GError **error)
{
  g_autofree char *shown = mien_root_display_name(root, path);

  return mien_fail(error, MIEN_ERROR_INVALID_DATA,
                   "%s has changed on disk since it was loaded; load it again", shown);
}

gboolean
mien_root_check_unchanged(const MienRoot *root, GError **error)
{
  if (root->zip)
    return mien_zip_is_unchanged(root->zip) || mien_root_fail_changed(root, "", error);

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&root->cache->lock);
  GHashTableIter iterator;
  gpointer path;
  gpointer stamp;

  g_hash_table_iter_init(&iterator, root->cache->stamps);
  while (g_hash_table_iter_next(&iterator, &path, &stamp)) {
    g_autofree char *now = take_stamp(root, path);

    if (!g_str_equal(now, stamp))
      return mien_root_fail_changed(root, path, error);
  }
  return TRUE;
}

void
mien_root_forget(MienRoot *root, const char *path)
{
  g_hash_table_remove(root->cache->stamps, path);
}

gboolean
mien_root_check_size(const MienRoot *root, const char *path, gsize limit, GError **error)
{
  g_autofree char *name = mien_root_locate(root, path);

  return mien_file_check_size(name, root->backing->measure(root, path), limit, error);
}
