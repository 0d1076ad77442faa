#include "window.h"

#include "body.h"
#include "pages.h"
#include "widgets.h"

#define PULSE_MILLISECONDS 120

struct _StudioWindow {
  GtkWindow parent_instance;

  StudioDocument *document;
  GtkStack *screens, *pages;
  GtkWidget *save_button, *framing_button, *still_note;
  GtkPicture *preview;
  GtkLabel *heading, *place, *caption, *banner_heading, *banner_cause, *banner_others;
  GtkWidget *banner_scroller;
  GtkRevealer *banner;
  GtkProgressBar *progress;
  guint pulse_timeout;

  /* What the user was about to do when asked about unsaved work. */
  StudioAction pending;
  char *pending_argument;
  gboolean waits_for_save;
};

G_DEFINE_FINAL_TYPE(StudioWindow, studio_window, GTK_TYPE_WINDOW)

/* A number that is being typed counts only once its field is left, which a shortcut does not do. */
static void
finish_typing(StudioWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  GtkWidget *spin = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_SPIN_BUTTON) : NULL;

  if (spin)
    gtk_spin_button_update(GTK_SPIN_BUTTON(spin));
}

static void
save_to(gpointer data, const char *folder)
{
  StudioWindow *self = data;

  self->waits_for_save = self->pending != NULL;
  studio_document_save(self->document, folder);
}

static void
save_as(StudioWindow *self)
{
  studio_choose_file(self, "Save as a Package Folder", GTK_FILE_CHOOSER_ACTION_SAVE,
                     mien_package_get_id(self->document->package), save_to, self);
}

/* A dialog with Cancel, to which the caller adds the other answers. */
static GtkDialog *
question_new(StudioWindow *self, const char *question, const char *detail, GCallback on_answered)
{
  GtkDialog *dialog =
      g_object_new(GTK_TYPE_MESSAGE_DIALOG, "transient-for", self, "modal", TRUE,
                   "destroy-with-parent", TRUE, "text", question, "secondary-text", detail, NULL);

  gtk_dialog_add_button(dialog, "Cancel", GTK_RESPONSE_CANCEL);
  g_signal_connect(dialog, "response", on_answered, self);
  return dialog;
}

static void
on_conflict_answered(GtkWindow *dialog, int response, StudioWindow *self)
{
  gtk_window_destroy(dialog);
  if (response == GTK_RESPONSE_ACCEPT)
    save_as(self);
  else if (response == GTK_RESPONSE_REJECT)
    save_to(self, self->document->folder);
}

