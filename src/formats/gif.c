/* Animated GIF through giflib, with one palette for all frames so that none flickers. */
#include <gif_lib.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "formats/format.h"
#include "formats/palette.h"
#include "raster/area.h"

/* The index of a clear pixel. The palette's colors follow it. */
#define CLEAR 0
/* For a viewer that knows no transparency. */
#define CLEAR_COLOR 0xffffff

/* Each holds an index for every pixel. */
typedef enum {
  PLANE_SCREEN,  /* what a viewer has before it draws the pending frame */
  PLANE_PENDING, /* waits for the next, which decides its disposal */
  PLANE_NEXT,
  PLANE_FIRST, /* the next of a loop's last frame */
  PLANE_COUNT,
} Plane;

typedef struct {
  MienFrames *frames;
  MienOutput *output;
  GifFileType *file;
  MienDither *dither;
  guint8 *planes;
} Gif;

static gsize
plane_size(const Gif *gif)
{
  return (gsize)gif->frames->side * (gsize)gif->frames->side;
}

static guint8 *
row_of(const Gif *gif, Plane plane, int y)
{
  return gif->planes + plane * plane_size(gif) + (gsize)y * (gsize)gif->frames->side;
}

static gboolean
fail_with_code(int code, GError **error)
{
  return mien_fail(error, MIEN_ERROR_LIMIT, "cannot encode a GIF: %s", GifErrorString(code));
}

/* Edge pixels are not blended with any background, so they leave no fringe on another. */
static guint32
color_of(const guint8 *pixel)
{
  return (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static void
count_colors(MienHistogram *histogram, const MienImage *frame)
{
  const guint8 *pixel = mien_image_pixel(frame, 0, 0);
  guint32 color = 0;
  guint run = 0;

  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++, pixel += MIEN_PIXEL_BYTES) {
      if (!mien_dither_shows(frame, pixel, x, y))
        continue;
      if (run > 0 && color_of(pixel) != color) {
        mien_histogram_add(histogram, color, run);
        run = 0;
      }
      color = color_of(pixel);
      run++;
    }
  }
  if (run > 0)
    mien_histogram_add(histogram, color, run);
}

static gboolean
put_endless_loop(GifFileType *file)
{
  static const char application[] = "NETSCAPE2.0";
  static const guint8 for_ever[] = { 1, 0, 0 };

  return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock(file, (int)strlen(application), application) &&
         EGifPutExtensionBlock(file, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(file);
}

static GifColorType
to_gif_color(guint32 color)
{
  return (GifColorType){ (guint8)(color >> 16), (guint8)(color >> 8), (guint8)color };
}

static gboolean
put_header(Gif *gif, const MienPalette *palette)
{
  GifColorType colors[MIEN_PALETTE_MOST_COLORS + 1] = { [CLEAR] = to_gif_color(CLEAR_COLOR) };
  int bits = GifBitSize((int)palette->count + 1);
  ColorMapObject map = { .ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors };

  for (guint i = 0; i < palette->count; i++)
    colors[CLEAR + 1 + i] = to_gif_color(palette->colors[i]);
  EGifSetGifVersion(gif->file, true);
  return EGifPutScreenDesc(gif->file, gif->frames->side, gif->frames->side, 8, CLEAR, &map) &&
         (!gif->frames->loops || put_endless_loop(gif->file));
}

static void
index_frame(Gif *gif, const MienImage *frame, Plane plane)
{
  const guint8 *pixel = mien_image_pixel(frame, 0, 0);

  for (int y = 0; y < frame->height; y++) {
    guint8 *row = row_of(gif, plane, y);

    for (int x = 0; x < frame->width; x++, pixel += MIEN_PIXEL_BYTES)
      row[x] = mien_dither_shows(frame, pixel, x, y)
                   ? (guint8)(CLEAR + 1 + mien_dither_pick(gif->dither, color_of(pixel), x, y))
                   : CLEAR;
  }
}

/* A frame cannot clear a pixel, but its patch can be wiped when its time is up. So the patch also
 * covers what the next frame needs clear, and this returns whether there is any. */
static gboolean
grow_patch(const Gif *gif, Plane next_plane, MienArea *patch)
{
  gboolean must_wipe = FALSE;

  for (int y = 0; y < gif->frames->side; y++) {
    const guint8 *screen = row_of(gif, PLANE_SCREEN, y);
    const guint8 *pending = row_of(gif, PLANE_PENDING, y);
    const guint8 *next = row_of(gif, next_plane, y);

    for (int x = 0; x < gif->frames->side; x++) {
      gboolean vanishes = pending[x] != CLEAR && next[x] == CLEAR;

      if (vanishes || pending[x] != screen[x])
        mien_area_add_pixel(patch, x, y);
      must_wipe |= vanishes;
    }
  }
  return must_wipe;
}

/* Rounding the times and not the delays keeps their sum right. */
static int
delay_of(const Gif *gif, guint index)
{
  return (int)(lround(100.0 * (index + 1) / gif->frames->fps) -
               lround(100.0 * index / gif->frames->fps));
}

static gboolean
put_control(Gif *gif, guint index, gboolean wipes)
{
  GraphicsControlBlock control = {
    .DisposalMode = wipes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
    .DelayTime = delay_of(gif, index),
    .TransparentColor = CLEAR,
  };
  GifByteType packed[4];

  return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE,
                          (int)EGifGCBToExtension(&control, packed), packed);
}

