#include <cairo-pdf.h>

#include "base/error.h"
#include "formats/cairo-sink.h"
#include "formats/format.h"

static cairo_status_t
append_bytes(void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static GBytes *
encode(const MienPicture *picture, GError **error)
{
  const MienScene *scene = picture->scene;
  int width = mien_image_side(mien_scene_width(scene), picture->scale);
  int height = mien_image_side(mien_scene_height(scene), picture->scale);
  g_autoptr(GByteArray) pdf = g_byte_array_new();
  g_autoptr(cairo_surface_t) surface =
      cairo_pdf_surface_create_for_stream(append_bytes, pdf, width, height);
  g_autoptr(cairo_t) cr = cairo_create(surface);

  /* Cairo would read the clock for this, and no two files would be the same. */
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");
  /* The scene fills the whole points that its size was rounded to. */
  cairo_scale(cr, width / mien_scene_width(scene), height / mien_scene_height(scene));
  mien_cairo_draw_scene(cr, scene, 0, 0);
  cairo_surface_finish(surface);

  cairo_status_t status = cairo_status(cr) ? cairo_status(cr) : cairo_surface_status(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes(g_steal_pointer(&pdf));
  mien_fail(error, MIEN_ERROR_LIMIT, "cannot draw: %s", cairo_status_to_string(status));
  return NULL;
}

const MienFileFormat mien_pdf_format = { "pdf", { ".pdf" }, .encode = encode };
