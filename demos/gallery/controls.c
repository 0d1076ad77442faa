#include "controls.h"

#define PREVIEW_SIZE 30
#define PREVIEW_COLUMNS 12
/* A list longer than this gets a search entry. */
#define SHORT_LIST 10

typedef struct {
  MienGtkAvatar *avatar;
  const Choice *choice;
} Previews;

static char **
list_names(const Choice *choice)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  return mien_catalog_list(catalog, choice->kind);
}

static char *
label_for(const char *name)
{
  char *label = g_strdelimit(g_strdup(name), "-_", ' ');

  label[0] = g_ascii_toupper(label[0]);
  return label;
}

/* Makes the toggles in a container act as one radio group on the avatar's property. */
static void
add_action(GtkWidget *container, MienGtkAvatar *avatar, const Choice *choice)
{
  g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
  g_autoptr(GPropertyAction) action = g_property_action_new("choose", avatar, choice->property);

  g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(action));
  gtk_widget_insert_action_group(container, "avatar", G_ACTION_GROUP(group));
}

static GtkWidget *
new_toggle(const char *name)
{
  GtkWidget *toggle = gtk_toggle_button_new();

  gtk_actionable_set_action_target(GTK_ACTIONABLE(toggle), "s", name);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(toggle), "avatar.choose");
  return toggle;
}

GtkWidget *
control_new_toggles(MienGtkAvatar *avatar, const Choice *choice)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  g_auto(GStrv) names = list_names(choice);

  gtk_widget_add_css_class(box, "linked");
  add_action(box, avatar, choice);
  for (char **name = names; *name; name++) {
    GtkWidget *toggle = new_toggle(*name);
    g_autofree char *label = label_for(*name);

    gtk_button_set_label(GTK_BUTTON(toggle), label);
    gtk_box_append(GTK_BOX(box), toggle);
  }
  return box;
}

static gboolean
name_to_position(GBinding *binding, const GValue *name, GValue *position, gpointer data)
{
  char **names = data;

  for (guint i = 0; names[i]; i++) {
    if (g_str_equal(names[i], g_value_get_string(name))) {
      g_value_set_uint(position, i);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
position_to_name(GBinding *binding, const GValue *position, GValue *name, gpointer data)
{
  char **names = data;
  guint i = g_value_get_uint(position);

  if (i == GTK_INVALID_LIST_POSITION)
    return FALSE;
  g_value_set_string(name, names[i]);
  return TRUE;
}

GtkWidget *
control_new_drop_down(MienGtkAvatar *avatar, const Choice *choice)
{
  char **names = list_names(choice);
  GtkStringList *labels = gtk_string_list_new(NULL);

  for (char **name = names; *name; name++)
    gtk_string_list_take(labels, label_for(*name));

  GtkWidget *drop_down = gtk_drop_down_new(
      G_LIST_MODEL(labels), gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));

  gtk_drop_down_set_enable_search(GTK_DROP_DOWN(drop_down), g_strv_length(names) > SHORT_LIST);
  g_object_bind_property_full(avatar, choice->property, drop_down, "selected",
                              G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, name_to_position,
                              position_to_name, names, (GDestroyNotify)g_strfreev);
  return drop_down;
}

/* Stills, because sixty avatars that all moved would compete with the one on the stage. */
static void
draw_preview(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Previews *previews = data;
  g_autoptr(MienLook) look =
      mien_look_copy(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(previews->avatar)));
  gboolean is_dark = FALSE;

  previews->choice->set(look, gtk_widget_get_name(GTK_WIDGET(area)), NULL);
  g_object_get(gtk_widget_get_settings(GTK_WIDGET(area)), DARK_SETTING, &is_dark, NULL);

  g_autoptr(MienCharacter) character = mien_character_new(look);

  mien_character_set_theme(character, is_dark ? MIEN_THEME_DARK : MIEN_THEME_LIGHT);
  mien_character_draw(character, cr, (width - height) / 2.0, 0, height);
}

static GtkWidget *
new_preview(Previews *previews, const char *name)
{
  GtkWidget *toggle = new_toggle(name);
  GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", name, "content-width", PREVIEW_SIZE,
                                 "content-height", PREVIEW_SIZE, NULL);
  g_autofree char *label = label_for(name);

  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_preview, previews, NULL);
  g_signal_connect_object(previews->avatar, "notify::look", G_CALLBACK(gtk_widget_queue_draw), area,
                          G_CONNECT_SWAPPED);
  gtk_button_set_child(GTK_BUTTON(toggle), area);
  gtk_button_set_has_frame(GTK_BUTTON(toggle), FALSE);
  gtk_widget_set_tooltip_text(toggle, label);
  gtk_accessible_update_property(GTK_ACCESSIBLE(toggle), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  return toggle;
}

GtkWidget *
control_new_previews(MienGtkAvatar *avatar, const Choice *choice)
{
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
  g_auto(GStrv) names = list_names(choice);
  Previews *previews = g_memdup2(&(Previews){ avatar, choice }, sizeof *previews);

  g_object_set_data_full(G_OBJECT(grid), "previews", previews, g_free);
  gtk_widget_add_css_class(grid, "previews");
  add_action(grid, avatar, choice);
  for (int i = 0; names[i]; i++)
    gtk_grid_attach(GTK_GRID(grid), new_preview(previews, names[i]), i % PREVIEW_COLUMNS,
                    i / PREVIEW_COLUMNS, 1, 1);
  return grid;
}