/* Also brings the screen up to date. */
static gboolean
put_pixels(Gif *gif, MienArea patch, gboolean wipes)
{
  int width = mien_extent_length(patch.columns);
  g_autofree guint8 *line = g_malloc((gsize)width);

  if (!EGifPutImageDesc(gif->file, patch.columns.first, patch.rows.first, width,
                        mien_extent_length(patch.rows), false, NULL))
    return FALSE;

  for (int y = patch.rows.first; y < patch.rows.end; y++) {
    guint8 *screen = row_of(gif, PLANE_SCREEN, y) + patch.columns.first;
    const guint8 *pending = row_of(gif, PLANE_PENDING, y) + patch.columns.first;

    for (int x = 0; x < width; x++) {
      line[x] = pending[x] == screen[x] ? CLEAR : pending[x];
      screen[x] = wipes ? CLEAR : pending[x];
    }
    if (!EGifPutLine(gif->file, line, width))
      return FALSE;
  }
  return TRUE;
}

static gboolean
put_pending(Gif *gif, guint index, Plane next, GError **error)
{
  MienExtent all = { 0, gif->frames->side };
  /* Some tools take the size of the first frame for that of the file. */
  MienArea patch = index == 0 ? (MienArea){ all, all } : MIEN_AREA_EMPTY;
  gboolean wipes = grow_patch(gif, next, &patch);

  /* A frame that changes nothing is still written, so that every tool counts it. */
  if (mien_area_is_empty(patch))
    mien_area_add_pixel(&patch, 0, 0);
  return (put_control(gif, index, wipes) && put_pixels(gif, patch, wipes)) ||
         fail_with_code(gif->file->Error, error);
}

/* The first pass over the frames. */
static gboolean
put_palette(Gif *gif, GError **error)
{
  g_autoptr(MienHistogram) histogram = mien_histogram_new();

  for (guint i = 0; i < gif->frames->count; i++) {
    g_autoptr(MienImage) frame = mien_frames_render(gif->frames, i, error);

    if (!frame)
      return FALSE;
    count_colors(histogram, frame);
  }

  MienPalette palette = mien_histogram_choose_palette(histogram);
  gif->dither = mien_dither_new(&palette);
  return put_header(gif, &palette) || fail_with_code(gif->file->Error, error);
}

static gboolean
put_frames(Gif *gif, GError **error)
{
  MienFrames *frames = gif->frames;

  for (guint i = 0; i < frames->count; i++) {
    g_autoptr(MienImage) frame = mien_frames_render(frames, i, error);
    Plane plane = i == 0 ? PLANE_FIRST : PLANE_NEXT;

    if (!frame)
      return FALSE;
    index_frame(gif, frame, plane);
    if (i > 0 && !put_pending(gif, i - 1, plane, error))
      return FALSE;
    memcpy(row_of(gif, PLANE_PENDING, 0), row_of(gif, plane, 0), plane_size(gif));
  }
  return put_pending(gif, frames->count - 1, frames->loops ? PLANE_FIRST : PLANE_PENDING, error);
}

static int
write_for_giflib(GifFileType *file, const GifByteType *data, int length)
{
  Gif *gif = file->UserData;

  if (gif->output)
    mien_output_write(gif->output, data, (gsize)length);
  return length;
}

static gboolean
write_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  Gif gif = { frames, output, NULL, NULL, NULL };
  g_autofree guint8 *planes = gif.planes = g_try_malloc0_n(PLANE_COUNT, plane_size(&gif));
  int code = E_GIF_ERR_NOT_ENOUGH_MEM;

  gif.file = planes ? EGifOpen(&gif, write_for_giflib, &code) : NULL;
  if (!gif.file)
    return fail_with_code(code, error);

  gboolean is_whole = put_palette(&gif, error) && put_frames(&gif, error);
  g_free(gif.dither);
  /* Closing writes the trailer, which would make half a stream look whole. */
  if (!is_whole)
    gif.output = NULL;

  gboolean is_closed = EGifCloseFile(gif.file, &code);
  return is_whole && (is_closed || fail_with_code(code, error));
}

const MienFileFormat mien_gif_format = {
  .name = "gif",
  .endings = { "gif" },
  .write_frames = write_frames,
  .extra_passes = 1,
  .noun = "a GIF",
  /* Delays are in hundredths of a second, and browsers stretch a delay of one to ten. */
  .max_fps = 50,
};
