#include "document.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/json-token.h"

/* An exporter writes a model's files one after another. */
#define QUIET_MILLISECONDS 300
#define RECORD_NAME "character.json"
/* Each takes one of the user's inotify watches, and a model may lie in a huge folder. */
#define MOST_WATCHED_FOLDERS 128

/* What a thread is to save and read, and what it finds. */
typedef struct {
  char *path;
  MienPackage *to_save; /* may be NULL */

  MienPackage *package; /* NULL if it did not load */
  char *problems;       /* then all the reasons, one a line */
  char **models;        /* and the manifests, if the reason is that there are several */
  char *own_folder;     /* NULL for a bare model or spec */
  GPtrArray *watched;   /* the files and folders in which a change may matter */
} Reading;

static void
reading_free(Reading *self)
{
  g_free(self->path);
  g_clear_pointer(&self->to_save, mien_package_unref);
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

/* The file itself, or the ROOT of ROOT#MODEL. */
static char *
find_on_disk(const char *path)
{
  char *start = g_strdup(path);

  for (char *end; !g_file_test(start, G_FILE_TEST_EXISTS) && (end = strrchr(start, '#'));)
    *end = '\0';
  return start;
}

/* The zip that a path which has loaded names or leads into, or NULL. */
static char *
find_zip(const char *path)
{
  g_autofree char *file = g_strdup(path);

  for (char *slash; !g_file_test(file, G_FILE_TEST_EXISTS) && (slash = strrchr(file, '/'));)
    *slash = '\0';

  g_autofree char *type = g_content_type_guess(file, NULL, 0, NULL);
  gboolean is_zip = !g_str_equal(file, path) || g_content_type_is_a(type, "application/zip");
  return is_zip && g_file_test(file, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&file) : NULL;
}

static void
find_folders(Reading *reading)
{
  g_autofree char *given = find_on_disk(reading->path);
  char *zip = find_zip(given);

  reading->watched = g_ptr_array_new_with_free_func(g_free);
  /* A zip is never saved into, and the downloads beside it do not matter. */
  if (zip) {
    g_ptr_array_add(reading->watched, zip);
    return;
  }

  gboolean is_folder = g_file_test(given, G_FILE_TEST_IS_DIR);
  g_autofree char *top = is_folder ? g_strdup(given) : g_path_get_dirname(given);
  g_autofree char *record = g_build_filename(top, RECORD_NAME, NULL);

  if (g_str_equal(top, reading->path) ? g_file_test(record, G_FILE_TEST_EXISTS)
                                      : g_str_equal(record, reading->path))
    reading->own_folder = g_strdup(top);

  gboolean is_lone_spec = !reading->own_folder && mien_package_get_look(reading->package);

  g_ptr_array_add(reading->watched, g_strdup(is_lone_spec ? given : top));
  for (guint i = 0; i < reading->watched->len; i++)
    add_subfolders(reading->watched, reading->watched->pdata[i]);
}

/* A load reports only its first error, so validate to get them all. */
static void
explain_failure(Reading *reading, const GError *error, GCancellable *cancellable)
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
  Reading *reading = data;
  g_autoptr(GError) error = NULL;

  if (reading->to_save && !mien_package_save(reading->to_save, reading->path, &error)) {
    reading->problems = g_strdup(error->message);
  } else {
    reading->package = mien_package_new_from_path(reading->path, &error);
    if (reading->package)
      find_folders(reading);
    else
      explain_failure(reading, error, cancellable);
  }
  g_task_return_pointer(task, reading, NULL);
}

G_DEFINE_FINAL_TYPE(StudioDocument, studio_document, G_TYPE_OBJECT)

static const char *
current_text(StudioDocument *self)
{
  return self->history->pdata[self->position];
}

void
studio_document_report(StudioDocument *self, const char *heading, const char *cause)
{
  self->reported = g_intern_string(heading);
  g_signal_emit_by_name(self, "reported", heading, cause);
}

void
studio_document_withdraw(StudioDocument *self, const char *heading)
{
  if (g_strcmp0(self->reported, heading) == 0)
    studio_document_report(self, NULL, NULL);
}

/* The caller emits "changed", once the history agrees with it. */
static gboolean
take_package(StudioDocument *self, MienPackage *package, GError **error)
{
  if (!mien_gtk_actor_set_package(self->actor, package, error))
    return FALSE;

  g_autofree char *text = mien_package_dup_record(package);

  g_clear_pointer(&self->package, mien_package_unref);
  self->package = mien_package_ref(package);
  cJSON_Delete(self->record);
  self->record = cJSON_Parse(text);
  mien_json_keep_digits(self->record, text);
  return TRUE;
}

