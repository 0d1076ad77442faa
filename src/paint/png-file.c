#include "paint/png-file.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"

/* Deflate packs 1032 bytes into one at best. */
#define MOST_BITS_A_BYTE ((guint64)1032 * 8)
/* Flat art packs nearly as well at the fastest level, with no filter. */
#define LEVEL 1
/* A chunk's length and type come before its body, and its checksum after. */
#define CHUNK_HEAD 8
#define CHUNK_TAIL 4
#define ROOM_BESIDE_PIXELS 128

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(png_image, png_image_free)

static gboolean
fail_broken(const char *source, const char *cause, GError **error)
{
  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: broken PNG: %s", source, cause);
}

static guint64
count_bits(guint8 depth, guint8 color_type)
{
  guint64 colors = (color_type & ~PNG_COLOR_MASK_ALPHA) == PNG_COLOR_TYPE_RGB ? 3 : 1;

  return depth * (colors + ((color_type & PNG_COLOR_MASK_ALPHA) != 0));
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
  if (count_bits(data[24], data[25]) * width * height / MOST_BITS_A_BYTE > length)
    return fail_broken(source, "too short for the size that it claims", error);
  return TRUE;
}

gboolean
mien_png_count_pixels(GBytes *png, const char *source, gsize *count, GError **error)
{
  g_auto(png_image) header = { .version = PNG_IMAGE_VERSION };

  if (!read_header(&header, png, source, error))
    return FALSE;
  *count = (gsize)header.width * header.height;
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
  if (!image) {
    g_prefix_error(error, "%s: ", source);
    return NULL;
  }

  header.format = PNG_FORMAT_RGBA;
  /* libpng would take an untagged 16-bit file for linear light, as no viewer does. */
  header.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (!png_image_finish_read(&header, NULL, pixels, 0, NULL)) {
    fail_broken(source, header.message, error);
    return NULL;
  }
  return g_steal_pointer(&image);
}

/* Frames a body that is in its place already, and returns the chunk's end. */
static guint8 *
close_chunk(guint8 *chunk, const char *type, gsize length)
{
  png_save_uint_32(chunk, (guint32)length);
  memcpy(chunk + 4, type, 4);
  png_save_uint_32(chunk + CHUNK_HEAD + length, libdeflate_crc32(0, chunk + 4, 4 + length));
  return chunk + CHUNK_HEAD + length + CHUNK_TAIL;
}

static guint8 *
write_header(guint8 *file, const MienImage *image)
{
  static const guint8 signature[8] = MIEN_PNG_SIGNATURE;
  guint8 header[13] = { [8] = 8, [9] = PNG_COLOR_TYPE_RGB_ALPHA };
  guint8 *chunk = file + sizeof signature;

  memcpy(file, signature, sizeof signature);
  png_save_uint_32(header, (guint32)image->width);
  png_save_uint_32(header + 4, (guint32)image->height);
  memcpy(chunk + CHUNK_HEAD, header, sizeof header);
  chunk = close_chunk(chunk, "IHDR", sizeof header);
  chunk[CHUNK_HEAD] = PNG_sRGB_INTENT_PERCEPTUAL;
  return close_chunk(chunk, "sRGB", 1);
}

static void
write_rows(guint8 *rows, const MienImage *image)
{
  gsize length = (gsize)image->width * MIEN_PIXEL_BYTES;

  for (int y = 0; y < image->height; y++, rows += 1 + length) {
    rows[0] = PNG_FILTER_VALUE_NONE;
    memcpy(rows + 1, mien_image_pixel(image, 0, y), length);
  }
}

/* Setting one up takes as long as packing a small picture. NULL if there is not the memory. */
static struct libdeflate_compressor *
compressor_of_this_thread(void)
{
  static GPrivate key = G_PRIVATE_INIT((GDestroyNotify)libdeflate_free_compressor);

  if (!g_private_get(&key))
    g_private_set(&key, libdeflate_alloc_compressor(LEVEL));
  return g_private_get(&key);
}

/* libpng can only write through zlib, which would take most of a still's time. */
GBytes *
mien_png_encode(const MienImage *image, GError **error)
{
  struct libdeflate_compressor *compressor = compressor_of_this_thread();
  gsize length = g_bytes_get_size(image->pixels) + (gsize)image->height;
  gsize most = libdeflate_zlib_compress_bound(NULL, length);
  g_autofree guint8 *rows = g_try_malloc(length);
  g_autofree guint8 *file = g_try_malloc(most + ROOM_BESIDE_PIXELS);

  if (!compressor || !rows || !file) {
    mien_fail(error, MIEN_ERROR_LIMIT, "cannot encode %d x %d pixels as PNG: not enough memory",
              image->width, image->height);
    return NULL;
  }
  write_rows(rows, image);

  guint8 *chunk = write_header(file, image);
  gsize packed = libdeflate_zlib_compress(compressor, rows, length, chunk + CHUNK_HEAD, most);
  gsize size = (gsize)(close_chunk(close_chunk(chunk, "IDAT", packed), "IEND", 0) - file);

  return g_bytes_new_take(g_realloc(g_steal_pointer(&file), size), size);
}
