/* A start-up screen that goes round and round. */
#include "pages.h"

#define STEP_MS 450
#define STEPS_A_PHASE 4

/* Between the first and the last, each is a task on the list. */
static const struct {
  const char *state, *status, *task;
} PHASES[] = {
  { "sleeping", "Asleep", NULL },
  { "drowsy", "Waking Up…", "Start the runtime" },
  { "loading", "Loading…", "Load the model" },
  { "reading", "Catching Up…", "Read the project notes" },
  { "searching", "Connecting…", "Find the tools" },
  { "success", "Ready", NULL },
};

#define PHASE_COUNT G_N_ELEMENTS(PHASES)
#define TASK_COUNT (PHASE_COUNT - 2)

struct _DemoBoot {
  DemoPage parent_instance;
  MienGtkActor *avatar;
  GtkLabel *status;
  GtkBox *steps;
  GtkWidget *names[TASK_COUNT], *marks[TASK_COUNT];
  guint position;
};

G_DEFINE_FINAL_TYPE(DemoBoot, demo_boot, DEMO_TYPE_PAGE)

static void
show_position(DemoBoot *self)
{
  guint phase = self->position / STEPS_A_PHASE;
  double done = (double)self->position / STEPS_A_PHASE - 1;
  g_autoptr(MienHud) hud = phase > 0 ? mien_hud_new("progress", NULL) : NULL;

  if (hud)
    mien_hud_set_number(hud, "value", MIN(done / TASK_COUNT, 1), NULL);
  g_object_set(self->avatar, "state", PHASES[phase].state, "hud", hud, NULL);
  gtk_label_set_text(self->status, PHASES[phase].status);
  for (guint task = 0; task < TASK_COUNT; task++) {
    gboolean is_done = task + 1 < phase;
    gboolean has_begun = task < phase;

    app_set_css_class(self->names[task], "dim-label", !has_begun);
    g_object_set(self->marks[task], "visible", has_begun, "icon-name",
                 is_done ? "object-select-symbolic" : "content-loading-symbolic", "tooltip-text",
                 is_done ? "Done" : "Under Way", NULL);
  }
}

static void
step(DemoPage *page)
{
  DemoBoot *self = DEMO_BOOT(page);

  self->position = (self->position + 1) % (PHASE_COUNT * STEPS_A_PHASE);
  show_position(self);
}

static void
add_task(DemoBoot *self, guint task)
{
  self->names[task] = demo_label_new(PHASES[task + 1].task, "");
  self->marks[task] = gtk_image_new();
  gtk_widget_set_hexpand(self->names[task], TRUE);
  gtk_box_append(self->steps, app_box_new(GTK_ORIENTATION_HORIZONTAL, 12, "row", self->names[task],
                                          self->marks[task], NULL));
}

static void
demo_boot_class_init(DemoBootClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  DEMO_PAGE_CLASS(klass)->step = step;
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("boot"));
  gtk_widget_class_bind_template_child(widget_class, DemoBoot, avatar);
  gtk_widget_class_bind_template_child(widget_class, DemoBoot, status);
  gtk_widget_class_bind_template_child(widget_class, DemoBoot, steps);
}

static void
demo_boot_init(DemoBoot *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  demo_hero_lend_look(self->avatar);
  for (guint task = 0; task < TASK_COUNT; task++)
    add_task(self, task);
  show_position(self);
  demo_page_set_pace(DEMO_PAGE(self), STEP_MS);
}
