#include "scene/texture.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"

#define LARGEST_SIDE 4096
/* The weights of the texels that make up one along an axis sum to this. */
#define WHOLE_WEIGHT 256
/* No step shrinks a side to less than a quarter. */
#define MOST_TAPS 5

struct MienTexture {
  MienMipmap mipmaps[MIEN_MIPMAP_COUNT];
  guint32 *memory;
};

/* The texels along one axis that a texel of a smaller picture covers. */
typedef struct {
  int first, count;
  guint weights[MOST_TAPS];
} Taps;

/* A picture to shrink: a mipmap, or else the caller's bytes. */
typedef struct {
  const MienMipmap *mipmap;
  const guint8 *straight_rgba;
  int width, height;
} Source;

static guint32 *
row_of(const MienMipmap *mipmap, int row)
{
  return mipmap->texels + (gssize)row * mipmap->stride;
}

static void
premultiply(const guint8 *rgba, int count, guint32 *words)
{
  for (int i = 0; i < count; i++, rgba += 4) {
    guint32 alpha = rgba[3];
    guint32 even = ((guint32)rgba[0] << 16 | rgba[2]) * alpha + 0x00800080;
    guint32 green = rgba[1] * alpha + 0x80;

    words[i] = alpha << 24 | ((even + (even >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff) |
               ((green + (green >> 8)) & 0xff00);
  }
}

static const guint32 *
read_row(const Source *source, int row, guint32 *room)
{
  if (source->mipmap)
    return row_of(source->mipmap, row);
  premultiply(source->straight_rgba + (gsize)row * (gsize)source->width * 4, source->width, room);
  return room;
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

static void
halve_row(const guint32 *upper, const guint32 *lower, int count, guint32 *words)
{
  for (int i = 0; i < count; i++, upper += 2, lower += 2)
    words[i] = gather((spread(upper[0]) + spread(upper[1]) + spread(lower[0]) + spread(lower[1])) *
                      (WHOLE_WEIGHT / 4));
}

static void
shrink_row(const Source *source, Taps down, const Taps *across, int count, guint32 *words,
           guint32 *room, guint64 *sums)
{
  memset(sums, 0, (gsize)source->width * sizeof *sums);
  for (int tap = 0; tap < down.count; tap++) {
    const guint32 *row = read_row(source, down.first + tap, room);

    for (int i = 0; i < source->width; i++)
      sums[i] += spread(row[i]) * down.weights[tap];
  }
  for (int i = 0; i < count; i++) {
    guint64 sum = 0;

    for (int tap = 0; tap < across[i].count; tap++)
      sum += spread(gather(sums[across[i].first + tap])) * across[i].weights[tap];
    words[i] = gather(sum);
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

/* Each texel becomes the mean of the area that it covers. */
static void
fill(const MienMipmap *mipmap, const Source *source)
{
  g_autofree guint32 *room = g_new(guint32, (gsize)source->width);
  g_autofree guint64 *sums = g_new(guint64, (gsize)source->width);
  g_autofree Taps *across = g_new(Taps, (gsize)mipmap->width);
  gboolean is_same = source->width == mipmap->width && source->height == mipmap->height;
  gboolean is_half = source->width == 2 * mipmap->width && source->height == 2 * mipmap->height;

  for (int x = 0; x < mipmap->width; x++)
    across[x] = taps_of(x, source->width, mipmap->width);
  for (int y = 0; y < mipmap->height; y++) {
    guint32 *words = row_of(mipmap, y);

    if (is_same && !source->mipmap)
      read_row(source, y, words);
    else if (is_half && source->mipmap)
      halve_row(row_of(source->mipmap, 2 * y), row_of(source->mipmap, 2 * y + 1), mipmap->width,
                words);
    else
      shrink_row(source, taps_of(y, source->height, mipmap->height), across, mipmap->width, words,
                 room, sums);
  }
  add_border(mipmap);
}

static int
side_at(int side, int level)
{
  while (side > LARGEST_SIDE)
    side = (side + 1) / 2;
  /* Three quarters stand in for the root of a half, and keep the sides even. */
  return (int)ceil(ldexp(level % 2 && level > 1 ? side * 0.75 : side, -(level / 2)));
}

static gsize
word_count(const MienMipmap *mipmap)
{
  return (gsize)mipmap->stride * (gsize)(mipmap->height + 2);
}

static gboolean
allocate(MienTexture *texture, int width, int height)
{
  gsize starts[MIEN_MIPMAP_COUNT];
  gsize words = 0;

  for (int level = 0; level < MIEN_MIPMAP_COUNT; level++) {
    MienMipmap *mipmap = &texture->mipmaps[level];

    *mipmap = (MienMipmap){ .width = side_at(width, level), .height = side_at(height, level) };
    mipmap->stride = mipmap->width + 2;
    starts[level] = words + (gsize)mipmap->stride + 1;
    if (level > 0)
      words += word_count(mipmap);
  }
  texture->memory = g_try_new(guint32, words);
  for (int level = 0; level < MIEN_MIPMAP_COUNT && texture->memory; level++)
    texture->mipmaps[level].texels = texture->memory + starts[level];
  return texture->memory != NULL;
}

MienTexture *
mien_texture_new(const guint8 *straight_rgba, int width, int height, GError **error)
{
  if (!mien_check_range("a texture's width", width, 1, MIEN_MAX_INPUT_SIDE, error) ||
      !mien_check_range("a texture's height", height, 1, MIEN_MAX_INPUT_SIDE, error))
    return NULL;

  g_autoptr(MienTexture) texture = g_atomic_rc_box_new0(MienTexture);
  if (!allocate(texture, width, height)) {
    mien_fail(error, MIEN_ERROR_LIMIT, "not enough memory for a texture of %d x %d", width, height);
    return NULL;
  }

  fill(&texture->mipmaps[0], &(Source){ NULL, straight_rgba, width, height });
  for (int level = 2; level < MIEN_MIPMAP_COUNT; level++) {
    const MienMipmap *larger = &texture->mipmaps[level == 3 ? 2 : level - 2];

    fill(&texture->mipmaps[level], &(Source){ larger, NULL, larger->width, larger->height });
  }
  return g_steal_pointer(&texture);
}

MienTexture *
mien_texture_ref(MienTexture *texture)
{
  return g_atomic_rc_box_acquire(texture);
}

static void
texture_clear(gpointer data)
{
  MienTexture *texture = data;

  g_free(texture->memory);
}

void
mien_texture_unref(MienTexture *texture)
{
  g_atomic_rc_box_release_full(texture, texture_clear);
}

const MienMipmap *
mien_texture_mipmaps(const MienTexture *texture)
{
  return texture->mipmaps;
}
