#include "base/address.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

#define SEPARATOR "#"

static gboolean
file_exists(const char *path)
{
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

static gboolean
resource_is_file(const char *path)
{
  return g_resources_get_info(path, 0, NULL, NULL, NULL);
}

static gboolean
resource_exists(const char *path)
{
  g_auto(GStrv) names = g_resources_enumerate_children(path, 0, NULL);

  return names || resource_is_file(path);
}

/* Names may have a '#' of their own, so the root is the longest start that exists. NULL if that is
 * the whole address, or if none does. */
static char *
find_root(const char *address, gboolean (*exists)(const char *))
{
  g_autofree char *start = g_strdup(address);

  if (exists(address))
    return NULL;
  for (char *end; (end = strrchr(start, *SEPARATOR));) {
    *end = '\0';
    if (exists(start))
      return g_steal_pointer(&start);
  }
  return NULL;
}

/* Takes the root, which may be NULL. `written` is what follows the separator. */
static MienRoot *
enter(MienRoot *root, const char *address, const char *written, char **path, GError **error)
{
  g_autoptr(MienRoot) owned = root;
  g_autofree char *shown = g_filename_display_name(address);

  *path = NULL;
  if (!root)
    return NULL;

  MienPathKind kind = mien_root_resolve(root, NULL, written, path);
  if (!*path) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "%s: the path after the '#' %s", shown,
                mien_path_kind_describe(kind));
    return NULL;
  }
  if (!**path)
    g_clear_pointer(path, g_free);
  return g_steal_pointer(&owned);
}

MienRoot *
mien_address_open(const char *address, char **path, GError **error)
{
  g_autofree char *start = find_root(address, file_exists);
  g_autofree char *file = NULL;

  if (!start)
    return mien_root_new_around(address, path, error);

  MienRoot *root = mien_root_new_around(start, &file, error);
  if (file) {
    g_clear_pointer(&root, mien_root_free);
    mien_file_fail("read", start, ENOTDIR, error);
  }
  return enter(root, address, address + strlen(start) + 1, path, error);
}

MienRoot *
mien_address_open_resource(const char *address, char **path, GError **error)
{
  g_autofree char *start = find_root(address, resource_exists);

  if (start)
    return enter(mien_root_new_resource(start, error), address, address + strlen(start) + 1, path,
                 error);

  gboolean is_file = resource_is_file(address);
  g_autofree char *folder = is_file ? g_path_get_dirname(address) : g_strdup(address);
  *path = is_file ? g_path_get_basename(address) : NULL;
  return mien_root_new_resource(folder, error);
}

char *
mien_address_of(const MienRoot *root, const char *path)
{
  g_autofree char *start = mien_root_locate(root, "");

  return g_strconcat(start, SEPARATOR, path, NULL);
}

char *
mien_address_widen(const MienRoot *root, const char *path, guint levels)
{
  g_autofree char *given = mien_root_locate(root, "");
  g_autofree char *real = g_file_test(given, G_FILE_TEST_IS_DIR) ? realpath(given, NULL) : NULL;
  char *cut = real ? real + strlen(real) : NULL;

  for (guint i = 0; cut && i < levels; i++)
    cut = g_strrstr_len(real, cut - real, "/");
  /* The whole file system is nobody's folder of models. */
  if (!cut || cut == real || levels == 0)
    return NULL;
  *cut = *SEPARATOR;
  return g_build_filename(real, path, NULL);
}
