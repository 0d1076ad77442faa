/* Every built-in name, each shown on the hero. */
#include "pages.h"

#define TILE_SIZE 64
#define SAMPLE_PERCENT 65

typedef struct {
  const char *title, *hint;
  MienKind kind;
  const char *trait; /* the property of the look, if it is one */
} Section;

#define WEAR N_("Choose one to wear it")
#define PLAY N_("Point at one, or choose it, to see it move")

static const Section SECTIONS[] = {
  { N_("Shapes"), WEAR, MIEN_KIND_SHAPE, "shape" },
  { N_("Colors"), WEAR, MIEN_KIND_COLOR, "color" },
  { N_("Faces"), WEAR, MIEN_KIND_FACE, "face" },
  { N_("Noses"), N_("Only the line face has one"), MIEN_KIND_NOSE, "nose" },
  { N_("Eye Styles"), WEAR, MIEN_KIND_EYE_STYLE, "eye-style" },
  { N_("Resting Mouths"), WEAR, MIEN_KIND_REST_MOUTH, "rest-mouth" },
  { N_("Accessories"), WEAR, MIEN_KIND_ACCESSORY, "accessory" },
  { N_("Coats"), WEAR, MIEN_KIND_COAT, "coat" },
  { N_("Variants"), WEAR, MIEN_KIND_VARIANT, "variant" },
  { N_("Presets"), WEAR, MIEN_KIND_PRESET, "preset" },
  { N_("States"), PLAY, MIEN_KIND_STATE, NULL },
  { N_("Emotions"), PLAY, MIEN_KIND_EMOTION, NULL },
  { N_("Gestures"), PLAY, MIEN_KIND_GESTURE, NULL },
  { N_("Eyes"), PLAY, MIEN_KIND_EYES, NULL },
  { N_("Mouths"), PLAY, MIEN_KIND_MOUTH, NULL },
  { N_("HUDs"), PLAY, MIEN_KIND_HUD, NULL },
};

typedef struct {
  const Section *section;
  char *name, *words;
  GtkWidget *cell;
  MienGtkActor *avatar;
  GtkWidget *still_view; /* that stands in for the avatar of a gesture while it is at rest */
} Tile;

struct _DemoCatalog {
  DemoPage parent_instance;
  GtkEditable *search;
  GtkBox *sections;
  GtkWidget *results;
  GPtrArray *tiles;
  Tile *moving;
};

G_DEFINE_FINAL_TYPE(DemoCatalog, demo_catalog, DEMO_TYPE_PAGE)

static void
free_tile(gpointer data)
{
  Tile *tile = data;

  g_free(tile->name);
  g_free(tile->words);
  g_free(tile);
}

/* Gives a wearer the hero's look, changed to show the tile's name. */
static void
apply_tile(const Tile *tile, MienGtkWearer *wearer)
{
  MienKind kind = tile->section->kind;
  g_autoptr(MienLook) look = kind == MIEN_KIND_PRESET ? mien_look_new(NULL) : demo_hero_dup_look();

  if (kind == MIEN_KIND_NOSE || kind == MIEN_KIND_MOUTH)
    mien_look_set_face(look, "line", NULL);
  else if (kind == MIEN_KIND_EYES && g_str_equal(mien_look_get_face(look), "cute"))
    mien_look_set_face(look, "eyes", NULL);
  mien_gtk_wearer_set_look(wearer, look);
  if (tile->section->trait)
    g_object_set(wearer, tile->section->trait, tile->name, NULL);
}

static gboolean
is_worn(const Tile *tile)
{
  const MienLook *look = mien_gtk_wearer_get_look(demo_hero_get());
  const char *trait = tile->section->trait;

  return trait && g_strcmp0(mien_look_get_trait(look, trait), tile->name) == 0;
}

