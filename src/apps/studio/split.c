#include "widgets.h"

#define NARROWEST_SIDE_BY_SIDE 720
#define WIDEST_PAGES 720
#define LOWEST_PREVIEW 180

struct _StudioSplit {
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE(StudioSplit, studio_split, GTK_TYPE_WIDGET)

static int
measure_least(GtkWidget *widget, GtkOrientation orientation)
{
  int least = 0;

  gtk_widget_measure(widget, orientation, -1, &least, NULL, NULL, NULL);
  return least;
}

static void
studio_split_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  int preview = measure_least(gtk_widget_get_first_child(widget), orientation);
  int pages = measure_least(gtk_widget_get_last_child(widget), orientation);

  *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? MAX(preview, pages)
                                                       : MAX(preview, LOWEST_PREVIEW) + pages;
  *natural = *minimum;
}

static void
studio_split_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *preview = gtk_widget_get_first_child(widget);
  GtkWidget *pages = gtk_widget_get_last_child(widget);
  int pages_width =
      MAX(MIN(width * 3 / 5, WIDEST_PAGES), measure_least(pages, GTK_ORIENTATION_HORIZONTAL));
  int side = width - pages_width;
  GtkAllocation first = { 0, 0, side, height };
  GtkAllocation second = { side, 0, pages_width, height };

  if (width < NARROWEST_SIDE_BY_SIDE || side < measure_least(preview, GTK_ORIENTATION_HORIZONTAL)) {
    int top = MIN(MAX(height / 3, LOWEST_PREVIEW),
                  height - measure_least(pages, GTK_ORIENTATION_VERTICAL));

    first = (GtkAllocation){ 0, 0, width, top };
    second = (GtkAllocation){ 0, top, width, height - top };
  } else if (gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL) {
    first.x = pages_width;
    second.x = 0;
  }
  gtk_widget_size_allocate(preview, &first, -1);
  gtk_widget_size_allocate(pages, &second, -1);
}

static void
studio_split_dispose(GObject *object)
{
  for (GtkWidget *child = NULL; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(studio_split_parent_class)->dispose(object);
}

static void
studio_split_class_init(StudioSplitClass *class)
{
  G_OBJECT_CLASS(class)->dispose = studio_split_dispose;
  GTK_WIDGET_CLASS(class)->measure = studio_split_measure;
  GTK_WIDGET_CLASS(class)->size_allocate = studio_split_size_allocate;
}

static void
studio_split_init(StudioSplit *self)
{
}
