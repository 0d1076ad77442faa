#include "document.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/json-token.h"
#include "svg/svg.h"

/* An exporter writes a model's files one after another. */
#define QUIET_MILLISECONDS 300
#define RECORD_NAME "character.json"
/* Each takes one of the user's inotify watches, and a model may lie in a huge folder. */
#define MOST_WATCHED_FOLDERS 128

/* One version of what is edited: a package, a shape, or neither if it did not load. */
typedef struct {
  MienPackage *package;
  StudioShape *shape;
} Content;

static Content
content_copy(Content content)
{
  return (Content){ content.package ? mien_package_ref(content.package) : NULL,
                    content.shape ? studio_shape_ref(content.shape) : NULL };
}

static void
content_clear(Content *content)
{
  g_clear_pointer(&content->package, mien_package_unref);
  g_clear_pointer(&content->shape, studio_shape_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

static gboolean
content_exists(Content content)
{
  return content.package || content.shape;
}

static char *
content_dup_record(Content content)
{
  return content.shape ? studio_shape_dup_record(content.shape)
                       : mien_package_dup_record(content.package);
}

static Content
content_edit(Content content, const char *record, GError **error)
{
  if (content.shape)
    return (Content){ .shape = studio_shape_edit(content.shape, record, error) };
  return (Content){ .package = mien_package_edit(content.package, record, error) };
}

static gboolean
content_save(Content content, const char *path, GError **error)
{
  return content.shape ? studio_shape_save(content.shape, path, error)
                       : mien_package_save(content.package, path, error);
}

/* What a thread is to save and read, and what it finds. */
typedef struct {
  char *path;
  gboolean is_new, is_shape; /* what is open already stays of its kind */
  Content to_save;           /* if it exists */

  Content content;
  char *problems;     /* if it did not load, all the reasons, one a line */
  char **models;      /* and the manifests, if the reason is that there are several */
  char *destination;  /* NULL for a bare model, spec or picture, and for an SVG */
  GPtrArray *watched; /* the files and folders in which a change may matter */
} Reading;

static void
reading_free(Reading *self)
{
  g_free(self->path);
  content_clear(&self->to_save);
  content_clear(&self->content);
  g_free(self->problems);
  g_strfreev(self->models);
  g_free(self->destination);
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
    reading->destination = g_strdup(top);

  gboolean is_lone_spec = !reading->destination && mien_package_get_look(reading->content.package);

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
read_shape(Reading *reading)
{
  g_autoptr(GError) error = NULL;

  reading->content.shape = studio_shape_new_from_path(reading->path, &error);
  if (!reading->content.shape) {
    reading->problems = g_strdup(error->message);
    return;
  }
  reading->destination = reading->content.shape->svg_path ? NULL : g_strdup(reading->path);
  reading->watched = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(reading->watched, g_strdup(reading->path));
}

static void
read_package(Reading *reading, GCancellable *cancellable)
{
  g_autoptr(GError) error = NULL;

  reading->content.package = mien_package_new_from_path(reading->path, &error);
  if (reading->content.package)
    find_folders(reading);
  else
    explain_failure(reading, error, cancellable);
}

static void
read_in_thread(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
  Reading *reading = data;
  g_autoptr(GError) error = NULL;

  if (content_exists(reading->to_save) && !content_save(reading->to_save, reading->path, &error))
    reading->problems = g_strdup(error->message);
  else if (reading->is_shape || (reading->is_new && studio_shape_probe(reading->path)))
    read_shape(reading);
  else
    read_package(reading, cancellable);
  g_task_return_pointer(task, reading, NULL);
}

G_DEFINE_FINAL_TYPE(StudioDocument, studio_document, G_TYPE_OBJECT)

static Content
content_of(StudioDocument *self)
{
  return (Content){ self->package, self->shape };
}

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
take_content(StudioDocument *self, Content content, GError **error)
{
  if (!mien_gtk_actor_set_package(self->actor, content.package, error))
    return FALSE;
  if (content.shape || self->shape) {
    mien_gtk_wearer_set_look(MIEN_GTK_WEARER(self->actor),
                             content.shape ? content.shape->look : NULL);
    /* A morph would trail behind a drag. */
    mien_character_settle(self->character);
  }

  g_autofree char *text = content_dup_record(content);
  G_GNUC_UNUSED g_auto(Content) old = content_of(self);

  content = content_copy(content);
  self->package = content.package;
  self->shape = content.shape;
  cJSON_Delete(self->record);
  self->record = cJSON_Parse(text);
  mien_json_keep_digits(self->record, text);
  return TRUE;
}

static gboolean
take_text(StudioDocument *self, Content files, const char *text, const char *failure)
{
  g_autoptr(GError) error = NULL;
  g_auto(Content) content = content_edit(files, text, &error);

  if (!content_exists(content) || !take_content(self, content, &error)) {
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
  g_autofree char *text = content_dup_record(content_of(self));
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
  gboolean is_taken = take_text(self, content_of(self), text, _("Could not make that change"));

  cJSON_free(text);
  if (is_taken)
    add_to_history(self, merging_path);
  /* A shape trims its name, which must stay as it is being typed. */
  if (is_taken && self->shape) {
    cJSON *typed = cJSON_Duplicate(studio_record_get(record, "name"), FALSE);

    studio_record_set(self->record, "name", typed);
  }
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
studio_document_adjust(StudioDocument *self, const cJSON *record, const char *path)
{
  return edit(self, record, path);
}

void
studio_document_end_adjusting(StudioDocument *self)
{
  g_clear_pointer(&self->merging_path, g_free);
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
  if (!take_text(self, content_of(self), self->history->pdata[position],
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
start_reading(StudioDocument *self, StudioWork work, const char *path, Content to_save,
              GAsyncReadyCallback callback)
{
  g_cancellable_cancel(self->cancellable);
  g_clear_object(&self->cancellable);
  self->cancellable = g_cancellable_new();

  g_autoptr(GTask) task = g_task_new(self, self->cancellable, callback, NULL);
  Reading reading = { .path = g_canonicalize_filename(path, NULL),
                      .is_new = work == STUDIO_WORK_OPENING,
                      .is_shape = work != STUDIO_WORK_OPENING && self->shape,
                      .to_save = content_copy(to_save) };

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
  self->text_on_disk = content_dup_record(reading->content);
  self->has_conflict = FALSE;
  g_free(self->path);
  self->path = g_strdup(reading->path);
  g_free(self->destination);
  self->destination = g_strdup(reading->destination);
  g_clear_pointer(&self->merging_path, g_free);
  watch(self, reading->watched);

  const StudioShape *shape = reading->content.shape;
  if (reading->is_new || (shape && shape->svg_path)) {
    g_free(self->svg_path);
    self->svg_path = shape ? g_strdup(shape->svg_path) : NULL;
    g_strfreev(self->svg_findings);
    self->svg_findings = shape ? g_strdupv(shape->findings) : NULL;
  }
}

static gboolean
has_foreign_record(StudioDocument *self, const Reading *reading)
{
  g_autofree char *text = content_dup_record(reading->content);

  return reading->destination && !g_str_equal(text, self->text_on_disk) &&
         !g_str_equal(text, current_text(self));
}

static void
report_conflict(StudioDocument *self)
{
  g_autofree char *name = studio_document_dup_file_name(self);
  /* Translators: the name of a file. */
  g_autofree char *heading = g_strdup_printf(_("Another program has changed %s"), name);

  studio_document_report(self, heading,
                         _("Your unsaved version is the one here. Use Save As to keep both."));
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
  if (!content_exists(reading->content)) {
    /* A shape is saved whole, so that would replace what another program is writing. */
    self->has_conflict |= self->shape && self->destination;
    studio_document_report(self, failure, reading->problems);
    return;
  }

  g_autofree char *text = studio_document_is_modified(self) ? g_strdup(current_text(self))
                                                            : content_dup_record(reading->content);
  if (!take_text(self, reading->content, text, failure))
    return;
  gboolean has_conflict = studio_document_is_modified(self) &&
                          (self->has_conflict || has_foreign_record(self, reading));
  if (has_conflict)
    report_conflict(self);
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
    start_reading(self, STUDIO_WORK_RESCANNING, self->path, (Content){ 0 }, on_rescanned);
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

  if (!content_exists(reading->content) || !take_content(self, reading->content, &error)) {
    studio_document_report(self, _("Could not open that character"),
                           error ? error->message : reading->problems);
    return;
  }
  take_location(self, reading);
  g_ptr_array_set_size(self->history, 0);
  g_ptr_array_add(self->history, g_strdup(self->text_on_disk));
  self->position = 0;
  g_clear_pointer(&self->capabilities, cJSON_Delete);
  /* The pages of a package must not be told of a shape, nor the other way round. */
  g_ptr_array_set_size(self->followers, 0);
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
  start_reading(self, STUDIO_WORK_OPENING, path, (Content){ 0 }, on_opened);
}

void
studio_document_start_mark(StudioDocument *self)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);
  g_autoptr(MienPackage) package = mien_package_new_for_look(look, NULL);

  g_cancellable_cancel(self->cancellable);
  set_work(self, STUDIO_WORK_NONE);
  begin_with(self, &(Reading){ .is_new = TRUE, .content.package = package });
}

/* From here on the files are the copies, and the originals may go. */
static void
on_saved(GObject *source, GAsyncResult *result, gpointer data)
{
  StudioDocument *self = STUDIO_DOCUMENT(source);
  const Reading *reading = finish_reading(self, result);

  if (!reading)
    return;
  if (!content_exists(reading->content)) {
    studio_document_report(self, _("Could not save"), reading->problems);
    return;
  }
  if (!take_text(self, reading->content, current_text(self), _("Could not save")))
    return;
  take_location(self, reading);
  studio_document_report(self, NULL, NULL);
  emit_changed(self);
  g_signal_emit_by_name(self, "saved");
}

/* Under any name. The other may be NULL. */
static gboolean
is_same_file(const char *path, const char *other)
{
  GStatBuf a;
  GStatBuf b;

  return other && g_stat(path, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

void
studio_document_save(StudioDocument *self, const char *destination)
{
  if (self->shape && (mien_svg_is_path(destination) || is_same_file(destination, self->svg_path))) {
    studio_document_report(
        self, _("Could not save"),
        _("A shape is never saved over an SVG. Give it a name that ends in .json."));
    return;
  }

  g_autoptr(GError) error = NULL;
  /* Save the history's text, which is indented. */
  g_auto(Content) content = content_edit(content_of(self), current_text(self), &error);
  if (content_exists(content))
    start_reading(self, STUDIO_WORK_SAVING, destination, content, on_saved);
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
studio_document_is_open(StudioDocument *self)
{
  return content_exists(content_of(self));
}

const char *
studio_document_get_name(StudioDocument *self)
{
  return self->shape ? mien_look_get_shape(self->shape->look)
                     : mien_package_get_name(self->package);
}

const char *
studio_document_get_id(StudioDocument *self)
{
  return self->shape ? studio_document_get_name(self) : mien_package_get_id(self->package);
}

char *
studio_document_dup_file_name(StudioDocument *self)
{
  return g_filename_display_basename(self->shape ? self->path : RECORD_NAME);
}

gboolean
studio_document_has_file(StudioDocument *self, const char *path)
{
  if (self->package)
    return mien_package_has_file(self->package, path);
  return is_same_file(path, self->svg_path) || is_same_file(path, self->destination);
}

gboolean
studio_document_is_modified(StudioDocument *self)
{
  return studio_document_is_open(self) && !g_str_equal(current_text(self), self->text_on_disk);
}

gboolean
studio_document_has_conflict(StudioDocument *self)
{
  return self->has_conflict && (self->shape || studio_document_is_modified(self));
}

void
studio_document_follow(StudioDocument *self, const char *signal, gpointer widget,
                       GCallback callback, gpointer data)
{
  GClosure *closure = g_cclosure_new_swap(callback, data, NULL);

  g_object_watch_closure(widget, closure);
  g_ptr_array_add(self->followers, g_closure_ref(closure));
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
  g_clear_pointer(&self->shape, studio_shape_unref);
  g_ptr_array_unref(self->followers);
  g_free(self->svg_path);
  g_strfreev(self->svg_findings);
  cJSON_Delete(self->record);
  cJSON_Delete(self->capabilities);
  g_ptr_array_unref(self->history);
  g_hash_table_unref(self->monitors);
  g_free(self->merging_path);
  g_free(self->text_on_disk);
  g_free(self->path);
  g_free(self->destination);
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
end_following(gpointer closure)
{
  g_closure_invalidate(closure);
  g_closure_unref(closure);
}

static void
studio_document_init(StudioDocument *self)
{
  self->followers = g_ptr_array_new_with_free_func(end_following);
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
