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
