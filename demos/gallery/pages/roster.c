/* A recycling grid of agents. Those of one trade look alike, so the stage draws them once. */
#include "pages.h"

#define AGENT_COUNT 1000
#define CHANGES_A_STEP 40
#define STEP_MS 1000

static const struct {
  const char *name, *shape, *color;
} TRADES[] = {
  { "builder", "bot", "blue" },      { "tester", "cat", "orange" },
  { "linter", "sprout", "green" },   { "planner", "ghost", "violet" },
  { "deployer", "octopus", "pink" },
};

/* A name that is here twice comes up twice as often. */
static const char *const STATES[] = {
  "idle",    "idle",     "idle",         "working", "working",
  "working", "thinking", "waiting_user", "success", "sleeping"
};

struct _DemoRoster {
  DemoPage parent_instance;
  GtkFilterListModel *found;
  GtkLabel *summary;
  GtkWidget *results;
  GListStore *agents; /* of MienCharacter, which has a key and a state to bind to */
  MienStage *stage;
  GRand *random;
};

G_DEFINE_FINAL_TYPE(DemoRoster, demo_roster, DEMO_TYPE_PAGE)

static void
change_state(DemoRoster *self, MienCharacter *agent)
{
  mien_character_set_state(agent, STATES[g_rand_int_range(self->random, 0, G_N_ELEMENTS(STATES))],
                           NULL);
}

static MienCharacter *
new_agent(guint number)
{
  gsize trade = number % G_N_ELEMENTS(TRADES);
  g_autofree char *key = g_strdup_printf("%s-%03u", TRADES[trade].name, number);
  g_autoptr(MienLook) look = mien_look_new_for_key(key, NULL);

  mien_look_set_shape(look, TRADES[trade].shape, NULL);
  mien_look_set_color(look, TRADES[trade].color, NULL);
  return mien_character_new(look);
}

static char *
dup_name(MienCharacter *agent)
{
  return g_strdup(mien_look_get_key(mien_character_get_look(agent)));
}

static char *
dup_state_label(GtkListItem *item, const char *state)
{
  return demo_dup_label(MIEN_KIND_STATE, state);
}

static GtkExpression *
new_state_expression(void)
{
  return gtk_property_expression_new(
      MIEN_TYPE_CHARACTER, gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"), "state");
}

static GtkWidget *
new_caption(const char *classes)
{
  GtkWidget *label = demo_label_new("", classes);

  g_object_set(label, "xalign", 0.5, "width-chars", 12, "max-width-chars", 12, NULL);
  return label;
}

static void
set_up_cell(DemoRoster *self, GtkListItem *item)
{
  GtkWidget *avatar = demo_avatar_new(56);
  GtkWidget *state = new_caption("caption dim-label");
  GtkWidget *cell = app_box_new(GTK_ORIENTATION_VERTICAL, 2, NULL, avatar,
                                new_caption("caption-heading"), state, NULL);
  GtkExpression *name = new_state_expression();

  g_object_set(avatar, "stage", self->stage, NULL);
  demo_hero_lend_face(avatar);
  gtk_expression_bind(new_state_expression(), avatar, "state", item);
  gtk_expression_bind(gtk_cclosure_expression_new(G_TYPE_STRING, NULL, 1, &name,
                                                  G_CALLBACK(dup_state_label), NULL, NULL),
                      state, "label", item);
  gtk_list_item_set_activatable(item, FALSE);
  gtk_list_item_set_child(item, cell);
}

static void
bind_cell(DemoRoster *self, GtkListItem *item)
{
  GtkWidget *avatar = gtk_widget_get_first_child(gtk_list_item_get_child(item));
  const MienLook *look = mien_character_get_look(gtk_list_item_get_item(item));

  g_object_set(avatar, "key", mien_look_get_key(look), "shape", mien_look_get_shape(look), "color",
               mien_look_get_color(look), NULL);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(avatar)), mien_look_get_key(look));
}

static void
summarize(DemoRoster *self)
{
  guint count = g_list_model_get_n_items(G_LIST_MODEL(self->found));
  guint pictures = mien_stage_count_appearances(self->stage);
  g_autofree char *agents = g_strdup_printf(ngettext("%u agent", "%u agents", count), count);
  g_autofree char *shared = g_strdup_printf(
      ngettext("%u picture on the stage", "%u pictures on the stage", pictures), pictures);
  g_autofree char *text = g_strjoin(" · ", agents, shared, NULL);

  gtk_label_set_text(self->summary, text);
  gtk_widget_set_visible(self->results, count > 0);
}

static void
step(DemoPage *page)
{
  DemoRoster *self = DEMO_ROSTER(page);

  for (int i = 0; i < CHANGES_A_STEP; i++) {
    guint position = (guint)g_rand_int_range(self->random, 0, AGENT_COUNT);
    g_autoptr(MienCharacter) agent = g_list_model_get_item(G_LIST_MODEL(self->agents), position);

    change_state(self, agent);
  }
  summarize(self);
}

static void
demo_roster_finalize(GObject *object)
{
  DemoRoster *self = DEMO_ROSTER(object);

  g_object_unref(self->agents);
  g_object_unref(self->stage);
  g_rand_free(self->random);
  G_OBJECT_CLASS(demo_roster_parent_class)->finalize(object);
}

static void
demo_roster_class_init(DemoRosterClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = demo_roster_finalize;
  DEMO_PAGE_CLASS(klass)->step = step;
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("roster"));
  gtk_widget_class_bind_template_child(widget_class, DemoRoster, found);
  gtk_widget_class_bind_template_child(widget_class, DemoRoster, summary);
  gtk_widget_class_bind_template_child(widget_class, DemoRoster, results);
  gtk_widget_class_bind_template_callback(widget_class, dup_name);
  gtk_widget_class_bind_template_callback(widget_class, set_up_cell);
  gtk_widget_class_bind_template_callback(widget_class, bind_cell);
  gtk_widget_class_bind_template_callback(widget_class, summarize);
}

static void
demo_roster_init(DemoRoster *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->agents = g_list_store_new(MIEN_TYPE_CHARACTER);
  self->stage = mien_stage_new();
  self->random = g_rand_new_with_seed(1);
  for (guint number = 0; number < AGENT_COUNT; number++) {
    g_autoptr(MienCharacter) agent = new_agent(number);

    change_state(self, agent);
    g_list_store_append(self->agents, agent);
  }
  gtk_filter_list_model_set_model(self->found, G_LIST_MODEL(self->agents));
  demo_page_set_pace(DEMO_PAGE(self), STEP_MS);
}
