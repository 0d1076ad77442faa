#include "paint/apng.h"

#include <math.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "paint/patch.h"
#include "paint/png-file.h"

#define DISPOSE_NONE 0

typedef enum {
  BLEND_SOURCE,
  BLEND_OVER,
} Blend;

typedef struct {
  MienEncoder encoder;
  MienReel reel;
  MienOutput *output;
  MienImage *previous;
  guint32 sequence;
} Apng;

typedef struct {
  MienPatch patch;
  Blend blend;
} Change;

static void
write_chunk(Apng *apng, const char *type, const void *head, gsize head_length, GBytes *body)
{
  gsize body_length = body ? g_bytes_get_size(body) : 0;
  const struct {
    const void *data;
    gsize length;
  } parts[] = {
    { type, 4 },
    { head, head_length },
    { body ? g_bytes_get_data(body, NULL) : NULL, body_length },
  };
  guint32 length = GUINT32_TO_BE((guint32)(head_length + body_length));
  uLong crc = 0;

  mien_output_write(apng->output, &length, sizeof length);
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    mien_output_write(apng->output, parts[i].data, parts[i].length);
    if (parts[i].length > 0)
      crc = crc32_z(crc, parts[i].data, parts[i].length);
  }

  guint32 checksum = GUINT32_TO_BE((guint32)crc);
  mien_output_write(apng->output, &checksum, sizeof checksum);
}

static void
write_header(Apng *apng)
{
  guint8 header[13] = { [8] = 8, [9] = PNG_COLOR_TYPE_RGB_ALPHA };
  guint8 control[8];

  png_save_uint_32(header, (guint32)apng->reel.side);
  png_save_uint_32(header + 4, (guint32)apng->reel.side);
  png_save_uint_32(control, apng->reel.count);
  png_save_uint_32(control + 4, apng->reel.loops ? 0 : 1);

  mien_output_write(apng->output, MIEN_PNG_SIGNATURE, strlen(MIEN_PNG_SIGNATURE));
  write_chunk(apng, "IHDR", header, sizeof header, NULL);
  write_chunk(apng, "acTL", control, sizeof control, NULL);
}

static void
write_frame_control(Apng *apng, Change change)
{
  /* A delay is a fraction of two 16-bit numbers. */
  double fps = apng->reel.fps;
  double numerator = fps == floor(fps) ? 1 : floor(G_MAXUINT16 / fps);
  guint8 control[26] = { [24] = DISPOSE_NONE, [25] = (guint8)change.blend };

  png_save_uint_32(control, apng->sequence++);
  png_save_uint_32(control + 4, (guint32)(change.patch.right - change.patch.left));
  png_save_uint_32(control + 8, (guint32)(change.patch.bottom - change.patch.top));
  png_save_uint_32(control + 12, (guint32)change.patch.left);
  png_save_uint_32(control + 16, (guint32)change.patch.top);
  png_save_uint_16(control + 20, (guint)numerator);
  png_save_uint_16(control + 22, (guint)lround(numerator * fps));
  write_chunk(apng, "fcTL", control, sizeof control, NULL);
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

/* NULL if there is not the memory. */
static GBytes *
deflate_rows(Rows rows)
{
  uLongf length = compressBound(rows.length);
  g_autofree guint8 *packed = g_try_malloc(length);

  if (!packed || compress(packed, &length, rows.data, rows.length) != Z_OK)
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&packed), length);
}

/* Flat colors pack best as they are, and gradients as differences, so this tries both. */
static GBytes *
pack_change(const MienImage *previous, const MienImage *frame, Change change)
{
  gsize stride = 1 + (gsize)(change.patch.right - change.patch.left) * MIEN_PIXEL_BYTES;
  gsize length = stride * (gsize)(change.patch.bottom - change.patch.top);
  g_autofree guint8 *data = g_try_malloc0(length);
  Rows rows = { data, stride, length };

  if (!data)
    return NULL;
  copy_rows(rows, previous, frame, change);

  g_autoptr(GBytes) plain = deflate_rows(rows);
  subtract_left_neighbors(rows);
  g_autoptr(GBytes) filtered = deflate_rows(rows);

  if (!plain || !filtered)
    return NULL;
  return g_bytes_ref(g_bytes_get_size(plain) <= g_bytes_get_size(filtered) ? plain : filtered);
}

static gboolean
apng_add(MienEncoder *encoder, MienImage *frame, guint index, GError **error)
{
  Apng *apng = (Apng *)encoder;
  Change change = find_change(apng->previous, frame);
  g_autoptr(GBytes) packed = pack_change(apng->previous, frame, change);

  if (!packed)
    return mien_fail(error, MIEN_ERROR_LIMIT, "not enough memory to encode %d x %d pixels",
                     frame->width, frame->height);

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
  write_chunk((Apng *)encoder, "IEND", NULL, 0, NULL);
  return TRUE;
}

static void
apng_free(MienEncoder *encoder)
{
  Apng *apng = (Apng *)encoder;

  g_clear_pointer(&apng->previous, mien_image_unref);
  g_free(apng);
}

MienEncoder *
mien_apng_encoder_new(MienReel reel, MienOutput *output)
{
  Apng *apng = g_new(Apng, 1);

  *apng = (Apng){ { NULL, apng_add, apng_finish, apng_free }, reel, output, NULL, 0 };
  return &apng->encoder;
}
