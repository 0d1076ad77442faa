#include <math.h>
#include <string.h>

#include "scene/texture.h"
#include "support/support.h"

static guint32
texel(const MienMipmap *mipmap, int x, int y)
{
  return mipmap->texels[y * mipmap->stride + x];
}

Test(texture, colors_are_premultiplied_before_they_are_averaged)
{
  static const guint8 rgba[] = { 255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 102 };
  g_autoptr(MienTexture) texture = mien_texture_new(rgba, 3, 1, NULL);
  const MienMipmap *mipmaps = mien_texture_mipmaps(texture);

  cr_expect_eq(texel(mipmaps, -1, -1), 0xffff0000);
  cr_expect_eq(texel(mipmaps, 1, 0), 0);
  cr_expect_eq(texel(mipmaps, 3, 1), 0x66000066);
  /* Each of two texels has one of the three, and half of the middle one. */
  cr_expect_eq(texel(&mipmaps[2], 0, 0), 0xaaaa0000);
  cr_expect_eq(texel(&mipmaps[2], 1, 0), 0x44000044);
  cr_expect_eq(texel(&mipmaps[MIEN_MIPMAP_COUNT - 1], 0, 0), 0x77550022);
}

Test(texture, a_flat_color_of_any_size_is_the_same_in_every_mipmap)
{
  static const int sizes[][3] = {
    { 1, 1, 1 }, { 37, 101, 37 }, { 4097, 2, 2049 }, { 16383, 3, 4096 }, { 2, 16384, 2 }
  };

  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    gsize length = (gsize)sizes[i][0] * (gsize)sizes[i][1] * 4;
    g_autofree guint8 *rgba = memset(g_malloc(length), 0xcc, length);
    g_autoptr(MienTexture) texture = mien_texture_new(rgba, sizes[i][0], sizes[i][1], NULL);
    const MienMipmap *mipmaps = mien_texture_mipmaps(texture);

    cr_expect_eq(mipmaps->width, sizes[i][2]);
    for (const MienMipmap *mipmap = mipmaps; mipmap < mipmaps + MIEN_MIPMAP_COUNT; mipmap++) {
      for (int j = 0; j < mipmap->stride * (mipmap->height + 2); j++)
        cr_assert_eq(texel(mipmap, j - 1, -1), 0xcca3a3a3);
    }
  }
}

Test(texture, a_side_out_of_range_is_refused)
{
  static const guint8 rgba[4];

  assert_fails(mien_texture_new(rgba, 0, 1, &error), MIEN_ERROR_INVALID_VALUE, "width");
  assert_fails(mien_texture_new(rgba, 1, 16385, &error), MIEN_ERROR_INVALID_VALUE, "height");
}

static guint8 *
noise(int width, int height)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(4);
  guint8 *rgba = g_malloc_n((gsize)width * (gsize)height, 4);

  for (int i = 0; i < 4 * width * height; i++)
    rgba[i] = (guint8)g_rand_int(rand);
  return rgba;
}

/* How much of a texel of a smaller picture comes from one of a larger, along an axis. */
static double
overlap(int small, int small_side, int large, int large_side)
{
  double ratio = (double)small_side / large_side;

  return fmax(fmin(small + 1, (large + 1) * ratio) - fmax(small, large * ratio), 0);
}

static double
mean_of(const MienMipmap *larger, const MienMipmap *mipmap, int x, int y, int shift)
{
  double mean = 0;

  for (int row = 0; row < larger->height; row++) {
    for (int column = 0; column < larger->width; column++)
      mean += (texel(larger, column, row) >> shift & 0xff) *
              overlap(x, mipmap->width, column, larger->width) *
              overlap(y, mipmap->height, row, larger->height);
  }
  return mean;
}

Test(texture, a_texel_is_the_mean_of_those_that_it_covers)
{
  for (int width = 1; width <= 24; width++) {
    int height = 8 - width % 3;
    g_autofree guint8 *rgba = noise(width, height);
    g_autoptr(MienTexture) texture = mien_texture_new(rgba, width, height, NULL);
    const MienMipmap *mipmaps = mien_texture_mipmaps(texture);

    for (int i = 0; i < width * height; i++) {
      const guint8 *own = rgba + (gsize)4 * (gsize)i;
      guint32 word = own[3];

      for (int channel = 0; channel < 3; channel++)
        word = word << 8 | (guint32)lround(own[channel] * own[3] / 255.0);
      cr_assert_eq(texel(mipmaps, i % width, i / width), word);
    }
    for (int level = 2; level <= 3; level++) {
      const MienMipmap *mipmap = &mipmaps[level];

      for (int i = 0; i < 4 * mipmap->width * mipmap->height; i++) {
        int x = i / 4 % mipmap->width;
        int y = i / 4 / mipmap->width;

        cr_assert_float_eq(texel(mipmap, x, y) >> i % 4 * 8 & 0xff,
                           mean_of(mipmap - 1, mipmap, x, y, i % 4 * 8), 1.5);
      }
    }
  }
}

