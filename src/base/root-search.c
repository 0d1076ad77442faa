/* Finds files in a root: one by a path that someone wrote, or all that are under a folder. */
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/root-private.h"

typedef struct {
  const MienRoot *root;
  GArray *entries;
  guint visited;
} Scan;

static GPtrArray *
list_names(const MienRoot *root, const char *folder, GError **error)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

  if (!root->backing->list(root, folder, names, error))
    return NULL;
  g_ptr_array_sort(names, mien_name_compare_bytes);
  return g_steal_pointer(&names);
}

/* Of names that fold alike, the first counts. */
static GHashTable *
list_spellings(const MienRoot *root, const char *folder)
{
  GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GPtrArray) names = list_names(root, folder, NULL);

  for (guint i = names ? names->len : 0; i-- > 0;)
    g_hash_table_insert(spellings, mien_path_fold(names->pdata[i]), g_strdup(names->pdata[i]));
  return spellings;
}

/* The path of a name in a folder, as it is spelt there. */
static char *
find_child(const MienRoot *root, const char *folder, const char *name)
{
  g_autofree char *exact = g_build_filename(folder, name, NULL);

  if (root->backing->classify(root, exact) != MIEN_PATH_ABSENT)
    return g_steal_pointer(&exact);

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&root->cache->lock);
  GHashTable *folders = root->cache->spellings;
  if (!g_hash_table_contains(folders, folder))
    g_hash_table_insert(folders, g_strdup(folder), list_spellings(root, folder));

  g_autofree char *folded = mien_path_fold(name);
  const char *spelt = g_hash_table_lookup(g_hash_table_lookup(folders, folder), folded);
  return spelt ? g_build_filename(folder, spelt, NULL) : g_steal_pointer(&exact);
}

/* A drive letter reads as a URL's scheme. */
static gboolean
is_absolute(const char *written)
{
  return written[0] == '/' || written[0] == '\\' || g_uri_peek_scheme(written) ||
         strstr(written, "://");
}

/* Adds the names of a path, of which ".." takes one away. FALSE if there is none to take. */
static gboolean
push_names(GPtrArray *names, const char *path, const char *separators)
{
  g_auto(GStrv) parts = g_strsplit_set(path, separators, -1);

  for (char **part = parts; *part; part++) {
    if (g_str_equal(*part, "..")) {
      if (names->len == 0)
        return FALSE;
      g_ptr_array_remove_index(names, names->len - 1);
    } else if (**part && !g_str_equal(*part, ".")) {
      g_ptr_array_add(names, g_strdup(*part));
    }
  }
  return TRUE;
}

/* Goes a name at a time, so that nothing beyond a link out is looked at. */
static MienPathKind
descend(const MienRoot *root, const GPtrArray *names, char **found)
{
  g_autofree char *path = g_strdup("");
  MienPathKind kind = MIEN_PATH_FOLDER;

  for (guint i = 0; i < names->len; i++) {
    if (kind != MIEN_PATH_FOLDER)
      return kind == MIEN_PATH_LINKS_OUT ? kind : MIEN_PATH_ABSENT;

    g_autofree char *folder = path;
    path = find_child(root, folder, names->pdata[i]);
    kind = root->backing->classify(root, path);
  }
  if (found && (kind == MIEN_PATH_FILE || kind == MIEN_PATH_FOLDER))
    *found = g_steal_pointer(&path);
  return kind;
}

MienPathKind
mien_root_resolve(const MienRoot *root, const char *from, const char *written, char **found)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *folder = g_path_get_dirname(from ? from : "");

  if (found)
    *found = NULL;
  if (is_absolute(written))
    return MIEN_PATH_ABSOLUTE;
  if (!push_names(names, folder, "/") || !push_names(names, written, "/\\"))
    return MIEN_PATH_CLIMBS_OUT;
  return descend(root, names, found);
}

const char *
mien_path_kind_describe(MienPathKind kind)
{
  static const char *const WORDS[] = {
    [MIEN_PATH_FILE] = "is a file",
    [MIEN_PATH_FOLDER] = "is a folder, not a file",
    [MIEN_PATH_SPECIAL] = "is not a regular file",
    [MIEN_PATH_ABSENT] = "is missing",
    [MIEN_PATH_ABSOLUTE] = "is an absolute path or a URL",
    [MIEN_PATH_CLIMBS_OUT] = "leaves the root folder by '..'",
    [MIEN_PATH_LINKS_OUT] = "leaves the root folder by a symbolic link",
  };

  return WORDS[kind];
}

static gboolean
refuse_scan(const Scan *scan, const char *folder, int limit, const char *unit, GError **error)
{
  g_autofree char *shown = mien_root_display_name(scan->root, folder);

  return mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d %s", shown, limit, unit);
}

static gboolean
scan_folder(Scan *scan, const char *folder, int level, GError **error)
{
  if (level > MIEN_MAX_SCAN_LEVELS)
    return refuse_scan(scan, folder, MIEN_MAX_SCAN_LEVELS, "levels of folders", error);

  g_autoptr(GPtrArray) names = list_names(scan->root, folder, error);
  if (!names)
    return FALSE;
  scan->visited += names->len;
  if (scan->visited > MIEN_MAX_SCAN_ENTRIES)
    return refuse_scan(scan, folder, MIEN_MAX_SCAN_ENTRIES, "entries", error);

  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];

    if (name[0] == '.')
      continue;

    g_autofree char *path = g_build_filename(folder, name, NULL);
    MienPathKind kind = scan->root->backing->classify(scan->root, path);
    if (kind != MIEN_PATH_FOLDER)
      g_array_append_vals(scan->entries, &(MienRootEntry){ g_steal_pointer(&path), kind }, 1);
    else if (!mien_root_leads_back(scan->root, folder, path) &&
             !scan_folder(scan, path, level + 1, error))
      return FALSE;
  }
  return TRUE;
}

static void
entry_clear(gpointer entry)
{
  g_free(((MienRootEntry *)entry)->path);
}

GArray *
mien_root_scan(const MienRoot *root, const char *folder, GError **error)
{
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(MienRootEntry));
  Scan scan = { root, entries, 0 };

  g_array_set_clear_func(entries, entry_clear);
  if (root->backing->classify(root, folder) == MIEN_PATH_FOLDER &&
      !scan_folder(&scan, folder, 0, error))
    return NULL;
  return g_steal_pointer(&entries);
}

char **
mien_root_list_files(const MienRoot *root, GError **error)
{
  g_autoptr(GArray) entries = mien_root_scan(root, "", error);
  g_autoptr(GStrvBuilder) files = g_strv_builder_new();

  for (guint i = 0; entries && i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;

    if (!strchr(path, '/'))
      g_strv_builder_add(files, path);
  }
  return entries ? g_strv_builder_end(files) : NULL;
}
