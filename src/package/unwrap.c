#include "package/unwrap.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "bodies/export.h"

#define MOST_PACKAGES_NAMED 20

/* The folder of a record, with its slash, or NULL for any other file. */
static char *
folder_of_record(const char *path)
{
  if (g_ascii_strcasecmp(path, MIEN_PACKAGE_RECORD) != 0 &&
      !mien_path_has_ending(path, "/" MIEN_PACKAGE_RECORD))
    return NULL;
  return g_strndup(path, strlen(path) - strlen(MIEN_PACKAGE_RECORD));
}

static guint
count_levels(const char *folder)
{
  guint levels = 0;

  for (; *folder; folder++)
    levels += *folder == '/' ? 1 : 0;
  return levels;
}

/* The folders with a record that are nearest to the top. */
static GPtrArray *
find_packages(const MienRoot *root)
{
  g_autoptr(GArray) entries = mien_root_scan(root, "", NULL);
  GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
  guint least = G_MAXUINT;

  for (guint i = 0; entries && i < entries->len; i++) {
    g_autofree char *folder = folder_of_record(g_array_index(entries, MienRootEntry, i).path);

    if (!folder || count_levels(folder) > least)
      continue;
    if (count_levels(folder) < least)
      g_ptr_array_set_size(folders, 0);
    least = count_levels(folder);
    g_ptr_array_add(folders, g_steal_pointer(&folder));
  }
  return folders;
}

static void
refuse_several(const MienRoot *root, const GPtrArray *folders, GError **error)
{
  g_autofree char *shown = mien_root_display_name(root, "");
  g_autoptr(GString) choices = g_string_new(NULL);

  for (guint i = 0; i < MIN(folders->len, MOST_PACKAGES_NAMED); i++) {
    g_autofree char *choice = mien_root_display_name(root, folders->pdata[i]);

    g_string_append_printf(choices, "%s '%s'", i > 0 ? "," : "", choice);
  }
  mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s holds %u packages; choose one:%s%s", shown,
            folders->len, choices->str, folders->len > MOST_PACKAGES_NAMED ? ", and more" : "");
}

MienRoot *
mien_package_unwrap(MienRoot *root, char **name, GError **error)
{
  g_autoptr(MienRoot) outer = root;
  g_autofree char *named = *name ? folder_of_record(*name) : NULL;

  if (named) {
    g_clear_pointer(name, g_free);
    return mien_root_new_below(outer, named);
  }

  g_autoptr(GPtrArray) folders = *name ? NULL : find_packages(outer);
  if (!folders || folders->len == 0)
    return g_steal_pointer(&outer);
  if (folders->len == 1)
    return mien_root_new_below(outer, folders->pdata[0]);
  refuse_several(outer, folders, error);
  return NULL;
}
