#include "formats/palette.h"

#include <math.h>

/* Past this many colors, a new one counts as the middle of its cell in a grid of 32 cubed. */
#define MOST_EXACT_COLORS 32768
#define COARSE(color) (((color)&0xf8f8f8) | 0x040404)

typedef struct {
  guint32 color; /* first, as it is the key */
  double count;
} Tally;

struct MienHistogram {
  GHashTable *tallies;
};

/* A run of tallies that one color will stand for. */
typedef struct {
  Tally *tallies;
  guint length;
  int widest;    /* the channel in which they differ most */
  double spread; /* their squared error in it */
  double mean[3];
} Cluster;

MienHistogram *
mien_histogram_new(void)
{
  MienHistogram *histogram = g_new(MienHistogram, 1);

  histogram->tallies = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
  return histogram;
}

void
mien_histogram_free(MienHistogram *histogram)
{
  g_hash_table_unref(histogram->tallies);
  g_free(histogram);
}

void
mien_histogram_add(MienHistogram *histogram, guint32 color, guint count)
{
  Tally *tally = g_hash_table_lookup(histogram->tallies, &color);

  if (!tally && g_hash_table_size(histogram->tallies) >= MOST_EXACT_COLORS) {
    color = COARSE(color);
    tally = g_hash_table_lookup(histogram->tallies, &color);
  }
  if (!tally) {
    tally = g_memdup2(&(Tally){ color, 0 }, sizeof *tally);
    g_hash_table_add(histogram->tallies, tally);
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
      sum += weight_of(&tallies[i]) * mien_rgb_channel(tallies[i].color, channel);
    }
    cluster.mean[channel] = sum / weight;
    for (guint i = 0; i < length; i++)
      spread += weight_of(&tallies[i]) *
                pow(mien_rgb_channel(tallies[i].color, channel) - cluster.mean[channel], 2);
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

    if (mien_rgb_channel(tally.color, whole.widest) < whole.mean[whole.widest]) {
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
list_tallies(const MienHistogram *histogram)
{
  GArray *tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
  GHashTableIter iter;
  gpointer tally;

  g_hash_table_iter_init(&iter, histogram->tallies);
  while (g_hash_table_iter_next(&iter, &tally, NULL))
    g_array_append_vals(tallies, tally, 1);
  g_array_sort(tallies, compare_colors);
  return tallies;
}

MienPalette
mien_histogram_choose_palette(const MienHistogram *histogram)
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
