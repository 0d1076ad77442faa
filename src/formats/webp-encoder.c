#include "formats/webp-encoder.h"

#include <webp/encode.h>

#include "base/error.h"
#include "base/module.h"

#define LIBRARY_NAME "libwebp.so.7"
/* libwebp's default effort takes up to four times as long as this, and saves 3%. */
#define LOSSLESS_METHOD 3
#define LOSSLESS_EFFORT 50
/* Sharp YUV keeps the color of small details. Under this quality its time and bytes are wasted. */
#define LEAST_SHARP_QUALITY 88
/* Neighbors in a gradient differ in alpha by no more than this. */
#define SMOOTH_ALPHA 3

static struct {
  __typeof__(WebPConfigInitInternal) *ConfigInitInternal;
  __typeof__(WebPEncode) *Encode;
  __typeof__(WebPPictureFree) *PictureFree;
  __typeof__(WebPPictureImportRGBA) *PictureImportRGBA;
  __typeof__(WebPPictureInitInternal) *PictureInitInternal;
} library;

#define SYMBOL(name) MIEN_SYMBOL(library, WebP, name)

static gpointer
load_library(gpointer unused)
{
  static const MienSymbol symbols[] = {
    SYMBOL(ConfigInitInternal),  SYMBOL(Encode), SYMBOL(PictureFree), SYMBOL(PictureImportRGBA),
    SYMBOL(PictureInitInternal),
  };

  return mien_module_load(LIBRARY_NAME, symbols, G_N_ELEMENTS(symbols));
}

static gboolean
fail_to_encode(const WebPPicture *picture, GError **error)
{
  gboolean lacks_memory = picture->error_code == VP8_ENC_ERROR_OUT_OF_MEMORY ||
                          picture->error_code == VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY;

  return mien_fail(error, MIEN_ERROR_LIMIT, "cannot encode %d x %d pixels as WebP: %s",
                   picture->width, picture->height,
                   lacks_memory ? "not enough memory" : "they have too much detail for one frame");
}

/* Copies the area into the picture, which finish() frees. */
static gboolean
start(const MienImage *image, MienArea area, WebPConfig *config, WebPPicture *picture,
      GError **error)
{
  static GOnce loading = G_ONCE_INIT;
  const char *problem = g_once(&loading, load_library, NULL);

  if (problem ||
      !library.ConfigInitInternal(config, WEBP_PRESET_DEFAULT, 0, WEBP_ENCODER_ABI_VERSION) ||
      !library.PictureInitInternal(picture, WEBP_ENCODER_ABI_VERSION)) {
    mien_fail(error, MIEN_ERROR_UNSUPPORTED, "cannot write WebP here: %s",
              problem ? problem : LIBRARY_NAME " is of another version");
    return FALSE;
  }

  config->exact = TRUE;
  picture->use_argb = TRUE;
  picture->width = mien_extent_length(area.columns);
  picture->height = mien_extent_length(area.rows);
  return library.PictureImportRGBA(picture,
                                   mien_image_pixel(image, area.columns.first, area.rows.first),
                                   image->width * MIEN_PIXEL_BYTES) ||
         fail_to_encode(picture, error);
}

static int
append_bytes(const uint8_t *data, size_t length, const WebPPicture *picture)
{
  g_byte_array_append(picture->custom_ptr, data, (guint)length);
  return TRUE;
}

static GBytes *
finish(const WebPConfig *config, WebPPicture *picture, GError **error)
{
  g_autoptr(GByteArray) file = g_byte_array_new();

  picture->writer = append_bytes;
  picture->custom_ptr = file;

  gboolean is_encoded = library.Encode(config, picture) || fail_to_encode(picture, error);
  library.PictureFree(picture);
  return is_encoded ? g_bytes_new(file->data, file->len) : NULL;
}

GBytes *
mien_webp_encode_exact(const MienImage *image, MienArea area, GError **error)
{
  WebPConfig config;
  WebPPicture picture;

  if (!start(image, area, &config, &picture, error))
    return NULL;
  config.lossless = TRUE;
  config.method = LOSSLESS_METHOD;
  config.quality = LOSSLESS_EFFORT;
  return finish(&config, &picture, error);
}

static guint32 *
argb_at(const WebPPicture *picture, int x, int y)
{
  return picture->argb + (gssize)y * picture->argb_stride + x;
}

/* What alpha is rounded to, from a quality up. Each step divides 255. */
typedef struct {
  int quality;
  int on_edges, elsewhere;
} AlphaSteps;

