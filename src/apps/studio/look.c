#include "look.h"

#include <math.h>

#include "fields.h"
#include "widgets.h"

typedef struct {
  StudioDocument *document;
  GtkBox *column;
  StudioAvatarType type; /* that the rows are for */
  MienGtkWearer *picker;
  gboolean is_showing;
} Editor;

/* Only what was picked is written, so the rest still follows the look's key or preset. */
static void
on_look_picked(Editor *self)
{
  static const struct {
    const char *path;
    const char *(*get)(const MienLook *look);
  } traits[] = { { "avatar/look/shape", mien_look_get_shape },
                 { "avatar/look/color", mien_look_get_color },
                 { "avatar/look/face", mien_look_get_face },
                 { "avatar/look/nose", mien_look_get_nose } };

  if (self->is_showing)
    return;

  const MienLook *picked = mien_gtk_wearer_get_look(self->picker);
  const MienLook *worn = mien_package_get_look(studio_document_get_package(self->document));
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);

  for (gsize i = 0; i < G_N_ELEMENTS(traits); i++) {
    if (g_strcmp0(traits[i].get(picked), traits[i].get(worn)) != 0)
      studio_record_set(record, traits[i].path, cJSON_CreateString(traits[i].get(picked)));
  }
  /* Showing the new look makes the picker notify once more, later. */
  if (!cJSON_Compare(record, studio_document_get_record(self->document), TRUE))
    studio_document_replace_record(self->document, record);
}

static void
on_color_picked(GtkColorChooser *chooser, Editor *self)
{
  GdkRGBA color;

  gtk_color_chooser_get_rgba(chooser, &color);

  g_autofree char *text = g_strdup_printf("#%02lx%02lx%02lx", lroundf(color.red * 255),
                                          lroundf(color.green * 255), lroundf(color.blue * 255));
  studio_document_set(self->document, "avatar/look/color", cJSON_CreateString(text));
}

static void
on_color_answered(GtkWindow *dialog, int response, Editor *self)
{
  if (response == GTK_RESPONSE_OK)
    on_color_picked(GTK_COLOR_CHOOSER(dialog), self);
  gtk_window_destroy(dialog);
}

static void
ask_for_color(gpointer data, const char *unused)
{
  Editor *self = data;
  const MienLook *look = mien_package_get_look(studio_document_get_package(self->document));
  GtkWindow *dialog =
      g_object_new(GTK_TYPE_COLOR_CHOOSER_DIALOG, "title", "Own Color", "transient-for",
                   gtk_widget_get_root(GTK_WIDGET(self->column)), "modal", TRUE, "use-alpha", FALSE,
                   "destroy-with-parent", TRUE, NULL);
  GdkRGBA color;

  /* GDK has other colors for the palette's names. */
  if (*mien_look_get_color(look) == '#' && gdk_rgba_parse(&color, mien_look_get_color(look)))
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(dialog), &color);
  g_signal_connect(dialog, "response", G_CALLBACK(on_color_answered), self);
  gtk_window_present(dialog);
}

static void
add_trait(Editor *self, GtkListBox *list, const char *title, const char *path, MienKind kind)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_auto(GStrv) names = mien_catalog_list(catalog, kind);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  g_strv_builder_add_many(builder, "", "Default", NULL);
  for (char **name = names; *name; name++)
    g_strv_builder_add_many(builder, *name, mien_gtk_get_label(kind, *name), NULL);

  g_auto(GStrv) pairs = g_strv_builder_end(builder);
  studio_row_add(list, title, NULL,
                 studio_choice_field_new(self->document, path, (const char *const *)pairs));
}

static void
add_own_color(Editor *self, GtkListBox *list)
{
  studio_row_add(list, "Own color", "In place of the palette’s",
                 studio_button_new("Choose…", NULL, ask_for_color, self, NULL));
}

static void
add_mark_rows(Editor *self, GtkListBox *list)
{
  self->picker = g_object_new(MIEN_GTK_TYPE_PICKER, "halign", GTK_ALIGN_CENTER, NULL);
  gtk_list_box_append(list, g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "focusable",
                                         FALSE, "name", "look", "child", self->picker, NULL));
  g_signal_connect_swapped(self->picker, "notify::look", G_CALLBACK(on_look_picked), self);
  add_own_color(self, list);
  add_trait(self, list, "Finish", "avatar/look/variant", MIEN_KIND_VARIANT);
}

static void
add_low_poly_rows(Editor *self, GtkListBox *list)
{
  add_trait(self, list, "Color", "avatar/look/color", MIEN_KIND_COLOR);
  add_own_color(self, list);
  add_trait(self, list, "Face", "avatar/look/face", MIEN_KIND_FACE);
  add_trait(self, list, "Nose of the line face", "avatar/look/nose", MIEN_KIND_NOSE);
}

static void
add_placement_rows(Editor *self, GtkListBox *list)
{
  static const StudioRange scale = { 0.01, 100, 0.05, 1, NULL };
  static const StudioRange offset = { -10, 10, 0.02, 0, NULL };

  studio_row_add(list, "Scale", NULL,
                 studio_number_field_new(self->document, "avatar/display/scale", scale));
  studio_row_add(list, "Shift right", "In widths of the picture",
                 studio_number_field_new(self->document, "avatar/display/offsetX", offset));
  studio_row_add(list, "Shift down", NULL,
                 studio_number_field_new(self->document, "avatar/display/offsetY", offset));
}

static void
refresh(gpointer data)
{
  Editor *self = data;
  StudioAvatarType type = studio_record_get_avatar_type(studio_document_get_record(self->document));
  GtkWidget *last = gtk_widget_get_first_child(GTK_WIDGET(self->column));

  if (!last || type != self->type) {
    self->type = type;
    self->picker = NULL;
    if (last)
      gtk_box_remove(self->column, last);

    GtkListBox *list = studio_group_add(self->column, "Look", NULL, NULL);

    if (type == STUDIO_AVATAR_LOW_POLY)
      add_low_poly_rows(self, list);
    if (type == STUDIO_AVATAR_MARK)
      add_mark_rows(self, list);
    else
      add_placement_rows(self, list);
  }
  self->is_showing = TRUE;
  if (self->picker)
    mien_gtk_wearer_set_look(self->picker,
                             mien_package_get_look(studio_document_get_package(self->document)));
  self->is_showing = FALSE;
}

GtkWidget *
studio_look_editor_new(StudioDocument *document)
{
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  Editor *self = studio_state_new(column, sizeof *self);

  *self = (Editor){ document, .column = GTK_BOX(column) };
  studio_document_follow(document, "changed", column, refresh, self);
  return column;
}
