#include "formats/png-file.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"
#include "formats/format.h"
#include "formats/png-inflate.h"
#include "raster/reducer.h"

/* Deflate packs 1032 bytes into one at best. */
#define MOST_BITS_A_BYTE ((guint64)1032 * 8)
/* Flat art packs nearly as well at the fastest level, with no filter. */
#define LEVEL 1
#define SRGB_GAMMA 45455

/* libpng's simplified API would be shorter, but it garbles interlaced 16-bit files. */
typedef struct {
  const char *source;
  GError **error;
  const guint8 *unread;
  gsize unread_length;
  png_structp png;
  png_infop info;
  int width, height;
  gboolean is_animated;
} Reader;

static void
reader_clear(Reader *reader)
{
  png_destroy_read_struct(&reader->png, &reader->info, NULL);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static gboolean
fail_broken(const Reader *reader, const char *cause)
{
  return mien_fail(reader->error, MIEN_ERROR_INVALID_DATA, "%s: broken PNG: %s", reader->source,
                   cause);
}

static gboolean
fail_memory(const Reader *reader)
{
  return mien_fail(reader->error, MIEN_ERROR_LIMIT, "%s: not enough memory", reader->source);
}

static void
on_error(png_structp png, const char *message)
{
  fail_broken(png_get_error_ptr(png), message);
  png_longjmp(png, 1);
}

static void
ignore_warning(png_structp png, const char *message)
{
}

static void
on_read(png_structp png, png_bytep data, size_t length)
{
  Reader *reader = png_get_io_ptr(png);

  if (length > reader->unread_length)
    png_error(png, "it is cut short");
  memcpy(data, reader->unread, length);
  reader->unread += length;
  reader->unread_length -= length;
  reader->is_animated |= png_get_io_chunk_type(png) == png_get_uint_32((png_const_bytep) "acTL");
}

static gboolean
read_info(Reader *reader)
{
  reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, on_error, ignore_warning);
  reader->info = png_create_info_struct(reader->png);
  if (!reader->info)
    return fail_memory(reader);
  if (setjmp(png_jmpbuf(reader->png)))
    return FALSE;

  png_set_read_fn(reader->png, reader, on_read);
  png_set_benign_errors(reader->png, TRUE);
  /* Text and profiles would be unpacked for nothing. */
  png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                              (png_const_bytep) "gAMA\0sRGB", 2);
  png_read_info(reader->png, reader->info);
  return TRUE;
}

static gboolean
read_header(Reader *reader, GBytes *png)
{
  gsize length;
  const guint8 *data = g_bytes_get_data(png, &length);

  if (length < 8 || png_sig_cmp(data, 0, 8) != 0) {
    mien_fail(reader->error, MIEN_ERROR_INVALID_DATA, "%s: not a PNG file", reader->source);
    mien_file_type_explain(png, reader->source, "a PNG picture", reader->error);
    return FALSE;
  }
  if (length < 24 || memcmp(data + 12, "IHDR", 4) != 0)
    return fail_broken(reader, "it has no header");

  /* libpng calls a side of over a million invalid, and does not say why. */
  png_uint_32 width = png_get_uint_32(data + 16);
  png_uint_32 height = png_get_uint_32(data + 20);
  if (MAX(width, height) > MIEN_MAX_INPUT_SIDE)
    return mien_fail(reader->error, MIEN_ERROR_LIMIT,
                     "%s: %u x %u is over the limit of %d px a side", reader->source, width, height,
                     MIEN_MAX_INPUT_SIDE);

  reader->width = (int)width;
  reader->height = (int)height;
  reader->unread = data;
  reader->unread_length = length;
  if (!read_info(reader))
    return FALSE;

  guint64 bits = (guint64)png_get_bit_depth(reader->png, reader->info) *
                 png_get_channels(reader->png, reader->info);
  if (bits * width * height / MOST_BITS_A_BYTE > length)
    return fail_broken(reader, "too short for the size that it claims");
  return TRUE;
}

