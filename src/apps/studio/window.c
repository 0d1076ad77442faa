#include "window.h"

#include "apps/common/widgets.h"
#include "body.h"
#include "face-frame.h"
#include "pages.h"
#include "svg/svg.h"
#include "widgets.h"

#define SHAPE_ENDING ".json"

struct _StudioWindow {
  AdwWindow parent_instance;

  StudioDocument *document;
  AdwToastOverlay *toasts;
  AdwViewSwitcherTitle *title;
  AdwViewSwitcherBar *switcher_bar;
  GtkStack *screens;
  AdwStatusPage *welcome;
  AdwViewStack *pages;
  AdwLeaflet *leaflet;
  AdwBin *beside_pages;
  AdwClamp *above_pages;
  GtkWidget *stage, *stage_title, *save_button, *framing_button, *still_note, *banner_scroller;
  GtkSpinner *spinner;
  GtkPicture *preview;
  GtkOverlay *over_preview;
  GtkWidget *face_frame; /* while a shape is open */
  GtkInfoBar *banner;
  GtkLabel *caption, *banner_heading, *banner_cause, *banner_others;
  guint adapt_idle;

  /* What the user was about to do when asked about unsaved work. */
  StudioAction pending;
  char *pending_argument;
  gboolean waits_for_save;
};

G_DEFINE_FINAL_TYPE(StudioWindow, studio_window, ADW_TYPE_WINDOW)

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
save_to(gpointer data, const char *destination)
{
  StudioWindow *self = data;

  self->waits_for_save = self->pending != NULL;
  studio_document_save(self->document, destination);
}

/* The command takes a word without a dot for a shape's name, so a file needs its ending. */
static void
save_shape_to(gpointer data, const char *chosen)
{
  StudioWindow *self = data;
  g_autofree char *lower = g_ascii_strdown(chosen, -1);
  gboolean has_ending = g_str_has_suffix(lower, SHAPE_ENDING) || mien_svg_is_path(chosen);
  g_autofree char *path = g_strconcat(chosen, has_ending ? "" : SHAPE_ENDING, NULL);
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *taken =
      g_strdup_printf(_("“%s” exists. To replace it, give its whole name."), name);

  /* The file chooser asked only about the name as it was typed. */
  if (!has_ending && g_file_test(path, G_FILE_TEST_EXISTS))
    studio_document_report(self->document, _("Could not save"), taken);
  else
    save_to(self, path);
}

static void
save_as(StudioWindow *self)
{
  const char *id = studio_document_get_id(self->document);

  if (!self->document->shape) {
    studio_choose_file(self, _("Save as a Package Folder"), GTK_FILE_CHOOSER_ACTION_SAVE, id,
                       save_to, self);
    return;
  }

  g_autofree char *folder = g_path_get_dirname(self->document->path);
  g_autofree char *beside = g_strconcat(folder, G_DIR_SEPARATOR_S, id, SHAPE_ENDING, NULL);
  studio_choose_file(self, _("Save as a Shape File"), GTK_FILE_CHOOSER_ACTION_SAVE, beside,
                     save_shape_to, self);
}

/* A dialog with Cancel, to which the caller adds the other answers. */
static AdwMessageDialog *
question_new(StudioWindow *self, const char *question, const char *detail)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), question, detail));

  adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
  return dialog;
}

static void
add_answer(AdwMessageDialog *dialog, const char *id, const char *label,
           AdwResponseAppearance appearance)
{
  adw_message_dialog_add_response(dialog, id, label);
  adw_message_dialog_set_response_appearance(dialog, id, appearance);
  if (appearance == ADW_RESPONSE_SUGGESTED)
    adw_message_dialog_set_default_response(dialog, id);
}

static void
on_conflict_answered(AdwMessageDialog *dialog, const char *response, StudioWindow *self)
{
  if (g_str_equal(response, "save"))
    save_as(self);
  else if (g_str_equal(response, "replace"))
    save_to(self, self->document->destination);
}

