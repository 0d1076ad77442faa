/* A first-run tour, in which the hero acts out each step. */
#include "pages.h"

static const struct {
  const char *state, *gesture, *hud;
  const char *title, *description;
} STEPS[] = {
  { "happy", "wave", NULL, "Meet " DEMO_HERO_NAME,
    "Your agent’s face tells you how its work is going, so you need not read the log." },
  { "working", NULL, "{\"kind\": \"progress\", \"value\": 0.6}", "Busy Looks Like This",
    "On a long task a ring shows how far it has come. Feel free to do something else." },
  { "waiting_user", NULL, NULL, "It Asks First",
    "Before anything that cannot be undone, " DEMO_HERO_NAME " stops and waits for your answer." },
  { "success", "celebrate", NULL, "You’re All Set",
    "To give " DEMO_HERO_NAME " another look, use its button in the header bar." },
};

#define LAST_STEP (G_N_ELEMENTS(STEPS) - 1)

struct _DemoWalkthrough {
  DemoPage parent_instance;
  MienGtkActor *guide;
  GtkLabel *title, *description;
  GtkWidget *back, *next, *dots;
  guint position;
};

G_DEFINE_FINAL_TYPE(DemoWalkthrough, demo_walkthrough, DEMO_TYPE_PAGE)

static void
show_step(DemoWalkthrough *self, guint position)
{
  GtkWidget *dot = gtk_widget_get_first_child(self->dots);

  self->position = position;
  g_object_set(self->guide, "state", STEPS[position].state, "hud-json", STEPS[position].hud, NULL);
  if (STEPS[position].gesture)
    mien_gtk_actor_play_gesture(self->guide, STEPS[position].gesture, NULL);
  gtk_label_set_text(self->title, STEPS[position].title);
  gtk_label_set_text(self->description, STEPS[position].description);
  gtk_button_set_label(GTK_BUTTON(self->next), position == LAST_STEP ? "_Start Over" : "_Next");
  if (position == 0 && gtk_widget_is_focus(self->back))
    gtk_widget_grab_focus(self->next);
  gtk_widget_set_sensitive(self->back, position > 0);
  for (guint i = 0; dot; i++, dot = gtk_widget_get_next_sibling(dot))
    app_set_css_class(dot, "current", i == position);
}

static void
go_back(DemoWalkthrough *self)
{
  show_step(self, self->position - 1);
}

static void
go_on(DemoWalkthrough *self)
{
  show_step(self, self->position == LAST_STEP ? 0 : self->position + 1);
}

static void
demo_walkthrough_class_init(DemoWalkthroughClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("walkthrough"));
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, guide);
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, title);
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, description);
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, back);
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, next);
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, dots);
  gtk_widget_class_bind_template_callback(widget_class, go_back);
  gtk_widget_class_bind_template_callback(widget_class, go_on);
}

static void
demo_walkthrough_init(DemoWalkthrough *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_object_set(self->guide, "display-name", DEMO_HERO_NAME, NULL);
  demo_hero_lend_look(self->guide);
  for (gsize i = 0; i <= LAST_STEP; i++)
    gtk_box_append(GTK_BOX(self->dots), app_box_new(GTK_ORIENTATION_HORIZONTAL, 0, "dot", NULL));
  show_step(self, 0);
}
