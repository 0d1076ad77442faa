#include "formats/gif.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "formats/dither.h"
#include "raster/patch.h"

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
  MienEncoder encoder;
  MienTimeline timeline;
  MienOutput *output;
  GifFileType *file;
  MienHistogram *histogram;
  MienDither *dither;
  guint8 *planes;
} Gif;

static gsize
plane_size(const Gif *gif)
{
  return (gsize)gif->timeline.side * (gsize)gif->timeline.side;
}

static guint8 *
row_of(const Gif *gif, Plane plane, int y)
{
  return gif->planes + plane * plane_size(gif) + (gsize)y * (gsize)gif->timeline.side;
}

static void
copy_plane(Gif *gif, Plane to, Plane from)
{
  memcpy(row_of(gif, to, 0), row_of(gif, from, 0), plane_size(gif));
}

static gboolean
fail_with_code(int code, GError **error)
{
  return mien_fail(error, MIEN_ERROR_LIMIT, "cannot encode a GIF: %s", GifErrorString(code));
}

/* A pixel that shows has its own color and none of a page's, so no page gives it a fringe. */
static guint32
color_of(const guint8 *pixel)
{
  return (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static void
gif_study(MienEncoder *encoder, const MienImage *frame)
{
  Gif *gif = (Gif *)encoder;
  const guint8 *pixel = mien_image_pixel(frame, 0, 0);
  guint32 color = 0;
  guint run = 0;

  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++, pixel += MIEN_PIXEL_BYTES) {
      if (!mien_dither_shows(frame, pixel, x, y))
        continue;
      if (run > 0 && color_of(pixel) != color) {
        mien_histogram_add(gif->histogram, color, run);
        run = 0;
      }
      color = color_of(pixel);
      run++;
    }
  }
  if (run > 0)
    mien_histogram_add(gif->histogram, color, run);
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
  return EGifPutScreenDesc(gif->file, gif->timeline.side, gif->timeline.side, 8, CLEAR, &map) &&
         (!gif->timeline.loops || put_endless_loop(gif->file));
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
grow_patch(const Gif *gif, Plane next_plane, MienPatch *patch)
{
  gboolean must_wipe = FALSE;

  for (int y = 0; y < gif->timeline.side; y++) {
    const guint8 *screen = row_of(gif, PLANE_SCREEN, y);
    const guint8 *pending = row_of(gif, PLANE_PENDING, y);
    const guint8 *next = row_of(gif, next_plane, y);

    for (int x = 0; x < gif->timeline.side; x++) {
      gboolean vanishes = pending[x] != CLEAR && next[x] == CLEAR;

      if (vanishes || pending[x] != screen[x])
        mien_patch_include(patch, x, y);
      must_wipe |= vanishes;
    }
  }
  return must_wipe;
}

/* Rounding the times and not the delays keeps their sum right. */
static int
delay_of(const Gif *gif, guint index)
{
  return (int)(lround(100.0 * (index + 1) / gif->timeline.fps) -
               lround(100.0 * index / gif->timeline.fps));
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
put_pixels(Gif *gif, MienPatch patch, gboolean wipes)
{
  int width = patch.right - patch.left;
  g_autofree guint8 *line = g_malloc((gsize)width);

  if (!EGifPutImageDesc(gif->file, patch.left, patch.top, width, patch.bottom - patch.top, false,
                        NULL))
    return FALSE;

  for (int y = patch.top; y < patch.bottom; y++) {
    guint8 *screen = row_of(gif, PLANE_SCREEN, y) + patch.left;
    const guint8 *pending = row_of(gif, PLANE_PENDING, y) + patch.left;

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
  /* Some tools take the size of the first frame for that of the file. */
  MienPatch patch =
      index == 0 ? (MienPatch){ 0, 0, gif->timeline.side, gif->timeline.side } : (MienPatch){ 0 };
  gboolean wipes = grow_patch(gif, next, &patch);

  return (put_control(gif, index, wipes) &&
          put_pixels(gif, mien_patch_or_one_pixel(patch), wipes)) ||
         fail_with_code(gif->file->Error, error);
}

static gboolean
start(Gif *gif, const MienImage *frame, GError **error)
{
  MienPalette palette = mien_histogram_choose_palette(gif->histogram);

  gif->dither = mien_dither_new(&palette);
  index_frame(gif, frame, PLANE_FIRST);
  copy_plane(gif, PLANE_PENDING, PLANE_FIRST);
  return put_header(gif, &palette) || fail_with_code(gif->file->Error, error);
}

static gboolean
gif_add(MienEncoder *encoder, MienImage *frame, guint index, GError **error)
{
  Gif *gif = (Gif *)encoder;

  if (index == 0)
    return start(gif, frame, error);

  index_frame(gif, frame, PLANE_NEXT);
  if (!put_pending(gif, index - 1, PLANE_NEXT, error))
    return FALSE;
  copy_plane(gif, PLANE_PENDING, PLANE_NEXT);
  return TRUE;
}

static gboolean
gif_finish(MienEncoder *encoder, GError **error)
{
  Gif *gif = (Gif *)encoder;
  int code = 0;

  if (!put_pending(gif, gif->timeline.count - 1, gif->timeline.loops ? PLANE_FIRST : PLANE_PENDING,
                   error))
    return FALSE;
  return EGifCloseFile(g_steal_pointer(&gif->file), &code) || fail_with_code(code, error);
}

static void
gif_free(MienEncoder *encoder)
{
  Gif *gif = (Gif *)encoder;

  /* Closing writes the trailer, which would make half a stream look whole. */
  gif->output = NULL;
  if (gif->file)
    EGifCloseFile(gif->file, NULL);
  mien_histogram_free(gif->histogram);
  g_free(gif->dither);
  g_free(gif->planes);
  g_free(gif);
}

static int
write_for_giflib(GifFileType *file, const GifByteType *data, int length)
{
  Gif *gif = file->UserData;

  if (gif->output)
    mien_output_write(gif->output, data, (gsize)length);
  return length;
}

MienEncoder *
mien_gif_encoder_new(MienTimeline timeline, MienOutput *output, GError **error)
{
  Gif *gif = g_new(Gif, 1);
  int code = E_GIF_ERR_NOT_ENOUGH_MEM;

  *gif = (Gif){
    .encoder = { gif_study, gif_add, gif_finish, gif_free },
    .timeline = timeline,
    .output = output,
    .histogram = mien_histogram_new(),
  };
  gif->planes = g_try_malloc0_n(PLANE_COUNT, plane_size(gif));
  gif->file = gif->planes ? EGifOpen(gif, write_for_giflib, &code) : NULL;
  if (gif->file)
    return &gif->encoder;

  gif_free(&gif->encoder);
  fail_with_code(code, error);
  return NULL;
}