static void
ask_about_conflict(StudioWindow *self)
{
  g_autofree char *name = studio_document_dup_file_name(self->document);
  g_autofree char *detail = g_strdup_printf(
      /* Translators: the name of a file. */
      _("Another program has changed %s. Its changes will be lost unless you save yours "
        "elsewhere."),
      name);
  AdwMessageDialog *dialog = question_new(self, _("Replace the Other Version?"), detail);

  g_signal_connect(dialog, "response", G_CALLBACK(on_conflict_answered), self);
  add_answer(dialog, "replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE);
  add_answer(dialog, "save", _("Save _As…"), ADW_RESPONSE_SUGGESTED);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void
save(StudioWindow *self)
{
  if (studio_document_has_conflict(self->document))
    ask_about_conflict(self);
  else if (self->document->destination)
    save_to(self, self->document->destination);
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
  } else {
    studio_toast(self->toasts, _("Saved “%s”"), studio_document_get_name(self->document));
  }
}

static void
on_unsaved_answered(AdwMessageDialog *dialog, const char *response, StudioWindow *self)
{
  if (g_str_equal(response, "save"))
    save(self);
  else if (g_str_equal(response, "discard"))
    run_pending(self);
}

static void
ask_about_unsaved(StudioWindow *self)
{
  g_autofree char *detail =
      g_strdup_printf(_("“%s” has changes that will be lost unless you save them."),
                      studio_document_get_name(self->document));
  AdwMessageDialog *dialog = question_new(self, _("Save Changes?"), detail);

  g_signal_connect(dialog, "response", G_CALLBACK(on_unsaved_answered), self);
  add_answer(dialog, "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  add_answer(dialog, "save", _("_Save"), ADW_RESPONSE_SUGGESTED);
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
open_model(gpointer dialog, const char *path)
{
  open_now(gtk_window_get_transient_for(dialog), path);
  gtk_window_destroy(dialog);
}

static void
ask_which_model(StudioWindow *self, char **paths)
{
  AdwMessageDialog *dialog =
      question_new(self, _("Which Model?"), _("That folder has more than one."));
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  GtkListBox *list = studio_group_add(box, NULL, NULL, NULL);

  for (char **path = paths; *path; path++) {
    g_autofree char *parent = g_path_get_dirname(*path);
    g_autofree char *folder = g_filename_display_basename(parent);
    g_autofree char *file = g_filename_display_basename(*path);
    AdwActionRow *row = studio_row_add(list, file, folder, NULL);

    studio_row_append(row, gtk_image_new_from_icon_name("go-next-symbolic"));
    studio_row_set_action(row, NULL, open_model, dialog, *path);
  }
  gtk_widget_add_css_class(GTK_WIDGET(box), "models");
  adw_message_dialog_set_extra_child(
      dialog, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                           "propagate-natural-height", TRUE, "max-content-height", 300, "child",
                           box, NULL));
  gtk_window_present(GTK_WINDOW(dialog));
}

static void
show_report(StudioWindow *self, const char *heading, const char *cause)
{
  gtk_info_bar_set_revealed(self->banner, heading != NULL);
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

static char *
describe_place(StudioDocument *document)
{
  static const char *const works[] = { [STUDIO_WORK_OPENING] = N_("Scanning…"),
                                       [STUDIO_WORK_SAVING] = N_("Saving…"),
                                       [STUDIO_WORK_RESCANNING] = N_("Scanning again…") };

  if (document->work != STUDIO_WORK_NONE)
    return g_strdup(_(works[document->work]));
  if (document->destination)
    return g_filename_display_name(document->destination);
  return g_strdup(studio_document_is_open(document) ? _("Not saved yet") : "");
}

static void
show_title(StudioWindow *self)
{
  gboolean is_open = studio_document_is_open(self->document);
  g_autofree char *place = describe_place(self->document);
  g_autofree char *title =
      g_strconcat(studio_document_is_modified(self->document) ? "• " : "",
                  is_open ? studio_document_get_name(self->document) : _("Mien Studio"), NULL);

  gtk_window_set_title(GTK_WINDOW(self), title);
  adw_view_switcher_title_set_subtitle(self->title, place);
}

static void
show_status(StudioWindow *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  StudioDocument *document = self->document;
  StudioWork work = document->work;
  gboolean is_open = studio_document_is_open(document);
  /* An edit made while the next character loads would be lost without a warning. */
  gboolean may_edit = is_open && work != STUDIO_WORK_OPENING;
  gboolean may_write = may_edit && work != STUDIO_WORK_SAVING;

  show_title(self);
  gtk_spinner_set_spinning(self->spinner, work != STUDIO_WORK_NONE);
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
                    studio_document_is_modified(document) || !document->destination);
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

/* Edits need the preview in sight, so a narrow window has it above the pages. */
static void
place_stage(StudioWindow *self)
{
  gboolean is_narrow = adw_leaflet_get_folded(self->leaflet);
  g_autoptr(GtkWidget) stage = g_object_ref(self->stage);

  if (is_narrow) {
    adw_bin_set_child(self->beside_pages, NULL);
    adw_clamp_set_child(self->above_pages, stage);
  } else {
    adw_clamp_set_child(self->above_pages, NULL);
    adw_bin_set_child(self->beside_pages, stage);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->above_pages), is_narrow);
}

static gboolean
adapt(gpointer data)
{
  StudioWindow *self = data;
  gboolean has_title = adw_view_switcher_title_get_title_visible(self->title);

  self->adapt_idle = 0;
  adw_view_switcher_bar_set_reveal(self->switcher_bar, has_title);
  gtk_widget_set_visible(self->stage_title, !has_title);
  place_stage(self);
  return G_SOURCE_REMOVE;
}

/* The leaflet and the title notify in the middle of a layout, when no size may change. */
static void
queue_adapt(StudioWindow *self)
{
  if (self->document && !self->adapt_idle)
    self->adapt_idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, adapt, self, NULL);
}

static const struct {
  const char *title, *icon;
  GtkWidget *(*create)(StudioDocument *document);
} PAGES[] = {
  { N_("Character"), "face-smile-symbolic", studio_overview_new },
  { N_("Mapping"), "view-list-bullet-symbolic", studio_mapping_new },
  { N_("Lip Sync"), "audio-input-microphone-symbolic", studio_lip_sync_new },
  { N_("Workbench"), "applications-science-symbolic", studio_workbench_new },
};

static void
remove_pages(StudioWindow *self)
{
  for (GtkWidget *page = NULL; (page = gtk_widget_get_last_child(GTK_WIDGET(self->pages)));)
    adw_view_stack_remove(self->pages, page);
  if (self->face_frame)
    gtk_overlay_remove_overlay(self->over_preview, g_steal_pointer(&self->face_frame));
}

static void
add_pages(StudioWindow *self)
{
  StudioDocument *document = self->document;

  if (document->shape) {
    self->face_frame = studio_face_frame_new(document);
    gtk_overlay_add_overlay(self->over_preview, self->face_frame);
    adw_view_stack_add(self->pages, studio_shape_page_new(document));
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(PAGES); i++)
    adw_view_stack_add_titled_with_icon(self->pages, PAGES[i].create(document), NULL,
                                        _(PAGES[i].title), PAGES[i].icon);
}

static void
on_opened(StudioWindow *self)
{
  StudioDocument *document = self->document;
  StudioAvatarType type = studio_record_get_avatar_type(document->record);

  remove_pages(self);
  add_pages(self);
  /* A face that turned to the pointer, or a mirrored body, would leave the frame. */
  g_object_set(gtk_picture_get_paintable(self->preview), "follows-pointer", !document->shape, NULL);
  gtk_widget_set_direction(GTK_WIDGET(self->preview),
                           document->shape ? GTK_TEXT_DIR_LTR : GTK_TEXT_DIR_NONE);
  gtk_stack_set_visible_child_name(self->screens, "character");
  gtk_widget_set_visible(self->framing_button,
                         type == STUDIO_AVATAR_LOW_POLY || type == STUDIO_AVATAR_LIVE2D);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->framing_button),
                               type == STUDIO_AVATAR_LIVE2D);
  rest(self);
  show_caption(self);
}

