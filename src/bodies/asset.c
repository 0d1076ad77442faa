#include "bodies/asset.h"

#include <string.h>

#include "base/error.h"
#include "bodies/kind.h"

/* Limits on the assets that nobody uses. The one last asked for stays whatever it weighs. */
#define MOST_UNUSED 16
#define MOST_UNUSED_BYTES ((gsize)256 << 20)

static GMutex lock;
static GCond key_released;
static GSList *busy_keys;            /* each is being loaded or checked by one thread */
static GQueue cached = G_QUEUE_INIT; /* the one last asked for first */

static void
asset_free(MienAsset *asset)
{
  if (asset->data)
    asset->kind->free(asset->data);
  g_free(asset->path);
  g_free(asset->id);
  g_free(asset->name);
  g_strfreev(asset->parameter_ids);
  mien_clip_library_unref(asset->clip_library);
  g_clear_pointer(&asset->aliases, g_array_unref);
  g_hash_table_unref(asset->used);
  mien_findings_unref(asset->findings);
  mien_root_free(asset->root);
  g_free(asset->key);
  g_free(asset);
}

/* Call with the lock held. */
static void
evict_unused(void)
{
  guint count = 0;
  guint64 weight = 0;

  for (GList *link = cached.head, *next; link; link = next) {
    MienAsset *asset = link->data;

    next = link->next;
    if (asset->users > 0)
      continue;
    weight += asset->weight;
    if (++count > MOST_UNUSED || (weight > MOST_UNUSED_BYTES && link != cached.head)) {
      g_queue_delete_link(&cached, link);
      asset_free(asset);
    }
  }
}

MienAsset *
mien_asset_ref(MienAsset *asset)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  asset->users++;
  return asset;
}

void
mien_asset_unref(MienAsset *asset)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  if (--asset->users == 0 && !g_queue_find(&cached, asset))
    asset_free(asset);
  evict_unused();
}

void
mien_asset_add_findings(const MienAsset *asset, const MienRoot *root, MienFindings *findings)
{
  g_autofree char *old_prefix = mien_root_display_name(asset->root, "/");
  g_autofree char *prefix = mien_root_display_name(root, "/");

  if (g_str_equal(prefix, old_prefix)) {
    mien_findings_add_all(findings, asset->findings);
    return;
  }
  /* Only an asset with no errors is shared, so these are all warnings. */
  for (guint i = 0; i < mien_findings_get_length(asset->findings); i++) {
    const char *code;
    const char *old_path;
    g_autoptr(GString) message =
        g_string_new(mien_findings_get_message(asset->findings, i, NULL, &code, &old_path));
    g_autoptr(GString) path = g_string_new(old_path);

    g_string_replace(message, old_prefix, prefix, 1);
    if (g_str_has_prefix(old_path, old_prefix))
      g_string_replace(path, old_prefix, prefix, 1);
    mien_findings_take(findings, MIEN_SEVERITY_WARNING, code, path->str,
                       g_error_new_literal(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, message->str));
  }
}

MienAsset *
mien_asset_new(const MienBodyKind *kind, MienRoot *root, const char *path)
{
  MienAsset *asset = g_new(MienAsset, 1);

  *asset = (MienAsset){
    .kind = kind,
    .root = root,
    .path = g_strdup(path),
    .id = g_filename_display_basename(path),
    .clip_library = mien_clip_library_new(),
    .used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    .findings = mien_findings_new(),
    .users = 1,
  };
  char *ending = strrchr(asset->id, '.');
  if (ending && ending > asset->id)
    *ending = '\0';
  return asset;
}

static MienAsset *
load(const MienBodyKind *kind, const MienRoot *root, const char *path, MienLoadPurpose purpose,
     GCancellable *cancellable)
{
  MienAsset *asset = mien_asset_new(kind, mien_root_copy(root), path);
  MienLoader loader = { asset->root, cancellable, asset->findings, asset };
  GError *error = NULL;

  asset->purpose = purpose;
  mien_loader_use(&loader, path);
  if (!kind->load) {
    g_autofree char *source = mien_root_locate(root, path);
    g_autofree char *plural = g_strconcat(kind->noun, "s", NULL);

    mien_loader_take(&loader, path, MIEN_SEVERITY_ERROR, "unsupported-body",
                     mien_error_new_unsupported(source, plural, kind->feature));
  } else if (!g_cancellable_is_cancelled(cancellable)) {
    asset->data = kind->load(&loader);
  }
  if (g_cancellable_set_error_if_cancelled(cancellable, &error))
    mien_loader_take(&loader, path, MIEN_SEVERITY_ERROR, "unreadable-asset", error);
  return asset;
}

static void
wake_waiters(GCancellable *cancellable, gpointer unused)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  g_cond_broadcast(&key_released);
}

/* Waits until no other thread has the key. Then it takes the key's asset, if there is one, out of
 * the cache. A cancelled wait ends at once, with none. */
static MienAsset *
claim_key(char *key, GCancellable *cancellable)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  while (!g_cancellable_is_cancelled(cancellable) &&
         g_slist_find_custom(busy_keys, key, (GCompareFunc)g_strcmp0))
    g_cond_wait(&key_released, &lock);
  busy_keys = g_slist_prepend(busy_keys, key);
  for (GList *link = cached.head; link; link = link->next) {
    MienAsset *asset = link->data;

    if (g_str_equal(asset->key, key) && !g_cancellable_is_cancelled(cancellable)) {
      g_queue_delete_link(&cached, link);
      asset->users++;
      return asset;
    }
  }
  return NULL;
}

/* An asset with an error is not kept: memory or the disk may do better on the next try. */
static void
release_key(char *key, MienAsset *asset)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  busy_keys = g_slist_remove(busy_keys, key);
  g_free(asset->key);
  asset->key = key;
  if (mien_findings_check(asset->findings, NULL))
    g_queue_push_head(&cached, asset);
  evict_unused();
  g_cond_broadcast(&key_released);
}

MienAsset *
mien_asset_get(const MienBodyKind *kind, const MienRoot *root, const char *path,
               MienLoadPurpose purpose, MienFindings *findings, GCancellable *cancellable)
{
  /* A stamp has the file's real path in it, so all spellings of the root give one key. */
  g_autofree char *stamp = mien_root_stamp(root, path);
  char *key = g_strdup_printf("%s\n%d\n%s\n%s", kind->name, purpose, path, stamp);
  gulong handler =
      cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(wake_waiters), NULL, NULL) : 0;
  MienAsset *asset = claim_key(key, cancellable);

  g_cancellable_disconnect(cancellable, handler);
  if (asset && ((kind->is_current && !kind->is_current(asset, root)) ||
                !mien_root_check_unchanged(asset->root, NULL)))
    g_clear_pointer(&asset, mien_asset_unref);
  if (!asset)
    asset = load(kind, root, path, purpose, cancellable);
  release_key(key, asset);
  mien_asset_add_findings(asset, root, findings);
  return asset;
}
