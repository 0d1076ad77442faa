#include <mien/mien-scan.h>

#include "base/address.h"
#include "base/json-parse.h"
#include "bodies/live2d/model-files.h"
#include "bodies/live2d/model-find.h"

/**
 * MienScan:
 *
 * What a Live2D model has, what is wrong with it, and a profile that its names suggest. Immutable.
 */
struct MienScan {
  MienRoot *root;    /* NULL if there is no such folder */
  GPtrArray *models; /* the manifests that were found, in the root */
  MienAsset *asset;  /* NULL unless there is just one */
  MienFindings *findings;
};

G_DEFINE_BOXED_TYPE(MienScan, mien_scan, mien_scan_ref, mien_scan_unref)

/* `path` is what an address names in its root. */
static gboolean
is_folder(const MienRoot *root, const char *path)
{
  return !path || mien_root_resolve(root, NULL, path, NULL) == MIEN_PATH_FOLDER;
}

static MienScan *
scan_path(const char *path, GCancellable *cancellable)
{
  MienScan *self = g_atomic_rc_box_new0(MienScan);
  g_autofree char *name = NULL;
  GError *error = NULL;

  self->findings = mien_findings_new();
  self->root = mien_address_open(path, &name, &error);
  if (self->root && is_folder(self->root, name)) {
    self->models = mien_model_search(&(MienLoader){ self->root, cancellable, self->findings, NULL },
                                     name ? name : "");
  } else {
    self->models = g_ptr_array_new_with_free_func(g_free);
    if (self->root)
      g_ptr_array_add(self->models, g_steal_pointer(&name));
    else
      mien_findings_take(self->findings, MIEN_SEVERITY_ERROR, "missing-model", path, error);
  }
  if (self->models->len == 1)
    self->asset = mien_asset_get(&mien_live2d_kind, self->root, self->models->pdata[0],
                                 MIEN_LOAD_TO_CHECK, self->findings, cancellable);
  return self;
}

/**
 * mien_scan_find_models:
 * @path: (type filename): a folder, or a manifest
 * @cancellable: (nullable): stops the search between two files
 * @error: where to put an error
 *
 * Finds the Live2D models at or below a path, by the contents of their manifests. Where there is
 * no manifest, each moc is a model. One that needs the files above its own folder comes as
 * `ROOT#MODEL`, which every function that loads a model takes.
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): the manifests, of
 *   which there may be none, or `NULL` on an error
 */
char **
mien_scan_find_models(const char *path, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail(path != NULL, NULL);

  g_autofree char *name = NULL;
  g_autoptr(MienRoot) root = mien_address_open(path, &name, error);
  gboolean is_file = root && !is_folder(root, name);
  g_autoptr(GPtrArray) models =
      root && !is_file ? mien_model_find_all(root, name ? name : "", cancellable, error) : NULL;
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

  if (!(is_file || models) || g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  if (is_file && mien_model_is_entry(root, name))
    g_strv_builder_add(paths, path);
  for (guint i = 0; models && i < models->len; i++) {
    g_autofree char *address = mien_model_find_address(root, models->pdata[i]);

    g_strv_builder_add(paths, address);
  }
  return g_strv_builder_end(paths);
}

/**
 * mien_scan_new_from_path:
 * @path: (type filename): a manifest, a moc, a folder with one model below it, or `ROOT#MODEL`
 *
 * Scans a model. It reads all but the pixels of the textures, or nothing if no file has changed
 * since an earlier scan. Whatever goes wrong is in [method@Scan.get_findings].
 *
 * Returns: (transfer full): the scan
 */
MienScan *
mien_scan_new_from_path(const char *path)
{
  g_return_val_if_fail(path != NULL, NULL);

  return scan_path(path, NULL);
}

/* The task turns the result of a scan that was cut short into G_IO_ERROR_CANCELLED. */
static void
scan_in_thread(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  g_task_return_pointer(task, scan_path(path, cancellable), (GDestroyNotify)mien_scan_unref);
}

/**
 * mien_scan_new_from_path_async:
 * @path: (type filename): a manifest, a moc, a folder with one model below it, or `ROOT#MODEL`
 * @cancellable: (nullable): stops the scan between two files
 * @callback: (scope async): calls [ctor@Scan.new_from_path_finish]
 * @user_data: for the callback
 *
 * Scans a model on another thread.
 */
void
mien_scan_new_from_path_async(const char *path, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail(path != NULL);

  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);

  g_task_set_task_data(task, g_strdup(path), g_free);
  g_task_run_in_thread(task, scan_in_thread);
}

