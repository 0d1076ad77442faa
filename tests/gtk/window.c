#include "window.h"

/* GTK's pixels go through premultiplied alpha once more than a still's. */
#define TOLERANCE 2

void
window_init_gtk(void)
{
  cr_assert(gtk_init_check(), "No display: run the tests through meson test, or xvfb-run");
  mien_gtk_init();
  window_set_animations(TRUE);
}

void
window_iterate(void)
{
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(G_TIME_SPAN_MILLISECOND);
}

static void
raise_flag(gboolean *flag)
{
  *flag = TRUE;
}

void
window_wait_for_paint(gpointer widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
  gboolean painted = FALSE;
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(raise_flag), &painted);

  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  wait_until(painted);
  g_signal_handler_disconnect(clock, handler);
}

GtkWindow *
window_show(gpointer widget)
{
  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", 200,
                                   "default-height", 200, "child", widget, NULL);

  gtk_widget_set_halign(widget, GTK_ALIGN_START);
  gtk_widget_set_valign(widget, GTK_ALIGN_START);
  gtk_window_present(window);
  wait_until(gtk_widget_get_mapped(widget) && gtk_widget_get_width(widget) > 0);
  window_wait_for_paint(widget);
  return window;
}

void
window_set_animations(gboolean enabled)
{
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", enabled, NULL);
}

/* A widget with tick callbacks listens to its clock's updates. */
gboolean
window_is_ticking(gpointer widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);

  return g_signal_handler_find(clock, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA,
                               g_signal_lookup("update", GDK_TYPE_FRAME_CLOCK), 0, NULL, NULL,
                               widget) != 0;
}

static void
count(guint *counter)
{
  ++*counter;
}

void
window_count(gpointer instance, const char *signal, guint *counter)
{
  g_signal_connect_swapped(instance, signal, G_CALLBACK(count), counter);
}

gboolean
window_is_asleep(void)
{
  GPollFD descriptors[16];
  int priority;
  int timeout;

  g_main_context_acquire(NULL);
  g_main_context_prepare(NULL, &priority);

  int length = g_main_context_query(g_main_context_default(), priority, &timeout, descriptors,
                                    G_N_ELEMENTS(descriptors));
  g_main_context_check(g_main_context_default(), priority, descriptors, length);
  g_main_context_release(NULL);
  return timeout < 0;
}

MienImage *
window_capture(gpointer widget)
{
  GtkSnapshot *snapshot = gtk_snapshot_new();
  graphene_rect_t bounds;
  MienImage *image = NULL;

  cr_assert(gtk_widget_compute_bounds(widget, gtk_widget_get_parent(widget), &bounds));
  gtk_widget_snapshot_child(gtk_widget_get_parent(widget), widget, snapshot);

  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
  GskRenderer *renderer = gtk_native_get_renderer(gtk_widget_get_native(widget));
  g_autoptr(GdkTexture) texture = gsk_renderer_render_texture(renderer, node, &bounds);
  g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(texture);

  assert_ok(image = mien_image_new_from_bytes(png, &error));
  return image;
}

gboolean
window_shows_still(gpointer widget, const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienImage) shown = window_capture(widget);
  g_autoptr(MienImage) still = support_render(character, mien_image_get_height(shown));

  return support_images_match(still, shown, TOLERANCE);
}
