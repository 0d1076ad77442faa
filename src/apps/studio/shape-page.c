/* The one page of a shape: its name, what its SVG lost, its face, and its states. */
#include "body.h"
#include "face-frame.h"
#include "fields.h"
#include "pages.h"
#include "widgets.h"

#define FARTHEST_PLACE 1e6
#define TILE_SIZE 72

static const int SMALL_SIZES[] = { 24, 32, 48 };

typedef struct {
  StudioDocument *document;
  GtkListBox *findings;
  GtkWidget *x, *y, *reset;
  GPtrArray *avatars;
} Page;

static void
show_findings(Page *self)
{
  char **findings = self->document->svg_findings;
  g_autofree char *summary = findings ? g_strjoinv("\n", findings) : g_strdup("");

  gtk_widget_set_visible(studio_list_get_group(self->findings), *summary != '\0');
  if (!studio_list_renew(self->findings, summary))
    return;
  for (char **finding = findings; finding && *finding; finding++)
    studio_row_add_warning(
        studio_row_add(self->findings, studio_skip_folders(*finding), NULL, NULL));
}

static void
show_face(Page *self)
{
  double x;
  double y;
  double step;

  studio_face_locate(self->document, &x, &y, &step);
  studio_number_field_set_fallback(self->x, x);
  studio_number_field_set_fallback(self->y, y);
  gtk_widget_set_sensitive(self->reset, studio_face_can_reset(self->document));
}

static void
show_avatars(Page *self)
{
  for (guint i = 0; i < self->avatars->len; i++) {
    mien_gtk_wearer_set_look(self->avatars->pdata[i], self->document->shape->look);
    mien_character_settle(mien_gtk_actor_get_character(self->avatars->pdata[i]));
  }
}

static void
add_face_group(Page *self, GtkWidget *page)
{
  const StudioRange size = { STUDIO_SMALLEST_FACE, STUDIO_LARGEST_FACE, 0.05, 1, NULL };
  StudioRange across = { .min = -FARTHEST_PLACE, .max = FARTHEST_PLACE };
  StudioRange down = across;

  studio_face_locate(self->document, &across.fallback, &down.fallback, &across.step);
  down.step = across.step;
  self->x = studio_number_field_new(self->document, "face/x", across);
  self->y = studio_number_field_new(self->document, "face/y", down);
  self->reset = studio_button_new(_("Reset"), NULL, studio_face_reset, self->document, NULL);
  gtk_widget_add_css_class(self->reset, "flat");
  gtk_widget_set_valign(self->reset, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text(self->reset, _("Let Mien place the face"));

  GtkListBox *list = studio_group_add(
      page, _("Face"), _("Drag it on the preview, or drag a corner to resize it"), self->reset);
  /* Translators: the place of a face in a drawing, from its left and from its top. */
  studio_row_add(list, _("Across"), NULL, self->x);
  studio_row_add(list, _("Down"), NULL, self->y);
  studio_row_add(list, _("Size"), NULL, studio_number_field_new(self->document, "face/size", size));
}

static GtkWidget *
avatar_new(Page *self, const char *state, int size)
{
  GtkWidget *avatar =
      g_object_new(MIEN_GTK_TYPE_AVATAR, "state", state, "size", size, "valign", GTK_ALIGN_CENTER,
                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  g_ptr_array_add(self->avatars, avatar);
  return avatar;
}

static GtkWidget *
tile_new(Page *self, const char *intent)
{
  const char *label = studio_intent_get_label(intent);
  GtkWidget *button = studio_button_new(label, NULL, studio_body_perform, self->document, intent);
  GtkWidget *caption = g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "max-width-chars", 12, NULL);

  gtk_widget_add_css_class(caption, "caption");
  gtk_widget_add_css_class(button, "flat");
  gtk_button_set_child(GTK_BUTTON(button),
                       app_box_new(GTK_ORIENTATION_VERTICAL, 3, NULL,
                                   avatar_new(self, studio_intent_get_name(intent), TILE_SIZE),
                                   caption, NULL));
  app_set_accessible_label(button, label);
  return button;
}

static void
list_states(gpointer document, GtkListBox *list)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_auto(GStrv) states = mien_catalog_list(catalog, MIEN_KIND_STATE);

  for (char **state = states; *state; state++) {
    g_autofree char *intent = g_strconcat("state.", *state, NULL);

    if (studio_intent_is_refined_state(intent))
      studio_row_set_action(studio_row_add(list, studio_intent_get_label(intent), NULL, NULL), NULL,
                            studio_body_perform, document, intent);
  }
}

static void
add_states_group(Page *self, GtkWidget *page)
{
  g_autoptr(GPtrArray) intents = studio_record_list_intents(self->document->record, "state");
  GtkWidget *more = studio_chooser_new(_("More States"), list_states, self->document);
  GtkListBox *list = studio_group_add(page, _("States"), NULL, more);
  GtkGrid *tiles = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
  GtkBox *small = app_box_new(GTK_ORIENTATION_HORIZONTAL, 12, NULL, NULL);

  /* It adds nothing, so it has an arrow for its plus. */
  gtk_menu_button_set_label(GTK_MENU_BUTTON(more), _("More States"));
  gtk_widget_add_css_class(GTK_WIDGET(tiles), "tiles");
  for (int i = 0; i < (int)intents->len; i++)
    gtk_grid_attach(tiles, tile_new(self, intents->pdata[i]), i % 4, i / 4, 1, 1);
  studio_custom_row_add(list, tiles);

  for (gsize i = 0; i < G_N_ELEMENTS(SMALL_SIZES); i++) {
    GtkWidget *avatar = avatar_new(self, "idle", SMALL_SIZES[i]);

    g_object_bind_property(self->document->character, "state",
                           mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar)), "state",
                           G_BINDING_DEFAULT);
    gtk_box_append(small, avatar);
  }
  studio_row_add(list, _("Small Sizes"), NULL, GTK_WIDGET(small));
}

GtkWidget *
studio_shape_page_new(StudioDocument *document)
{
  GtkWidget *page = adw_preferences_page_new();
  Page *self = studio_state_new(page, sizeof *self);

  self->document = document;
  self->avatars = g_ptr_array_new();
  g_object_set_data_full(G_OBJECT(page), "avatars", self->avatars,
                         (GDestroyNotify)g_ptr_array_unref);
  self->findings = studio_group_add(page, _("Findings"), NULL, NULL);
  add_states_group(self, page);
  add_face_group(self, page);
  studio_text_field_add(studio_group_add(page, NULL, NULL, NULL), _("Name"), document, "name");
  studio_document_follow(document, "changed", page, G_CALLBACK(show_findings), self);
  studio_document_follow(document, "changed", page, G_CALLBACK(show_face), self);
  studio_document_follow(document, "changed", page, G_CALLBACK(show_avatars), self);
  return page;
}
