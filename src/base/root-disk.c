/* A root that is a folder on disk, where symbolic links may lead anywhere. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/limit.h"
#include "base/root-private.h"

MienRoot *
mien_root_new(const char *folder, GError **error)
{
  g_autofree char *real = realpath(folder, NULL);

  if (real && g_file_test(real, G_FILE_TEST_IS_DIR))
    return mien_root_new_backed(&mien_disk_backing, folder, real, NULL);
  mien_file_fail("read", folder, real ? ENOTDIR : errno, error);
  return NULL;
}

gboolean
mien_root_is_folder(const MienRoot *root, const char *folder)
{
  g_autofree char *real = realpath(folder, NULL);

  return root->backing == &mien_disk_backing && g_strcmp0(real, root->base) == 0;
}

static char *
real_path(const MienRoot *root, const char *path)
{
  g_autofree char *full = mien_root_full_path(root, path);

  return realpath(full, NULL);
}

static gboolean
is_within(const char *path, const char *folder)
{
  gsize length = strlen(folder);

  return g_str_has_prefix(path, folder) &&
         (path[length] == '\0' || path[length] == '/' || folder[length - 1] == '/');
}

gboolean
mien_root_leads_back(const MienRoot *root, const char *parent, const char *folder)
{
  if (root->backing != &mien_disk_backing)
    return FALSE;

  g_autofree char *here = real_path(root, parent);
  g_autofree char *there = real_path(root, folder);
  return here && there && is_within(here, there);
}

static MienPathKind
classify(const MienRoot *root, const char *path)
{
  g_autofree char *real = real_path(root, path);
  GStatBuf status;

  if (!real || g_stat(real, &status) != 0)
    return MIEN_PATH_ABSENT;
  if (!is_within(real, root->base))
    return MIEN_PATH_LINKS_OUT;
  if (S_ISDIR(status.st_mode))
    return MIEN_PATH_FOLDER;
  return S_ISREG(status.st_mode) ? MIEN_PATH_FILE : MIEN_PATH_SPECIAL;
}

static gboolean
list(const MienRoot *root, const char *folder, GPtrArray *names, GError **error)
{
  g_autofree char *full = mien_root_full_path(root, folder);
  g_autoptr(GDir) dir = g_dir_open(full, 0, error);

  for (const char *name;
       dir && names->len <= MIEN_MAX_SCAN_ENTRIES && (name = g_dir_read_name(dir));)
    g_ptr_array_add(names, g_strdup(name));
  return dir != NULL;
}

static gsize
measure(const MienRoot *root, const char *path)
{
  g_autofree char *full = mien_root_full_path(root, path);
  GStatBuf status;

  return g_stat(full, &status) == 0 ? (gsize)status.st_size : 0;
}

static GBytes *
read_file(const MienRoot *root, const char *path, gsize limit, MienReadUse use, GError **error)
{
  g_autofree char *full = mien_root_full_path(root, path);
  g_autofree char *name = mien_root_locate(root, path);

  return mien_file_read_full(full, name, limit, use, error);
}

const MienRootBacking mien_disk_backing = { classify, list, measure, read_file };
