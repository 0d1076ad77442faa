#include "scene/mipmap.h"

#include <string.h>

#include "base/memory.h"

/* The weights of the texels that make up one along an axis sum to this. */
#define WHOLE_WEIGHT 256
/* No step shrinks a side to less than a quarter. */
#define MOST_TAPS 5
#define LANES 4

/* A texel to a lane, and the same with 16 bits for every other channel. */
typedef guint32 Texels __attribute__((vector_size(4 * LANES)));
typedef guint16 Channels __attribute__((vector_size(4 * LANES)));

/* The texels along one axis that a texel of a smaller picture covers. */
typedef struct {
  int first, count;
  guint weights[MOST_TAPS];
} Taps;

static guint32 *
row_of(const MienMipmap *mipmap, int row)
{
  return mipmap->texels + (gssize)row * mipmap->stride;
}

/* These go no further than `count` words. */

static inline Texels
load(const guint32 *words, int count)
{
  Texels texels = { 0 };

  if (G_LIKELY(count >= LANES))
    memcpy(&texels, words, sizeof texels);
  else
    for (int i = 0; i < count; i++)
      texels[i] = words[i];
  return texels;
}

static inline void
store(guint32 *words, int count, Texels texels)
{
  if (G_LIKELY(count >= LANES))
    memcpy(words, &texels, sizeof texels);
  else
    for (int i = 0; i < count; i++)
      words[i] = texels[i];
}

static inline Channels
evens(Texels texels)
{
  return (Channels)texels & 0xff;
}

static inline Channels
odds(Texels texels)
{
  return (Channels)texels >> 8;
}

static inline Texels
join(Channels even, Channels odd)
{
  return (Texels)(even | odd << 8);
}

static inline Texels
scale(Texels channels, Texels alphas)
{
  Channels product = (Channels)channels * (Channels)(alphas | alphas << 16) + 0x80;

  return (Texels)((product + (product >> 8)) >> 8);
}

/* From straight RGBA bytes. `words` may be the same memory, or start further on in it. */
static void
premultiply(const guint32 *pixels, int count, guint32 *words)
{
  for (int i = (count - 1) / LANES * LANES; i >= 0; i -= LANES) {
    Texels abgr = load(pixels + i, count - i);

    for (int lane = 0; lane < LANES; lane++)
      abgr[lane] = GUINT32_FROM_LE(abgr[lane]);

    Texels alphas = abgr >> 24;
    Texels blue_red = scale(abgr & 0x00ff00ff, alphas);
    Texels green_alpha = scale((abgr >> 8 & 0xff) | 0x00ff0000, alphas);
    store(words + i, count - i, blue_red << 16 | blue_red >> 16 | green_alpha << 8);
  }
}

static Taps
taps_of(int index, int from, int to)
{
  Taps taps = { .first = index * from / to };
  guint given = 0;

  while (given < WHOLE_WEIGHT) {
    int covered = MIN((taps.first + taps.count + 1) * to - index * from, from);
    guint sum = (guint)((covered * WHOLE_WEIGHT + from / 2) / from);

    taps.weights[taps.count++] = sum - given;
    given = sum;
  }
  return taps;
}

/* Gives each channel 16 bits, so that one multiplication weighs all four. */
static inline guint64
spread(guint32 word)
{
  return (word | (guint64)word << 24) & 0x00ff00ff00ff00ff;
}

static inline guint32
gather(guint64 sum)
{
  guint64 channels = (sum + 0x0080008000800080) >> 8 & 0x00ff00ff00ff00ff;

  return (guint32)(channels | channels >> 24);
}

static inline Channels
add_neighbors(Channels first, Channels second)
{
  Texels a = (Texels)first;
  Texels b = (Texels)second;

  return (Channels)((Texels){ a[0], a[2], b[0], b[2] } + (Texels){ a[1], a[3], b[1], b[3] });
}

static void
halve_row(const guint32 *upper, const guint32 *lower, int count, guint32 *words)
{
  for (int x = 0; x < 2 * count; x += 2 * LANES) {
    int rest = 2 * count - x;
    int next = x + MIN(rest, LANES);
    Texels a = load(upper + x, rest);
    Texels b = load(lower + x, rest);
    Texels c = load(upper + next, rest - LANES);
    Texels d = load(lower + next, rest - LANES);

    store(words + x / 2, rest / 2,
          join((add_neighbors(evens(a) + evens(b), evens(c) + evens(d)) + 2) >> 2,
               (add_neighbors(odds(a) + odds(b), odds(c) + odds(d)) + 2) >> 2));
  }
}

