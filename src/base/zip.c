#include "base/zip.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/stamp.h"
#include "base/zip-names.h"
#include "base/zip-reader.h"

/* libarchive reaches an entry only by way of all those before it. So that the time does not grow
 * with the square of their number, small files are unpacked a batch at a time, and kept. */
#define SMALL_FILE_BYTES ((gsize)1 << 20)
#define BATCH_BYTES ((gsize)8 << 20)
/* A file that fails ends its pass. */
#define MOST_FAILURES 64

typedef struct {
  MienZipKind kind;
  gsize size;
  gsize batch;
  GBytes *bytes; /* NULL until it is unpacked */
  GError *error; /* or why it could not be */
} Entry;

struct MienZip {
  char *path;
  char *stamp;
  GArray *entries;     /* in the zip's order */
  GHashTable *files;   /* those that are not folders, by path */
  GHashTable *folders; /* the set of the names in each, by path */
  GMutex lock;         /* for unpacking */
  guint failures;
};

static char *
take_stamp(const char *path)
{
  GStatBuf status = mien_stamp_status(path);
  g_autoptr(GBytes) bytes =
      mien_stamp_needs_bytes(&status) ? mien_file_probe(path, MIEN_MAX_ASSET_BYTES) : NULL;

  return mien_stamp_make(path, &status, bytes);
}

static gboolean
refuse_count(GError **error)
{
  return mien_fail(error, MIEN_ERROR_LIMIT, "over the limit of %d entries", MIEN_MAX_ZIP_ENTRIES);
}

static gboolean
check_header(const MienZip *self, const MienZipHeader *header, gsize total, GError **error)
{
  if (header->is_encrypted)
    return mien_fail(error, MIEN_ERROR_INVALID_DATA,
                     "this zip is encrypted; unpack it with its password, and give the folder");
  if (self->entries->len == MIEN_MAX_ZIP_ENTRIES)
    return refuse_count(error);
  if (header->name && strlen(header->name) > MIEN_MAX_ZIP_NAME_BYTES)
    return mien_fail(error, MIEN_ERROR_LIMIT, "a name is over the limit of %d bytes",
                     MIEN_MAX_ZIP_NAME_BYTES);
  if (header->size > MIEN_MAX_ZIP_BYTES - total)
    return mien_fail(error, MIEN_ERROR_LIMIT, "over the limit of %zu MiB when it is unpacked",
                     MIEN_MAX_ZIP_BYTES >> 20);
  return TRUE;
}

static gboolean
read_headers(MienZip *self, GError **error)
{
  GError *failure = NULL;
  g_autoptr(MienZipReader) reader = mien_zip_reader_new(self->path, NULL, &failure);
  MienZipHeader header;
  gsize total = 0;
  gsize small_total = 0;

  while (reader && mien_zip_reader_next(reader, &header, &failure) &&
         check_header(self, &header, total, &failure)) {
    Entry entry = { .kind = header.kind, .size = header.size, .batch = small_total / BATCH_BYTES };

    g_array_append_val(self->entries, entry);
    total += entry.size;
    small_total += entry.size <= SMALL_FILE_BYTES ? entry.size : 0;
  }
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}

/* As unzip does, this drops whatever would lead out: a drive, a slash at the start and "..". */
static char **
split_name(const char *name)
{
  /* macOS stores an accent apart from its letter. */
  g_autofree char *composed = g_utf8_validate(name, -1, NULL)
                                  ? g_utf8_normalize(name, -1, G_NORMALIZE_NFC)
                                  : g_strdup(name);
  gboolean has_drive = g_ascii_isalpha(composed[0]) && composed[1] == ':';
  g_auto(GStrv) parts = g_strsplit_set(composed + (has_drive ? 2 : 0), "/\\", -1);
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();

  for (char **part = parts; *part; part++) {
    if (**part && !g_str_equal(*part, ".") && !g_str_equal(*part, ".."))
      g_strv_builder_add(kept, *part);
  }
  return g_strv_builder_end(kept);
}

