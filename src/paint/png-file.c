#include "paint/png-file.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "base/limit.h"
#include "paint/deflate.h"

/* Deflate packs 1032 bytes into one at best, and a byte holds eight pixels at most. */
#define MOST_PIXELS_A_BYTE (1032 * 8)
#define FIRST_ROOM 4096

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

/* A GByteArray would abort where there is not the memory. */
typedef struct {
  guint8 *data;
  gsize length, room;
  gboolean has_failed;
} File;

static void
append(File *file, const void *bytes, gsize length)
{
  if (!file->has_failed && length > file->room - file->length) {
    gsize room = MAX(2 * (file->length + length), FIRST_ROOM);
    guint8 *data = g_try_realloc(file->data, room);

    if (data)
      *file = (File){ data, file->length, room, FALSE };
    else
      file->has_failed = TRUE;
  }
  if (file->has_failed || length == 0)
    return;
  memcpy(file->data + file->length, bytes, length);
  file->length += length;
}

static void
append_chunk(File *file, const char *type, const guint8 *body, gsize length)
{
  guint32 size = GUINT32_TO_BE((guint32)length);
  uLong crc = crc32_z(crc32_z(0, (const guint8 *)type, 4), body, length);
  guint32 checksum = GUINT32_TO_BE((guint32)crc);

  append(file, &size, sizeof size);
  append(file, type, 4);
  append(file, body, length);
  append(file, &checksum, sizeof checksum);
}

static void
append_pixel_chunk(const guint8 *bytes, gsize length, gpointer file)
{
  append_chunk(file, "IDAT", bytes, length);
}

GBytes *
mien_png_encode(const MienImage *image, GError **error)
{
  guint8 header[13] = { [8] = 8, [9] = PNG_COLOR_TYPE_RGB_ALPHA };
  File file = { 0 };

  png_save_uint_32(header, (guint32)image->width);
  png_save_uint_32(header + 4, (guint32)image->height);
  append(&file, MIEN_PNG_SIGNATURE, strlen(MIEN_PNG_SIGNATURE));
  append_chunk(&file, "IHDR", header, sizeof header);
  append_chunk(&file, "sRGB", &(guint8){ PNG_sRGB_INTENT_PERCEPTUAL }, 1);
  mien_deflate_image(image, append_pixel_chunk, &file);
  append_chunk(&file, "IEND", (const guint8 *)"", 0);

  if (file.has_failed) {
    g_free(file.data);
    mien_fail(error, MIEN_ERROR_LIMIT, "cannot encode %d x %d pixels as PNG: not enough memory",
              image->width, image->height);
    return NULL;
  }
  return g_bytes_new_take(g_realloc(file.data, file.length), file.length);
}
