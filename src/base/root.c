#include "base/root.h"

#include <errno.h>
#include <gio/gio.h>
#include <libdeflate.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/name.h"

/* A file up to this size can be written twice within one tick of a disk's clock. */
#define QUICKLY_WRITTEN_BYTES (1 << 20)

/* Apart from the root, so that a const one can fill it. */
typedef struct {
  GMutex lock;
  GHashTable *spellings; /* for each folder that was listed, its names by their folded forms */
  GHashTable *stamps;    /* for each file that was read, as it was the first time */
} Cache;

struct MienRoot {
  char *given;
  char *real; /* with no links in it; NULL for a resource */
  Cache *cache;
};

typedef struct {
  const MienRoot *root;
  GArray *entries;
  guint visited;
} Scan;

static MienRoot *
root_new(const char *given, const char *real)
{
  MienRoot *root = g_new(MienRoot, 1);

  *root = (MienRoot){ g_strdup(given), g_strdup(real), g_new(Cache, 1) };
  g_mutex_init(&root->cache->lock);
  root->cache->spellings =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
  root->cache->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  return root;
}

MienRoot *
mien_root_new(const char *folder, GError **error)
{
  g_autofree char *real = realpath(folder, NULL);

  if (real && g_file_test(real, G_FILE_TEST_IS_DIR))
    return root_new(folder, real);
  mien_file_fail("read", folder, real ? ENOTDIR : errno, error);
  return NULL;
}

MienRoot *
mien_root_new_resource(const char *folder, GError **error)
{
  g_auto(GStrv) names = g_resources_enumerate_children(folder, 0, NULL);

  if (names)
    return root_new(folder, NULL);
  mien_file_fail("read the resource", folder, ENOENT, error);
  return NULL;
}

/* A resource's path starts with a slash, so nothing is found under this. */
MienRoot *
mien_root_new_empty(void)
{
  return root_new("unsaved", NULL);
}

gboolean
mien_root_is_folder(const MienRoot *root, const char *folder)
{
  g_autofree char *real = realpath(folder, NULL);

  return real && g_strcmp0(real, root->real) == 0;
}

MienRoot *
mien_root_new_around(const char *path, char **name, GError **error)
{
  gboolean is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
  g_autofree char *folder = is_file ? g_path_get_dirname(path) : g_strdup(path);
  MienRoot *root = mien_root_new(folder, error);

  *name = root && is_file ? g_path_get_basename(path) : NULL;
  return root;
}

MienRoot *
mien_root_copy(const MienRoot *root)
{
  return root_new(root->given, root->real);
}

void
mien_root_free(MienRoot *root)
{
  g_hash_table_unref(root->cache->spellings);
  g_hash_table_unref(root->cache->stamps);
  g_mutex_clear(&root->cache->lock);
  g_free(root->cache);
  g_free(root->given);
  g_free(root->real);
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

/* The path to open, which does not depend on the working directory. */
static char *
full_path(const MienRoot *root, const char *path)
{
  return g_build_filename(root->real ? root->real : root->given, path, NULL);
}

static char *
real_path(const MienRoot *root, const char *path)
{
  g_autofree char *full = full_path(root, path);

  return realpath(full, NULL);
}

static gboolean
is_within(const char *path, const char *folder)
{
  gsize length = strlen(folder);

  return g_str_has_prefix(path, folder) &&
         (path[length] == '\0' || path[length] == '/' || folder[length - 1] == '/');
}

static MienPathKind
classify_resource(const MienRoot *root, const char *path)
{
  g_autofree char *full = full_path(root, path);

  if (g_resources_get_info(full, 0, NULL, NULL, NULL))
    return MIEN_PATH_FILE;

  g_auto(GStrv) names = g_resources_enumerate_children(full, 0, NULL);
  return names ? MIEN_PATH_FOLDER : MIEN_PATH_ABSENT;
}

static MienPathKind
classify(const MienRoot *root, const char *path)
{
  if (!root->real)
    return classify_resource(root, path);

  g_autofree char *real = real_path(root, path);
  GStatBuf status;

  if (!real || g_stat(real, &status) != 0)
    return MIEN_PATH_ABSENT;
  if (!is_within(real, root->real))
    return MIEN_PATH_LINKS_OUT;
  if (S_ISDIR(status.st_mode))
    return MIEN_PATH_FOLDER;
  return S_ISREG(status.st_mode) ? MIEN_PATH_FILE : MIEN_PATH_SPECIAL;
}

/* Stops one past the limit, which is enough to tell that it was passed. */
static GPtrArray *
list_names(const MienRoot *root, const char *folder, GError **error)
{
  g_autofree char *full = full_path(root, folder);
  g_autoptr(GDir) dir = root->real ? g_dir_open(full, 0, error) : NULL;
  g_auto(GStrv) resources = root->real ? NULL : g_resources_enumerate_children(full, 0, NULL);

  if (root->real && !dir)
    return NULL;

  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name;
       dir && names->len <= MIEN_MAX_SCAN_ENTRIES && (name = g_dir_read_name(dir));)
    g_ptr_array_add(names, g_strdup(name));
  for (char **name = resources; name && *name; name++)
    g_ptr_array_add(names, g_strndup(*name, strcspn(*name, "/")));
  g_ptr_array_sort(names, mien_name_compare_bytes);
  return names;
}

