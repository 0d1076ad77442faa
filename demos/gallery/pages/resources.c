/* Who occupies which resource: a stack for each, and plates for the totals. */
#include "pages.h"

#define STEP_MS 2000

/* The last is the queue, where there is always room. */
static const struct {
  const char *title, *icon;
  guint slots;
} PLACES[] = {
  { "Browser", "web-browser-symbolic", 2 },
  { "Terminal", "utilities-terminal-symbolic", 3 },
  { "Build Farm", "network-server-symbolic", 6 },
  { "Database", "drive-harddisk-symbolic", 1 },
  { "Waiting for a Slot", "document-open-recent-symbolic", 0 },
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
  GtkBox *resources, *waiting;
  GtkWidget *stacks[PLACE_COUNT], *details[PLACE_COUNT];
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
  g_autoptr(GString) detail = g_string_new(NULL);
  guint count = 0;

  for (guint agent = 0; agent < AGENT_COUNT; agent++) {
    if (self->place_of[agent] == place)
      keys[count++] = AGENTS[agent].name;
  }

  g_autofree char *names = g_strjoinv(", ", (char **)keys);

  if (place != QUEUE)
    g_string_printf(detail, "%u of %u · ", count, PLACES[place].slots);
  g_string_append(detail, count > 0 ? names : "Nobody");
  gtk_label_set_text(GTK_LABEL(self->details[place]), detail->str);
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

  g_autofree char *load = g_strdup_printf("%u of %u", busy, slots);
  g_autofree char *queue = g_strdup_printf(waiting == 1 ? "%u agent" : "%u agents", waiting);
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
  self->details[place] = demo_label_new("", "caption dim-label");
  self->stacks[place] = g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "size", 36, "max", 4, "valign",
                                     GTK_ALIGN_CENTER, NULL);
  demo_hero_lend_face(self->stacks[place]);

  GtkWidget *text =
      app_box_new(GTK_ORIENTATION_VERTICAL, 0, NULL, demo_label_new(PLACES[place].title, ""),
                  self->details[place], NULL);
  GtkWidget *icon = gtk_image_new_from_icon_name(PLACES[place].icon);
  GtkWidget *row =
      app_box_new(GTK_ORIENTATION_HORIZONTAL, 12, "row", icon, text, self->stacks[place], NULL);

  g_object_set(text, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(row, "resource");
  return row;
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
    gtk_box_append(place == QUEUE ? self->waiting : self->resources, new_row(self, place));
  show_all(self);
  demo_page_set_pace(DEMO_PAGE(self), STEP_MS);
}
