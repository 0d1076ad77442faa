#include "paint/png-file.h"

#include <png.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"

/* Deflate packs 1032 bytes into one at best, and a byte holds eight pixels at most. */
#define MOST_PIXELS_A_BYTE (1032 * 8)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(png_image, png_image_free)

static gboolean
fail_broken(const char *source, const char *cause, GError **error)
{
  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: broken PNG: %s", source, cause);
}

static gboolean
read_header(png_image *header, GBytes *png, const char *source, GError **error)
{
  gsize length;
  const guint8 *data = g_bytes_get_data(png, &length);

  if (length < 8 || png_sig_cmp(data, 0, 8) != 0)
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: not a PNG file", source);
  if (length < 24 || memcmp(data + 12, "IHDR", 4) != 0)
    return fail_broken(source, "it has no header", error);

  /* libpng calls a side of over a million invalid, and does not say why. */
  png_uint_32 width = png_get_uint_32(data + 16);
  png_uint_32 height = png_get_uint_32(data + 20);
  if (MAX(width, height) > MIEN_MAX_INPUT_SIDE)
    return mien_fail(error, MIEN_ERROR_LIMIT, "%s: %u x %u is over the limit of %d px a side",
                     source, width, height, MIEN_MAX_INPUT_SIDE);
  if (!png_image_begin_read_from_memory(header, data, length))
    return fail_broken(source, header->message, error);
  if (width * height / MOST_PIXELS_A_BYTE > length)
    return fail_broken(source, "too short for the size that it claims", error);
  return TRUE;
}

MienImage *
mien_png_decode(GBytes *png, const char *source, GError **error)
{
  g_auto(png_image) header = { .version = PNG_IMAGE_VERSION };
  guint8 *pixels;

  if (!read_header(&header, png, source, error))
    return NULL;

  g_autoptr(MienImage) image =
      mien_image_allocate((int)header.width, (int)header.height, &pixels, error);
  if (!image)
    return NULL;

  header.format = PNG_FORMAT_RGBA;
  /* libpng would take an untagged 16-bit file for linear light, as no viewer does. */
  header.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (!png_image_finish_read(&header, NULL, pixels, 0, NULL)) {
    fail_broken(source, header.message, error);
    return NULL;
  }
  return g_steal_pointer(&image);
}

GBytes *
mien_png_encode(const MienImage *image, GError **error)
{
  g_auto(png_image) header = {
    .version = PNG_IMAGE_VERSION,
    .width = (png_uint_32)image->width,
    .height = (png_uint_32)image->height,
    .format = PNG_FORMAT_RGBA,
    /* Flat colors are also smaller without filters; gradients are larger. */
    .flags = PNG_IMAGE_FLAG_FAST,
  };
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(header);
  g_autofree guint8 *data = g_try_malloc(length);

  if (!data || !png_image_write_to_memory(&header, data, &length, FALSE,
                                          mien_image_pixel(image, 0, 0), 0, NULL)) {
    mien_fail(error, MIEN_ERROR_LIMIT, "cannot encode %d x %d pixels as PNG: %s", image->width,
              image->height, data ? header.message : "not enough memory");
    return NULL;
  }
  return g_bytes_new(data, length);
}
