#include "formats/cairo-output.h"

#include <cairo-pdf.h>

#include "base/error.h"
#include "formats/cairo-sink.h"

static gboolean
fill_surface(cairo_surface_t *surface, const MienScene *scene, double scale, GError **error)
{
  double width = mien_scene_width(scene);
  double height = mien_scene_height(scene);
  cairo_t *cr = cairo_create(surface);

  /* The scene fills the whole pixels that its size was rounded to. */
  cairo_scale(cr, mien_image_side(width, scale) / width, mien_image_side(height, scale) / height);
  mien_cairo_draw_scene(cr, scene, 0, 0);

  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  cairo_surface_finish(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(surface);
  return status == CAIRO_STATUS_SUCCESS ||
         mien_fail(error, MIEN_ERROR_LIMIT, "cannot draw: %s", cairo_status_to_string(status));
}

MienImage *
mien_cairo_render_image(const MienScene *scene, double scale, GError **error)
{
  int width = mien_image_side(mien_scene_width(scene), scale);
  int height = mien_image_side(mien_scene_height(scene), scale);
  guint8 *pixels;
  g_autoptr(MienImage) image = mien_image_allocate(width, height, &pixels, error);

  if (!image)
    return NULL;

  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
      pixels, CAIRO_FORMAT_ARGB32, width, height, width * MIEN_PIXEL_BYTES);
  if (!fill_surface(surface, scene, scale, error))
    return NULL;
  mien_pixels_straighten(pixels, g_bytes_get_size(image->pixels));
  return g_steal_pointer(&image);
}

static cairo_status_t
append_bytes(void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
mien_cairo_write_pdf(const MienScene *scene, double scale, GError **error)
{
  g_autoptr(GByteArray) pdf = g_byte_array_new();
  g_autoptr(cairo_surface_t) surface = cairo_pdf_surface_create_for_stream(
      append_bytes, pdf, mien_image_side(mien_scene_width(scene), scale),
      mien_image_side(mien_scene_height(scene), scale));

  /* Cairo would read the clock for this, and no two files would be the same. */
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");
  if (!fill_surface(surface, scene, scale, error))
    return NULL;
  return g_byte_array_free_to_bytes(g_steal_pointer(&pdf));
}
