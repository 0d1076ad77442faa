/* A mark, a Live2D model, a low-poly figure and a picture, which take the same directions. */
#include "choice-row.h"
#include "pages.h"

#define WIDE_SIZE 160
#define NARROW_SIZE 60

struct _DemoBodies {
  DemoPage parent_instance;
  MienGtkActor *mark, *live2d, *lowpoly, *picture;
  GtkLabel *failure;
  GtkMenuButton *gestures;
  DemoChoiceRow *figure;
};

G_DEFINE_FINAL_TYPE(DemoBodies, demo_bodies, DEMO_TYPE_PAGE)

static void
load_figure(DemoBodies *self)
{
  g_autofree char *path =
      g_strdup_printf(DEMOS_DIR "/lowpoly/%s.spec.py", demo_choice_row_get_choice(self->figure));

  g_object_set(self->lowpoly, "package-path", path, NULL);
}

/* A build may lack a body. The avatar would stay a mark, so its card is hidden. */
static void
show_failure(DemoBodies *self, const GError *error, GtkWidget *avatar)
{
  const char *earlier = gtk_label_get_text(self->failure);
  g_autofree char *text = g_strconcat(earlier, *earlier ? "\n" : "", error->message, NULL);

  g_object_set(self->failure, "label", text, "visible", TRUE, NULL);
  gtk_widget_set_visible(gtk_widget_get_parent(avatar), FALSE);
  if (avatar == GTK_WIDGET(self->lowpoly))
    gtk_widget_set_visible(GTK_WIDGET(self->figure), FALSE);
}

static void
play(GtkWidget *widget, const char *action, GVariant *target)
{
  DemoBodies *self = DEMO_BODIES(widget);
  const char *gesture = g_variant_get_string(target, NULL);

  mien_gtk_actor_play_gesture(self->mark, gesture, NULL);
  mien_gtk_actor_play_gesture(self->live2d, gesture, NULL);
  mien_gtk_actor_play_gesture(self->lowpoly, gesture, NULL);
  mien_gtk_actor_play_gesture(self->picture, gesture, NULL);
}

/* The others are bound to the mark's size. */
static void
set_narrow(DemoPage *page, gboolean narrow)
{
  g_object_set(DEMO_BODIES(page)->mark, "size", narrow ? NARROW_SIZE : WIDE_SIZE, NULL);
}

static void
demo_bodies_class_init(DemoBodiesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  DEMO_PAGE_CLASS(klass)->set_narrow = set_narrow;
  gtk_widget_class_install_action(widget_class, "play.gesture", "s", play);
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("bodies"));
  gtk_widget_class_bind_template_child(widget_class, DemoBodies, mark);
  gtk_widget_class_bind_template_child(widget_class, DemoBodies, live2d);
  gtk_widget_class_bind_template_child(widget_class, DemoBodies, lowpoly);
  gtk_widget_class_bind_template_child(widget_class, DemoBodies, picture);
  gtk_widget_class_bind_template_child(widget_class, DemoBodies, failure);
  gtk_widget_class_bind_template_child(widget_class, DemoBodies, gestures);
  gtk_widget_class_bind_template_child(widget_class, DemoBodies, figure);
  gtk_widget_class_bind_template_callback(widget_class, load_figure);
  gtk_widget_class_bind_template_callback(widget_class, show_failure);
}

static void
demo_bodies_init(DemoBodies *self)
{
  g_auto(GStrv) gestures = demo_list_names(MIEN_KIND_GESTURE);

  gtk_widget_init_template(GTK_WIDGET(self));
  demo_menu_fill(self->gestures, "play.gesture", gestures);
  demo_hero_lend_look(self->mark);
  demo_hero_lend_face(self->live2d);
  demo_hero_lend_face(self->lowpoly);
  g_object_set(self->live2d, "package-path", DEMOS_DIR "/packages/sorrel", NULL);
  g_object_set(self->picture, "package-path", DEMOS_DIR "/portrait.png", NULL);
  load_figure(self);
}
