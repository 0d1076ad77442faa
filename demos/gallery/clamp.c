#include "clamp.h"

struct _DemoClamp {
  GtkWidget parent_instance;
  int width;
};

G_DEFINE_FINAL_TYPE(DemoClamp, demo_clamp, GTK_TYPE_WIDGET)

static int
child_width(GtkWidget *widget, int available)
{
  int minimum;

  gtk_widget_measure(gtk_widget_get_first_child(widget), GTK_ORIENTATION_HORIZONTAL, -1, &minimum,
                     NULL, NULL, NULL);
  return MAX(minimum, MIN(available, DEMO_CLAMP(widget)->width));
}

static GtkSizeRequestMode
demo_clamp_get_request_mode(GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
demo_clamp_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                   int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = child_width(widget, 0);
    *natural = child_width(widget, G_MAXINT);
    return;
  }
  gtk_widget_measure(gtk_widget_get_first_child(widget), orientation,
                     child_width(widget, for_size < 0 ? G_MAXINT : for_size), minimum, natural,
                     NULL, NULL);
}

static void
demo_clamp_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  int inner = child_width(widget, width);

  gtk_widget_size_allocate(gtk_widget_get_first_child(widget),
                           &(GtkAllocation){ (width - inner) / 2, 0, inner, height }, -1);
}

static void
demo_clamp_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  DEMO_CLAMP(object)->width = g_value_get_int(value);
}

static void
demo_clamp_dispose(GObject *object)
{
  GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(object));

  g_clear_pointer(&child, gtk_widget_unparent);
  G_OBJECT_CLASS(demo_clamp_parent_class)->dispose(object);
}

static void
demo_clamp_class_init(DemoClampClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->set_property = demo_clamp_set_property;
  object_class->dispose = demo_clamp_dispose;
  widget_class->get_request_mode = demo_clamp_get_request_mode;
  widget_class->measure = demo_clamp_measure;
  widget_class->size_allocate = demo_clamp_size_allocate;
  g_object_class_install_property(object_class, 1,
                                  g_param_spec_int("width", NULL, NULL, 0, G_MAXINT, 600,
                                                   G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY));
}

static void
demo_clamp_init(DemoClamp *self)
{
}
