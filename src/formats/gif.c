/* Animated GIF through giflib, with one palette for all frames so that none flickers. */
#include "formats/gif.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "formats/format.h"
#include "raster/area.h"

/* The index of a clear pixel. The palette's colors follow it. */
#define CLEAR 0
/* For a viewer that knows no transparency. */
#define CLEAR_COLOR 0xffffff

#define MOST_COLORS 255
#define FEWEST_COLORS 23

/* Past this many colors, a new one counts as the middle of its cell in a grid of 32 cubed. */
#define MOST_EXACT_COLORS 32768
#define COARSE(color) (((color)&0xf8f8f8) | 0x040404)

#define CACHE_BITS 14
#define PATTERN_LEVELS 16
/* No eye sees a squared error this small, and a pattern would only make the file larger. */
#define UNSEEN_ERROR 3
/* Colors further apart than this, squared, would show as specks. */
#define WIDEST_SPAN (24 * 24)
/* What a pattern's grain costs, against the error that it takes away. */
#define GRAIN_COST 0.1
/* A shadow is fainter than this, and its channels add up to less. Its dots would be a dark fringe.
 */
#define SHADOW_ALPHA 64
#define SHADOW_CHANNELS 96
#define SOLID_ALPHA 128

/* Colors are 0xRRGGBB. */
typedef struct {
  guint32 colors[MOST_COLORS];
  guint count;
} Palette;

typedef struct {
  guint32 color; /* first, as it is the key */
  double count;
} Tally;

/* A run of tallies that one color will stand for. */
typedef struct {
  Tally *tallies;
  guint length;
  int widest;    /* the channel in which they differ most */
  double spread; /* their squared error in it */
  double mean[3];
} Cluster;

/* Red is channel 0. */
static int
rgb_channel(guint32 color, int channel)
{
  return (int)(color >> (16 - 8 * channel) & 0xff);
}

/* The histogram is a set of Tally. Its memory has a bound, however many colors it is shown. */
static void
histogram_add(GHashTable *histogram, guint32 color, guint count)
{
  Tally *tally = g_hash_table_lookup(histogram, &color);

  if (!tally && g_hash_table_size(histogram) >= MOST_EXACT_COLORS) {
    color = COARSE(color);
    tally = g_hash_table_lookup(histogram, &color);
  }
  if (!tally) {
    tally = g_memdup2(&(Tally){ color, 0 }, sizeof *tally);
    g_hash_table_add(histogram, tally);
  }
  tally->count += count;
}

/* Less than the count, or a background would leave no colors for an eye. */
static double
weight_of(const Tally *tally)
{
  return sqrt(tally->count);
}

static Cluster
measure_cluster(Tally *tallies, guint length)
{
  Cluster cluster = { .tallies = tallies, .length = length };

  for (int channel = 0; channel < 3; channel++) {
    double weight = 0;
    double sum = 0;
    double spread = 0;

    for (guint i = 0; i < length; i++) {
      weight += weight_of(&tallies[i]);
      sum += weight_of(&tallies[i]) * rgb_channel(tallies[i].color, channel);
    }
    cluster.mean[channel] = sum / weight;
    for (guint i = 0; i < length; i++)
      spread += weight_of(&tallies[i]) *
                pow(rgb_channel(tallies[i].color, channel) - cluster.mean[channel], 2);
    if (length > 1 && spread > cluster.spread) {
      cluster.spread = spread;
      cluster.widest = channel;
    }
  }
  return cluster;
}

/* Cuts at the mean of the widest channel, keeps the low side, and returns the high one. */
static Cluster
split_cluster(Cluster *cluster)
{
  Cluster whole = *cluster;
  guint low = 0;

  for (guint i = 0; i < whole.length; i++) {
    Tally tally = whole.tallies[i];

    if (rgb_channel(tally.color, whole.widest) < whole.mean[whole.widest]) {
      whole.tallies[i] = whole.tallies[low];
      whole.tallies[low++] = tally;
    }
  }
  *cluster = measure_cluster(whole.tallies, low);
  return measure_cluster(whole.tallies + low, whole.length - low);
}