#define SIDE 32

static int decodings;
static gboolean lacks_memory;

static guint8 *
decode(GBytes *file, const char *source, int *width, int *height, GError **error)
{
  g_atomic_int_inc(&decodings);
  *width = *height = SIDE;
  return lacks_memory ? NULL : g_memdup2(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

static MienTexture *
new_for_file(void)
{
  g_autoptr(GBytes) file = g_bytes_new_take(noise(SIDE, SIDE), (gsize)SIDE * SIDE * 4);

  decodings = 0;
  lacks_memory = FALSE;
  return mien_texture_new_for_file(file, "noise", decode, NULL);
}

static void
use(MienTexture *texture, int level, int times)
{
  for (int i = 0; i < times; i++) {
    int held = mien_texture_hold(texture, level);

    mien_texture_count_use(texture, held);
    mien_texture_release(texture, held);
  }
}

static int
largest_of(const MienTexture *texture)
{
  int level = 0;

  while (!mien_texture_mipmaps(texture)[level].texels)
    level++;
  return level;
}

static gboolean
holds_the_same(MienTexture *texture, int level, const MienTexture *whole)
{
  int held = mien_texture_hold(texture, level);
  gboolean is_same = held <= level;

  mien_texture_count_use(texture, held);
  for (; is_same && level < MIEN_MIPMAP_COUNT; level++) {
    const MienMipmap *own = &mien_texture_mipmaps(texture)[level];

    is_same = memcmp(own->texels, mien_texture_mipmaps(whole)[level].texels,
                     sizeof(guint32) * (gsize)(own->stride * own->height)) == 0;
  }
  mien_texture_release(texture, held);
  return is_same;
}

Test(texture, larger_mipmaps_go_at_the_first_use_and_come_back_the_same)
{
  g_autoptr(MienTexture) whole = new_for_file();
  g_autoptr(MienTexture) texture = new_for_file();

  use(texture, 5, 1);
  cr_expect_eq(largest_of(texture), 5);
  cr_expect_eq(decodings, 1);
  for (int level = 4; level >= 0; level--) {
    cr_expect(holds_the_same(texture, level, whole));
    cr_expect_eq(largest_of(texture), level == 1 ? 0 : level);
  }
  cr_expect_eq(decodings, 5);
}

Test(texture, a_mipmap_goes_when_it_has_long_been_unused_and_is_not_held)
{
  g_autoptr(MienTexture) texture = new_for_file();

  use(texture, 0, 1);
  use(texture, 4, 1000);
  cr_expect_eq(largest_of(texture), 0);
  mien_texture_hold(texture, 2);
  use(texture, 4, 100);
  cr_expect_eq(largest_of(texture), 2);
  mien_texture_release(texture, 2);
  use(texture, 4, 1);
  cr_expect_eq(largest_of(texture), 4);
}

Test(texture, a_large_picture_among_many_small_ones_soon_stops_the_decoding)
{
  g_autoptr(MienTexture) texture = new_for_file();

  for (int frame = 0; frame < 20; frame++) {
    use(texture, 4, 5000);
    use(texture, 0, 1);
  }
  cr_expect_eq(decodings, 4);
}

Test(texture, without_the_memory_a_smaller_mipmap_serves)
{
  g_autoptr(MienTexture) texture = new_for_file();

  use(texture, 4, 1);
  lacks_memory = TRUE;
  cr_expect_eq(mien_texture_hold(texture, 0), 4);
  mien_texture_release(texture, 4);
  lacks_memory = FALSE;
  cr_expect_eq(mien_texture_hold(texture, 0), 0);
}

static gpointer
use_all_levels(gpointer data)
{
  MienTexture **textures = data;
  gboolean is_same = TRUE;

  for (int level = 6; level >= 0; level--) {
    use(textures[0], 8, 3000);
    is_same &= holds_the_same(textures[0], level, textures[1]);
  }
  return GINT_TO_POINTER(is_same);
}

Test(texture, threads_may_use_any_levels_at_once)
{
  g_autoptr(MienTexture) whole = new_for_file();
  g_autoptr(MienTexture) texture = new_for_file();
  MienTexture *both[] = { texture, whole };
  GThread *threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new(NULL, use_all_levels, both);
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    cr_expect(g_thread_join(threads[i]));
}
