/* Writes animated PNG, which libpng has no part of. */
#include <libdeflate.h>
#include <math.h>
#include <png.h>
#include <string.h>

#include "base/error.h"
#include "formats/format.h"
#include "formats/png-file.h"

#define LEVEL 6
#define SEQUENCE_BYTES 4

typedef struct libdeflate_compressor Compressor;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compressor, libdeflate_free_compressor)

typedef struct {
  GByteArray *png; /* the chunks that are yet to go to the output */
  guint32 sequence;
  Compressor *compressor;
  guint8 *rows;      /* has room for a whole frame, as these two do */
  guint8 *packed[2]; /* each starts with room for a sequence number */
} Writer;

typedef struct {
  MienArea area;
  gboolean blends; /* over the last frame, so that what is unchanged can be clear */
} Change;

static gboolean
same_pixel(const guint8 *a, const guint8 *b)
{
  return memcmp(a, b, MIEN_PIXEL_BYTES) == 0;
}

static Change
find_change(const MienImage *previous, const MienImage *frame)
{
  Change change = { MIEN_AREA_EMPTY, TRUE };

  if (!previous)
    return (Change){ { { 0, frame->width }, { 0, frame->height } }, FALSE };

  const guint8 *old = mien_image_pixel(previous, 0, 0);
  const guint8 *pixel = mien_image_pixel(frame, 0, 0);
  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++, old += MIEN_PIXEL_BYTES, pixel += MIEN_PIXEL_BYTES) {
      if (same_pixel(old, pixel))
        continue;
      mien_area_add_pixel(&change.area, x, y);
      change.blends &= pixel[3] == 255;
    }
  }
  /* A frame that changes nothing is still written, so that every tool counts it. */
  if (mien_area_is_empty(change.area))
    mien_area_add_pixel(&change.area, 0, 0);
  return change;
}

static void
add_frame_control(Writer *writer, Change change, double fps)
{
  /* A delay is a fraction of two 16-bit numbers. */
  double numerator = fps == floor(fps) ? 1 : floor(G_MAXUINT16 / fps);
  guint8 control[26] = { [25] = (guint8)change.blends };

  png_save_uint_32(control, writer->sequence++);
  png_save_uint_32(control + 4, (guint32)mien_extent_length(change.area.columns));
  png_save_uint_32(control + 8, (guint32)mien_extent_length(change.area.rows));
  png_save_uint_32(control + 12, (guint32)change.area.columns.first);
  png_save_uint_32(control + 16, (guint32)change.area.rows.first);
  png_save_uint_16(control + 20, (guint)numerator);
  png_save_uint_16(control + 22, (guint)lround(numerator * fps));
  mien_png_add_chunk(writer->png, "fcTL", control, sizeof control);
}

static void
clear_unchanged(guint8 *rows, gsize stride, const MienImage *previous, MienArea area)
{
  for (int y = area.rows.first; y < area.rows.end; y++, rows += stride) {
    const guint8 *old = mien_image_pixel(previous, area.columns.first, y);

    for (gsize i = 1; i < stride; i += MIEN_PIXEL_BYTES, old += MIEN_PIXEL_BYTES) {
      if (same_pixel(rows + i, old))
        memset(rows + i, 0, MIEN_PIXEL_BYTES);
    }
  }
}

static void
subtract_left_neighbors(guint8 *rows, gsize stride, gsize length)
{
  for (guint8 *row = rows; row < rows + length; row += stride) {
    row[0] = PNG_FILTER_VALUE_SUB;
    for (gsize i = stride - 1; i > MIEN_PIXEL_BYTES; i--)
      row[i] = (guint8)(row[i] - row[i - MIEN_PIXEL_BYTES]);
  }
}

static gsize
pack_rows(const Writer *writer, gsize length, guint8 *to)
{
  return libdeflate_zlib_compress(writer->compressor, writer->rows, length, to + SEQUENCE_BYTES,
                                  libdeflate_zlib_compress_bound(NULL, length));
}

static void
add_frame(Writer *writer, const MienImage *previous, const MienImage *frame, double fps)
{
  Change change = find_change(previous, frame);
  gsize stride = mien_png_copy_rows(writer->rows, frame, change.area);
  gsize length = stride * (gsize)mien_extent_length(change.area.rows);

  if (change.blends)
    clear_unchanged(writer->rows, stride, previous, change.area);

  /* Flat colors pack best as they are, and gradients as differences, so this tries both. */
  gsize plain = pack_rows(writer, length, writer->packed[0]);
  subtract_left_neighbors(writer->rows, stride, length);
  gsize filtered = pack_rows(writer, length, writer->packed[1]);
  guint8 *packed = writer->packed[filtered < plain];

  add_frame_control(writer, change, fps);
  if (previous) {
    png_save_uint_32(packed, writer->sequence++);
    mien_png_add_chunk(writer->png, "fdAT", packed, SEQUENCE_BYTES + MIN(plain, filtered));
  } else {
    mien_png_add_chunk(writer->png, "IDAT", packed + SEQUENCE_BYTES, MIN(plain, filtered));
  }
}

static gboolean
write_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  gsize length = (gsize)frames->side * (1 + (gsize)frames->side * MIEN_PIXEL_BYTES);
  gsize most = SEQUENCE_BYTES + libdeflate_zlib_compress_bound(NULL, length);
  g_autofree guint8 *memory = g_try_malloc(length + 2 * most);
  g_autoptr(Compressor) compressor = libdeflate_alloc_compressor(LEVEL);
  g_autoptr(GByteArray) png = mien_png_begin(frames->side, frames->side, NULL);
  g_autoptr(MienImage) previous = NULL;
  guint8 control[8];

  if (!memory || !compressor)
    return mien_fail(error, MIEN_ERROR_LIMIT, "not enough memory to encode %d x %d pixels",
                     frames->side, frames->side);

  Writer writer = { png, 0, compressor, memory, { memory + length, memory + length + most } };
  png_save_uint_32(control, frames->count);
  png_save_uint_32(control + 4, frames->loops ? 0 : 1);
  mien_png_add_chunk(png, "acTL", control, sizeof control);
  for (guint i = 0; i < frames->count; i++) {
    MienImage *frame = mien_frames_render(frames, i, error);

    if (!frame)
      return FALSE;
    add_frame(&writer, previous, frame, frames->fps);
    g_clear_pointer(&previous, mien_image_unref);
    previous = frame;
    if (i + 1 == frames->count)
      mien_png_add_chunk(png, "IEND", NULL, 0);
    mien_output_write(output, png->data, png->len);
    g_byte_array_set_size(png, 0);
  }
  return TRUE;
}

const MienFileFormat mien_apng_format = {
  .name = "apng",
  /* An APNG is a PNG too, and many sites take it only under that name. */
  .endings = { "apng", "png" },
  .write_frames = write_frames,
  .noun = "an APNG",
  /* They stretch a delay of ten whole milliseconds or less to a hundred. */
  .max_fps_in_browser = 90,
};
