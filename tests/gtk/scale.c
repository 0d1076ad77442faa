/* Sharpness on a screen whose scale is TEST_SCALE, which may be fractional. */
#include <math.h>

#include "window.h"

TestSuite(scale, .init = window_init_gtk);

static double
expected_scale(void)
{
  return g_ascii_strtod(g_getenv("TEST_SCALE"), NULL);
}

static double
scale_of(GtkWindow *window)
{
  GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
  double scale = gdk_surface_get_scale_factor(surface);

  if (!gtk_check_version(4, 12, 0))
    g_object_get(surface, "scale", &scale, NULL);
  return scale;
}

/* The device pixels of a square of the window, from a corner in device pixels. */
static guint32 *
capture(GtkWindow *window, int corner, int side)
{
  GtkSnapshot *snapshot = gtk_snapshot_new();
  float scale = (float)expected_scale();
  guint32 *pixels = g_new(guint32, (gsize)side * (gsize)side);

  gtk_snapshot_scale(snapshot, scale, scale);
  gtk_widget_snapshot_child(GTK_WIDGET(window), gtk_window_get_child(window), snapshot);

  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
  g_autoptr(GdkTexture) texture = gsk_renderer_render_texture(
      gtk_native_get_renderer(GTK_NATIVE(window)), node,
      &GRAPHENE_RECT_INIT((float)corner, (float)corner, (float)side, (float)side));

  gdk_texture_download(texture, (guchar *)pixels, (gsize)side * sizeof *pixels);
  return pixels;
}

static int
largest_difference(const guint32 *a, const guint32 *b, gsize count)
{
  int largest = 0;

  for (gsize i = 0; i < count * sizeof *a; i++)
    largest = MAX(largest, abs(((const guint8 *)a)[i] - ((const guint8 *)b)[i]));
  return largest;
}

static void
assert_sharp(GtkWidget *widget, int size, int margin)
{
  g_autoptr(MienCharacter) twin = support_character("color=red state=thinking");
  double scale = expected_scale();
  int side = (int)round(size * scale);
  gsize count = (gsize)side * (gsize)side;
  g_autofree guint32 *expected = g_new(guint32, count);

  g_object_set(widget, "margin-start", margin, "margin-top", margin, NULL);

  GtkWindow *window = window_show(widget);
  /* A compositor names the scale after the first frame. */
  wait_until(scale_of(window) == scale);
  window_wait_for_paint(widget);

  g_autofree guint32 *shown = capture(window, (int)round(margin * scale), side);
  mien_character_draw_pixels(twin, expected, side, (gsize)side * sizeof *expected, scale);
  cr_expect_leq(largest_difference(shown, expected, count), 2, "%d px at %d differs by %d", size,
                margin, largest_difference(shown, expected, count));
  gtk_window_destroy(window);
}

static gpointer
new_still(GType type, int size)
{
  return g_object_new(type, "color", "red", "state", "thinking", "size", size, "animation",
                      MIEN_GTK_ANIMATION_MODE_NEVER, NULL);
}

Test(scale, an_avatar_has_the_screens_own_pixels)
{
  for (int size = 32; size <= 33; size++) {
    for (int margin = 0; margin <= 3; margin += 3)
      assert_sharp(new_still(MIEN_GTK_TYPE_AVATAR, size), size, margin);
  }
}

Test(scale, a_paintable_has_the_screens_own_pixels)
{
  for (int margin = 0; margin <= 3; margin += 3) {
    g_autoptr(GdkPaintable) paintable = new_still(MIEN_GTK_TYPE_PAINTABLE, 48);
    GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "paintable", paintable, "pixel-size", 48, NULL);

    g_object_set(paintable, "widget", image, NULL);
    assert_sharp(image, 48, margin);
  }
}