/* A color that outnumbers the rest is a flat area, which must come out exactly. */
static guint32
cluster_color(const Cluster *cluster)
{
  double total = 0;
  guint32 mean = 0;

  for (guint i = 0; i < cluster->length; i++)
    total += cluster->tallies[i].count;
  for (guint i = 0; i < cluster->length; i++) {
    if (cluster->tallies[i].count > total / 2)
      return cluster->tallies[i].color;
  }
  for (int channel = 0; channel < 3; channel++)
    mean = mean << 8 | (guint32)lround(cluster->mean[channel]);
  return mean;
}

static int
compare_colors(gconstpointer a, gconstpointer b)
{
  return (int)((const Tally *)a)->color - (int)((const Tally *)b)->color;
}

/* Sorted, so that the palette does not depend on the order of a hash table. */
static GArray *
list_tallies(GHashTable *histogram)
{
  GArray *tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
  GHashTableIter iter;
  gpointer tally;

  g_hash_table_iter_init(&iter, histogram);
  while (g_hash_table_iter_next(&iter, &tally, NULL))
    g_array_append_vals(tallies, tally, 1);
  g_array_sort(tallies, compare_colors);
  return tallies;
}

/* Has at least one color. */
static Palette
choose_palette(GHashTable *histogram, guint most_colors)
{
  g_autoptr(GArray) tallies = list_tallies(histogram);
  Cluster clusters[MOST_COLORS];
  Palette palette = { .count = 1 };

  if (tallies->len == 0)
    return palette;

  clusters[0] = measure_cluster(&g_array_index(tallies, Tally, 0), tallies->len);
  while (palette.count < most_colors) {
    Cluster *worst = clusters;

    for (guint i = 1; i < palette.count; i++) {
      if (clusters[i].spread > worst->spread)
        worst = &clusters[i];
    }
    if (worst->spread == 0)
      break;
    clusters[palette.count++] = split_cluster(worst);
  }
  for (guint i = 0; i < palette.count; i++)
    palette.colors[i] = cluster_color(&clusters[i]);
  return palette;
}

static const guint8 BAYER[4][4] = {
  { 0, 8, 2, 10 },
  { 12, 4, 14, 6 },
  { 3, 11, 1, 9 },
  { 15, 7, 13, 5 },
};

typedef struct {
  guint32 color;
  guint8 nearest, partner;
  guint8 level; /* how many of the pattern's cells the partner gets */
  guint8 is_known;
} Mix;

/* A color between two entries gets a pattern of both, which is fixed to the picture: gradients do
 * not band, and what holds still does not flicker. */
typedef struct {
  Palette palette;
  Mix cache[1 << CACHE_BITS];
} Dither;

/* The dot product of the ways from one color to two others. */
static int
dot(guint32 origin, guint32 a, guint32 b)
{
  int sum = 0;

  for (int channel = 0; channel < 3; channel++) {
    int from = rgb_channel(origin, channel);

    sum += (rgb_channel(a, channel) - from) * (rgb_channel(b, channel) - from);
  }
  return sum;
}

static guint8
find_nearest(const Palette *palette, guint32 color)
{
  guint nearest = 0;
  int least = G_MAXINT;

  for (guint i = 0; i < palette->count; i++) {
    int error = dot(color, palette->colors[i], palette->colors[i]);

    if (error < least) {
      least = error;
      nearest = i;
    }
  }
  return (guint8)nearest;
}

static Mix
find_mix(const Palette *palette, guint32 color)
{
  Mix mix = { .color = color, .nearest = find_nearest(palette, color), .is_known = TRUE };
  guint32 nearest = palette->colors[mix.nearest];
  double best_gain = 0;

  if (dot(nearest, color, color) <= UNSEEN_ERROR)
    return mix;

  for (guint i = 0; i < palette->count; i++) {
    double along = dot(nearest, color, palette->colors[i]);
    double span = dot(nearest, palette->colors[i], palette->colors[i]);

    if (along <= 0 || span > WIDEST_SPAN)
      continue;

    double share = along / span;
    double gain = share * along - GRAIN_COST * share * (1 - share) * span;
    if (gain > best_gain) {
      best_gain = gain;
      mix.partner = (guint8)i;
      mix.level = (guint8)lround(share * PATTERN_LEVELS);
    }
  }
  return mix;
}