static const AlphaSteps ALPHA_STEPS[] = {
  { 85, 1, 1 }, { 68, 17, 1 }, { 42, 51, 3 }, { 8, 85, 5 }, { 0, 85, 17 },
};

/* Whether a pixel is between the two sides of an edge, which differ by a step or more. */
static gboolean
is_on_edge(const MienImage *image, int x, int y, int step)
{
  int alpha = mien_image_pixel(image, x, y)[3];
  int least = alpha;
  int most = alpha;

  for (int row = MAX(y - 1, 0); row < MIN(y + 2, image->height); row++) {
    for (int column = MAX(x - 1, 0); column < MIN(x + 2, image->width); column++) {
      int neighbor = mien_image_pixel(image, column, row)[3];

      least = MIN(least, neighbor);
      most = MAX(most, neighbor);
    }
  }
  return most - least >= step && (least == 0 || alpha - least > SMOOTH_ALPHA) &&
         (most == 255 || most - alpha > SMOOTH_ALPHA);
}

/* Alpha is stored exactly, and can be half of a file. An edge stays smooth with a few levels, but
 * libwebp's alpha_quality would also cut glass and shadows into bands, new ones in each frame. */
static void
round_alpha(WebPPicture *picture, const MienImage *image, MienArea area, int quality)
{
  const AlphaSteps *steps = ALPHA_STEPS;

  while (steps->quality > quality)
    steps++;
  for (int y = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++) {
      guint32 *pixel = argb_at(picture, x, y);
      int alpha = (int)(*pixel >> 24);

      if (alpha == 0 || alpha == 255)
        continue;

      int step = is_on_edge(image, area.columns.first + x, area.rows.first + y, steps->on_edges)
                     ? steps->on_edges
                     : steps->elsewhere;
      *pixel = (guint32)((alpha + step / 2) / step * step) << 24 | (*pixel & 0xffffff);
    }
  }
}

/* Of pixels, each weighted by its alpha. */
typedef struct {
  guint64 red, green, blue, weight;
} ColorSum;

static void
fill_square(WebPPicture *picture, int left, int top, int side, ColorSum sum)
{
  guint32 mean =
      (guint32)(sum.red / sum.weight << 16 | sum.green / sum.weight << 8 | sum.blue / sum.weight);

  for (int y = top; y < MIN(top + side, picture->height); y++) {
    for (int x = left; x < MIN(left + side, picture->width); x++)
      *argb_at(picture, x, y) = mean;
  }
}

/* Gives each clear quarter of a square the mean color of the rest, at every scale. The black of
 * clear pixels would cost bytes at each edge, and seep into it as a dark halo. */
static ColorSum
bleed_colors(WebPPicture *picture, int left, int top, int side)
{
  ColorSum sum = { 0 };
  int half = side / 2;
  gboolean is_clear[4];

  if (left >= picture->width || top >= picture->height)
    return sum;
  if (side == 1) {
    guint32 pixel = *argb_at(picture, left, top);
    guint64 alpha = pixel >> 24;

    return (ColorSum){ alpha * (pixel >> 16 & 0xff), alpha * (pixel >> 8 & 0xff),
                       alpha * (pixel & 0xff), alpha };
  }

  for (int i = 0; i < 4; i++) {
    ColorSum part = bleed_colors(picture, left + i % 2 * half, top + i / 2 * half, half);

    sum = (ColorSum){ sum.red + part.red, sum.green + part.green, sum.blue + part.blue,
                      sum.weight + part.weight };
    is_clear[i] = part.weight == 0;
  }
  for (int i = 0; i < 4 && sum.weight > 0; i++) {
    if (is_clear[i])
      fill_square(picture, left + i % 2 * half, top + i / 2 * half, half, sum);
  }
  return sum;
}

GBytes *
mien_webp_encode_lossy(const MienImage *image, MienArea area, int quality, GError **error)
{
  WebPConfig config;
  WebPPicture picture;

  if (!start(image, area, &config, &picture, error))
    return NULL;
  round_alpha(&picture, image, area, quality);
  bleed_colors(&picture, 0, 0, 1 << g_bit_storage((gulong)MAX(picture.width, picture.height) - 1));
  config.quality = (float)quality;
  config.use_sharp_yuv = quality >= LEAST_SHARP_QUALITY;
  config.alpha_filtering = 0; /* It takes time, and saves nothing on art like ours. */
  return finish(&config, &picture, error);
}
