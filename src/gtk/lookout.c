#include "lookout.h"

/* GDK_TOPLEVEL_STATE_SUSPENDED, by its value, so that a build against GTK 4.8 honors it too. */
#define STATE_SUSPENDED (1 << 16)
#if GTK_CHECK_VERSION(4, 12, 0)
G_STATIC_ASSERT(STATE_SUSPENDED == GDK_TOPLEVEL_STATE_SUSPENDED);
#endif

static GtkWidget *
scroller_of(GtkWidget *widget)
{
  GtkWidget *parent = GTK_IS_NATIVE(widget) ? NULL : gtk_widget_get_parent(widget);

  return !parent || GTK_IS_SCROLLABLE(parent) ? parent : scroller_of(parent);
}

/* Rows that are scrolled out of a container that does not recycle them stay mapped. */
static gboolean
is_scrolled_away(GtkWidget *widget)
{
  for (GtkWidget *scroller = scroller_of(widget); scroller; scroller = scroller_of(scroller)) {
    graphene_rect_t box;

    if (gtk_widget_compute_bounds(widget, scroller, &box) &&
        (box.origin.x + box.size.width <= 0 || box.origin.y + box.size.height <= 0 ||
         box.origin.x >= (float)gtk_widget_get_width(scroller) ||
         box.origin.y >= (float)gtk_widget_get_height(scroller)))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_put_away(GdkSurface *surface)
{
  return GDK_IS_TOPLEVEL(surface) && (gdk_toplevel_get_state(GDK_TOPLEVEL(surface)) &
                                      (GDK_TOPLEVEL_STATE_MINIMIZED | STATE_SUSPENDED));
}

static void
look(MienGtkLookout *lookout)
{
  gboolean is_away = is_scrolled_away(lookout->widget);
  gboolean is_seen = !is_away && !is_put_away(lookout->surface);

  if (lookout->is_seen == is_seen && lookout->is_scrolled_away == is_away)
    return;
  lookout->is_seen = is_seen;
  lookout->is_scrolled_away = is_away;
  gtk_widget_queue_draw(lookout->widget);
  lookout->changed(lookout->data);
}

/* A list view maps its rows during a layout, too late for them to hear of it. */
static void
look_once(MienGtkLookout *lookout)
{
  g_clear_signal_handler(&lookout->paint_handler, lookout->clock);
  look(lookout);
}

static gulong
follow(gpointer instance, const char *signal, GCallback callback, gpointer data)
{
  return g_signal_connect_data(instance, signal, callback, data, NULL,
                               G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void
mien_gtk_lookout_start(MienGtkLookout *lookout, GtkWidget *widget, MienGtkOwnerFunc changed,
                       gpointer data)
{
  GdkSurface *surface = g_object_ref(gtk_native_get_surface(gtk_widget_get_native(widget)));
  GdkFrameClock *clock = g_object_ref(gtk_widget_get_frame_clock(widget));

  *lookout = (MienGtkLookout){ widget,         changed,           data, !is_put_away(surface),
                               .clock = clock, .surface = surface };
  lookout->state_handler = follow(surface, "notify::state", G_CALLBACK(look), lookout);
  /* GTK redraws widgets by itself only when the scale's whole number changes. */
  lookout->scale_handler =
      follow(surface, "notify::scale", G_CALLBACK(gtk_widget_queue_draw), widget);

  /* Whatever brings a row into view (a scroll, a resize, a filter) takes a layout. */
  if (scroller_of(widget)) {
    lookout->layout_handler = follow(clock, "layout", G_CALLBACK(look), lookout);
    lookout->paint_handler = follow(clock, "after-paint", G_CALLBACK(look_once), lookout);
  }
}

void
mien_gtk_lookout_stop(MienGtkLookout *lookout)
{
  if (!lookout->widget)
    return;
  g_clear_signal_handler(&lookout->layout_handler, lookout->clock);
  g_clear_signal_handler(&lookout->paint_handler, lookout->clock);
  g_clear_signal_handler(&lookout->state_handler, lookout->surface);
  g_clear_signal_handler(&lookout->scale_handler, lookout->surface);
  g_object_unref(lookout->clock);
  g_object_unref(lookout->surface);
  *lookout = (MienGtkLookout){ 0 };
}
