/* The export dialog. */
#include "pages.h"
#include "widgets.h"

static const char *const ENDINGS[] = { ".png", ".svg", ".apng", ".gif", ".webp", ".svg", ".json" };
#define FIRST_ANIMATED_FORMAT 2
#define PROGRESS_MILLISECONDS 100

typedef struct {
  StudioDocument *document;
  GtkWindow *window;
  AdwToastOverlay *toasts;
  AdwComboRow *format, *gesture;
  GtkSpinButton *size, *duration;
  GtkWidget *button;
  GtkLabel *error_label;
  GtkProgressBar *progress;
  guint timeout;
  int percent; /* atomic */
} Dialog;

/* All that the other thread touches. */
typedef struct {
  MienCharacter *character;
  MienCanvas *canvas;
  char *path;
  double duration; /* 0 for a picture */
  gboolean loops;
  GCancellable *cancellable;
  int *percent;
} Job;

static void
job_free(gpointer data)
{
  Job *job = data;

  g_object_unref(job->character);
  mien_canvas_free(job->canvas);
  g_free(job->path);
  g_object_unref(job->cancellable);
  g_free(job);
}

static gboolean
on_progress(double fraction, gpointer data)
{
  Job *job = data;

  g_atomic_int_set(job->percent, (int)(fraction * 100));
  return !g_cancellable_is_cancelled(job->cancellable);
}

static gboolean
write_file(Job *job, GError **error)
{
  if (job->duration <= 0) {
    g_autoptr(MienPicture) picture = mien_character_snapshot(job->character, job->canvas, error);

    return picture && mien_picture_save(picture, job->path, error);
  }

  g_autoptr(MienAnimation) animation = mien_animation_new(job->character, job->canvas);

  mien_animation_set_loop(animation, job->loops);
  return mien_animation_set_duration(animation, job->duration, error) &&
         mien_animation_save(animation, job->path, on_progress, job, error);
}

static void
write_in_thread(GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;

  if (write_file(job, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void
show_error(Dialog *self, const char *cause)
{
  gtk_label_set_text(self->error_label, cause);
  gtk_widget_set_visible(GTK_WIDGET(self->error_label), TRUE);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), FALSE);
  gtk_widget_set_sensitive(self->button, TRUE);
}

static void
on_written(GObject *window, GAsyncResult *result, gpointer data)
{
  Dialog *self = data;
  const Job *job = g_task_get_task_data(G_TASK(result));
  g_autofree char *name = g_filename_display_basename(job->path);
  g_autoptr(GError) error = NULL;

  g_clear_handle_id(&self->timeout, g_source_remove);
  if (g_task_propagate_boolean(G_TASK(result), &error)) {
    studio_toast(self->toasts, _("Exported “%s”"), name);
    gtk_window_destroy(self->window);
  } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    show_error(self, error->message);
  }
}

static gboolean
show_progress(gpointer data)
{
  Dialog *self = data;

  gtk_progress_bar_set_fraction(self->progress, g_atomic_int_get(&self->percent) / 100.0);
  return G_SOURCE_CONTINUE;
}

static MienCharacter *
copy_character(Dialog *self)
{
  MienCharacter *shown = self->document->character;
  MienCharacter *character = mien_character_new(NULL);
  g_autoptr(GPtrArray) gestures = studio_record_list_intents(self->document->record, "gesture");
  guint gesture = adw_combo_row_get_selected(self->gesture);

  if (self->document->shape)
    mien_character_set_look(character, self->document->shape->look);
  else
    mien_character_set_package(character, self->document->package, NULL);
  mien_character_set_framing(character, mien_character_get_framing(shown));
  mien_character_set_state(character, mien_character_get_state(shown), NULL);
  mien_character_set_emotion(character, mien_character_get_emotion(shown), NULL);
  if (gesture > 0 && gesture <= gestures->len)
    mien_character_play_gesture(character, studio_intent_get_name(gestures->pdata[gesture - 1]),
                                MIEN_PRIORITY_DEFAULT, NULL);
  return character;
}

static void
start_job(Dialog *self, const char *path)
{
  guint format = adw_combo_row_get_selected(self->format);
  Job *job = g_new(Job, 1);

  *job = (Job){
    .character = copy_character(self),
    .canvas = mien_canvas_new(),
    .path = g_strdup(path),
    .duration = format >= FIRST_ANIMATED_FORMAT ? gtk_spin_button_get_value(self->duration) : 0,
    .loops = adw_combo_row_get_selected(self->gesture) == 0,
    .cancellable = g_cancellable_new(),
    .percent = &self->percent,
  };
  mien_canvas_set_size(job->canvas, gtk_spin_button_get_value_as_int(self->size), NULL);

  g_autoptr(GTask) task = g_task_new(self->window, job->cancellable, on_written, self);

  g_task_set_task_data(task, job, job_free);
  g_signal_connect_object(self->window, "unmap", G_CALLBACK(g_cancellable_cancel), job->cancellable,
                          G_CONNECT_SWAPPED);
  gtk_widget_set_sensitive(self->button, FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self->error_label), FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), TRUE);
  self->timeout = g_timeout_add(PROGRESS_MILLISECONDS, show_progress, self);
  g_task_run_in_thread(task, write_in_thread);
}

