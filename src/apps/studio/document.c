#include "document.h"

#include "base/json-token.h"
#include "disk.h"

/* An exporter writes a model's files one after another. */
#define QUIET_MILLISECONDS 300

struct _StudioDocument {
  GObject parent_instance;

  MienGtkActor *actor;
  MienPackage *package;
  cJSON *record;
  cJSON *capabilities;

  GPtrArray *history; /* of the record's texts */
  guint position;
  char *merging_path;
  char *text_on_disk;
  gboolean has_conflict; /* another program wrote that text, under unsaved edits */

  char *path;
  char *folder;
  GHashTable *monitors; /* by path */
  guint rescan_timeout;

  GCancellable *cancellable;
  StudioWork work;
  const char *reported; /* the heading, interned */
};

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

/* The caller announces the change, once the history agrees with it. */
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
announce(StudioDocument *self)
{
  g_autofree char *json = mien_character_dup_capabilities(studio_document_get_character(self));
  g_autoptr(cJSON) last = self->capabilities;

  self->capabilities = cJSON_Parse(json);
  if (!cJSON_Compare(last, self->capabilities, TRUE))
    g_signal_emit_by_name(self, "body-changed");
  g_signal_emit_by_name(self, "changed");
}

/* Only a change of package ends them. */
void
studio_document_stop_playing(StudioDocument *self)
{
  mien_gtk_actor_set_package(self->actor, NULL, NULL);
  mien_gtk_actor_set_package(self->actor, self->package, NULL);
  announce(self);
}

static void
remember(StudioDocument *self, const char *merging_path)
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
  gboolean is_taken = take_text(self, self->package, text, "Could not make that change");

  cJSON_free(text);
  if (is_taken)
    remember(self, merging_path);
  /* After a refusal too, so that a field shows the record's value again. */
  announce(self);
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
                 "That version no longer fits the files"))
    return;
  self->position = position;
  g_clear_pointer(&self->merging_path, g_free);
  announce(self);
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
  studio_disk_read_async(self, path, to_save, self->cancellable, callback);
  set_work(self, work);
}

static StudioReading *
finish_reading(StudioDocument *self, GAsyncResult *result)
{
  StudioReading *reading = studio_disk_read_finish(result);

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

/* A monitor that is still wanted stays, as it may hold news from during the reading. */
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
settle_at(StudioDocument *self, const StudioReading *reading)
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
has_foreign_record(StudioDocument *self, const StudioReading *reading)
{
  g_autofree char *text = mien_package_dup_record(reading->package);

  return reading->own_folder && !g_str_equal(text, self->text_on_disk) &&
         !g_str_equal(text, current_text(self));
}

/* Unsaved edits go on over the new files. Without any, a new record on disk is a step to undo. */
static void
on_rescanned(GObject *source, GAsyncResult *result, gpointer data)
{
  static const char failure[] = "The files have changed, and no longer load";
  StudioDocument *self = STUDIO_DOCUMENT(source);
  g_autoptr(StudioReading) reading = finish_reading(self, result);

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
    studio_document_report(self, "Another program has changed character.json",
                           "Your unsaved version is the one here. Use Save As to keep both.");
  settle_at(self, reading);
  self->has_conflict = has_conflict;
  remember(self, NULL);
  announce(self);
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
begin_with(StudioDocument *self, const StudioReading *reading)
{
  g_autoptr(GError) error = NULL;

  if (!reading->package || !take_package(self, reading->package, &error)) {
    studio_document_report(self, "Could not open that character",
                           error ? error->message : reading->problems);
    return;
  }
  settle_at(self, reading);
  g_ptr_array_set_size(self->history, 0);
  g_ptr_array_add(self->history, g_strdup(self->text_on_disk));
  self->position = 0;
  g_clear_pointer(&self->capabilities, cJSON_Delete);
  studio_document_report(self, NULL, NULL);
  announce(self);
  g_signal_emit_by_name(self, "opened");
}

static void
on_opened(GObject *source, GAsyncResult *result, gpointer data)
{
  StudioDocument *self = STUDIO_DOCUMENT(source);
  g_autoptr(StudioReading) reading = finish_reading(self, result);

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
  begin_with(self, &(StudioReading){ .package = package });
}

/* From here on the files are the copies, and the originals may go. */
static void
on_saved(GObject *source, GAsyncResult *result, gpointer data)
{
  StudioDocument *self = STUDIO_DOCUMENT(source);
  g_autoptr(StudioReading) reading = finish_reading(self, result);

  if (!reading)
    return;
  if (!reading->package) {
    studio_document_report(self, "Could not save", reading->problems);
    return;
  }
  if (!take_text(self, reading->package, current_text(self), "Could not save"))
    return;
  settle_at(self, reading);
  studio_document_report(self, NULL, NULL);
  announce(self);
  g_signal_emit_by_name(self, "saved");
}

void
studio_document_save(StudioDocument *self, const char *folder)
{
  g_autoptr(GError) error = NULL;
  /* The history's text is the one that is laid out for people. */
  g_autoptr(MienPackage) package = mien_package_edit(self->package, current_text(self), &error);

  if (package)
    start_reading(self, STUDIO_WORK_SAVING, folder, package, on_saved);
  else
    studio_document_report(self, "Could not save", error->message);
}

void
studio_document_close(StudioDocument *self)
{
  g_cancellable_cancel(self->cancellable);
  g_hash_table_remove_all(self->monitors);
  g_clear_handle_id(&self->rescan_timeout, g_source_remove);
}

MienCharacter *
studio_document_get_character(StudioDocument *self)
{
  return mien_gtk_actor_get_character(self->actor);
}

MienPackage *
studio_document_get_package(StudioDocument *self)
{
  return self->package;
}

const cJSON *
studio_document_get_record(StudioDocument *self)
{
  return self->record;
}

const cJSON *
studio_document_get_capabilities(StudioDocument *self)
{
  return self->capabilities;
}

const char *
studio_document_get_folder(StudioDocument *self)
{
  return self->folder;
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

StudioWork
studio_document_get_work(StudioDocument *self)
{
  return self->work;
}

void
studio_document_follow(StudioDocument *self, const char *signal, gpointer widget,
                       void (*callback)(gpointer data), gpointer data)
{
  GClosure *closure = g_cclosure_new_swap(G_CALLBACK(callback), data, NULL);

  g_object_watch_closure(widget, closure);
  g_signal_connect_closure(self, signal, closure, FALSE);
  callback(data);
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
  return self;
}