static void
ask_about_conflict(StudioWindow *self)
{
  GtkDialog *dialog =
      question_new(self, "Replace the Other Version?",
                   "Another program has changed character.json. Its changes will be lost unless "
                   "you save yours elsewhere.",
                   G_CALLBACK(on_conflict_answered));

  gtk_widget_add_css_class(gtk_dialog_add_button(dialog, "Replace", GTK_RESPONSE_REJECT),
                           "destructive-action");
  gtk_dialog_add_button(dialog, "Save As…", GTK_RESPONSE_ACCEPT);
  gtk_dialog_set_default_response(dialog, GTK_RESPONSE_ACCEPT);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void
save(StudioWindow *self)
{
  if (studio_document_has_conflict(self->document))
    ask_about_conflict(self);
  else if (self->document->folder)
    save_to(self, self->document->folder);
  else
    save_as(self);
}

static void
run_pending(StudioWindow *self)
{
  StudioAction action = self->pending;
  g_autofree char *argument = g_steal_pointer(&self->pending_argument);

  self->pending = NULL;
  self->waits_for_save = FALSE;
  action(self, argument);
}

static void ask_about_unsaved(StudioWindow *self);

static void
on_saved(StudioWindow *self)
{
  if (self->waits_for_save && studio_document_is_modified(self->document)) {
    self->waits_for_save = FALSE;
    ask_about_unsaved(self);
  } else if (self->waits_for_save) {
    run_pending(self);
  }
}

static void
on_unsaved_answered(GtkWindow *dialog, int response, StudioWindow *self)
{
  gtk_window_destroy(dialog);
  if (response == GTK_RESPONSE_ACCEPT)
    save(self);
  else if (response == GTK_RESPONSE_REJECT)
    run_pending(self);
}

static void
ask_about_unsaved(StudioWindow *self)
{
  g_autofree char *detail =
      g_strdup_printf("“%s” has changes that will be lost unless you save them.",
                      mien_package_get_name(self->document->package));
  GtkDialog *dialog = question_new(self, "Save Changes?", detail, G_CALLBACK(on_unsaved_answered));

  gtk_widget_add_css_class(gtk_dialog_add_button(dialog, "Discard", GTK_RESPONSE_REJECT),
                           "destructive-action");
  gtk_widget_add_css_class(gtk_dialog_add_button(dialog, "Save", GTK_RESPONSE_ACCEPT),
                           "suggested-action");
  gtk_dialog_set_default_response(dialog, GTK_RESPONSE_ACCEPT);
  gtk_window_present(GTK_WINDOW(dialog));
}

/* Runs an action that closes this character, after asking about unsaved changes. */
static void
run_when_saved(StudioWindow *self, StudioAction action, const char *argument)
{
  finish_typing(self);
  self->pending = action;
  g_free(self->pending_argument);
  self->pending_argument = g_strdup(argument);
  self->waits_for_save = self->document->work == STUDIO_WORK_SAVING;
  if (self->waits_for_save)
    return;
  if (studio_document_is_modified(self->document))
    ask_about_unsaved(self);
  else
    run_pending(self);
}

static void
open_now(gpointer self, const char *path)
{
  studio_document_open(STUDIO_WINDOW(self)->document, path);
}

static void
start_mark_now(gpointer self, const char *unused)
{
  studio_document_start_mark(STUDIO_WINDOW(self)->document);
}

static void
close_now(gpointer self, const char *unused)
{
  gtk_window_destroy(self);
}

void
studio_window_open(gpointer self, const char *path)
{
  run_when_saved(self, open_now, path);
}

static gboolean
studio_window_close_request(GtkWindow *window)
{
  run_when_saved(STUDIO_WINDOW(window), close_now, NULL);
  return TRUE;
}

static gboolean
on_drop(StudioWindow *self, const GValue *value)
{
  const char *path = g_file_peek_path(g_value_get_object(value));

  if (path)
    studio_window_open(self, path);
  return path != NULL;
}

static void
on_model_chosen(GtkWindow *dialog, int response, StudioWindow *self)
{
  char **paths = g_object_get_data(G_OBJECT(dialog), "paths");
  GtkDropDown *choice = g_object_get_data(G_OBJECT(dialog), "choice");

  if (response == GTK_RESPONSE_ACCEPT)
    open_now(self, paths[gtk_drop_down_get_selected(choice)]);
  gtk_window_destroy(dialog);
}

static void
ask_which_model(StudioWindow *self, char **paths)
{
  GtkDialog *dialog = question_new(self, "Which Model?", "That folder has more than one.",
                                   G_CALLBACK(on_model_chosen));
  GtkStringList *names = gtk_string_list_new(NULL);

  for (char **path = paths; *path; path++) {
    g_autofree char *parent = g_path_get_dirname(*path);
    g_autofree char *folder = g_filename_display_basename(parent);
    g_autofree char *file = g_filename_display_basename(*path);

    gtk_string_list_take(names, g_build_filename(folder, file, NULL));
  }

  GtkWidget *choice = studio_drop_down_new(names);

  gtk_box_append(GTK_BOX(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog))), choice);
  gtk_widget_add_css_class(gtk_dialog_add_button(dialog, "Open", GTK_RESPONSE_ACCEPT),
                           "suggested-action");
  g_object_set_data(G_OBJECT(dialog), "choice", choice);
  g_object_set_data_full(G_OBJECT(dialog), "paths", g_strdupv(paths), (GDestroyNotify)g_strfreev);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void
