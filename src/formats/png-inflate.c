#include "formats/png-inflate.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "base/memory.h"

#define SIGNATURE_BYTES 8
/* Its length, its type and its CRC. */
#define CHUNK_FRAME_BYTES 12

/* One pixel's, and as many again that mean nothing. */
typedef gint16 Channels __attribute__((vector_size(16)));
typedef guint8 ChannelBytes __attribute__((vector_size(8)));

/* The bodies of the first run of IDAT chunks, up to any that is damaged. */
static GByteArray *
join_data(GBytes *png)
{
  gsize size;
  const guint8 *file = g_bytes_get_data(png, &size);
  GByteArray *stream = g_byte_array_sized_new((guint)size);

  for (gsize at = SIGNATURE_BYTES; size - at >= CHUNK_FRAME_BYTES;) {
    guint32 length = png_get_uint_32(file + at);
    const guint8 *type = file + at + 4;
    const guint8 *body = type + 4;

    if (length > size - at - CHUNK_FRAME_BYTES)
      break;
    if (memcmp(type, "IDAT", 4) == 0 &&
        libdeflate_crc32(0, type, length + 4) == png_get_uint_32(body + length))
      g_byte_array_append(stream, body, length);
    else if (memcmp(type, "IDAT", 4) == 0 || stream->len > 0)
      break;
    at += length + CHUNK_FRAME_BYTES;
  }
  return stream;
}

static gboolean
inflate_data(GBytes *png, guint8 *rows, gsize size)
{
  g_autoptr(GByteArray) stream = join_data(png);
  struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
  gboolean is_whole =
      decompressor && libdeflate_zlib_decompress(decompressor, stream->data, stream->len, rows,
                                                 size, NULL) == LIBDEFLATE_SUCCESS;

  libdeflate_free_decompressor(decompressor);
  return is_whole;
}

static inline Channels
load_pixel(const guint8 *pixel)
{
  ChannelBytes bytes = { 0 };

  memcpy(&bytes, pixel, MIEN_PIXEL_BYTES);
  return __builtin_convertvector(bytes, Channels);
}

static inline Channels
choose(Channels condition, Channels yes, Channels no)
{
  return (condition & yes) | (~condition & no);
}

static inline Channels
absolute(Channels channels)
{
  return (channels ^ channels >> 15) - (channels >> 15);
}

/* Whichever is nearest to left + up - corner. */
static inline Channels
paeth(Channels left, Channels up, Channels corner)
{
  Channels from_left = absolute(up - corner);
  Channels from_up = absolute(left - corner);
  Channels from_corner = absolute(left + up - 2 * corner);

  return choose((from_left > from_up) | (from_left > from_corner),
                choose(from_up > from_corner, corner, up), left);
}

static void
unfilter(guint8 filter, guint8 *row, const guint8 *above, gsize length)
{
  Channels left = { 0 };
  Channels corner = { 0 };

  for (gsize i = 0; i < length; i += MIEN_PIXEL_BYTES) {
    Channels up = above ? load_pixel(above + i) : (Channels){ 0 };
    Channels guess = filter == PNG_FILTER_VALUE_PAETH ? paeth(left, up, corner)
                     : filter == PNG_FILTER_VALUE_AVG ? (left + up) >> 1
                     : filter == PNG_FILTER_VALUE_UP  ? up
                                                      : left;

    left = (load_pixel(row + i) + guess) & 0xff;
    corner = up;

    ChannelBytes bytes = __builtin_convertvector(left, ChannelBytes);
    memcpy(row + i, &bytes, MIEN_PIXEL_BYTES);
  }
}

/* Each row starts with the number of its filter. They close up over those. */
static gboolean
unfilter_rows(guint8 *rows, gsize length, gsize count)
{
  for (gsize y = 0; y < count; y++) {
    guint8 *row = rows + y * length;
    guint8 filter = row[y];

    if (filter >= PNG_FILTER_VALUE_LAST)
      return FALSE;
    memmove(row, row + y + 1, length);
    if (filter != PNG_FILTER_VALUE_NONE)
      unfilter(filter, row, y > 0 ? row - length : NULL, length);
  }
  return TRUE;
}

MienImage *
mien_png_inflate(GBytes *png, int width, int height)
{
  gsize length = (gsize)width * MIEN_PIXEL_BYTES;
  gsize count = (gsize)height;
  g_autofree guint8 *rows = mien_try_malloc_to_fill(count, length + 1);

  if (!rows || !inflate_data(png, rows, count * (length + 1)) ||
      !unfilter_rows(rows, length, count))
    return NULL;

  g_autoptr(GBytes) pixels = g_bytes_new_take(g_steal_pointer(&rows), count * length);
  return mien_image_new(width, height, pixels, NULL);
}
