#include "share-card.h"

#include "widgets.h"

#define CARD_WIDTH 1200
#define CARD_HEIGHT 630
#define SMALLEST_WIDTH 240

struct _DemoShareCard {
  GtkWidget parent_instance;
  MienCharacter *character;
  MienCard *card;
};

G_DEFINE_FINAL_TYPE(DemoShareCard, demo_share_card, GTK_TYPE_WIDGET)

enum {
  PROP_LOOK = 1,
  PROP_TITLE,
  PROP_CAPTION,
};

MienPicture *
demo_share_card_dup_picture(DemoShareCard *self, GError **error)
{
  mien_character_set_theme(self->character, demo_get_theme());
  return mien_card_snapshot(self->card, NULL, error);
}

static GtkSizeRequestMode
demo_share_card_get_request_mode(GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
demo_share_card_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = *natural = SMALLEST_WIDTH;
  else
    *minimum = *natural = MAX(for_size, SMALLEST_WIDTH) * CARD_HEIGHT / CARD_WIDTH;
}

static void
demo_share_card_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr(MienPicture) picture = demo_share_card_dup_picture(DEMO_SHARE_CARD(widget), NULL);
  float width = (float)gtk_widget_get_width(widget);
  float height = (float)gtk_widget_get_height(widget);

  if (!picture)
    return;

  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));

  cairo_scale(cr, width / CARD_WIDTH, width / CARD_WIDTH);
  mien_picture_draw(picture, cr);
  cairo_destroy(cr);
}

static void
demo_share_card_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  DemoShareCard *self = DEMO_SHARE_CARD(object);

  if (id == PROP_LOOK) {
    mien_character_set_look(self->character, g_value_get_boxed(value));
  } else if (id == PROP_TITLE) {
    mien_card_set_name(self->card, g_value_get_string(value), NULL);
    app_set_accessible_label(self, g_value_get_string(value));
  } else {
    mien_card_set_caption(self->card, g_value_get_string(value), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   g_value_get_string(value), -1);
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
demo_share_card_finalize(GObject *object)
{
  DemoShareCard *self = DEMO_SHARE_CARD(object);

  g_object_unref(self->card);
  g_object_unref(self->character);
  G_OBJECT_CLASS(demo_share_card_parent_class)->finalize(object);
}

static void
demo_share_card_class_init(DemoShareCardClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->set_property = demo_share_card_set_property;
  object_class->finalize = demo_share_card_finalize;
  g_object_class_install_property(
      object_class, PROP_LOOK,
      g_param_spec_boxed("look", NULL, NULL, MIEN_TYPE_LOOK, G_PARAM_WRITABLE));
  g_object_class_install_property(object_class, PROP_TITLE,
                                  g_param_spec_string("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_object_class_install_property(
      object_class, PROP_CAPTION,
      g_param_spec_string("caption", NULL, NULL, NULL, G_PARAM_WRITABLE));

  widget_class->get_request_mode = demo_share_card_get_request_mode;
  widget_class->measure = demo_share_card_measure;
  widget_class->snapshot = demo_share_card_snapshot;
  gtk_widget_class_set_css_name(widget_class, "share-card");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
demo_share_card_init(DemoShareCard *self)
{
  self->character = mien_character_new(NULL);
  self->card = mien_card_new(self->character);
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
