#include "formats/apng.h"

#include <libdeflate.h>
#include <math.h>
#include <png.h>
#include <string.h>

#include "base/error.h"
#include "formats/png-file.h"
#include "raster/patch.h"

#define DISPOSE_NONE 0
#define LEVEL 6

typedef enum {
  BLEND_SOURCE,
  BLEND_OVER,
} Blend;

typedef struct {
  guint8 *data;
  gsize length;
} Packed;

#define NO_BODY ((Packed){ NULL, 0 })

typedef struct {
  MienEncoder encoder;
  MienTimeline timeline;
  MienOutput *output;
  MienImage *previous;
  guint32 sequence;
  /* These are kept from frame to frame, and have room for a whole one. */
  struct libdeflate_compressor *compressor;
  guint8 *rows, *plain, *filtered;
} Apng;

typedef struct {
  MienPatch patch;
  Blend blend;
} Change;

static void
write_chunk(Apng *apng, const char *type, const void *head, gsize head_length, Packed body)
{
  const struct {
    const void *data;
    gsize length;
  } parts[] = {
    { type, 4 },
    { head, head_length },
    { body.data, body.length },
  };
  guint32 length = GUINT32_TO_BE((guint32)(head_length + body.length));
  guint32 crc = 0;

  mien_output_write(apng->output, &length, sizeof length);
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    mien_output_write(apng->output, parts[i].data, parts[i].length);
    if (parts[i].length > 0)
      crc = libdeflate_crc32(crc, parts[i].data, parts[i].length);
  }

  guint32 checksum = GUINT32_TO_BE(crc);
  mien_output_write(apng->output, &checksum, sizeof checksum);
}

static void
write_header(Apng *apng)
{
  guint8 header[13] = { [8] = 8, [9] = PNG_COLOR_TYPE_RGB_ALPHA };
  guint8 control[8];

  png_save_uint_32(header, (guint32)apng->timeline.side);
  png_save_uint_32(header + 4, (guint32)apng->timeline.side);
  png_save_uint_32(control, apng->timeline.count);
  png_save_uint_32(control + 4, apng->timeline.loops ? 0 : 1);

  mien_output_write(apng->output, MIEN_PNG_SIGNATURE, strlen(MIEN_PNG_SIGNATURE));
  write_chunk(apng, "IHDR", header, sizeof header, NO_BODY);
  write_chunk(apng, "acTL", control, sizeof control, NO_BODY);
}

static void
write_frame_control(Apng *apng, Change change)
{
  /* A delay is a fraction of two 16-bit numbers. */
  double fps = apng->timeline.fps;
  double numerator = fps == floor(fps) ? 1 : floor(G_MAXUINT16 / fps);
  guint8 control[26] = { [24] = DISPOSE_NONE, [25] = (guint8)change.blend };

  png_save_uint_32(control, apng->sequence++);
  png_save_uint_32(control + 4, (guint32)(change.patch.right - change.patch.left));
  png_save_uint_32(control + 8, (guint32)(change.patch.bottom - change.patch.top));
  png_save_uint_32(control + 12, (guint32)change.patch.left);
  png_save_uint_32(control + 16, (guint32)change.patch.top);
  png_save_uint_16(control + 20, (guint)numerator);
  png_save_uint_16(control + 22, (guint)lround(numerator * fps));
  write_chunk(apng, "fcTL", control, sizeof control, NO_BODY);
}

static gboolean
same_pixel(const guint8 *a, const guint8 *b)
{
  return memcmp(a, b, MIEN_PIXEL_BYTES) == 0;
}

/* Where every new pixel is opaque, the frame can lie over the last and leave the rest clear. */
static Change
find_change(const MienImage *previous, const MienImage *frame)
{
  Change change = { .blend = BLEND_OVER };

  if (!previous)
    return (Change){ { 0, 0, frame->width, frame->height }, BLEND_SOURCE };

  const guint8 *old = mien_image_pixel(previous, 0, 0);
  const guint8 *pixel = mien_image_pixel(frame, 0, 0);
  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++, old += MIEN_PIXEL_BYTES, pixel += MIEN_PIXEL_BYTES) {
      if (same_pixel(old, pixel))
        continue;
      mien_patch_include(&change.patch, x, y);
      if (pixel[3] != 255)
        change.blend = BLEND_SOURCE;
    }
  }
  change.patch = mien_patch_or_one_pixel(change.patch);
  return change;
}

/* A patch as PNG has it before compression: each row is a filter's number, then its pixels. */
typedef struct {
  guint8 *data;
  gsize stride, length;
} Rows;

