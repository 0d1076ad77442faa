#include "parts.h"

TestSuite(paintable, .init = window_init_gtk);

static GtkWidget *
new_image(gpointer paintable)
{
  return g_object_new(GTK_TYPE_IMAGE, "paintable", paintable, "pixel-size", 64, NULL);
}

static MienGtkPaintable *
new_paintable(void)
{
  return g_object_new(MIEN_GTK_TYPE_PAINTABLE, "key", "ada", "state", "thinking", NULL);
}

Test(paintable, without_a_widget_it_is_a_still_of_any_size)
{
  g_autoptr(MienGtkPaintable) paintable = new_paintable();
  GtkWidget *image = new_image(paintable);

  window_show(image);
  cr_assert(window_shows_still(image, "key=ada state=thinking"));
  g_object_set(paintable, "state", "error", NULL);
  cr_assert(window_shows_still(image, "key=ada state=error"));
  wait_until(window_is_asleep());
}

Test(paintable, with_a_widget_it_lives)
{
  g_autoptr(MienGtkPaintable) paintable = new_paintable();
  GtkWidget *image = new_image(paintable);
  guint redraws = 0;

  window_show(image);
  window_count(paintable, "invalidate-contents", &redraws);
  mien_gtk_paintable_set_widget(paintable, image);
  wait_until(redraws > 5 && !window_shows_still(image, "key=ada state=thinking"));

  mien_gtk_paintable_set_widget(paintable, NULL);
  cr_assert(window_shows_still(image, "key=ada state=thinking"));
  wait_until(window_is_asleep());
}

Test(paintable, is_square_and_its_current_image_stays)
{
  g_autoptr(MienGtkPaintable) paintable = new_paintable();
  guint resizes = 0;

  window_count(paintable, "invalidate-size", &resizes);
  g_object_set(paintable, "size", 64, NULL);
  cr_assert_eq(resizes, 1);
  cr_assert_eq(gdk_paintable_get_intrinsic_height(GDK_PAINTABLE(paintable)), 64);
  cr_assert_eq(gdk_paintable_get_intrinsic_aspect_ratio(GDK_PAINTABLE(paintable)), 1);

  g_autoptr(GdkPaintable) current = gdk_paintable_get_current_image(GDK_PAINTABLE(paintable));
  GtkWidget *image = new_image(current);

  g_object_set(paintable, "key", "grace", NULL);
  window_show(image);
  cr_assert(window_shows_still(image, "key=ada state=thinking"));
}

Test(paintable, fits_in_a_circle_on_request)
{
  g_autoptr(MienGtkPaintable) paintable = new_paintable();
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);
  GtkWidget *image = new_image(paintable);

  window_show(image);
  for (char **state = states; *state; state++) {
    g_object_set(paintable, "circle", TRUE, "state", *state, NULL);

    g_autoptr(MienImage) shown = window_capture(image);
    for (int i = 0; i < 64 * 64; i++) {
      int x = i % 64;
      int y = i / 64;

      if ((x - 31.5) * (x - 31.5) + (y - 31.5) * (y - 31.5) > 32.5 * 32.5)
        cr_assert_eq(support_pixel(shown, x, y)[3], 0, "%s at %d, %d", *state, x, y);
    }
  }
}

Test(paintable, labels_its_widget_while_it_has_a_name)
{
  g_autoptr(MienGtkPaintable) paintable = new_paintable();
  g_autoptr(GtkWidget) image = g_object_ref_sink(new_image(paintable));

  gtk_accessible_update_property(GTK_ACCESSIBLE(image), GTK_ACCESSIBLE_PROPERTY_LABEL, "Ours", -1);
  g_object_set(paintable, "widget", image, "count", 2, NULL);
  assert_accessible(image, LABEL, "Ours");
  mien_gtk_paintable_set_display_name(paintable, "Ada");
  assert_accessible(image, LABEL, "Ada: Thinking, 2 unread");
  mien_gtk_paintable_set_widget(paintable, NULL);
  cr_assert_not(
      gtk_test_accessible_has_property(GTK_ACCESSIBLE(image), GTK_ACCESSIBLE_PROPERTY_LABEL));
}

static MienImage *
send_icon(MienGtkPaintable *paintable)
{
  g_autoptr(GIcon) icon = NULL;
  MienImage *image = NULL;

  assert_ok(icon = mien_gtk_actor_create_icon(MIEN_GTK_ACTOR(paintable), &error));

  g_autoptr(GVariant) sent = g_icon_serialize(icon);
  g_autoptr(GIcon) received = g_icon_deserialize(sent);
  assert_ok(image =
                mien_image_new_from_bytes(g_bytes_icon_get_bytes(G_BYTES_ICON(received)), &error));
  return image;
}

Test(paintable, its_icon_can_be_sent_in_a_notification)
{
  g_autoptr(MienGtkPaintable) paintable = new_paintable();
  g_autoptr(MienImage) thinking = send_icon(paintable);

  cr_assert_eq(support_pixel(thinking, 2, 2)[3], 0);
  cr_assert_eq(support_pixel(thinking, 96, 2)[3], 255);
  g_object_set(paintable, "state", "error", NULL);

  g_autoptr(MienImage) failed = send_icon(paintable);
  cr_assert_not(support_images_match(thinking, failed, 8));
  g_object_set(paintable, "key", "grace", NULL);

  g_autoptr(MienImage) other = send_icon(paintable);
  cr_assert_not(support_images_match(failed, other, 8));
}

Test(paintable, outlives_its_widget)
{
  MienGtkPaintable *paintable = new_paintable();
  GtkWidget *image = g_object_ref_sink(new_image(paintable));

  g_object_set(paintable, "widget", image, "display-name", "Ada", NULL);
  gtk_window_destroy(window_show(image));
  g_assert_finalize_object(image);
  cr_assert_null(mien_gtk_paintable_get_widget(paintable));
  g_object_set(paintable, "state", "working", NULL);
  window_set_animations(FALSE);
  g_assert_finalize_object(paintable);
}

Test(paintable, is_outlived_by_its_widget)
{
  MienGtkPaintable *paintable = new_paintable();
  GtkWidget *image = new_image(paintable);

  g_object_set(paintable, "widget", image, "follows-pointer", TRUE, "reacts-to-click", TRUE, NULL);

  GtkWindow *window = window_show(image);
  wait_until(window_is_ticking(image));
  gtk_image_clear(GTK_IMAGE(image));
  g_assert_finalize_object(paintable);
  cr_assert_not(window_is_ticking(image));
  window_set_animations(FALSE);
  gtk_window_destroy(window);
}

Test(paintable, goes_with_a_widget_that_holds_it)
{
  MienGtkPaintable *paintable = new_paintable();
  GtkWidget *image = new_image(paintable);

  mien_gtk_paintable_set_widget(paintable, image);
  g_object_add_weak_pointer(G_OBJECT(paintable), (gpointer *)&paintable);
  g_object_unref(paintable);
  gtk_window_destroy(window_show(image));
  cr_assert_null(paintable);
}

Test(paintable, builder_makes_one)
{
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_string("<interface><object class='GtkImage' id='image'>"
                                  "  <property name='pixel-size'>64</property>"
                                  "  <property name='paintable'><object class='MienGtkPaintable'>"
                                  "    <property name='widget'>image</property>"
                                  "    <property name='animation'>never</property>"
                                  "    <property name='shape'>cat</property>"
                                  "  </object></property>"
                                  "</object></interface>",
                                  -1);
  GObject *image = gtk_builder_get_object(builder, "image");

  window_show(image);
  cr_assert(window_shows_still(image, "shape=cat"));
}
