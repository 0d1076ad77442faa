/* libpng knows nothing of animation, so each frame is handed to it as a PNG file of its own. */
#include "formats/apng-reader.h"

#include <png.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "formats/png-file.h"

#define SIGNATURE_BYTES 8
/* A chunk's length, type and checksum. */
#define CHUNK_OVERHEAD 12
#define ACTL_BYTES 8
#define FCTL_BYTES 26
#define SEQUENCE_BYTES 4
#define MOST_PALETTE_BYTES (3 * 256)

static const char *const COLOR_CHUNKS[] = { "gAMA", "sRGB", "PLTE", "tRNS" };

typedef enum {
  DISPOSE_NONE,
  DISPOSE_BACKGROUND,
  DISPOSE_PREVIOUS,
} Dispose;

typedef struct {
  const guint8 *type; /* NULL past the end of the file */
  const guint8 *body;
  guint32 length;
} Chunk;

typedef struct {
  guint32 width, height, left, top;
  double delay;
  Dispose dispose;
  gboolean blends;
} Control;

struct MienApngReader {
  MienApngFrame frame;
  const char *source;
  GBytes *file;
  Chunk chunk; /* the next to read */
  Chunk header, colors[G_N_ELEMENTS(COLOR_CHUNKS)];
  guint32 frames_left;

  guint8 *canvas;     /* the pixels of frame.image; NULL before the first frame */
  Control control;    /* of the frame that shows */
  MienImage *beneath; /* what its rectangle is to be when it ends, or NULL to leave it */
};

static gboolean
is_type(Chunk chunk, const char *type)
{
  return chunk.type && memcmp(chunk.type, type, 4) == 0;
}

static Chunk
chunk_at(GBytes *file, gsize offset)
{
  const guint8 *start = g_bytes_get_region(file, CHUNK_OVERHEAD, offset, 1);

  if (!start || png_get_uint_32(start) > g_bytes_get_size(file) - offset - CHUNK_OVERHEAD)
    return (Chunk){ 0 };
  return (Chunk){ start + 4, start + 8, png_get_uint_32(start) };
}

static Chunk
chunk_after(GBytes *file, Chunk chunk)
{
  const guint8 *start = g_bytes_get_data(file, NULL);

  return chunk_at(file, (gsize)(chunk.body - start) + chunk.length + 4);
}

/* Finds a chunk that comes before the pixels. */
static Chunk
find_chunk(GBytes *file, const char *type)
{
  Chunk chunk = chunk_at(file, SIGNATURE_BYTES);

  while (chunk.type && !is_type(chunk, type) && !is_type(chunk, "IDAT"))
    chunk = chunk_after(file, chunk);
  return is_type(chunk, type) ? chunk : (Chunk){ 0 };
}

MienApngReader *
mien_apng_reader_new(MienImage *image, const char *source)
{
  MienApngReader *reader = g_new0(MienApngReader, 1);

  reader->frame = (MienApngFrame){ .image = mien_image_ref(image), .is_last = !image->apng };
  reader->source = source;
  reader->file = image->apng ? g_bytes_ref(image->apng) : NULL;
  return reader;
}

void
mien_apng_reader_free(MienApngReader *reader)
{
  mien_image_unref(reader->frame.image);
  g_clear_pointer(&reader->beneath, mien_image_unref);
  g_bytes_unref(reader->file);
  g_free(reader);
}

const MienApngFrame *
mien_apng_reader_get_frame(const MienApngReader *reader)
{
  return &reader->frame;
}

static gboolean
fail_broken(const MienApngReader *reader, const char *cause, GError **error)
{
  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: broken PNG: %s", reader->source, cause);
}

static gboolean
start(MienApngReader *reader, GError **error)
{
  Chunk animation = find_chunk(reader->file, "acTL");
  int width = reader->frame.image->width;
  int height = reader->frame.image->height;

  if (animation.length != ACTL_BYTES || png_get_uint_32(animation.body) == 0)
    return fail_broken(reader, "its animation has no frames", error);
  reader->frames_left = png_get_uint_32(animation.body);
  reader->frame.plays = png_get_uint_32(animation.body + 4);
  if (reader->frames_left > MIEN_MAX_APNG_PIXELS / ((guint64)width * (guint64)height))
    return mien_fail(error, MIEN_ERROR_LIMIT,
                     "%s: %u frames of %d x %d are over the limit of %" G_GUINT64_FORMAT " pixels",
                     reader->source, reader->frames_left, width, height, MIEN_MAX_APNG_PIXELS);

  reader->chunk = reader->header = find_chunk(reader->file, "IHDR");
  for (gsize i = 0; i < G_N_ELEMENTS(COLOR_CHUNKS); i++)
    reader->colors[i] = find_chunk(reader->file, COLOR_CHUNKS[i]);

  MienImage *canvas = mien_image_allocate(width, height, &reader->canvas, error);
  if (!canvas)
    return FALSE;
  mien_image_unref(reader->frame.image);
  reader->frame.image = canvas;
  return TRUE;
}

