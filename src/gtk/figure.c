#include "figure.h"

#include <math.h>

/* The share of a circle's width at which an effect in the corner is still inside it. */
#define SIDE_IN_A_CIRCLE 0.76

void
mien_gtk_picture_snapshot(const MienPicture *picture, double scale, GtkSnapshot *snapshot,
                          graphene_point_t origin)
{
  g_autoptr(MienImage) image = mien_picture_render(picture, NULL);

  if (!image)
    return;

  int width = mien_image_get_width(image);
  int height = mien_image_get_height(image);
  g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
      width, height, GDK_MEMORY_R8G8B8A8, mien_image_get_pixels(image), 4 * (gsize)width);

  gtk_snapshot_append_texture(
      snapshot, texture,
      &GRAPHENE_RECT_INIT(origin.x, origin.y, (float)(width / scale), (float)(height / scale)));
}

void
mien_gtk_figure_snapshot(MienGtkDriver *driver, GtkSnapshot *snapshot, graphene_size_t area,
                         double size)
{
  mien_gtk_style_push_keyline(&driver->watch.style, snapshot, size);
  mien_gtk_texture_cache_snapshot(&driver->cache, driver->widget, snapshot, area.width, area.height,
                                  size);
  mien_gtk_style_pop_keyline(&driver->watch.style, snapshot);
}

/* Only a round canvas lets a portrait fill the circle, and keeps its badge and count inside. */
static void
snapshot_portrait(MienGtkDriver *driver, GtkSnapshot *snapshot, graphene_size_t area, int size)
{
  double scale = mien_gtk_scale_of(driver->widget);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  mien_gtk_view_set_size(&driver->view, size);
  mien_canvas_set_circle(canvas, TRUE);
  if (!mien_canvas_set_size(canvas, size, NULL) || !mien_canvas_set_scale(canvas, scale, NULL))
    return;

  g_autoptr(MienPicture) picture = mien_character_snapshot(driver->character, canvas, NULL);
  if (picture)
    mien_gtk_picture_snapshot(picture, scale, snapshot,
                              mien_gtk_snap_to_pixels(driver->widget,
                                                      (area.width - (float)size) / 2,
                                                      (area.height - (float)size) / 2));
}

void
mien_gtk_figure_snapshot_round(MienGtkDriver *driver, GtkSnapshot *snapshot, graphene_size_t area,
                               double size)
{
  const MienPackage *package = mien_gtk_actor_get_package(driver->owner);
  /* As on a round canvas, it is rounded up, which keeps a shape's corner inside. */
  double margin = fmin(ceil(size * (1 - SIDE_IN_A_CIRCLE) / 2), size / 4);

  /* Only a Live2D model has no look. */
  if (package && !mien_package_get_look(package))
    snapshot_portrait(driver, snapshot, area, (int)MIN(size, MIEN_GTK_LARGEST_SIZE));
  else
    mien_gtk_figure_snapshot(driver, snapshot, area, size - 2 * margin);
}