static guint8
dither_pick(Dither *dither, guint32 color, int x, int y)
{
  /* Fibonacci hashing. */
  Mix *mix = &dither->cache[(color * 2654435769U) >> (32 - CACHE_BITS)];

  if (!mix->is_known || mix->color != color)
    *mix = find_mix(&dither->palette, color);
  return BAYER[y % 4][x % 4] < mix->level ? mix->partner : mix->nearest;
}

static gboolean
translucent_shows(const MienImage *image, const guint8 *pixel, int x, int y)
{
  gssize stride = (gssize)image->width * MIEN_PIXEL_BYTES;
  gssize left = x > 0 ? -MIEN_PIXEL_BYTES : 0;
  gssize right = x + 1 < image->width ? MIEN_PIXEL_BYTES : 0;
  const guint8 *alphas[] = { pixel + 3 - (y > 0 ? stride : 0), pixel + 3,
                             pixel + 3 + (y + 1 < image->height ? stride : 0) };
  int least = 255;
  int most = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(alphas); i++) {
    const guint8 *row = alphas[i];

    least = MIN(MIN(least, row[0]), MIN(row[left], row[right]));
    most = MAX(MAX(most, row[0]), MAX(row[left], row[right]));
  }

  /* The highest and the lowest alpha round a pixel are those of an edge's two sides. */
  int alpha = 2 * pixel[3] >= least + most ? most : least;

  /* What is solid keeps a clean edge, so that thin lines and holes stay whole. */
  if (most >= SOLID_ALPHA)
    return alpha >= SOLID_ALPHA;
  if (pixel[3] < SHADOW_ALPHA && pixel[0] + pixel[1] + pixel[2] < SHADOW_CHANNELS)
    return FALSE;
  return BAYER[y % 4][x % 4] < (alpha * PATTERN_LEVELS + 127) / 255;
}

gboolean
mien_gif_shows_pixel(const MienImage *image, const guint8 *pixel, int x, int y)
{
  return pixel[3] == 255 || (pixel[3] > 0 && translucent_shows(image, pixel, x, y));
}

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
  Dither *dither;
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
count_colors(GHashTable *histogram, const MienImage *frame)
{
  const guint8 *pixel = mien_image_pixel(frame, 0, 0);
  guint32 color = 0;
  guint run = 0;

  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++, pixel += MIEN_PIXEL_BYTES) {
      if (!mien_gif_shows_pixel(frame, pixel, x, y))
        continue;
      if (run > 0 && color_of(pixel) != color) {
        histogram_add(histogram, color, run);
        run = 0;
      }
      color = color_of(pixel);
      run++;
    }
  }
  if (run > 0)
    histogram_add(histogram, color, run);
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
put_header(Gif *gif, const Palette *palette)
{
  GifColorType colors[MOST_COLORS + 1] = { [CLEAR] = to_gif_color(CLEAR_COLOR) };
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
      row[x] = mien_gif_shows_pixel(frame, pixel, x, y)
                   ? (guint8)(CLEAR + 1 + dither_pick(gif->dither, color_of(pixel), x, y))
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

static guint
colors_for_loss(double loss)
{
  return (guint)lround(MOST_COLORS * pow((double)FEWEST_COLORS / MOST_COLORS, loss));
}

static void
describe_loss(double loss, GString *text)
{
  g_string_append_printf(text, "%u colors", colors_for_loss(loss));
}

/* The first pass over the frames. */
static gboolean
put_palette(Gif *gif, GError **error)
{
  g_autoptr(GHashTable) histogram = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);

  for (guint i = 0; i < gif->frames->count; i++) {
    g_autoptr(MienImage) frame = mien_frames_render(gif->frames, i, error);

    if (!frame)
      return FALSE;
    count_colors(histogram, frame);
  }

  Palette palette = choose_palette(histogram, colors_for_loss(gif->frames->loss));
  if (palette.count >= g_hash_table_size(histogram))
    gif->frames->loss = 0;
  gif->dither = g_new0(Dither, 1);
  gif->dither->palette = palette;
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
  .endings = { ".gif" },
  .write_frames = write_frames,
  .extra_passes = 1,
  .describe_loss = describe_loss,
  .noun = "a GIF",
  /* Delays are in hundredths of a second, and browsers stretch a delay of one to ten. */
  .max_fps = 50,
};