/* The library takes the format from the ending. */
static void
export_to(gpointer data, const char *chosen)
{
  Dialog *self = data;
  const char *ending = ENDINGS[adw_combo_row_get_selected(self->format)];
  g_autofree char *lower = g_ascii_strdown(chosen, -1);
  gboolean has_ending = g_str_has_suffix(lower, ending);
  g_autofree char *path = g_strconcat(chosen, has_ending ? "" : ending, NULL);
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *taken =
      g_strdup_printf(_("“%s” exists. To replace it, give its whole name."), name);

  if (studio_document_has_file(self->document, path))
    show_error(self, _("That file is part of the character. Choose another name."));
  /* The file chooser asked only about the name as it was typed. */
  else if (!has_ending && g_file_test(path, G_FILE_TEST_EXISTS))
    show_error(self, taken);
  else
    start_job(self, path);
}

static void
choose_file(gpointer data, const char *unused)
{
  Dialog *self = data;
  g_autofree char *name = g_strconcat(studio_document_get_id(self->document),
                                      ENDINGS[adw_combo_row_get_selected(self->format)], NULL);

  studio_choose_file(self->window, _("Export"), GTK_FILE_CHOOSER_ACTION_SAVE, name, export_to,
                     self);
}

static void
on_format_chosen(Dialog *self)
{
  gtk_widget_set_sensitive(
      gtk_widget_get_ancestor(GTK_WIDGET(self->duration), GTK_TYPE_LIST_BOX_ROW),
      adw_combo_row_get_selected(self->format) >= FIRST_ANIMATED_FORMAT);
}

static GtkStringList *
list_gestures(StudioDocument *document)
{
  g_autoptr(GPtrArray) gestures = studio_record_list_intents(document->record, "gesture");
  GtkStringList *labels = gtk_string_list_new((const char *[]){ _("None"), NULL });

  for (guint i = 0; i < gestures->len; i++)
    gtk_string_list_append(labels, studio_intent_get_label(gestures->pdata[i]));
  return labels;
}

static void
add_rows(Dialog *self, GtkListBox *list)
{
  const char *const formats[] = { _("PNG Picture"),      _("SVG Picture"),
                                  _("APNG Animation"),   _("GIF Animation"),
                                  _("WebP Animation"),   _("SVG Animation"),
                                  _("Lottie Animation"), NULL };

  self->format = studio_combo_row_add(list, _("Format"), NULL, gtk_string_list_new(formats));
  self->gesture = studio_combo_row_add(list, _("Gesture"), NULL, list_gestures(self->document));
  self->size = GTK_SPIN_BUTTON(gtk_spin_button_new_with_range(16, 4096, 16));
  self->duration = GTK_SPIN_BUTTON(gtk_spin_button_new_with_range(2, 60, 1));
  gtk_spin_button_set_value(self->size, 512);
  gtk_spin_button_set_value(self->duration, 4);
  gtk_editable_set_width_chars(GTK_EDITABLE(self->size), 4);
  gtk_editable_set_width_chars(GTK_EDITABLE(self->duration), 4);
  studio_row_add(list, _("Size"), _("Pixels"), GTK_WIDGET(self->size));
  studio_row_add(list, _("Length"), _("Seconds"), GTK_WIDGET(self->duration));
  g_signal_connect_swapped(self->format, "notify::selected", G_CALLBACK(on_format_chosen), self);
  on_format_chosen(self);
}

static GtkWidget *
form_new(Dialog *self)
{
  GtkBox *form = app_box_new(GTK_ORIENTATION_VERTICAL, 12, "form", NULL);

  add_rows(self, studio_group_add(form, NULL, NULL, NULL));
  self->error_label = GTK_LABEL(studio_label_new(NULL, "error"));
  self->progress = g_object_new(GTK_TYPE_PROGRESS_BAR, "visible", FALSE, NULL);
  g_object_set(self->error_label, "visible", FALSE, "max-width-chars", 30, NULL);
  gtk_box_append(form, studio_label_new(_("It has the preview’s state and emotion."), "dim-label"));
  gtk_box_append(form, GTK_WIDGET(self->error_label));
  gtk_box_append(form, GTK_WIDGET(self->progress));
  return GTK_WIDGET(form);
}

void
studio_export_present(AdwToastOverlay *toasts, StudioDocument *document)
{
  AdwHeaderBar *bar = g_object_new(ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                   "show-end-title-buttons", FALSE, NULL);
  GtkWindow *window =
      g_object_new(ADW_TYPE_WINDOW, "title", _("Export"), "transient-for",
                   gtk_widget_get_root(GTK_WIDGET(toasts)), "modal", TRUE, "destroy-with-parent",
                   TRUE, "default-width", 360, "resizable", FALSE, NULL);
  Dialog *self = studio_state_new(window, sizeof *self);

  *self = (Dialog){ document, window, toasts,
                    .button = studio_button_new(_("Export…"), NULL, choose_file, self, NULL) };
  gtk_widget_add_css_class(self->button, "suggested-action");
  adw_header_bar_pack_start(bar,
                            g_object_new(GTK_TYPE_BUTTON, "label", _("_Cancel"), "use-underline",
                                         TRUE, "action-name", "window.close", NULL));
  adw_header_bar_pack_end(bar, self->button);
  app_add_shortcut(window, GTK_PHASE_BUBBLE, "Escape", "window.close");
  adw_window_set_content(ADW_WINDOW(window),
                         app_box_new(GTK_ORIENTATION_VERTICAL, 0, NULL, bar, form_new(self), NULL));
  gtk_window_present(window);
}