static void
copy_rows(Rows rows, const MienImage *previous, const MienImage *frame, Change change)
{
  for (int y = change.patch.top; y < change.patch.bottom; y++) {
    guint8 *row = rows.data + (gsize)(y - change.patch.top) * rows.stride;

    *row++ = PNG_FILTER_VALUE_NONE;
    memcpy(row, mien_image_pixel(frame, change.patch.left, y), rows.stride - 1);
    if (change.blend == BLEND_SOURCE)
      continue;

    const guint8 *old = mien_image_pixel(previous, change.patch.left, y);
    for (gsize i = 0; i < rows.stride - 1; i += MIEN_PIXEL_BYTES) {
      if (same_pixel(row + i, old + i))
        memset(row + i, 0, MIEN_PIXEL_BYTES);
    }
  }
}

static void
subtract_left_neighbors(Rows rows)
{
  for (guint8 *row = rows.data; row < rows.data + rows.length; row += rows.stride) {
    row[0] = PNG_FILTER_VALUE_SUB;
    for (gsize i = rows.stride - 1; i > MIEN_PIXEL_BYTES; i--)
      row[i] = (guint8)(row[i] - row[i - MIEN_PIXEL_BYTES]);
  }
}

static Packed
deflate_rows(const Apng *apng, Rows rows, guint8 *to)
{
  return (Packed){ to,
                   libdeflate_zlib_compress(apng->compressor, rows.data, rows.length, to,
                                            libdeflate_zlib_compress_bound(NULL, rows.length)) };
}

/* Flat colors pack best as they are, and gradients as differences, so this tries both. */
static Packed
pack_change(const Apng *apng, const MienImage *frame, Change change)
{
  gsize stride = 1 + (gsize)(change.patch.right - change.patch.left) * MIEN_PIXEL_BYTES;
  Rows rows = { apng->rows, stride, stride * (gsize)(change.patch.bottom - change.patch.top) };

  copy_rows(rows, apng->previous, frame, change);

  Packed plain = deflate_rows(apng, rows, apng->plain);
  subtract_left_neighbors(rows);
  Packed filtered = deflate_rows(apng, rows, apng->filtered);

  return plain.length <= filtered.length ? plain : filtered;
}

static gboolean
apng_add(MienEncoder *encoder, MienImage *frame, guint index, GError **error)
{
  Apng *apng = (Apng *)encoder;
  Change change = find_change(apng->previous, frame);
  Packed packed = pack_change(apng, frame, change);

  if (index == 0) {
    write_header(apng);
    write_frame_control(apng, change);
    write_chunk(apng, "IDAT", NULL, 0, packed);
  } else {
    guint8 sequence[4];

    write_frame_control(apng, change);
    png_save_uint_32(sequence, apng->sequence++);
    write_chunk(apng, "fdAT", sequence, sizeof sequence, packed);
  }
  g_clear_pointer(&apng->previous, mien_image_unref);
  apng->previous = mien_image_ref(frame);
  return TRUE;
}

static gboolean
apng_finish(MienEncoder *encoder, GError **error)
{
  write_chunk((Apng *)encoder, "IEND", NULL, 0, NO_BODY);
  return TRUE;
}

static void
apng_free(MienEncoder *encoder)
{
  Apng *apng = (Apng *)encoder;

  g_clear_pointer(&apng->previous, mien_image_unref);
  libdeflate_free_compressor(apng->compressor);
  g_free(apng->rows);
  g_free(apng->plain);
  g_free(apng->filtered);
  g_free(apng);
}

MienEncoder *
mien_apng_encoder_new(MienTimeline timeline, MienOutput *output, GError **error)
{
  Apng *apng = g_new(Apng, 1);
  gsize length = (gsize)timeline.side * (1 + (gsize)timeline.side * MIEN_PIXEL_BYTES);
  gsize most = libdeflate_zlib_compress_bound(NULL, length);

  *apng = (Apng){
    .encoder = { NULL, apng_add, apng_finish, apng_free },
    .timeline = timeline,
    .output = output,
    .compressor = libdeflate_alloc_compressor(LEVEL),
    .rows = g_try_malloc(length),
    .plain = g_try_malloc(most),
    .filtered = g_try_malloc(most),
  };
  if (apng->compressor && apng->rows && apng->plain && apng->filtered)
    return &apng->encoder;

  apng_free(&apng->encoder);
  mien_fail(error, MIEN_ERROR_LIMIT, "not enough memory to encode %d x %d pixels", timeline.side,
            timeline.side);
  return NULL;
}