static void
update_looks(DemoCatalog *self)
{
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  for (guint i = 0; i < self->tiles->len; i++) {
    Tile *tile = self->tiles->pdata[i];

    apply_tile(tile, MIEN_GTK_WEARER(tile->avatar));
    app_set_css_class(tile->cell, "worn", is_worn(tile));
    if (tile->still_view)
      gtk_widget_queue_draw(tile->still_view);
  }
}

static void
perform(const Tile *tile)
{
  MienCharacter *character = mien_gtk_actor_get_character(tile->avatar);
  g_autofree char *hud = NULL;
  MienMouth mouth;

  switch (tile->section->kind) {
  case MIEN_KIND_STATE:
    /* Waking and arriving would end by themselves, and leave two more tiles of idle. */
    mien_character_set_state(character, tile->name, NULL);
    mien_character_end_state_after(character, MIEN_NEVER);
    break;
  case MIEN_KIND_EMOTION:
    mien_character_set_emotion(character, tile->name, NULL);
    break;
  case MIEN_KIND_EYES:
    mien_character_set_eyes(character, tile->name, NULL);
    break;
  case MIEN_KIND_MOUTH:
    if (mien_mouth_parse(tile->name, &mouth, NULL))
      mien_character_set_mouth(character, &mouth, NULL);
    break;
  case MIEN_KIND_HUD:
    hud = demo_dup_sample_hud(tile->name, SAMPLE_PERCENT);
    g_object_set(tile->avatar, "hud-json", hud, NULL);
    break;
  default:
    break;
  }
}

static void
set_moving(const Tile *tile, gboolean moves)
{
  g_object_set(tile->avatar, "animation",
               moves ? MIEN_GTK_ANIMATION_MODE_ALWAYS : MIEN_GTK_ANIMATION_MODE_NEVER, NULL);
  if (!tile->still_view)
    return;
  gtk_widget_set_visible(tile->still_view, !moves);
  gtk_widget_set_visible(GTK_WIDGET(tile->avatar), moves);
  if (moves)
    mien_gtk_actor_play_gesture(tile->avatar, tile->name, NULL);
}

/* One tile moves at a time: two hundred at once would be distracting. */
static void
move(DemoCatalog *self, Tile *tile)
{
  if (self->moving)
    set_moving(self->moving, FALSE);
  self->moving = tile;
  if (tile)
    set_moving(tile, TRUE);
}

static void
follow_hover(GtkEventControllerMotion *motion, GParamSpec *spec, DemoCatalog *self)
{
  GtkWidget *cell = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(motion));
  Tile *tile = g_object_get_data(G_OBJECT(cell), "tile");

  if (gtk_event_controller_motion_contains_pointer(motion))
    move(self, tile);
  else if (self->moving == tile)
    move(self, NULL);
}

static void
choose(DemoCatalog *self, GtkFlowBoxChild *cell)
{
  Tile *tile = g_object_get_data(G_OBJECT(cell), "tile");

  if (tile->section->trait)
    apply_tile(tile, demo_hero_get());
  move(self, tile);
}

static GtkWidget *
section_of(const Tile *tile)
{
  return gtk_widget_get_ancestor(tile->cell, ADW_TYPE_PREFERENCES_GROUP);
}

static void
filter(DemoCatalog *self)
{
  const char *query = gtk_editable_get_text(self->search);
  gboolean any = FALSE;

  for (guint i = 0; i < self->tiles->len; i++) {
    const Tile *tile = self->tiles->pdata[i];
    gboolean matches = g_str_match_string(query, tile->words, TRUE);
    gboolean is_first = !gtk_widget_get_prev_sibling(tile->cell);

    gtk_widget_set_visible(tile->cell, matches);
    if (is_first || matches)
      gtk_widget_set_visible(section_of(tile), matches);
    any |= matches;
  }
  gtk_widget_set_visible(self->results, any);
}

