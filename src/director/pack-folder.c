#include "director/pack-folder.h"

#include <stdlib.h>
#include <string.h>

#include "base/data.h"
#include "base/name.h"
#include "base/root.h"

#define BUILT_IN_PACKS "faces/packs/"

struct MienPackFolder {
  char *path, *label;
  char **files;
  guint count;
  GHashTable *spellings; /* borrowed from those, by their lower case */
  MienRoot *root;        /* NULL for a built-in pack */
};

/* Takes the files and the root. */
static MienPackFolder *
folder_new(const char *path, char **files, MienRoot *root)
{
  MienPackFolder *folder = g_new(MienPackFolder, 1);

  *folder = (MienPackFolder){ g_strdup(path),
                              g_filename_display_name(path),
                              files,
                              g_strv_length(files),
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                              root };
  qsort(files, folder->count, sizeof *files, mien_name_compare_bytes);
  for (; *files; files++)
    g_hash_table_insert(folder->spellings, g_ascii_strdown(*files, -1), *files);
  return folder;
}

void
mien_pack_folder_free(MienPackFolder *folder)
{
  g_hash_table_unref(folder->spellings);
  g_clear_pointer(&folder->root, mien_root_free);
  g_strfreev(folder->files);
  g_free(folder->label);
  g_free(folder->path);
  g_free(folder);
}

/* Takes the root, which may be NULL after a failure. */
static MienPackFolder *
open_root(const char *path, MienRoot *root, GError **error)
{
  g_autoptr(MienRoot) owned = root;
  g_autoptr(GArray) entries = root ? mien_root_scan(root, "", error) : NULL;
  g_autoptr(GStrvBuilder) files = g_strv_builder_new();

  if (!entries)
    return NULL;
  for (guint i = 0; i < entries->len; i++) {
    const char *file = g_array_index(entries, MienRootEntry, i).path;

    if (!strchr(file, '/'))
      g_strv_builder_add(files, file);
  }
  return folder_new(path, g_strv_builder_end(files), g_steal_pointer(&owned));
}

MienPackFolder *
mien_pack_folder_open(const char *path, GError **error)
{
  return open_root(path, mien_root_new(path, error), error);
}

MienPackFolder *
mien_pack_folder_open_resource(const char *path, GError **error)
{
  return open_root(path, mien_root_new_resource(path, error), error);
}

/* What is directly in a folder of the built-in data, whose files are in order. */
static char **
list_built_in(const char *prefix)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);

  for (const MienDataFile *file = mien_data_files; file->path; file++) {
    if (!g_str_has_prefix(file->path, prefix))
      continue;

    const char *rest = file->path + strlen(prefix);
    g_autofree char *name = g_strndup(rest, strcspn(rest, "/"));
    if (names->len == 0 || !g_str_equal(name, names->pdata[names->len - 1]))
      g_ptr_array_add(names, g_steal_pointer(&name));
  }
  return (char **)g_ptr_array_free(g_steal_pointer(&names), FALSE);
}

MienPackFolder *
mien_pack_folder_open_built_in(const char *name, GError **error)
{
  g_auto(GStrv) names = list_built_in(BUILT_IN_PACKS);
  int index = mien_name_find((const char *const *)names, name, "built-in pack", error);

  if (index < 0)
    return NULL;

  g_autofree char *path = g_strconcat(BUILT_IN_PACKS, names[index], "/", NULL);
  return folder_new(path, list_built_in(path), NULL);
}

const char *
mien_pack_folder_label(const MienPackFolder *folder)
{
  return folder->label;
}

char *
mien_pack_folder_label_file(const MienPackFolder *folder, const char *file)
{
  g_autofree char *shown = g_filename_display_name(file);

  return g_build_filename(folder->label, shown, NULL);
}

char *
mien_pack_folder_dup_name(const MienPackFolder *folder)
{
  g_autofree char *whole = g_canonicalize_filename(folder->path, NULL);

  return g_filename_display_basename(whole);
}

const char *const *
mien_pack_folder_files(const MienPackFolder *folder)
{
  return (const char *const *)folder->files;
}

const char *
mien_pack_folder_find(const MienPackFolder *folder, const char *file)
{
  char **exact = bsearch(&file, folder->files, folder->count, sizeof file, mien_name_compare_bytes);
  g_autofree char *lower = g_ascii_strdown(file, -1);

  return exact ? *exact : g_hash_table_lookup(folder->spellings, lower);
}

GBytes *
mien_pack_folder_read(const MienPackFolder *folder, const char *file, gsize limit, GError **error)
{
  if (folder->root)
    return mien_root_read(folder->root, file, limit, error);

  g_autofree char *path = g_strconcat(folder->path, file, NULL);
  return mien_data_lookup(path);
}

gboolean
mien_pack_file_has_suffix(const char *file, const char *suffix)
{
  return strlen(file) >= strlen(suffix) &&
         g_ascii_strcasecmp(file + strlen(file) - strlen(suffix), suffix) == 0;
}
