#include "formats/palette.h"

#include <math.h>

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

MienHistogram *
mien_histogram_new(void)
{
  return g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
}

void
mien_histogram_add(MienHistogram *histogram, guint32 color, guint count)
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
measure(Tally *tallies, guint length)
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
split(Cluster *cluster)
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
  *cluster = measure(whole.tallies, low);
  return measure(whole.tallies + low, whole.length - low);
}

/* A color that outnumbers the rest is a flat area, which must come out exactly. */
static guint32
color_of(const Cluster *cluster)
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
list_tallies(MienHistogram *histogram)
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

MienPalette
mien_histogram_choose_palette(MienHistogram *histogram)
{
  g_autoptr(GArray) tallies = list_tallies(histogram);
  Cluster clusters[MIEN_PALETTE_MOST_COLORS];
  MienPalette palette = { .count = 1 };

  if (tallies->len == 0)
    return palette;

  clusters[0] = measure(&g_array_index(tallies, Tally, 0), tallies->len);
  while (palette.count < MIEN_PALETTE_MOST_COLORS) {
    Cluster *worst = clusters;

    for (guint i = 1; i < palette.count; i++) {
      if (clusters[i].spread > worst->spread)
        worst = &clusters[i];
    }
    if (worst->spread == 0)
      break;
    clusters[palette.count++] = split(worst);
  }
  for (guint i = 0; i < palette.count; i++)
    palette.colors[i] = color_of(&clusters[i]);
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
    int from = rgb_channel(origin, channel);

    sum += (rgb_channel(a, channel) - from) * (rgb_channel(b, channel) - from);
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
