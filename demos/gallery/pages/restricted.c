/* An “access denied” page, played by the hero and a guard. */
#include "pages.h"

#define REVIEW_MS 2500

typedef enum {
  SCENE_LOCKED,
  SCENE_ASKING,
  SCENE_OPEN,
  SCENE_COUNT,
} Scene;

static const struct {
  const char *visitor, *guard, *gesture;
  const char *title, *description, *button;
} SCENES[SCENE_COUNT] = {
  /* Translators: Scout and Latch are agents, whose names stay as they are. */
  [SCENE_LOCKED] = { "sad", "refusing", "shake_head", N_("Production Is Restricted"),
                     N_("Scout may not deploy here. Latch, who guards this workspace, can "
                        "allow it for an hour."),
                     N_("_Request Access") },
  [SCENE_ASKING] = { "sending", "reading", "thinking", N_("Asking Latch…"),
                     N_("The request says what Scout would change, and why."),
                     N_("_Cancel Request") },
  [SCENE_OPEN] = { "celebrating", "happy", "nod", N_("Access Granted"),
                   N_("Scout may deploy to production for the next hour."), N_("_Revoke Access") },
};

struct _DemoRestricted {
  DemoPage parent_instance;
  MienGtkActor *visitor, *guard;
  GtkImage *lock;
  GtkLabel *title, *description;
  GtkButton *button;
  Scene scene;
};

G_DEFINE_FINAL_TYPE(DemoRestricted, demo_restricted, DEMO_TYPE_PAGE)

static void
show_scene(DemoRestricted *self, Scene scene)
{
  self->scene = scene;
  mien_gtk_actor_set_state(self->visitor, SCENES[scene].visitor, NULL);
  mien_gtk_actor_set_state(self->guard, SCENES[scene].guard, NULL);
  mien_gtk_actor_play_gesture(self->guard, SCENES[scene].gesture, NULL);
  gtk_label_set_text(self->title, _(SCENES[scene].title));
  gtk_label_set_text(self->description, _(SCENES[scene].description));
  gtk_button_set_label(self->button, _(SCENES[scene].button));
  gtk_image_set_from_icon_name(self->lock, scene == SCENE_OPEN ? "changes-allow-symbolic"
                                                               : "changes-prevent-symbolic");
  app_set_css_class(self->lock, "success", scene == SCENE_OPEN);
  app_set_css_class(self->button, "suggested-action", scene == SCENE_LOCKED);
  demo_page_set_pace(DEMO_PAGE(self), scene == SCENE_ASKING ? REVIEW_MS : 0);
}

static void
advance(DemoRestricted *self)
{
  show_scene(self, self->scene == SCENE_LOCKED ? SCENE_ASKING : SCENE_LOCKED);
}

static void
grant(DemoPage *page)
{
  show_scene(DEMO_RESTRICTED(page), SCENE_OPEN);
}

static void
demo_restricted_class_init(DemoRestrictedClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  DEMO_PAGE_CLASS(klass)->step = grant;
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("restricted"));
  gtk_widget_class_bind_template_child(widget_class, DemoRestricted, visitor);
  gtk_widget_class_bind_template_child(widget_class, DemoRestricted, guard);
  gtk_widget_class_bind_template_child(widget_class, DemoRestricted, lock);
  gtk_widget_class_bind_template_child(widget_class, DemoRestricted, title);
  gtk_widget_class_bind_template_child(widget_class, DemoRestricted, description);
  gtk_widget_class_bind_template_child(widget_class, DemoRestricted, button);
  gtk_widget_class_bind_template_callback(widget_class, advance);
}

static void
demo_restricted_init(DemoRestricted *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_object_set(self->visitor, "display-name", DEMO_HERO_NAME, NULL);
  demo_hero_lend_look(self->visitor);
  demo_hero_lend_face(self->guard);
  show_scene(self, SCENE_LOCKED);
}
