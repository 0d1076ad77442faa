/* Shares a model's files, and keeps the last few, so that one shown many times is decoded once. */
#include "base/findings.h"
#include "bodies/live2d/model-files.h"
#include "bodies/live2d/model-find.h"

#define MOST_ENTRIES 16
/* The newest entry stays whatever it weighs. */
#define MOST_BYTES ((gsize)256 << 20)

typedef struct {
  char *key;
  MienModelFiles *files;
} Entry;

static GMutex lock;
static GQueue entries = G_QUEUE_INIT; /* the newest first */

MienModelFiles *
mien_model_files_new(const char *path)
{
  MienModelFiles *files = g_atomic_rc_box_new(MienModelFiles);

  *files = (MienModelFiles){
    .path = g_strdup(path),
    .clip_library = mien_clip_library_new(),
    .findings = mien_findings_new(),
    .used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    .stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
  };
  return files;
}

MienModelFiles *
mien_model_files_ref(MienModelFiles *files)
{
  return g_atomic_rc_box_acquire(files);
}

static void
files_clear(gpointer data)
{
  MienModelFiles *files = data;

  g_free(files->path);
  g_clear_pointer(&files->manifest, mien_manifest_free);
  cJSON_Delete(files->vtube);
  g_clear_pointer(&files->model, mien_model_unref);
  mien_clip_library_unref(files->clip_library);
  mien_findings_unref(files->findings);
  g_hash_table_unref(files->used);
  g_clear_pointer(&files->loose, g_ptr_array_unref);
  g_hash_table_unref(files->stamps);
}

void
mien_model_files_unref(MienModelFiles *files)
{
  g_atomic_rc_box_release_full(files, files_clear);
}

static int
compare_key(gconstpointer entry, gconstpointer key)
{
  return g_strcmp0(((const Entry *)entry)->key, key);
}

static void
drop(GList *link)
{
  Entry *entry = link->data;

  g_free(entry->key);
  mien_model_files_unref(entry->files);
  g_free(entry);
  g_queue_delete_link(&entries, link);
}

static MienModelFiles *
recall(const char *key)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  GList *link = g_queue_find_custom(&entries, key, compare_key);

  return link ? mien_model_files_ref(((Entry *)link->data)->files) : NULL;
}

static gboolean
is_overfull(void)
{
  guint64 weight = 0;

  for (const GList *link = entries.head; link; link = link->next)
    weight += ((Entry *)link->data)->files->weight;
  return entries.length > MOST_ENTRIES || (entries.length > 1 && weight > MOST_BYTES);
}

/* NULL only forgets. */
static void
remember(const char *key, MienModelFiles *files)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  GList *old = g_queue_find_custom(&entries, key, compare_key);

  if (old)
    drop(old);
  if (files)
    g_queue_push_head(
        &entries, g_memdup2(&(Entry){ g_strdup(key), mien_model_files_ref(files) }, sizeof(Entry)));
  while (is_overfull())
    drop(entries.tail);
}

static gboolean
has_same_loose_files(const MienModelFiles *files, const MienRoot *root)
{
  g_autoptr(GPtrArray) loose = mien_model_find_loose(root, files->path, NULL);

  if (!loose || !files->loose)
    return !loose && !files->loose;
  for (guint i = 0; i < MIN(loose->len, files->loose->len); i++) {
    if (!g_str_equal(loose->pdata[i], files->loose->pdata[i]))
      return FALSE;
  }
  return loose->len == files->loose->len;
}

static gboolean
is_current(const MienModelFiles *files, const MienRoot *root)
{
  GHashTableIter iterator;
  gpointer written;
  gpointer stamp;

  g_hash_table_iter_init(&iterator, files->stamps);
  while (g_hash_table_iter_next(&iterator, &written, &stamp)) {
    g_autofree char *now = mien_model_files_stamp(root, files->path, written);

    if (!g_str_equal(now, stamp))
      return FALSE;
  }
  return has_same_loose_files(files, root);
}

MienModelFiles *
mien_model_files_get(const MienRoot *root, const char *path, MienTextureUse use,
                     GCancellable *cancellable)
{
  /* Findings name files as the user does, so another spelling of the folder is another entry. */
  g_autofree char *source = mien_root_locate(root, path);
  g_autofree char *key = g_strdup_printf("%d\n%s\n%s", use, source, path);
  g_autoptr(MienModelFiles) known = recall(key);
  MienModelFiles *files = known && is_current(known, root)
                              ? g_steal_pointer(&known)
                              : mien_model_files_read(root, path, use, cancellable);

  /* An error may be one of memory or of the disk, which is worth another try. */
  if (!g_cancellable_is_cancelled(cancellable))
    remember(key, mien_findings_check(files->findings, NULL) ? files : NULL);
  return files;
}