static gboolean
take_text(StudioDocument *self, MienPackage *files, const char *text, const char *failure)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPackage) package = mien_package_edit(files, text, &error);

  if (!package || !take_package(self, package, &error)) {
    studio_document_report(self, failure, error->message);
    return FALSE;
  }
  studio_document_withdraw(self, failure);
  return TRUE;
}

static void
emit_changed(StudioDocument *self)
{
  g_autofree char *json = mien_character_dup_capabilities(self->character);
  g_autoptr(cJSON) last = self->capabilities;

  self->capabilities = cJSON_Parse(json);
  if (!cJSON_Compare(last, self->capabilities, TRUE))
    g_signal_emit_by_name(self, "body-changed");
  g_signal_emit_by_name(self, "changed");
}

/* Only a change of package ends every gesture, clip and cue. */
void
studio_document_stop_playing(StudioDocument *self)
{
  mien_gtk_actor_set_package(self->actor, NULL, NULL);
  mien_gtk_actor_set_package(self->actor, self->package, NULL);
  emit_changed(self);
}

static void
add_to_history(StudioDocument *self, const char *merging_path)
{
  g_autofree char *text = mien_package_dup_record(self->package);
  gboolean merges = merging_path && g_strcmp0(merging_path, self->merging_path) == 0;

  if (g_str_equal(text, current_text(self)))
    return;
  self->position += merges ? 0 : 1;
  g_ptr_array_set_size(self->history, (int)self->position);
  g_ptr_array_add(self->history, g_steal_pointer(&text));
  g_free(self->merging_path);
  self->merging_path = g_strdup(merging_path);
}

static gboolean
edit(StudioDocument *self, const cJSON *record, const char *merging_path)
{
  char *text = cJSON_PrintUnformatted(record);
  gboolean is_taken = take_text(self, self->package, text, _("Could not make that change"));

  cJSON_free(text);
  if (is_taken)
    add_to_history(self, merging_path);
  /* After a refusal too, so that a field shows the record's value again. */
  emit_changed(self);
  return is_taken;
}

cJSON *
studio_document_copy_record(StudioDocument *self)
{
  return cJSON_Duplicate(self->record, TRUE);
}

gboolean
studio_document_replace_record(StudioDocument *self, const cJSON *record)
{
  return edit(self, record, NULL);
}

gboolean
studio_document_set(StudioDocument *self, const char *path, cJSON *value)
{
  g_autoptr(cJSON) record = studio_document_copy_record(self);
  gboolean merges = cJSON_IsNumber(value) || cJSON_IsString(value);

  studio_record_set(record, path, value);
  return edit(self, record, merges ? path : NULL);
}

gboolean
studio_document_can_undo(StudioDocument *self)
{
  return self->position > 0;
}

gboolean
studio_document_can_redo(StudioDocument *self)
{
  return self->position + 1 < self->history->len;
}

static void
go_to(StudioDocument *self, guint position)
{
  if (!take_text(self, self->package, self->history->pdata[position],
                 _("That version no longer fits the files")))
    return;
  self->position = position;
  g_clear_pointer(&self->merging_path, g_free);
  emit_changed(self);
}

void
studio_document_undo(StudioDocument *self)
{
  if (studio_document_can_undo(self))
    go_to(self, self->position - 1);
}

void
studio_document_redo(StudioDocument *self)
{
  if (studio_document_can_redo(self))
    go_to(self, self->position + 1);
}

static void
set_work(StudioDocument *self, StudioWork work)
{
  self->work = work;
  g_signal_emit_by_name(self, "status-changed");
}

static void
start_reading(StudioDocument *self, StudioWork work, const char *path, MienPackage *to_save,
              GAsyncReadyCallback callback)
{
  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->cancellable);
  self->cancellable = g_cancellable_new();

  g_autoptr(GTask) task = g_task_new(self, self->cancellable, callback, NULL);
  Reading reading = { .path = g_canonicalize_filename(path, NULL),
                      .to_save = to_save ? mien_package_ref(to_save) : NULL };

  g_task_set_task_data(task, g_memdup2(&reading, sizeof reading), (GDestroyNotify)reading_free);
  g_task_run_in_thread(task, read_in_thread);
  set_work(self, work);
}

