/* A first-run tour, in which the hero acts out each step. */
#include "pages.h"

static const struct {
  const char *state, *gesture, *hud;
  const char *title, *description;
} STEPS[] = {
  /* Translators: Scout is an agent, whose name stays as it is. */
  { "happy", "wave", NULL, N_("Meet Scout"),
    N_("Your agent’s face tells you how its work is going, so you need not read the log.") },
  { "working", NULL, "{\"kind\": \"progress\", \"value\": 0.6}", N_("Busy Looks Like This"),
    N_("On a long task a ring shows how far it has come. Feel free to do something else.") },
  { "waiting_user", NULL, NULL, N_("It Asks First"),
    N_("Before anything that cannot be undone, Scout stops and waits for your answer.") },
  { "success", "celebrate", NULL, N_("You’re All Set"),
    N_("To give Scout another look, use its button in the header bar.") },
};

#define SLIDE_WIDTH 420
#define LAST_STEP (G_N_ELEMENTS(STEPS) - 1)

struct _DemoWalkthrough {
  DemoPage parent_instance;
  MienGtkActor *guide;
  AdwCarousel *carousel;
  GtkWidget *back, *next;
  guint position;
};

G_DEFINE_FINAL_TYPE(DemoWalkthrough, demo_walkthrough, DEMO_TYPE_PAGE)

static void
show_step(DemoWalkthrough *self, guint position)
{
  self->position = position;
  g_object_set(self->guide, "state", STEPS[position].state, "hud-json", STEPS[position].hud, NULL);
  if (STEPS[position].gesture)
    mien_gtk_actor_play_gesture(self->guide, STEPS[position].gesture, NULL);
  gtk_button_set_label(GTK_BUTTON(self->next),
                       position == LAST_STEP ? _("_Start Over") : _("_Next"));
  if (position == 0 && gtk_widget_is_focus(self->back))
    gtk_widget_grab_focus(self->next);
  gtk_widget_set_sensitive(self->back, position > 0);
}

static void
go_to(DemoWalkthrough *self, guint position)
{
  show_step(self, position);
  adw_carousel_scroll_to(self->carousel, adw_carousel_get_nth_page(self->carousel, position), TRUE);
}

static void
follow_swipe(DemoWalkthrough *self, guint position)
{
  if (position != self->position && position <= LAST_STEP)
    show_step(self, position);
}

static void
go_back(DemoWalkthrough *self)
{
  go_to(self, self->position - 1);
}

static void
go_on(DemoWalkthrough *self)
{
  go_to(self, self->position == LAST_STEP ? 0 : self->position + 1);
}

static GtkWidget *
new_paragraph(const char *text, const char *css_class)
{
  return g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                      "css-classes", (const char *[]){ css_class, NULL }, NULL);
}

static GtkWidget *
new_slide(gsize step)
{
  GtkWidget *text = app_box_new(GTK_ORIENTATION_VERTICAL, 12, "column",
                                new_paragraph(_(STEPS[step].title), "title-1"),
                                new_paragraph(_(STEPS[step].description), "body"), NULL);

  return g_object_new(ADW_TYPE_CLAMP, "child", text, "maximum-size", SLIDE_WIDTH, "hexpand", TRUE,
                      NULL);
}

static void
demo_walkthrough_class_init(DemoWalkthroughClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("walkthrough"));
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, guide);
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, carousel);
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, back);
  gtk_widget_class_bind_template_child(widget_class, DemoWalkthrough, next);
  gtk_widget_class_bind_template_callback(widget_class, go_back);
  gtk_widget_class_bind_template_callback(widget_class, go_on);
  gtk_widget_class_bind_template_callback(widget_class, follow_swipe);
}

static void
demo_walkthrough_init(DemoWalkthrough *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_object_set(self->guide, "display-name", DEMO_HERO_NAME, NULL);
  demo_hero_lend_look(self->guide);
  for (gsize i = 0; i <= LAST_STEP; i++)
    adw_carousel_append(self->carousel, new_slide(i));
  show_step(self, 0);
}