/**
 * mien_scan_new_from_path_finish:
 * @result: what the callback was given
 * @error: where to put `G_IO_ERROR_CANCELLED`
 *
 * Ends [func@Scan.new_from_path_async].
 *
 * Returns: (transfer full): the scan, or `NULL` if it was cancelled
 */
MienScan *
mien_scan_new_from_path_finish(GAsyncResult *result, GError **error)
{
  g_return_val_if_fail(g_task_is_valid(result, NULL), NULL);

  return g_task_propagate_pointer(G_TASK(result), error);
}

/**
 * mien_scan_ref:
 * @self: a scan
 *
 * Adds a reference.
 *
 * Returns: (transfer full): the scan
 */
MienScan *
mien_scan_ref(MienScan *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

static void
scan_clear(gpointer data)
{
  MienScan *self = data;

  g_clear_pointer(&self->root, mien_root_free);
  g_ptr_array_unref(self->models);
  g_clear_pointer(&self->asset, mien_asset_unref);
  mien_findings_unref(self->findings);
}

/**
 * mien_scan_unref:
 * @self: (transfer full): a scan
 *
 * Drops a reference.
 */
void
mien_scan_unref(MienScan *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, scan_clear);
}

/**
 * mien_scan_get_findings:
 * @self: a scan
 *
 * Gets all that is wrong with the model. With an error, it can be neither loaded nor saved.
 *
 * Returns: (transfer none): the findings
 */
MienFindings *
mien_scan_get_findings(const MienScan *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->findings;
}

/**
 * mien_scan_to_json:
 * @self: a scan
 *
 * Describes the model as `mien scan` does: its capabilities, the `suggested` bindings and the
 * `issues`.
 *
 * Returns: (transfer full): one line of JSON
 */
char *
mien_scan_to_json(const MienScan *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  g_autoptr(cJSON) json = cJSON_CreateObject();
  cJSON *models = cJSON_AddArrayToObject(json, "models");

  for (guint i = 0; i < self->models->len; i++) {
    g_autofree char *path = mien_model_find_address(self->root, self->models->pdata[i]);
    g_autofree char *shown = g_utf8_make_valid(path, -1);

    cJSON_AddItemToArray(models, cJSON_CreateString(shown));
  }
#ifndef WITHOUT_LIVE2D
  mien_model_describe(self->asset, json);
#endif
  mien_findings_add_to_json(self->findings, json);
  return mien_json_print(json);
}

/**
 * mien_scan_save_package:
 * @self: a scan
 * @folder: (type filename): a folder that is empty or does not exist
 * @error: where to put an error, which may be the scan's first
 *
 * Writes a package with the suggested profile, which can be moved anywhere. Only the model's own
 * files and its terms of use are copied, and they must be as they were scanned. The package appears
 * whole or not at all.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_scan_save_package(const MienScan *self, const char *folder, GError **error)
{
  g_return_val_if_fail(self != NULL && folder != NULL, FALSE);

  if (!mien_findings_check(self->findings, error))
    return FALSE;

  g_autoptr(cJSON) json = mien_live2d_kind.suggest_record(self->asset, self->root);
  g_autoptr(GBytes) record = mien_json_print_for_people(json);
  return mien_live2d_kind.import(self->asset, record, folder, error);
}