/* Returns its set of names. */
static GHashTable *
ensure_folder(MienZip *self, const char *path)
{
  if (!g_hash_table_contains(self->folders, path))
    g_hash_table_insert(self->folders, g_strdup(path),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
  return g_hash_table_lookup(self->folders, path);
}

/* Of two files with one path the later counts, as it would once they were unpacked. */
static void
add_to_tree(MienZip *self, const char *name, Entry *entry)
{
  g_auto(GStrv) parts = split_name(name);
  g_autoptr(GString) path = g_string_new(NULL);

  if (g_strv_contains((const char *const *)parts, "__MACOSX"))
    return;
  for (char **part = parts; *part; part++) {
    g_hash_table_add(ensure_folder(self, path->str), g_strdup(*part));
    g_string_append_printf(path, "%s%s", path->len > 0 ? "/" : "", *part);
  }
  if (entry->kind == MIEN_ZIP_FOLDER || g_str_has_suffix(name, "\\"))
    ensure_folder(self, path->str);
  else
    g_hash_table_insert(self->files, g_strdup(path->str), entry);
}

static gboolean
build_tree(MienZip *self, GError **error)
{
  g_autoptr(GPtrArray) names = mien_zip_read_names(self->path, self->entries->len);

  ensure_folder(self, "");
  for (guint i = 0; i < names->len; i++) {
    if (names->pdata[i])
      add_to_tree(self, names->pdata[i], &g_array_index(self->entries, Entry, i));
    /* A folder needs no entry of its own. */
    if (g_hash_table_size(self->folders) > MIEN_MAX_ZIP_ENTRIES)
      return refuse_count(error);
  }
  return TRUE;
}

static void
entry_clear(gpointer data)
{
  Entry *entry = data;

  g_clear_pointer(&entry->bytes, g_bytes_unref);
  g_clear_error(&entry->error);
}

static MienZip *
zip_new(const char *path)
{
  MienZip *self = g_atomic_rc_box_new0(MienZip);

  self->path = g_strdup(path);
  self->stamp = take_stamp(path);
  self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(self->entries, entry_clear);
  self->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->folders =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
  g_mutex_init(&self->lock);
  return self;
}

MienZip *
mien_zip_open(const char *path, GError **error)
{
  g_autofree char *real = realpath(path, NULL);

  if (!real || g_access(real, R_OK) != 0) {
    mien_file_fail("read", path, errno, error);
    return NULL;
  }

  GStatBuf status = mien_stamp_status(real);
  mien_file_note_input(&status, path);
  if (!mien_file_check_size(path, (gsize)status.st_size, MIEN_MAX_ZIP_BYTES, error))
    return NULL;

  g_autoptr(MienZip) self = zip_new(real);
  if (read_headers(self, error) && build_tree(self, error))
    return g_steal_pointer(&self);

  g_autofree char *shown = g_filename_display_name(path);
  g_prefix_error(error, "%s: ", shown);
  return NULL;
}

MienZip *
mien_zip_ref(MienZip *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
zip_clear(gpointer data)
{
  MienZip *self = data;

  g_free(self->path);
  g_free(self->stamp);
  g_array_unref(self->entries);
  g_hash_table_unref(self->files);
  g_hash_table_unref(self->folders);
  g_mutex_clear(&self->lock);
}

void
mien_zip_unref(MienZip *self)
{
  g_atomic_rc_box_release_full(self, zip_clear);
}

const char *
mien_zip_get_path(const MienZip *self)
{
  return self->path;
}

const char *
mien_zip_get_stamp(const MienZip *self)
{
  return self->stamp;
}

gboolean
mien_zip_is_unchanged(const MienZip *self)
{
  g_autofree char *now = take_stamp(self->path);

  return g_str_equal(now, self->stamp);
}

MienPathKind
mien_zip_classify(const MienZip *self, const char *path)
{
  const Entry *entry = g_hash_table_lookup(self->files, path);

  if (g_hash_table_contains(self->folders, path))
    return MIEN_PATH_FOLDER;
  if (!entry)
    return MIEN_PATH_ABSENT;
  return entry->kind == MIEN_ZIP_FILE ? MIEN_PATH_FILE : MIEN_PATH_SPECIAL;
}

void
mien_zip_list(const MienZip *self, const char *folder, GPtrArray *names)
{
  GHashTable *children = g_hash_table_lookup(self->folders, folder);
  g_autoptr(GList) keys = children ? g_hash_table_get_keys(children) : NULL;

  for (const GList *name = keys; name; name = name->next)
    g_ptr_array_add(names, g_strdup(name->data));
}

gsize
mien_zip_measure(const MienZip *self, const char *path)
{
  const Entry *entry = g_hash_table_lookup(self->files, path);

  return entry ? entry->size : 0;
}

static gboolean
is_small(const Entry *entry)
{
  return entry->kind == MIEN_ZIP_FILE && entry->size <= SMALL_FILE_BYTES;
}

static gboolean
is_packed(const Entry *entry)
{
  return !entry->bytes && !entry->error;
}

/* Unpacks a file and, if it is small, the others of its batch. FALSE if one of them fails. */
static gboolean
unpack_batch(MienZip *self, Entry *wanted)
{
  g_autoptr(MienZipReader) reader = mien_zip_reader_new(self->path, NULL, NULL);
  MienZipHeader header;

  for (guint i = 0; reader && i < self->entries->len; i++) {
    Entry *entry = &g_array_index(self->entries, Entry, i);
    gboolean is_along = is_small(wanted) && is_small(entry) && entry->batch == wanted->batch;

    if (entry->batch > wanted->batch || !mien_zip_reader_next(reader, &header, NULL))
      break;
    if ((entry == wanted || is_along) && is_packed(entry)) {
      entry->bytes = mien_zip_reader_unpack(reader, entry->size, &entry->error);
      if (!entry->bytes)
        return FALSE;
    }
  }
  return !is_packed(wanted);
}

GBytes *
mien_zip_read(MienZip *self, const char *path, GError **error)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  Entry *entry = g_hash_table_lookup(self->files, path);

  while (is_packed(entry) && self->failures < MOST_FAILURES) {
    self->failures += unpack_batch(self, entry) ? 0 : 1;
    if (!mien_zip_is_unchanged(self)) {
      /* What was just unpacked may be of other files. */
      for (guint i = 0; i < self->entries->len; i++)
        entry_clear(&g_array_index(self->entries, Entry, i));
      self->failures = MOST_FAILURES;
    }
  }
  if (entry->bytes)
    return is_small(entry) ? g_bytes_ref(entry->bytes) : g_steal_pointer(&entry->bytes);
  if (entry->error)
    g_propagate_error(error, g_error_copy(entry->error));
  else
    mien_fail(error, MIEN_ERROR_INVALID_DATA,
              "cannot unpack: the zip is damaged, or has changed since it was opened");
  return NULL;
}
