#include "formats/dither.h"

#include <math.h>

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

struct MienDither {
  MienPalette palette;
  Mix cache[1 << CACHE_BITS];
};

MienDither *
mien_dither_new(const MienPalette *palette)
{
  MienDither *dither = g_new0(MienDither, 1);

  dither->palette = *palette;
  return dither;
}

/* The dot product of the ways from one color to two others. */
static int
dot(guint32 origin, guint32 a, guint32 b)
{
  int sum = 0;

  for (int channel = 0; channel < 3; channel++) {
    int from = mien_rgb_channel(origin, channel);

    sum += (mien_rgb_channel(a, channel) - from) * (mien_rgb_channel(b, channel) - from);
  }
  return sum;
}

static guint8
find_nearest(const MienPalette *palette, guint32 color)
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
find_mix(const MienPalette *palette, guint32 color)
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

guint8
mien_dither_pick(MienDither *dither, guint32 color, int x, int y)
{
  /* Fibonacci hashing. */
  Mix *mix = &dither->cache[(color * 2654435769U) >> (32 - CACHE_BITS)];

  if (!mix->is_known || mix->color != color)
    *mix = find_mix(&dither->palette, color);
  return BAYER[y % 4][x % 4] < mix->level ? mix->partner : mix->nearest;
}

gboolean
mien_dither_shows_translucent(const MienImage *image, const guint8 *pixel, int x, int y)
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
