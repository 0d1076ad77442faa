/* WebP, still and animated.
 *
 * This writes an animation's chunks itself. WebPAnimEncoder skips pixels that are close to those of
 * the frame before, so a slow fade leaves a ghost, and its time grows as the square of the frames.
 */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "formats/format.h"
#include "formats/webp-encoder.h"

#define FILE_HEADER_BYTES 12
#define CHUNK_HEADER_BYTES 8
#define VP8X_BYTES 10
#define ANIM_BYTES 6
#define ANMF_BYTES 16
#define VP8X_HAS_ALPHA 0x10
#define VP8X_IS_ANIMATED 0x02
#define ANMF_DO_NOT_BLEND 0x02
#define MOST_FILE_BYTES (G_MAXUINT32 - 1)

/* A frame starts at even coordinates. A lossy one keeps to one grid of macroblocks, so that what
 * holds still does not shimmer. */
#define EXACT_GRID 2
#define LOSSY_GRID 16
/* By default, exact pixels are worth a file that is this much larger. */
#define EXACT_ALLOWANCE 1.6
#define DEFAULT_QUALITY 90

static MienArea
whole_area(const MienImage *image)
{
  return (MienArea){ { 0, image->width }, { 0, image->height } };
}

static GBytes *
encode(const MienPicture *picture, GError **error)
{
  g_autoptr(MienImage) image = mien_picture_render(picture, error);

  return image ? mien_webp_encode_exact(image, whole_area(image), error) : NULL;
}

const MienFileFormat mien_webp_format = { "webp", { ".webp" }, .encode = encode };

/* A rectangle that replaces what is under it, from a frame on until the next patch. */
typedef struct {
  guint first_frame;
  MienArea area;
  GBytes *chunks;
} Patch;

/* A file starts with its length, so the patches wait here until the last is made. */
typedef struct {
  MienFrames *frames;
  GArray *patches;
  guint64 file_bytes;
  gboolean is_exact, has_alpha;
} Writer;

/* Sizes fall fastest at the top of the scale, so the quality falls slowest there. */
static int
quality_for_loss(double loss)
{
  return (int)(DEFAULT_QUALITY * (1 - pow(loss, 1.5)));
}

static void
patch_clear(gpointer patch)
{
  g_bytes_unref(((Patch *)patch)->chunks);
}

static MienExtent
snap(MienExtent extent, int grid, int side)
{
  return (MienExtent){ extent.first / grid * grid,
                       MIN((extent.end + grid - 1) / grid * grid, side) };
}

static MienArea
find_change(const MienImage *previous, const MienImage *frame)
{
  const guint8 *old = mien_image_pixel(previous, 0, 0);
  const guint8 *pixel = mien_image_pixel(frame, 0, 0);
  MienArea area = MIEN_AREA_EMPTY;

  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++, old += MIEN_PIXEL_BYTES, pixel += MIEN_PIXEL_BYTES) {
      if (memcmp(old, pixel, MIEN_PIXEL_BYTES) != 0)
        mien_area_add_pixel(&area, x, y);
    }
  }
  return area;
}

static gboolean
has_alpha(const MienImage *image)
{
  gsize length;
  const guint8 *pixels = g_bytes_get_data(image->pixels, &length);

  for (gsize i = 3; i < length; i += MIEN_PIXEL_BYTES) {
    if (pixels[i] < 255)
      return TRUE;
  }
  return FALSE;
}

/* Takes the chunks of the pixels from a still's file. */
static gboolean
add_patch(Writer *writer, guint index, MienArea area, GBytes *still, GError **error)
{
  gsize length;
  const guint8 *data = g_bytes_get_data(still, &length);
  gboolean is_extended = memcmp(data + FILE_HEADER_BYTES, "VP8X", 4) == 0;
  gsize start = FILE_HEADER_BYTES + (is_extended ? CHUNK_HEADER_BYTES + VP8X_BYTES : 0);
  Patch patch = { index, area, g_bytes_new_from_bytes(still, start, length - start) };

  g_array_append_val(writer->patches, patch);
  writer->file_bytes += CHUNK_HEADER_BYTES + ANMF_BYTES + length - start;
  return writer->file_bytes <= MOST_FILE_BYTES ||
         mien_fail(error, MIEN_ERROR_LIMIT, "frame %u of %u takes a WebP over its limit of 4 GiB",
                   index + 1, writer->frames->count);
}

/* Flat art is hardly larger when it is exact. The choice holds for all frames, or they would
 * flicker. */