show_report(StudioWindow *self, const char *heading, const char *cause)
{
  gtk_revealer_set_reveal_child(self->banner, heading != NULL);
  if (!heading)
    return;

  /* The first cause always shows whole, and any number of others scroll. */
  g_auto(GStrv) causes = g_strsplit(cause, "\n", 2);
  const char *others = causes[0] ? causes[1] : NULL;

  self->waits_for_save = FALSE;
  gtk_label_set_text(self->banner_heading, heading);
  gtk_label_set_text(self->banner_cause, causes[0]);
  gtk_label_set_text(self->banner_others, others);
  gtk_widget_set_visible(self->banner_scroller, others != NULL);
}

/* Work that is over before the first pulse does not flash a bar. */
static gboolean
pulse(gpointer progress)
{
  gtk_widget_set_visible(progress, TRUE);
  gtk_progress_bar_pulse(progress);
  return G_SOURCE_CONTINUE;
}

static void
show_title(StudioWindow *self)
{
  MienPackage *package = self->document->package;
  const char *folder = self->document->folder;
  g_autofree char *place = folder ? g_filename_display_name(folder) : g_strdup("Not saved yet");
  g_autofree char *title =
      g_strconcat(studio_document_is_modified(self->document) ? "• " : "",
                  package ? mien_package_get_name(package) : "Mien Studio", NULL);

  gtk_window_set_title(GTK_WINDOW(self), title);
  gtk_label_set_text(self->heading, title);
  gtk_label_set_text(self->place, place);
}

static void
show_work(StudioWindow *self, StudioWork work)
{
  static const char *const texts[] = { [STUDIO_WORK_OPENING] = "Scanning…",
                                       [STUDIO_WORK_SAVING] = "Saving…",
                                       [STUDIO_WORK_RESCANNING] = "Scanning again…" };

  gtk_progress_bar_set_text(self->progress, texts[work]);
  if (work == STUDIO_WORK_NONE) {
    g_clear_handle_id(&self->pulse_timeout, g_source_remove);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), FALSE);
  } else if (!self->pulse_timeout) {
    self->pulse_timeout = g_timeout_add(PULSE_MILLISECONDS, pulse, self->progress);
  }
}

static void
show_status(StudioWindow *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  StudioDocument *document = self->document;
  StudioWork work = document->work;
  gboolean is_open = document->package != NULL;
  /* An edit made while the next character loads would be lost without a warning. */
  gboolean may_edit = is_open && work != STUDIO_WORK_OPENING;
  gboolean may_write = may_edit && work != STUDIO_WORK_SAVING;

  show_title(self);
  show_work(self, work);
  gtk_widget_set_sensitive(GTK_WIDGET(self->pages), may_edit);
  gtk_widget_action_set_enabled(widget, "studio.save", may_write);
  gtk_widget_action_set_enabled(widget, "studio.save-as", may_write);
  gtk_widget_action_set_enabled(widget, "studio.export", may_write);
  gtk_widget_action_set_enabled(widget, "studio.rest", may_edit);
  gtk_widget_action_set_enabled(widget, "studio.undo",
                                may_edit && studio_document_can_undo(document));
  gtk_widget_action_set_enabled(widget, "studio.redo",
                                may_edit && studio_document_can_redo(document));
  gtk_widget_set_visible(self->save_button, is_open);
  app_set_css_class(self->save_button, "suggested-action",
                    studio_document_is_modified(document) || !document->folder);
}

static void
show_caption(StudioWindow *self)
{
  MienCharacter *character = self->document->character;
  g_autofree char *text = studio_body_describe_performance(self->document);

  if (!g_str_equal(text, gtk_label_get_text(self->caption)))
    gtk_label_set_text(self->caption, text);
  gtk_widget_set_visible(self->still_note, mien_character_get_reduced_motion(character));
}

