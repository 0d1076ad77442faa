/* A start-up screen that goes round and round. */
#include "pages.h"

#define STEP_MS 450
#define STEPS_A_PHASE 4

/* Between the first and the last, each is a task on the list. */
static const struct {
  const char *state, *status, *task;
} PHASES[] = {
  { "sleeping", N_("Asleep"), NULL },
  { "drowsy", N_("Waking Up…"), N_("Start the runtime") },
  { "loading", N_("Loading…"), N_("Load the model") },
  { "reading", N_("Catching Up…"), N_("Read the project notes") },
  { "searching", N_("Connecting…"), N_("Find the tools") },
  { "success", N_("Ready"), NULL },
};

#define PHASE_COUNT G_N_ELEMENTS(PHASES)
#define TASK_COUNT (PHASE_COUNT - 2)

struct _DemoBoot {
  DemoPage parent_instance;
  MienGtkActor *avatar;
  AdwStatusPage *status;
  AdwPreferencesGroup *tasks;
  GtkWidget *rows[TASK_COUNT], *marks[TASK_COUNT];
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
  adw_status_page_set_title(self->status, _(PHASES[phase].status));
  for (guint task = 0; task < TASK_COUNT; task++) {
    gboolean is_done = task + 1 < phase;
    gboolean has_begun = task < phase;

    gtk_widget_set_sensitive(self->rows[task], has_begun);
    g_object_set(self->marks[task], "visible", has_begun, "icon-name",
                 is_done ? "object-select-symbolic" : "content-loading-symbolic", "tooltip-text",
                 is_done ? _("Done") : _("Under Way"), NULL);
    app_set_css_class(self->marks[task], "success", is_done);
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
  self->rows[task] = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(PHASES[task + 1].task), NULL);
  self->marks[task] = gtk_image_new();
  adw_action_row_add_suffix(ADW_ACTION_ROW(self->rows[task]), self->marks[task]);
  adw_preferences_group_add(self->tasks, self->rows[task]);
}

static void
demo_boot_class_init(DemoBootClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  DEMO_PAGE_CLASS(klass)->step = step;
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("boot"));
  gtk_widget_class_bind_template_child(widget_class, DemoBoot, status);
  gtk_widget_class_bind_template_child(widget_class, DemoBoot, tasks);
}

static void
demo_boot_init(DemoBoot *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));

  g_autoptr(GdkPaintable) avatar =
      g_object_new(MIEN_GTK_TYPE_PAINTABLE, "widget", self->status, NULL);

  adw_status_page_set_paintable(self->status, avatar);
  self->avatar = MIEN_GTK_ACTOR(avatar);
  demo_hero_lend_look(avatar);
  for (guint task = 0; task < TASK_COUNT; task++)
    add_task(self, task);
  show_position(self);
  demo_page_set_pace(DEMO_PAGE(self), STEP_MS);
}
