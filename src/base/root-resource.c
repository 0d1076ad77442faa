/* A root that is a folder of a GResource. */
#include <errno.h>
#include <gio/gio.h>
#include <string.h>

#include "base/root-private.h"

MienRoot *
mien_root_new_resource(const char *folder, GError **error)
{
  g_auto(GStrv) names = g_resources_enumerate_children(folder, 0, NULL);

  if (names)
    return mien_root_new_backed(&mien_resource_backing, folder, folder, NULL);
  mien_file_fail("read the resource", folder, ENOENT, error);
  return NULL;
}

/* A resource's path starts with a slash, so nothing is found under this. */
MienRoot *
mien_root_new_empty(void)
{
  return mien_root_new_backed(&mien_resource_backing, "unsaved", "unsaved", NULL);
}

static MienPathKind
classify(const MienRoot *root, const char *path)
{
  g_autofree char *full = mien_root_full_path(root, path);

  if (g_resources_get_info(full, 0, NULL, NULL, NULL))
    return MIEN_PATH_FILE;

  g_auto(GStrv) names = g_resources_enumerate_children(full, 0, NULL);
  return names ? MIEN_PATH_FOLDER : MIEN_PATH_ABSENT;
}

static gboolean
list(const MienRoot *root, const char *folder, GPtrArray *names, GError **error)
{
  g_autofree char *full = mien_root_full_path(root, folder);
  g_auto(GStrv) children = g_resources_enumerate_children(full, 0, NULL);

  for (char **name = children; name && *name; name++)
    g_ptr_array_add(names, g_strndup(*name, strcspn(*name, "/")));
  return TRUE;
}

static gsize
measure(const MienRoot *root, const char *path)
{
  g_autofree char *full = mien_root_full_path(root, path);
  gsize size = 0;

  g_resources_get_info(full, 0, &size, NULL, NULL);
  return size;
}

static GBytes *
read_file(const MienRoot *root, const char *path, gsize limit, MienReadUse use, GError **error)
{
  g_autofree char *full = mien_root_full_path(root, path);

  return mien_file_read_resource(full, limit, error);
}

const MienRootBacking mien_resource_backing = { classify, list, measure, read_file };
