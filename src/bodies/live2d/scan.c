#include "bodies/live2d/scan.h"

#include "base/error.h"
#include "base/findings.h"
#include "bodies/live2d/model-find.h"

#define MOST_MODELS_NAMED 20

/**
 * MienScan:
 *
 * What a Live2D model has, what is wrong with it, and a profile that its names suggest. Immutable.
 */
G_DEFINE_BOXED_TYPE(MienScan, mien_scan, mien_scan_ref, mien_scan_unref)

/* Takes the error. */
static MienModelFiles *
no_model(const char *code, const char *path, GError *error)
{
  MienModelFiles *files = mien_model_files_new("");

  mien_findings_take(files->findings, MIEN_SEVERITY_ERROR, code, path, error);
  return files;
}

static void
append_choices(GString *message, const MienScan *self)
{
  g_string_append_printf(message, " holds %u models; choose one:", self->models->len);
  for (guint i = 0; i < MIN(self->models->len, MOST_MODELS_NAMED); i++) {
    g_autofree char *path = mien_root_locate(self->root, self->models->pdata[i]);
    g_autofree char *shown = g_filename_display_name(path);

    g_string_append_printf(message, "%s '%s'", i > 0 ? "," : "", shown);
  }
  if (self->models->len > MOST_MODELS_NAMED)
    g_string_append(message, ", and more, which 'mien scan' lists");
}

/* Takes the error of the search, if it had one. */
static MienModelFiles *
no_single_model(const MienScan *self, GError *error)
{
  g_autofree char *folder = mien_root_locate(self->root, "");
  g_autofree char *shown = g_filename_display_name(folder);
  g_autoptr(GString) message = g_string_new(shown);

  if (error)
    return no_model(g_error_matches(error, MIEN_ERROR, MIEN_ERROR_LIMIT) ? "oversized-asset"
                                                                         : "unreadable-asset",
                    folder, error);
  if (self->models->len == 0)
    g_string_append(message, " holds no Live2D model: no JSON file in it names a moc and textures");
  else
    append_choices(message, self);
  return no_model(self->models->len == 0 ? "missing-model" : "several-models", folder,
                  g_error_new_literal(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, message->str));
}

static GPtrArray *
list_models(const MienRoot *root, const char *manifest, GCancellable *cancellable, GError **error)
{
  GPtrArray *models = manifest ? NULL : mien_model_find_all(root, cancellable, error);

  if (!models)
    models = g_ptr_array_new_with_free_func(g_free);
  if (manifest)
    g_ptr_array_add(models, g_strdup(manifest));
  return models;
}

MienScan *
mien_scan_read(MienRoot *root, const char *manifest, MienTextureUse use, GCancellable *cancellable)
{
  MienScan *self = g_atomic_rc_box_new0(MienScan);
  GError *error = NULL;

  self->root = root;
  self->models = list_models(root, manifest, cancellable, &error);
  self->files = self->models->len == 1
                    ? mien_model_files_get(root, self->models->pdata[0], use, cancellable)
                    : no_single_model(self, error);
  return self;
}

static MienScan *
scan_path(const char *path, GCancellable *cancellable)
{
  g_autofree char *manifest = NULL;
  GError *error = NULL;
  MienRoot *root = mien_root_new_around(path, &manifest, &error);

  if (root)
    return mien_scan_read(root, manifest, MIEN_TEXTURES_CHECKED, cancellable);

  MienScan *self = g_atomic_rc_box_new0(MienScan);
  self->models = g_ptr_array_new();
  self->files = no_model("missing-model", path, error);
  return self;
}

/**
 * mien_scan_find_models:
 * @path: (type filename): a folder, or a manifest
 * @cancellable: (nullable): stops the search between two files
 * @error: where to put an error
 *
 * Finds the Live2D models at or below a path, by the contents of their manifests.
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): the manifests, of
 *   which there may be none, or `NULL` on an error
 */
char **
mien_scan_find_models(const char *path, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail(path != NULL, NULL);

  g_autofree char *name = NULL;
  g_autoptr(MienRoot) root = mien_root_new_around(path, &name, error);
  g_autoptr(GPtrArray) models =
      root && !name ? mien_model_find_all(root, cancellable, error) : NULL;
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

  if (!(name || models) || g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  if (name && mien_model_is_entry(root, name))
    g_strv_builder_add(paths, path);
  for (guint i = 0; models && i < models->len; i++) {
    g_autofree char *located = mien_root_locate(root, models->pdata[i]);

    g_strv_builder_add(paths, located);
  }
  return g_strv_builder_end(paths);
}

/**
 * mien_scan_new_from_path:
 * @path: (type filename): a manifest of any generation, or a folder with one model below it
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
 * @path: (type filename): a manifest of any generation, or a folder with one model below it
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
  mien_model_files_unref(self->files);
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

  return self->files->findings;
}