/* An actor's gesture ends, but a character that is never advanced holds the gesture's key pose. */
static void
draw_still_view(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Tile *tile = data;
  g_autoptr(MienCharacter) still = mien_character_new(mien_gtk_wearer_get_look(demo_hero_get()));

  mien_character_set_theme(still, demo_get_theme());
  mien_character_play_gesture(still, tile->name, MIEN_PRIORITY_DEFAULT, NULL);
  mien_character_draw(still, cr, (width - height) / 2.0, 0, height);
}

static void
add_still_view(Tile *tile, GtkBox *box)
{
  tile->still_view = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", TILE_SIZE, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(tile->still_view), draw_still_view, tile, NULL);
  gtk_box_prepend(box, tile->still_view);
}

static GtkWidget *
new_cell(DemoCatalog *self, const Section *section, const char *name)
{
  Tile *tile = g_new0(Tile, 1);
  g_autofree char *text = demo_dup_label(section->kind, name);
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                                "width-request", 84, NULL);
  GtkWidget *label = demo_label_new(text, "caption");
  GtkEventController *motion = gtk_event_controller_motion_new();

  tile->section = section;
  tile->name = g_strdup(name);
  tile->words = g_strjoin(" ", text, name, _(section->title), NULL);
  tile->avatar = MIEN_GTK_ACTOR(demo_avatar_new(TILE_SIZE));
  tile->cell = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", box, "tooltip-text", name, NULL);
  g_ptr_array_add(self->tiles, tile);
  g_object_set_data(G_OBJECT(tile->cell), "tile", tile);
  app_set_accessible_label(tile->cell, text);
  g_signal_connect_object(motion, "notify::contains-pointer", G_CALLBACK(follow_hover), self, 0);
  gtk_widget_add_controller(tile->cell, motion);

  g_object_set(label, "xalign", 0.5, "max-width-chars", 1, NULL);
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(tile->avatar));
  gtk_box_append(GTK_BOX(box), label);
  if (section->kind == MIEN_KIND_GESTURE)
    add_still_view(tile, GTK_BOX(box));
  set_moving(tile, FALSE);
  perform(tile);
  return tile->cell;
}

static GtkWidget *
new_section(DemoCatalog *self, const Section *section)
{
  g_auto(GStrv) names = demo_list_names(section->kind);
  GtkWidget *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(section->title),
                                  "description", _(section->hint), NULL);
  GtkWidget *grid = g_object_new(GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "selection-mode",
                                 GTK_SELECTION_NONE, "max-children-per-line", 12, NULL);

  gtk_widget_add_css_class(grid, "card");
  app_set_accessible_label(grid, _(section->title));
  g_signal_connect_swapped(grid, "child-activated", G_CALLBACK(choose), self);
  for (char **name = names; *name; name++)
    gtk_flow_box_append(GTK_FLOW_BOX(grid), new_cell(self, section, *name));
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), grid);
  return group;
}

static void
demo_catalog_finalize(GObject *object)
{
  g_ptr_array_unref(DEMO_CATALOG(object)->tiles);
  G_OBJECT_CLASS(demo_catalog_parent_class)->finalize(object);
}

static void
demo_catalog_class_init(DemoCatalogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = demo_catalog_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("catalog"));
  gtk_widget_class_bind_template_child(widget_class, DemoCatalog, search);
  gtk_widget_class_bind_template_child(widget_class, DemoCatalog, sections);
  gtk_widget_class_bind_template_child(widget_class, DemoCatalog, results);
  gtk_widget_class_bind_template_callback(widget_class, filter);
}

static void
demo_catalog_init(DemoCatalog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->tiles = g_ptr_array_new_with_free_func(free_tile);
  for (gsize i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
    gtk_box_append(self->sections, new_section(self, &SECTIONS[i]));
  g_signal_connect_after(self, "map", G_CALLBACK(update_looks), NULL);
  g_signal_connect_object(demo_hero_get(), "notify::look", G_CALLBACK(update_looks), self,
                          G_CONNECT_SWAPPED);
}