static void
mix_rows(const MienMipmap *larger, const Taps *down, guint32 *words)
{
  for (int x = 0; x < larger->width; x += LANES) {
    Channels even = { 0 };
    Channels odd = { 0 };

    for (int tap = 0; tap < down->count; tap++) {
      Texels texels = load(row_of(larger, down->first + tap) + x, larger->width - x);

      even += evens(texels) * (guint16)down->weights[tap];
      odd += odds(texels) * (guint16)down->weights[tap];
    }
    store(words + x, larger->width - x, join((even + 0x80) >> 8, (odd + 0x80) >> 8));
  }
}

static void
mix_columns(const guint32 *row, const Taps *across, int count, guint32 *words)
{
  for (int i = 0; i < count; i++) {
    guint64 sum = 0;

    for (int tap = 0; tap < across[i].count; tap++)
      sum += spread(row[across[i].first + tap]) * across[i].weights[tap];
    words[i] = gather(sum);
  }
}

/* As mix_columns(), for three texels from every four. It writes one word past the row. */
static void
mix_fours(const guint32 *row, int count, guint32 *words)
{
  const Channels own = (Channels)((Texels){ 192, 128, 64, 0 } * 0x10001);
  const Channels next = WHOLE_WEIGHT - own;

  for (int i = 0; i < count; i += 3, row += 4) {
    Texels four = load(row, LANES);
    Texels later = { four[1], four[2], four[3], four[3] };

    store(words + i, LANES,
          join((evens(four) * own + evens(later) * next + 0x80) >> 8,
               (odds(four) * own + odds(later) * next + 0x80) >> 8));
  }
}

static void
resample(const MienMipmap *mipmap, const MienMipmap *larger)
{
  g_autofree guint32 *row = g_new(guint32, (gsize)larger->width);
  g_autofree Taps *across = g_new(Taps, (gsize)mipmap->width);

  for (int x = 0; x < mipmap->width; x++)
    across[x] = taps_of(x, larger->width, mipmap->width);
  for (int y = 0; y < mipmap->height; y++) {
    Taps down = taps_of(y, larger->height, mipmap->height);

    mix_rows(larger, &down, row);
    if (3 * larger->width == 4 * mipmap->width)
      mix_fours(row, mipmap->width, row_of(mipmap, y));
    else
      mix_columns(row, across, mipmap->width, row_of(mipmap, y));
  }
}

static void
add_border(const MienMipmap *mipmap)
{
  gsize row_bytes = (gsize)mipmap->stride * sizeof(guint32);

  for (int y = 0; y < mipmap->height; y++) {
    guint32 *row = row_of(mipmap, y);

    row[-1] = row[0];
    row[mipmap->width] = row[mipmap->width - 1];
  }
  memcpy(row_of(mipmap, -1) - 1, row_of(mipmap, 0) - 1, row_bytes);
  memcpy(row_of(mipmap, mipmap->height) - 1, row_of(mipmap, mipmap->height - 1) - 1, row_bytes);
}

/* Grows memory, which may be NULL, to hold the texels. Returns it, or NULL if it cannot grow. */
static guint32 *
allocate(MienMipmap *mipmap, gpointer memory)
{
  gsize count = (gsize)mipmap->stride * (gsize)(mipmap->height + 2);
  guint32 *words = memory ? g_try_realloc_n(memory, count, sizeof *words)
                          : mien_try_malloc_to_fill(count, sizeof *words);

  if (words)
    mipmap->texels = words + mipmap->stride + 1;
  return words;
}

gboolean
mien_mipmap_shrink(MienMipmap *mipmap, const MienMipmap *larger)
{
  if (!allocate(mipmap, NULL))
    return FALSE;
  if (larger->width == 2 * mipmap->width && larger->height == 2 * mipmap->height) {
    for (int y = 0; y < mipmap->height; y++)
      halve_row(row_of(larger, 2 * y), row_of(larger, 2 * y + 1), mipmap->width, row_of(mipmap, y));
  } else {
    resample(mipmap, larger);
  }
  add_border(mipmap);
  return TRUE;
}

gboolean
mien_mipmap_take_pixels(MienMipmap *mipmap, guint8 *straight_rgba, int width, int height)
{
  g_autofree guint32 *pixels = (gpointer)straight_rgba;

  if (width != mipmap->width || height != mipmap->height) {
    premultiply(pixels, width * height, pixels);
    return mien_mipmap_shrink(mipmap, &(MienMipmap){ pixels, width, height, width });
  }

  /* New memory would cost more than all the arithmetic, so the rows move apart where they are. */
  const guint32 *packed = allocate(mipmap, pixels);
  if (!packed)
    return FALSE;
  pixels = NULL;
  for (int y = height - 1; y >= 0; y--)
    premultiply(packed + (gssize)y * width, width, row_of(mipmap, y));
  add_border(mipmap);
  return TRUE;
}

void
mien_mipmap_clear(MienMipmap *mipmap)
{
  if (mipmap->texels)
    g_free(row_of(mipmap, -1) - 1);
  mipmap->texels = NULL;
}