/* libpng can scale to 8 bits, but its gamma correction is then coarse in dark colors. */
static void
narrow(guint8 *samples, gsize count)
{
  for (gsize i = 0; i < count; i++)
    samples[i] = (guint8)((png_get_uint_16(samples + 2 * i) + 128) / 257);
}

/* `rows` has room for one row of 16-bit RGBA, or for all of them if the file is interlaced. */
static gboolean
read_pixels(const Reader *reader, guint8 *rows, MienReducer *reducer)
{
  if (setjmp(png_jmpbuf(reader->png)))
    return FALSE;

  png_set_expand(reader->png);
  png_set_gray_to_rgb(reader->png);
  png_set_add_alpha(reader->png, 0xffff, PNG_FILLER_AFTER);
  png_set_alpha_mode(reader->png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);

  int passes = png_set_interlace_handling(reader->png);
  png_read_update_info(reader->png, reader->info);

  gsize stride = passes > 1 ? png_get_rowbytes(reader->png, reader->info) : 0;
  for (int pass = 1; pass <= passes; pass++) {
    for (int y = 0; y < reader->height; y++) {
      guint8 *row = rows + (gsize)y * stride;

      png_read_row(reader->png, row, NULL);
      if (pass < passes)
        continue;
      if (png_get_bit_depth(reader->png, reader->info) == 16)
        narrow(row, (gsize)reader->width * MIEN_PIXEL_BYTES);
      mien_reducer_add_row(reducer, row);
    }
  }
  return TRUE;
}

/* Whether it stores pixels as an image does. */
static gboolean
is_plain(const Reader *reader)
{
  png_fixed_point gamma = SRGB_GAMMA;

  png_get_gAMA_fixed(reader->png, reader->info, &gamma);
  return png_get_color_type(reader->png, reader->info) == PNG_COLOR_TYPE_RGB_ALPHA &&
         png_get_bit_depth(reader->png, reader->info) == 8 &&
         png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE &&
         gamma == SRGB_GAMMA && !reader->is_animated;
}

gboolean
mien_png_read_size(GBytes *png, const char *source, int *width, int *height, GError **error)
{
  g_auto(Reader) reader = { .source = source, .error = error };

  if (!read_header(&reader, png))
    return FALSE;
  *width = reader.width;
  *height = reader.height;
  return TRUE;
}

MienImage *
mien_png_decode_reduced(GBytes *png, int divisor, const char *source, GError **error)
{
  g_auto(Reader) reader = { .source = source, .error = error };
  g_auto(MienReducer) reducer = { 0 };

  if (!read_header(&reader, png))
    return NULL;

  /* If this fails, libpng forgives the fault or names it. */
  MienImage *image =
      divisor == 1 && is_plain(&reader) ? mien_png_inflate(png, reader.width, reader.height) : NULL;
  if (image)
    return image;
  if (!mien_reducer_init(&reducer, reader.width, reader.height, divisor, error)) {
    g_prefix_error(error, "%s: ", source);
    return NULL;
  }
  if (reader.is_animated && divisor == 1)
    reducer.image->apng = g_bytes_ref(png);

  gboolean is_interlaced = png_get_interlace_type(reader.png, reader.info) != PNG_INTERLACE_NONE;
  gsize pixel_bytes = png_get_bit_depth(reader.png, reader.info) == 16 ? 8 : 4;
  g_autofree guint8 *rows =
      g_try_malloc0_n(is_interlaced ? (gsize)reader.height : 1, (gsize)reader.width * pixel_bytes);
  gboolean is_read = rows ? read_pixels(&reader, rows, &reducer) : fail_memory(&reader);
  return is_read ? g_steal_pointer(&reducer.image) : NULL;
}

MienImage *
mien_png_decode(GBytes *png, const char *source, GError **error)
{
  return mien_png_decode_reduced(png, 1, source, error);
}

