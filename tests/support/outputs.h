/* Files and reference pixels straight from a scene, at `scale` times its size. */
#pragma once

#include "formats/cairo-sink.h"
#include "formats/picture.h"
#include "raster/image.h"

static inline GBytes *
scene_to_svg(const MienScene *scene, double scale, const char *id_prefix)
{
  return mien_picture_encode(
      &(MienPicture){ (MienScene *)scene, .scale = scale, .id_prefix = (char *)id_prefix },
      MIEN_PICTURE_FORMAT_SVG, NULL);
}

static inline GBytes *
scene_to_pdf(const MienScene *scene, double scale, GError **error)
{
  return mien_picture_encode(&(MienPicture){ (MienScene *)scene, .scale = scale },
                             MIEN_PICTURE_FORMAT_PDF, error);
}

/* Returns NULL if Cairo fails. */
static inline MienImage *
scene_through_cairo(const MienScene *scene, double scale)
{
  int width = mien_image_side(mien_scene_width(scene), scale);
  int height = mien_image_side(mien_scene_height(scene), scale);
  guint8 *pixels;
  g_autoptr(MienImage) image = mien_image_allocate(width, height, &pixels, NULL);
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
      pixels, CAIRO_FORMAT_ARGB32, width, height, width * MIEN_PIXEL_BYTES);
  g_autoptr(cairo_t) cr = cairo_create(surface);

  cairo_scale(cr, width / mien_scene_width(scene), height / mien_scene_height(scene));
  mien_cairo_draw_scene(cr, scene, 0, 0);
  cairo_surface_flush(surface);
  mien_pixels_straighten(pixels, g_bytes_get_size(image->pixels));
  return cairo_status(cr) == CAIRO_STATUS_SUCCESS ? g_steal_pointer(&image) : NULL;
}