static void
rest(StudioWindow *self)
{
  MienCharacter *character = self->document->character;

  mien_character_set_state(character, "idle", NULL);
  mien_character_set_emotion(character, "neutral", NULL);
  mien_character_stop_speech(character);
  studio_document_stop_playing(self->document);
}

static void
apply_framing(StudioWindow *self)
{
  gboolean is_close = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->framing_button));

  g_object_set(gtk_picture_get_paintable(self->preview), "framing",
               is_close ? MIEN_FRAMING_PORTRAIT : MIEN_FRAMING_WHOLE, NULL);
}

static void
remove_pages(StudioWindow *self)
{
  for (GtkWidget *page = NULL; (page = gtk_widget_get_last_child(GTK_WIDGET(self->pages)));)
    gtk_stack_remove(self->pages, page);
}

static void
on_opened(StudioWindow *self)
{
  StudioDocument *document = self->document;
  StudioAvatarType type = studio_record_get_avatar_type(document->record);

  remove_pages(self);
  gtk_stack_add_titled(self->pages, studio_overview_new(document), "character", "Character");
  gtk_stack_add_titled(self->pages, studio_mapping_new(document), "mapping", "Mapping");
  gtk_stack_add_titled(self->pages, studio_lip_sync_new(document), "lip-sync", "Lip Sync");
  gtk_stack_add_titled(self->pages, studio_workbench_new(document), "workbench", "Workbench");
  gtk_stack_set_visible_child_name(self->screens, "character");
  gtk_widget_set_visible(self->framing_button, type != STUDIO_AVATAR_MARK);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->framing_button),
                               type == STUDIO_AVATAR_LIVE2D);
  rest(self);
  show_caption(self);
}

static void
open_folder(StudioWindow *self)
{
  studio_choose_file(self, "Open a Model or Package Folder", GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                     NULL, studio_window_open, self);
}

static void
open_file(StudioWindow *self)
{
  studio_choose_file(self, "Open a Manifest or Low-Poly Spec", GTK_FILE_CHOOSER_ACTION_OPEN, NULL,
                     studio_window_open, self);
}

static void
new_mark(StudioWindow *self)
{
  run_when_saved(self, start_mark_now, NULL);
}

/* A save that the user backed out of may have left something pending. */
static void
save_and_stay(StudioWindow *self)
{
  self->pending = NULL;
  save(self);
}

static void
save_as_and_stay(StudioWindow *self)
{
  self->pending = NULL;
  save_as(self);
}

static void
ask_to_export(StudioWindow *self)
{
  studio_export_present(GTK_WINDOW(self), self->document);
}

static void
undo(StudioWindow *self)
{
  studio_document_undo(self->document);
}

static void
redo(StudioWindow *self)
{
  studio_document_redo(self->document);
}

static void
dismiss_report(StudioWindow *self)
{
  show_report(self, NULL, NULL);
}

static void
show_about(StudioWindow *self)
{
  g_autoptr(GdkPaintable) logo =
      g_object_new(MIEN_GTK_TYPE_PAINTABLE, "shape", "cat", "color", "orange", NULL);

  gtk_show_about_dialog(GTK_WINDOW(self), "version", mien_get_version(), "logo", logo, "comments",
                        "Turn a model into an agent’s character, or design a mark", "license-type",
                        GTK_LICENSE_MIT_X11, NULL);
}