/* Some systems also store an accent apart from its letter, and people leave spaces round names. */
static char *
fold(const char *name)
{
  if (!g_utf8_validate(name, -1, NULL))
    return g_ascii_strdown(name, -1);

  g_autofree char *folded = g_utf8_casefold(name, -1);
  return g_utf8_normalize(g_strstrip(folded), -1, G_NORMALIZE_DEFAULT);
}

/* Of names that fold alike, the first counts. */
static GHashTable *
list_spellings(const MienRoot *root, const char *folder)
{
  GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GPtrArray) names = list_names(root, folder, NULL);

  for (guint i = names ? names->len : 0; i-- > 0;)
    g_hash_table_insert(spellings, fold(names->pdata[i]), g_strdup(names->pdata[i]));
  return spellings;
}

/* The path of a name in a folder, as it is spelt there. */
static char *
find_child(const MienRoot *root, const char *folder, const char *name)
{
  g_autofree char *exact = g_build_filename(folder, name, NULL);

  if (classify(root, exact) != MIEN_PATH_ABSENT)
    return g_steal_pointer(&exact);

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&root->cache->lock);
  GHashTable *folders = root->cache->spellings;
  if (!g_hash_table_contains(folders, folder))
    g_hash_table_insert(folders, g_strdup(folder), list_spellings(root, folder));

  g_autofree char *folded = fold(name);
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
    kind = classify(root, path);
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

static GBytes *
read_file(const MienRoot *root, const char *path, gsize limit, MienReadUse use, GError **error)
{
  g_autofree char *name = mien_root_locate(root, path);
  g_autofree char *full = full_path(root, path);
  MienPathKind kind = classify(root, path);

  if (kind == MIEN_PATH_FILE)
    return root->real ? mien_file_read_full(full, name, limit, use, error)
                      : mien_file_read_resource(full, limit, error);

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

/* A small file goes by its contents. `bytes` is NULL if they cannot be read. */
static char *
make_stamp(const char *full, const GStatBuf *status, GBytes *bytes)
{
  gsize size = 0;
  const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;

  if (status->st_size > QUICKLY_WRITTEN_BYTES)
    return g_strdup_printf("%s %ju %jd %jd.%ld", full, (uintmax_t)status->st_ino,
                           (intmax_t)status->st_size, (intmax_t)status->st_ctim.tv_sec,
                           status->st_ctim.tv_nsec);
  return bytes ? g_strdup_printf("%s %zu %x", full, size, libdeflate_crc32(0, data, size))
               : g_strdup("unreadable");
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
  GStatBuf status;

  return root->real && g_stat(full, &status) == 0 ? status : (GStatBuf){ 0 };
}

gboolean
mien_root_is_same_file(const MienRoot *root, const char *path, const char *other)
{
  g_autofree char *full = full_path(root, path);
  GStatBuf ours = status_of(root, full);
  GStatBuf theirs;

  return g_stat(other, &theirs) == 0 && ours.st_dev == theirs.st_dev &&
         ours.st_ino == theirs.st_ino;
}

GBytes *
mien_root_read(const MienRoot *root, const char *path, gsize limit, GError **error)
{
  g_autofree char *full = full_path(root, path);
  /* This comes first, so that a change during the reading shows later. */
  GStatBuf status = status_of(root, full);
  GBytes *bytes = read_file(root, path, limit, MIEN_READ_INPUT, error);
  g_autofree char *stamp = bytes ? make_stamp(full, &status, bytes) : NULL;

  if (stamp)
    keep_first_stamp(root, path, stamp);
  return bytes;
}

static char *
take_stamp(const MienRoot *root, const char *path)
{
  g_autofree char *name = mien_root_locate(root, path);
  g_autofree char *full = full_path(root, path);
  GStatBuf status = status_of(root, full);
  g_autoptr(GBytes) bytes = status.st_size > QUICKLY_WRITTEN_BYTES
                                ? NULL
                                : mien_root_probe(root, path, MIEN_MAX_ASSET_BYTES);

  mien_file_note_input(&status, name);
  return make_stamp(full, &status, bytes);
}

char *
mien_root_stamp(const MienRoot *root, const char *path)
{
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
  g_autofree char *full = full_path(root, path);
  gsize size = (gsize)status_of(root, full).st_size;

  if (!root->real)
    g_resources_get_info(full, 0, &size, NULL, NULL);
  return mien_file_check_size(name, size, limit, error);
}

static gboolean
refuse_scan(const Scan *scan, const char *folder, int limit, const char *unit, GError **error)
{
  g_autofree char *shown = mien_root_display_name(scan->root, folder);

  return mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d %s", shown, limit, unit);
}

/* Whether a folder is a link back to one that it lies in. */
static gboolean
leads_back(const MienRoot *root, const char *parent, const char *folder)
{
  g_autofree char *here = root->real ? real_path(root, parent) : NULL;
  g_autofree char *there = root->real ? real_path(root, folder) : NULL;

  return here && there && is_within(here, there);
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
    MienPathKind kind = classify(scan->root, path);
    if (kind != MIEN_PATH_FOLDER)
      g_array_append_vals(scan->entries, &(MienRootEntry){ g_steal_pointer(&path), kind }, 1);
    else if (!leads_back(scan->root, folder, path) && !scan_folder(scan, path, level + 1, error))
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
  if (classify(root, folder) == MIEN_PATH_FOLDER && !scan_folder(&scan, folder, 0, error))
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
