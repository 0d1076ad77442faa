#include "disk.h"

#define RECORD_NAME "character.json"
/* Each takes one of the user's inotify watches, and a model may lie in a huge folder. */
#define MOST_WATCHED_FOLDERS 128

typedef struct {
  char *path;
  MienPackage *to_save;
} Request;

static void
request_free(gpointer data)
{
  Request *request = data;

  g_free(request->path);
  g_clear_pointer(&request->to_save, mien_package_unref);
  g_free(request);
}

void
studio_reading_free(StudioReading *self)
{
  g_free(self->path);
  g_clear_pointer(&self->package, mien_package_unref);
  g_free(self->problems);
  g_strfreev(self->models);
  g_free(self->own_folder);
  g_clear_pointer(&self->watched, g_ptr_array_unref);
  g_free(self);
}

static void
add_subfolders(GPtrArray *folders, const char *parent)
{
  g_autoptr(GDir) entries = g_dir_open(parent, 0, NULL);
  const char *name = NULL;

  while (entries && folders->len < MOST_WATCHED_FOLDERS && (name = g_dir_read_name(entries))) {
    g_autofree char *path = g_build_filename(parent, name, NULL);

    if (*name != '.' && g_file_test(path, G_FILE_TEST_IS_DIR))
      g_ptr_array_add(folders, g_steal_pointer(&path));
  }
}

static void
find_folders(StudioReading *reading)
{
  gboolean is_folder = g_file_test(reading->path, G_FILE_TEST_IS_DIR);
  g_autofree char *top = is_folder ? g_strdup(reading->path) : g_path_get_dirname(reading->path);
  g_autofree char *record = g_build_filename(top, RECORD_NAME, NULL);

  if (is_folder ? g_file_test(record, G_FILE_TEST_EXISTS) : g_str_equal(record, reading->path))
    reading->own_folder = g_strdup(top);

  gboolean is_lone_spec = !reading->own_folder && mien_package_get_look(reading->package);

  reading->watched = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(reading->watched, g_strdup(is_lone_spec ? reading->path : top));
  for (guint i = 0; i < reading->watched->len; i++)
    add_subfolders(reading->watched, reading->watched->pdata[i]);
}

/* A load tells only its first error. */
static void
explain_failure(StudioReading *reading, const GError *error, GCancellable *cancellable)
{
  g_autoptr(MienRegistry) registry = mien_registry_new();
  g_autoptr(MienFindings) findings =
      mien_registry_validate(registry, (const char *[]){ reading->path, NULL });
  GString *lines = g_string_new(NULL);

  for (guint i = 0; i < mien_findings_get_length(findings); i++) {
    MienSeverity severity = MIEN_SEVERITY_ERROR;
    const char *code = NULL;
    const char *message = mien_findings_get_message(findings, i, &severity, &code, NULL);

    if (severity == MIEN_SEVERITY_ERROR)
      g_string_append_printf(lines, "%s%s", lines->len > 0 ? "\n" : "", message);
    if (g_str_equal(code, "several-models") && !reading->models)
      reading->models = mien_scan_find_models(reading->path, cancellable, NULL);
  }
  if (lines->len == 0)
    g_string_append(lines, error->message);
  reading->problems = g_string_free(lines, FALSE);
}

static void
read_in_thread(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  StudioReading *reading = g_new0(StudioReading, 1);
  g_autoptr(GError) error = NULL;

  reading->path = g_canonicalize_filename(request->path, NULL);
  if (request->to_save && !mien_package_save(request->to_save, reading->path, &error)) {
    reading->problems = g_strdup(error->message);
  } else {
    reading->package = mien_package_new_from_path(reading->path, &error);
    if (reading->package)
      find_folders(reading);
    else
      explain_failure(reading, error, cancellable);
  }
  g_task_return_pointer(task, reading, (GDestroyNotify)studio_reading_free);
}

void
studio_disk_read_async(gpointer owner, const char *path, MienPackage *to_save,
                       GCancellable *cancellable, GAsyncReadyCallback callback)
{
  g_autoptr(GTask) task = g_task_new(owner, cancellable, callback, NULL);
  Request request = { g_strdup(path), to_save ? mien_package_ref(to_save) : NULL };

  g_task_set_task_data(task, g_memdup2(&request, sizeof request), request_free);
  g_task_run_in_thread(task, read_in_thread);
}

StudioReading *
studio_disk_read_finish(GAsyncResult *result)
{
  return g_task_propagate_pointer(G_TASK(result), NULL);
}
