#include "formats/image-file.h"

#include <string.h>

#include "base/file.h"
#include "base/limit.h"
#include "formats/pixbuf.h"
#include "formats/png-file.h"
#include "raster/reducer.h"

/* EXIF's orientations from 5 up store columns as rows. */
static MienImage *
turn_upright(const MienImage *stored, int orientation, GError **error)
{
  gboolean is_transposed = orientation >= 5;
  gboolean is_from_right = strchr("2378", '0' + orientation) != NULL;
  gboolean is_from_bottom = strchr("3467", '0' + orientation) != NULL;
  guint8 *pixel;
  MienImage *image =
      mien_image_allocate(is_transposed ? stored->height : stored->width,
                          is_transposed ? stored->width : stored->height, &pixel, error);

  for (int y = 0; image && y < image->height; y++) {
    for (int x = 0; x < image->width; x++, pixel += MIEN_PIXEL_BYTES) {
      int column = is_transposed ? y : x;
      int row = is_transposed ? x : y;

      memcpy(pixel,
             mien_image_pixel(stored, is_from_right ? stored->width - 1 - column : column,
                              is_from_bottom ? stored->height - 1 - row : row),
             MIEN_PIXEL_BYTES);
    }
  }
  return image;
}

MienImage *
mien_image_decode(GBytes *file, const char *source, int side, GError **error)
{
  g_auto(MienImageHeader) header = { 0 };

  if (!mien_image_header_read(&header, file, source, error))
    return NULL;

  int divisor = mien_side_divisor(MIN(header.width, header.height), side);
  g_autoptr(MienImage) stored = header.type == MIEN_IMAGE_PNG
                                    ? mien_png_decode_reduced(file, divisor, source, error)
                                    : mien_pixbuf_decode(&header, divisor, source, error);
  if (!stored || header.orientation == 1)
    return g_steal_pointer(&stored);
  return turn_upright(stored, header.orientation, error);
}

/**
 * mien_image_new_from_path:
 * @path: (type filename): a PNG, JPEG or WebP file
 * @error: return location for an error
 *
 * Reads a picture of any color type and depth, and turns it upright by its EXIF orientation. An
 * animation gives its first frame. JPEG and WebP need the `pixbuf` feature.
 *
 * Returns: (transfer full): the image, or `NULL` on error
 */
MienImage *
mien_image_new_from_path(const char *path, GError **error)
{
  g_return_val_if_fail(path != NULL, NULL);

  g_autoptr(GBytes) file = mien_file_read(path, MIEN_MAX_IMAGE_FILE_BYTES, error);
  g_autofree char *name = g_filename_display_name(path);

  return file ? mien_image_decode(file, name, G_MAXINT, error) : NULL;
}

/**
 * mien_image_new_from_bytes:
 * @png: the contents of a PNG file, or of a JPEG or WebP one
 * @error: return location for an error
 *
 * Reads a picture from memory, as [ctor@Image.new_from_path] does from a file.
 *
 * Returns: (transfer full): the image, or `NULL` on error
 */
MienImage *
mien_image_new_from_bytes(GBytes *png, GError **error)
{
  g_return_val_if_fail(png != NULL, NULL);

  return mien_image_decode(png, "image", G_MAXINT, error);
}

/**
 * mien_image_new_from_resource:
 * @resource_path: the path of a PNG, JPEG or WebP file in a registered `GResource`
 * @error: return location for an error
 *
 * Reads a picture from a resource, as [ctor@Image.new_from_path] does from a file.
 *
 * Returns: (transfer full): the image, or `NULL` on error
 */
MienImage *
mien_image_new_from_resource(const char *resource_path, GError **error)
{
  g_return_val_if_fail(resource_path != NULL, NULL);

  g_autoptr(GBytes) file = mien_file_read_resource(resource_path, MIEN_MAX_IMAGE_FILE_BYTES, error);

  return file ? mien_image_decode(file, resource_path, G_MAXINT, error) : NULL;
}