static gboolean
read_control(MienApngReader *reader, GError **error)
{
  while (reader->chunk.type && !is_type(reader->chunk, "fcTL"))
    reader->chunk = chunk_after(reader->file, reader->chunk);
  if (reader->chunk.length != FCTL_BYTES)
    return fail_broken(reader, "a frame is missing", error);

  const guint8 *body = reader->chunk.body;
  guint denominator = png_get_uint_16(body + 22);
  Control control = {
    .width = png_get_uint_32(body + 4),
    .height = png_get_uint_32(body + 8),
    .left = png_get_uint_32(body + 12),
    .top = png_get_uint_32(body + 16),
    .delay = (double)png_get_uint_16(body + 20) / (denominator > 0 ? denominator : 100),
    .dispose = body[24],
    .blends = body[25] != 0,
  };

  if ((gint64)control.left + control.width > reader->frame.image->width ||
      (gint64)control.top + control.height > reader->frame.image->height)
    return fail_broken(reader, "a frame lies outside the image", error);
  reader->control = control;
  reader->chunk = chunk_after(reader->file, reader->chunk);
  return TRUE;
}

static MienImage *
read_patch(MienApngReader *reader, GError **error)
{
  GByteArray *png =
      mien_png_begin((int)reader->control.width, (int)reader->control.height, reader->header.body);

  for (gsize i = 0; i < G_N_ELEMENTS(reader->colors); i++) {
    Chunk chunk = reader->colors[i];

    if (chunk.type && chunk.length <= MOST_PALETTE_BYTES)
      mien_png_add_chunk(png, chunk.type, chunk.body, chunk.length);
  }

  while (reader->chunk.type && !is_type(reader->chunk, "fcTL")) {
    Chunk chunk = reader->chunk;

    if (is_type(chunk, "IDAT"))
      mien_png_add_chunk(png, "IDAT", chunk.body, chunk.length);
    else if (is_type(chunk, "fdAT") && chunk.length > SEQUENCE_BYTES)
      mien_png_add_chunk(png, "IDAT", chunk.body + SEQUENCE_BYTES, chunk.length - SEQUENCE_BYTES);
    reader->chunk = chunk_after(reader->file, chunk);
  }

  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(png);
  return mien_png_decode(bytes, reader->source, error);
}

/* Where a row of the frame's rectangle starts. */
static guint8 *
canvas_row(const MienApngReader *reader, guint32 y)
{
  gsize row = reader->control.top + y;

  return reader->canvas +
         (row * (gsize)reader->frame.image->width + reader->control.left) * MIEN_PIXEL_BYTES;
}

static void
blend_over(guint8 *below, const guint8 *above)
{
  int upper = above[3] * 255;
  int lower = below[3] * (255 - above[3]);
  int total = upper + lower;

  if (upper == 0)
    return;
  for (int channel = 0; channel < 3; channel++)
    below[channel] =
        (guint8)((above[channel] * upper + below[channel] * lower + total / 2) / total);
  below[3] = (guint8)((total + 127) / 255);
}

static void
draw_patch(const MienApngReader *reader, const MienImage *patch, gboolean blends)
{
  gsize stride = (gsize)patch->width * MIEN_PIXEL_BYTES;

  for (int y = 0; y < patch->height; y++) {
    guint8 *out = canvas_row(reader, (guint32)y);
    const guint8 *row = mien_image_pixel(patch, 0, y);

    if (!blends)
      memcpy(out, row, stride);
    for (gsize i = 0; blends && i < stride; i += MIEN_PIXEL_BYTES)
      blend_over(out + i, row + i);
  }
}

static gboolean
save_beneath(MienApngReader *reader, GError **error)
{
  Control control = reader->control;
  gsize stride = (gsize)control.width * MIEN_PIXEL_BYTES;
  guint8 *pixels;

  if (control.dispose == DISPOSE_NONE)
    return TRUE;
  reader->beneath = mien_image_allocate((int)control.width, (int)control.height, &pixels, error);
  if (!reader->beneath)
    return FALSE;
  for (guint32 y = 0; control.dispose == DISPOSE_PREVIOUS && y < control.height; y++)
    memcpy(pixels + y * stride, canvas_row(reader, y), stride);
  return TRUE;
}

gboolean
mien_apng_reader_next(MienApngReader *reader, GError **error)
{
  g_autoptr(MienImage) beneath = g_steal_pointer(&reader->beneath);

  if (beneath)
    draw_patch(reader, beneath, FALSE);
  if ((!reader->canvas && !start(reader, error)) || !read_control(reader, error))
    return FALSE;

  g_autoptr(MienImage) patch = read_patch(reader, error);
  if (!patch || !save_beneath(reader, error))
    return FALSE;

  draw_patch(reader, patch, reader->control.blends);
  reader->frame.start = reader->frame.end;
  reader->frame.end += reader->control.delay;
  reader->frame.is_last = --reader->frames_left == 0;
  return TRUE;
}