static gboolean
add_first_frame(Writer *writer, const MienImage *frame, GError **error)
{
  MienArea area = whole_area(frame);
  double loss = writer->frames->loss;
  g_autoptr(GBytes) exact = mien_webp_encode_exact(frame, area, error);
  g_autoptr(GBytes) lossy =
      exact ? mien_webp_encode_lossy(frame, area, quality_for_loss(loss), error) : NULL;

  if (!lossy)
    return FALSE;
  writer->is_exact = (double)g_bytes_get_size(exact) <=
                     (double)g_bytes_get_size(lossy) * (loss > 0 ? 1 : EXACT_ALLOWANCE);
  if (writer->is_exact)
    writer->frames->loss = 0;
  return add_patch(writer, 0, area, writer->is_exact ? exact : lossy, error);
}

static gboolean
add_next_frame(Writer *writer, guint index, const MienImage *previous, const MienImage *frame,
               GError **error)
{
  MienArea area = find_change(previous, frame);
  int grid = writer->is_exact ? EXACT_GRID : LOSSY_GRID;
  int quality = quality_for_loss(writer->frames->loss);

  if (mien_area_is_empty(area))
    return TRUE;
  area = (MienArea){ snap(area.columns, grid, frame->width), snap(area.rows, grid, frame->height) };

  g_autoptr(GBytes) still = writer->is_exact ? mien_webp_encode_exact(frame, area, error)
                                             : mien_webp_encode_lossy(frame, area, quality, error);
  return still && add_patch(writer, index, area, still, error);
}

static void
put_number(MienOutput *output, gint64 number, gsize length)
{
  guint32 bytes = GUINT32_TO_LE((guint32)number);

  mien_output_write(output, &bytes, length);
}

static void
put_chunk_header(MienOutput *output, const char *type, guint64 length)
{
  mien_output_write(output, type, 4);
  put_number(output, (gint64)length, 4);
}

static void
put_header(const Writer *writer, MienOutput *output)
{
  put_chunk_header(output, "RIFF", writer->file_bytes - CHUNK_HEADER_BYTES);
  mien_output_write(output, "WEBP", 4);

  put_chunk_header(output, "VP8X", VP8X_BYTES);
  put_number(output, VP8X_IS_ANIMATED | (writer->has_alpha ? VP8X_HAS_ALPHA : 0), 4);
  put_number(output, writer->frames->side - 1, 3);
  put_number(output, writer->frames->side - 1, 3);

  put_chunk_header(output, "ANIM", ANIM_BYTES);
  put_number(output, 0, 4);                             /* a clear background */
  put_number(output, writer->frames->loops ? 0 : 1, 2); /* how often it plays */
}

/* Rounding the times and not the delays keeps their sum right. */
static gint64
milliseconds_at(const MienFrames *frames, guint index)
{
  return llround(1000.0 * index / frames->fps);
}

static void
put_patch(const Writer *writer, guint index, MienOutput *output)
{
  const MienFrames *frames = writer->frames;
  const Patch *patch = &g_array_index(writer->patches, Patch, index);
  guint end = index + 1 < writer->patches->len ? patch[1].first_frame : frames->count;

  put_chunk_header(output, "ANMF", ANMF_BYTES + g_bytes_get_size(patch->chunks));
  put_number(output, patch->area.columns.first / 2, 3);
  put_number(output, patch->area.rows.first / 2, 3);
  put_number(output, mien_extent_length(patch->area.columns) - 1, 3);
  put_number(output, mien_extent_length(patch->area.rows) - 1, 3);
  put_number(output, milliseconds_at(frames, end) - milliseconds_at(frames, patch->first_frame), 3);
  put_number(output, ANMF_DO_NOT_BLEND, 1);
  mien_output_write_bytes(output, patch->chunks);
}

static gboolean
write_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(Patch));
  g_autoptr(MienImage) previous = NULL;
  Writer writer = { frames, patches,
                    .file_bytes =
                        FILE_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + VP8X_BYTES + ANIM_BYTES };

  g_array_set_clear_func(patches, patch_clear);
  for (guint i = 0; i < frames->count; i++) {
    g_autoptr(MienImage) frame = mien_frames_render(frames, i, error);

    if (!frame || !(previous ? add_next_frame(&writer, i, previous, frame, error)
                             : add_first_frame(&writer, frame, error)))
      return FALSE;
    frames->held_bytes = writer.file_bytes;
    writer.has_alpha = writer.has_alpha || has_alpha(frame);
    g_clear_pointer(&previous, mien_image_unref);
    previous = g_steal_pointer(&frame);
  }

  put_header(&writer, output);
  for (guint i = 0; i < patches->len; i++)
    put_patch(&writer, i, output);
  return TRUE;
}

static void
describe_loss(double loss, GString *text)
{
  g_string_append_printf(text, "quality %d", quality_for_loss(loss));
}

const MienFileFormat mien_animated_webp_format = {
  .name = "webp",
  .endings = { ".webp" },
  .write_frames = write_frames,
  .describe_loss = describe_loss,
  .noun = "a WebP",
  /* They stretch a delay of ten milliseconds or less to a hundred. */
  .max_fps_in_browser = 90,
};