void
mien_png_add_chunk(GByteArray *png, const void *type, const void *body, gsize length)
{
  guint8 number[4];

  png_save_uint_32(number, (guint32)length);
  g_byte_array_append(png, number, sizeof number);
  g_byte_array_append(png, type, 4);
  g_byte_array_append(png, body, (guint)length);
  png_save_uint_32(number, libdeflate_crc32(0, png->data + png->len - length - 4, length + 4));
  g_byte_array_append(png, number, sizeof number);
}

GByteArray *
mien_png_begin(int width, int height, const guint8 *other_header)
{
  static const guint8 signature[] = { 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n' };
  guint8 header[13] = { [8] = 8, [9] = PNG_COLOR_TYPE_RGB_ALPHA };
  GByteArray *png = g_byte_array_append(g_byte_array_new(), signature, sizeof signature);

  if (other_header)
    memcpy(header, other_header, sizeof header);
  png_save_uint_32(header, (guint32)width);
  png_save_uint_32(header + 4, (guint32)height);
  mien_png_add_chunk(png, "IHDR", header, sizeof header);
  return png;
}

gsize
mien_png_copy_rows(guint8 *rows, const MienImage *image, MienArea area)
{
  gsize length = (gsize)mien_extent_length(area.columns) * MIEN_PIXEL_BYTES;

  for (int y = area.rows.first; y < area.rows.end; y++, rows += 1 + length) {
    rows[0] = PNG_FILTER_VALUE_NONE;
    memcpy(rows + 1, mien_image_pixel(image, area.columns.first, y), length);
  }
  return 1 + length;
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

/**
 * mien_image_encode:
 * @self: an image
 * @error: return location for an error
 *
 * Writes the image as a still PNG file in memory.
 *
 * Returns: (transfer full): the file's contents, or `NULL` on error
 */
GBytes *
mien_image_encode(const MienImage *self, GError **error)
{
  g_return_val_if_fail(self != NULL, NULL);

  /* libpng can only write through zlib, which would take most of a still's time. */
  struct libdeflate_compressor *compressor = compressor_of_this_thread();
  gsize length = g_bytes_get_size(self->pixels) + (gsize)self->height;
  gsize most = libdeflate_zlib_compress_bound(NULL, length);
  g_autofree guint8 *rows = g_try_malloc(length);
  g_autofree guint8 *packed = g_try_malloc(most);

  if (!compressor || !rows || !packed) {
    mien_fail(error, MIEN_ERROR_LIMIT, "cannot encode %d x %d pixels as PNG: not enough memory",
              self->width, self->height);
    return NULL;
  }
  mien_png_copy_rows(rows, self, (MienArea){ { 0, self->width }, { 0, self->height } });
  length = libdeflate_zlib_compress(compressor, rows, length, packed, most);
  g_clear_pointer(&rows, g_free);

  GByteArray *png = mien_png_begin(self->width, self->height, NULL);
  mien_png_add_chunk(png, "sRGB", &(guint8){ PNG_sRGB_INTENT_PERCEPTUAL }, 1);
  mien_png_add_chunk(png, "IDAT", packed, length);
  mien_png_add_chunk(png, "IEND", NULL, 0);
  return g_byte_array_free_to_bytes(png);
}

/**
 * mien_image_save:
 * @self: an image
 * @path: (type filename): the file to write
 * @error: return location for an error
 *
 * Writes the image as a still PNG file, atomically.
 *
 * Returns: whether the file was written
 */
gboolean
mien_image_save(const MienImage *self, const char *path, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  g_autoptr(GBytes) png = mien_image_encode(self, error);

  return png && mien_file_write(path, png, error);
}

static GBytes *
encode(const MienPicture *picture, GError **error)
{
  g_autoptr(MienImage) image = mien_picture_render(picture, error);

  return image ? mien_image_encode(image, error) : NULL;
}

const MienFileFormat mien_png_format = { "png", { ".png" }, .encode = encode };