static const struct {
  const char *name;
  void (*run)(StudioWindow *self);
  guint key; /* with Control */
  GdkModifierType shift;
} ACTIONS[] = {
  { "studio.open-folder", open_folder, GDK_KEY_o, 0 },
  { "studio.open-file", open_file, GDK_KEY_o, GDK_SHIFT_MASK },
  { "studio.new-mark", new_mark, GDK_KEY_n, 0 },
  { "studio.save", save_and_stay, GDK_KEY_s, 0 },
  { "studio.save-as", save_as_and_stay, GDK_KEY_s, GDK_SHIFT_MASK },
  { "studio.export", ask_to_export, GDK_KEY_e, 0 },
  { "studio.undo", undo, GDK_KEY_z, 0 },
  { "studio.redo", redo, GDK_KEY_z, GDK_SHIFT_MASK },
  { "studio.rest", rest, GDK_KEY_r, 0 },
  { "studio.dismiss", dismiss_report, 0, 0 },
  { "studio.about", show_about, 0, 0 },
};

static void
activate_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
  finish_typing(STUDIO_WINDOW(widget));
  for (gsize i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
    if (g_str_equal(name, ACTIONS[i].name))
      ACTIONS[i].run(STUDIO_WINDOW(widget));
  }
}

static void
studio_window_dispose(GObject *object)
{
  StudioWindow *self = STUDIO_WINDOW(object);

  if (self->document) {
    remove_pages(self);
    studio_document_close(self->document);
    g_signal_handlers_disconnect_by_data(self->document, self);
    g_signal_handlers_disconnect_by_data(self->document->character, self);
  }
  g_clear_handle_id(&self->pulse_timeout, g_source_remove);
  g_clear_pointer(&self->pending_argument, g_free);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(studio_window_parent_class)->dispose(object);
}

static void
studio_window_class_init(StudioWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = studio_window_dispose;
  GTK_WINDOW_CLASS(class)->close_request = studio_window_close_request;
  for (gsize i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
    gtk_widget_class_install_action(widget_class, ACTIONS[i].name, NULL, activate_action);
    if (ACTIONS[i].key)
      gtk_widget_class_add_binding_action(
          widget_class, ACTIONS[i].key, GDK_CONTROL_MASK | ACTIONS[i].shift, ACTIONS[i].name, NULL);
  }
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "window.close",
                                      NULL);

  g_type_ensure(studio_split_get_type());
  gtk_widget_class_set_template_from_resource(widget_class, "/mien/studio/window.ui");
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, screens);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, save_button);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, framing_button);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, preview);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, still_note);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, heading);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, place);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, caption);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner_heading);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner_cause);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner_others);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner_scroller);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, progress);
}

static void
studio_window_init(StudioWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);

  gtk_widget_init_template(GTK_WIDGET(self));

  g_autoptr(GdkPaintable) actor =
      g_object_new(MIEN_GTK_TYPE_PAINTABLE, "widget", self->preview, "follows-pointer", TRUE,
                   "animation", MIEN_GTK_ANIMATION_MODE_ALWAYS, NULL);

  gtk_picture_set_paintable(self->preview, actor);
  g_signal_connect_swapped(self->framing_button, "toggled", G_CALLBACK(apply_framing), self);
  apply_framing(self);
  self->document = studio_document_new(MIEN_GTK_ACTOR(actor));
  g_signal_connect_swapped(self->document, "changed", G_CALLBACK(show_status), self);
  g_signal_connect_swapped(self->document, "status-changed", G_CALLBACK(show_status), self);
  g_signal_connect_swapped(self->document, "opened", G_CALLBACK(on_opened), self);
  g_signal_connect_swapped(self->document, "saved", G_CALLBACK(on_saved), self);
  g_signal_connect_swapped(self->document, "reported", G_CALLBACK(show_report), self);
  g_signal_connect_swapped(self->document, "ambiguous", G_CALLBACK(ask_which_model), self);
  g_signal_connect_swapped(self->document->character, "changed", G_CALLBACK(show_caption), self);
  g_signal_connect_swapped(self->document->character, "gesture-ended", G_CALLBACK(show_caption),
                           self);
  show_status(self);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}

StudioWindow *
studio_window_new(void)
{
  return g_object_new(studio_window_get_type(), NULL);
}

StudioDocument *
studio_window_get_document(StudioWindow *self)
{
  return self->document;
}