/* NULL once cancelled. The task owns it. */
static const Reading *
finish_reading(StudioDocument *self, GAsyncResult *result)
{
  const Reading *reading = g_task_propagate_pointer(G_TASK(result), NULL);

  if (reading)
    set_work(self, STUDIO_WORK_NONE);
  return reading;
}

static void schedule_rescan(StudioDocument *self);

static void
stop_monitor(gpointer monitor)
{
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

static gboolean
is_unwatched(gpointer path, gpointer monitor, gpointer paths)
{
  return !paths || !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL);
}

/* A monitor that is still wanted stays, as it may have events queued from during the read. */
static void
watch(StudioDocument *self, GPtrArray *paths)
{
  g_hash_table_foreach_remove(self->monitors, is_unwatched, paths);
  for (guint i = 0; paths && i < paths->len; i++) {
    if (g_hash_table_contains(self->monitors, paths->pdata[i]))
      continue;

    g_autoptr(GFile) file = g_file_new_for_path(paths->pdata[i]);
    GFileMonitor *monitor = g_file_monitor(file, G_FILE_MONITOR_NONE, NULL, NULL);

    if (!monitor)
      continue;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(schedule_rescan), self,
                            G_CONNECT_SWAPPED);
    g_hash_table_insert(self->monitors, g_strdup(paths->pdata[i]), monitor);
  }
}

static void
take_location(StudioDocument *self, const Reading *reading)
{
  g_free(self->text_on_disk);
  self->text_on_disk = mien_package_dup_record(reading->package);
  self->has_conflict = FALSE;
  g_free(self->path);
  self->path = g_strdup(reading->path);
  g_free(self->folder);
  self->folder = g_strdup(reading->own_folder);
  g_clear_pointer(&self->merging_path, g_free);
  watch(self, reading->watched);
}

static gboolean
has_foreign_record(StudioDocument *self, const Reading *reading)
{
  g_autofree char *text = mien_package_dup_record(reading->package);

  return reading->own_folder && !g_str_equal(text, self->text_on_disk) &&
         !g_str_equal(text, current_text(self));
}

/* Unsaved edits go on over the new files. Without any, a new record on disk is a step to undo. */
static void
on_rescanned(GObject *source, GAsyncResult *result, gpointer data)
{
  const char *failure = _("The files have changed, and no longer load");
  StudioDocument *self = STUDIO_DOCUMENT(source);
  const Reading *reading = finish_reading(self, result);

  if (!reading)
    return;
  if (!reading->package) {
    studio_document_report(self, failure, reading->problems);
    return;
  }

  g_autofree char *text = studio_document_is_modified(self)
                              ? g_strdup(current_text(self))
                              : mien_package_dup_record(reading->package);
  if (!take_text(self, reading->package, text, failure))
    return;
  gboolean has_conflict = studio_document_is_modified(self) &&
                          (self->has_conflict || has_foreign_record(self, reading));
  if (has_conflict)
    studio_document_report(self, _("Another program has changed character.json"),
                           _("Your unsaved version is the one here. Use Save As to keep both."));
  take_location(self, reading);
  self->has_conflict = has_conflict;
  add_to_history(self, NULL);
  emit_changed(self);
}

static gboolean
rescan(gpointer data)
{
  StudioDocument *self = data;

  if (self->work != STUDIO_WORK_NONE)
    return G_SOURCE_CONTINUE;
  self->rescan_timeout = 0;
  if (self->path)
    start_reading(self, STUDIO_WORK_RESCANNING, self->path, NULL, on_rescanned);
  return G_SOURCE_REMOVE;
}

static void
schedule_rescan(StudioDocument *self)
{
  g_clear_handle_id(&self->rescan_timeout, g_source_remove);
  self->rescan_timeout = g_timeout_add(QUIET_MILLISECONDS, rescan, self);
}

static void
begin_with(StudioDocument *self, const Reading *reading)
{
  g_autoptr(GError) error = NULL;

  if (!reading->package || !take_package(self, reading->package, &error)) {
    studio_document_report(self, _("Could not open that character"),
                           error ? error->message : reading->problems);
    return;
  }
  take_location(self, reading);
  g_ptr_array_set_size(self->history, 0);
  g_ptr_array_add(self->history, g_strdup(self->text_on_disk));
  self->position = 0;
  g_clear_pointer(&self->capabilities, cJSON_Delete);
  studio_document_report(self, NULL, NULL);
  emit_changed(self);
  g_signal_emit_by_name(self, "opened");
}