static void
open_folder(StudioWindow *self)
{
  studio_choose_file(self, _("Open a Model or Package Folder"),
                     GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, studio_window_open, self);
}

static void
open_file(StudioWindow *self)
{
  studio_choose_file(self, _("Open a Drawing, Picture, Manifest or Spec"),
                     GTK_FILE_CHOOSER_ACTION_OPEN, NULL, studio_window_open, self);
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
  studio_export_present(self->toasts, self->document);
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
  adw_show_about_window(GTK_WINDOW(self), "application-name", _("Mien Studio"), "application-icon",
                        "mien-studio", "version", mien_get_version(), "comments",
                        _("Turn a drawing or a model into an agent’s character, or design a mark"),
                        "license-type", GTK_LICENSE_MIT_X11, "translator-credits",
                        _("translator-credits"), NULL);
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
  g_clear_handle_id(&self->adapt_idle, g_source_remove);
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

  gtk_widget_class_set_template_from_resource(widget_class, "/mien/studio/window.ui");
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, title);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, screens);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, welcome);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, leaflet);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, beside_pages);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, above_pages);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, stage);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, stage_title);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, switcher_bar);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, save_button);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, framing_button);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, still_note);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, spinner);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, preview);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, over_preview);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, caption);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner_heading);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner_cause);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner_others);
  gtk_widget_class_bind_template_child(widget_class, StudioWindow, banner_scroller);
  gtk_widget_class_bind_template_callback(widget_class, queue_adapt);
  gtk_widget_class_bind_template_callback(widget_class, dismiss_report);
}

/* GtkBuilder would take a paintable's id for the name of a file. */
static void
add_greeter(AdwStatusPage *page)
{
  g_autoptr(GdkPaintable) cat =
      g_object_new(MIEN_GTK_TYPE_PAINTABLE, "shape", "cat", "color", "orange", "widget", page,
                   "follows-pointer", TRUE, NULL);

  adw_status_page_set_paintable(page, cat);
}

static void
studio_window_init(StudioWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);

  gtk_widget_init_template(GTK_WIDGET(self));
  add_greeter(self->welcome);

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

void
studio_init(void)
{
  adw_init();
  mien_gtk_init();
  app_style_load("/mien/studio/style.css");
  gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                   "/mien/studio/icons");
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
