/* libpng knows nothing of animation, so this writes the chunks itself, and reads each frame as a
 * PNG file of its own. */
#include "formats/apng.h"

#include <libdeflate.h>
#include <math.h>
#include <png.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "formats/format.h"
#include "formats/png-file.h"

#define LEVEL 6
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

typedef struct {
  MienApngFrame frame;
  const char *source;
  GBytes *file;
  Chunk chunk; /* the next to read */
  Chunk header, colors[G_N_ELEMENTS(COLOR_CHUNKS)];
  guint32 frames_left;

  guint8 *canvas;     /* the pixels of frame.image; NULL before the first frame */
  Control control;    /* of the frame that shows */
  MienImage *beneath; /* what its rectangle is to be when it ends, or NULL to leave it */
} Reader;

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

MienApngFrame *
mien_apng_open(MienImage *image, const char *source)
{
  Reader *reader = g_new0(Reader, 1);

  reader->frame = (MienApngFrame){ .image = mien_image_ref(image), .is_last = !image->apng };
  reader->source = source;
  reader->file = image->apng ? g_bytes_ref(image->apng) : NULL;
  return &reader->frame;
}

void
mien_apng_close(MienApngFrame *frame)
{
  Reader *reader = (Reader *)frame;

  mien_image_unref(reader->frame.image);
  g_clear_pointer(&reader->beneath, mien_image_unref);
  g_bytes_unref(reader->file);
  g_free(reader);
}

static gboolean
fail_broken(const Reader *reader, const char *cause, GError **error)
{
  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: broken PNG: %s", reader->source, cause);
}

static gboolean
start(Reader *reader, GError **error)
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
read_control(Reader *reader, GError **error)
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
read_patch(Reader *reader, GError **error)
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
canvas_row(const Reader *reader, guint32 y)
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
draw_patch(const Reader *reader, const MienImage *patch, gboolean blends)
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
save_beneath(Reader *reader, GError **error)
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
mien_apng_advance(MienApngFrame *frame, GError **error)
{
  Reader *reader = (Reader *)frame;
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
  .endings = { ".apng", ".png" },
  .write_frames = write_frames,
  .noun = "an APNG",
  /* They stretch a delay of ten whole milliseconds or less to a hundred. */
  .max_fps_in_browser = 90,
};