static void
on_opened(GObject *source, GAsyncResult *result, gpointer data)
{
  StudioDocument *self = STUDIO_DOCUMENT(source);
  const Reading *reading = finish_reading(self, result);

  if (reading && reading->models)
    g_signal_emit_by_name(self, "ambiguous", reading->models);
  else if (reading)
    begin_with(self, reading);
}

void
studio_document_open(StudioDocument *self, const char *path)
{
  start_reading(self, STUDIO_WORK_OPENING, path, NULL, on_opened);
}

void
studio_document_start_mark(StudioDocument *self)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);
  g_autoptr(MienPackage) package = mien_package_new_for_look(look, NULL);

  g_cancellable_cancel(self->cancellable);
  set_work(self, STUDIO_WORK_NONE);
  begin_with(self, &(Reading){ .package = package });
}

/* From here on the files are the copies, and the originals may go. */
static void
on_saved(GObject *source, GAsyncResult *result, gpointer data)
{
  StudioDocument *self = STUDIO_DOCUMENT(source);
  const Reading *reading = finish_reading(self, result);

  if (!reading)
    return;
  if (!reading->package) {
    studio_document_report(self, _("Could not save"), reading->problems);
    return;
  }
  if (!take_text(self, reading->package, current_text(self), _("Could not save")))
    return;
  take_location(self, reading);
  studio_document_report(self, NULL, NULL);
  emit_changed(self);
  g_signal_emit_by_name(self, "saved");
}

void
studio_document_save(StudioDocument *self, const char *folder)
{
  g_autoptr(GError) error = NULL;
  /* Save the history's text, which is indented. */
  g_autoptr(MienPackage) package = mien_package_edit(self->package, current_text(self), &error);

  if (package)
    start_reading(self, STUDIO_WORK_SAVING, folder, package, on_saved);
  else
    studio_document_report(self, _("Could not save"), error->message);
}

void
studio_document_close(StudioDocument *self)
{
  g_cancellable_cancel(self->cancellable);
  g_hash_table_remove_all(self->monitors);
  g_clear_handle_id(&self->rescan_timeout, g_source_remove);
}

gboolean
studio_document_is_modified(StudioDocument *self)
{
  return self->package && !g_str_equal(current_text(self), self->text_on_disk);
}

gboolean
studio_document_has_conflict(StudioDocument *self)
{
  return self->has_conflict && studio_document_is_modified(self);
}

void
studio_document_follow(StudioDocument *self, const char *signal, gpointer widget,
                       GCallback callback, gpointer data)
{
  GClosure *closure = g_cclosure_new_swap(callback, data, NULL);

  g_object_watch_closure(widget, closure);
  g_signal_connect_closure(self, signal, closure, FALSE);
  ((void (*)(gpointer))callback)(data);
}

static void
studio_document_finalize(GObject *object)
{
  StudioDocument *self = STUDIO_DOCUMENT(object);

  studio_document_close(self);
  g_object_unref(self->actor);
  g_clear_pointer(&self->package, mien_package_unref);
  cJSON_Delete(self->record);
  cJSON_Delete(self->capabilities);
  g_ptr_array_unref(self->history);
  g_hash_table_unref(self->monitors);
  g_free(self->merging_path);
  g_free(self->text_on_disk);
  g_free(self->path);
  g_free(self->folder);
  g_clear_object(&self->cancellable);
  G_OBJECT_CLASS(studio_document_parent_class)->finalize(object);
}

static void
studio_document_class_init(StudioDocumentClass *class)
{
  static const char *const plain[] = { "changed", "body-changed", "opened", "status-changed",
                                       "saved" };
  GType type = G_TYPE_FROM_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = studio_document_finalize;
  for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
    g_signal_new(plain[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("reported", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_STRING, G_TYPE_STRING);
  g_signal_new("ambiguous", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRV);
}

static void
studio_document_init(StudioDocument *self)
{
  self->history = g_ptr_array_new_with_free_func(g_free);
  self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stop_monitor);
}

StudioDocument *
studio_document_new(MienGtkActor *actor)
{
  StudioDocument *self = g_object_new(studio_document_get_type(), NULL);

  self->actor = g_object_ref(actor);
  self->character = mien_gtk_actor_get_character(actor);
  return self;
}
