/* Who occupies which resource: a stack for each, and plates for the totals. */
#include "pages.h"

#define STEP_MS 2000

/* The last is the queue, where there is always room. */
static const struct {
  const char *title, *icon;
  guint slots;
} PLACES[] = {
  { N_("Browser"), "web-browser-symbolic", 2 },
  { N_("Terminal"), "utilities-terminal-symbolic", 3 },
  { N_("Build Farm"), "network-server-symbolic", 6 },
  { N_("Database"), "drive-harddisk-symbolic", 1 },
  { N_("Waiting for a Slot"), "document-open-recent-symbolic", 0 },
};

#define PLACE_COUNT G_N_ELEMENTS(PLACES)
#define QUEUE (PLACE_COUNT - 1)

static const struct {
  const char *name;
  guint first_place;
} AGENTS[] = {
  { "Sprocket", 0 }, { "Nimbus", 0 }, { "Widget", 1 },     { "Tinker", 1 },
  { "Gizmo", 2 },    { "Cinder", 2 }, { "Pixel", 2 },      { "Bramble", 2 },
  { "Quasar", 2 },   { "Ledger", 3 }, { "Doodle", QUEUE }, { "Thimble", QUEUE },
};

#define AGENT_COUNT G_N_ELEMENTS(AGENTS)

struct _DemoResources {
  DemoPage parent_instance;
  GtkOrientable *plates;
  GtkWidget *load, *queue;
  AdwPreferencesGroup *resources, *waiting;
  GtkWidget *stacks[PLACE_COUNT];
  AdwActionRow *rows[PLACE_COUNT];
  guint place_of[AGENT_COUNT];
  guint turn;
};

G_DEFINE_FINAL_TYPE(DemoResources, demo_resources, DEMO_TYPE_PAGE)

static guint
count_in(DemoResources *self, guint place)
{
  guint count = 0;

  for (guint agent = 0; agent < AGENT_COUNT; agent++)
    count += self->place_of[agent] == place;
  return count;
}

static void
show_place(DemoResources *self, guint place)
{
  const char *keys[AGENT_COUNT + 1] = { 0 };
  guint count = 0;

  for (guint agent = 0; agent < AGENT_COUNT; agent++) {
    if (self->place_of[agent] == place)
      keys[count++] = AGENTS[agent].name;
  }

  g_autofree char *names = g_strjoinv(", ", (char **)keys);
  const char *occupants = count > 0 ? names : _("Nobody");
  /* Translators: slots in use, all slots, and who is in them. */
  g_autofree char *usage =
      g_strdup_printf(_("%u of %u · %s"), count, PLACES[place].slots, occupants);

  adw_action_row_set_subtitle(self->rows[place], place == QUEUE ? occupants : usage);
  g_object_set(self->stacks[place], "keys", keys, NULL);
}

static void
show_totals(DemoResources *self)
{
  guint waiting = count_in(self, QUEUE);
  guint busy = AGENT_COUNT - waiting;
  guint slots = 0;

  for (guint place = 0; place < PLACE_COUNT; place++)
    slots += PLACES[place].slots;

  /* Translators: slots in use, and all slots. */
  g_autofree char *load = g_strdup_printf(_("%u of %u"), busy, slots);
  g_autofree char *queue = g_strdup_printf(ngettext("%u agent", "%u agents", waiting), waiting);
  g_autofree char *gauge =
      g_strdup_printf("{\"kind\": \"gauge\", \"value\": %u, \"max\": %u}", busy, slots);
  g_autofree char *pips = g_strdup_printf("{\"kind\": \"notify\", \"count\": %u}", waiting);

  g_object_set(self->load, "value", load, "hud-json", gauge, NULL);
  g_object_set(self->queue, "value", queue, "hud-json", pips, NULL);
}

static void
show_all(DemoResources *self)
{
  for (guint place = 0; place < PLACE_COUNT; place++)
    show_place(self, place);
  show_totals(self);
}

/* One agent wants something else, and queues if that is full. */
static void
step(DemoPage *page)
{
  DemoResources *self = DEMO_RESOURCES(page);
  guint agent = self->turn * 5 % (guint)AGENT_COUNT;
  guint wanted = (self->place_of[agent] + 1 + self->turn % (QUEUE - 1)) % QUEUE;

  self->place_of[agent] = count_in(self, wanted) < PLACES[wanted].slots ? wanted : QUEUE;
  self->turn++;
  show_all(self);
}

static GtkWidget *
new_row(DemoResources *self, guint place)
{
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title",
                                   _(PLACES[place].title), "subtitle-lines", 1, NULL);

  self->rows[place] = row;
  self->stacks[place] = g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "size", 36, "max", 4, "valign",
                                     GTK_ALIGN_CENTER, NULL);
  demo_hero_lend_face(self->stacks[place]);
  adw_action_row_add_prefix(row, gtk_image_new_from_icon_name(PLACES[place].icon));
  adw_action_row_add_suffix(row, self->stacks[place]);
  return GTK_WIDGET(row);
}

static void
set_narrow(DemoPage *page, gboolean narrow)
{
  gtk_orientable_set_orientation(DEMO_RESOURCES(page)->plates,
                                 narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
}

static void
demo_resources_class_init(DemoResourcesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  DEMO_PAGE_CLASS(klass)->step = step;
  DEMO_PAGE_CLASS(klass)->set_narrow = set_narrow;
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("resources"));
  gtk_widget_class_bind_template_child(widget_class, DemoResources, plates);
  gtk_widget_class_bind_template_child(widget_class, DemoResources, load);
  gtk_widget_class_bind_template_child(widget_class, DemoResources, queue);
  gtk_widget_class_bind_template_child(widget_class, DemoResources, resources);
  gtk_widget_class_bind_template_child(widget_class, DemoResources, waiting);
}

static void
demo_resources_init(DemoResources *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  demo_hero_lend_look(self->load);
  demo_hero_lend_look(self->queue);
  for (guint agent = 0; agent < AGENT_COUNT; agent++)
    self->place_of[agent] = AGENTS[agent].first_place;
  for (guint place = 0; place < PLACE_COUNT; place++)
    adw_preferences_group_add(place == QUEUE ? self->waiting : self->resources,
                              new_row(self, place));
  show_all(self);
  demo_page_set_pace(DEMO_PAGE(self), STEP_MS);
}
