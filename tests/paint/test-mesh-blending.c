#include "raster/brush.h"
#include "tiles.h"

#define LEFT ((MienBox){ 0, 0, 20, 40 })
#define TOP ((MienBox){ 0, 0, 40, 20 })

static guint32
blend(guint32 below, guint32 above, MienColorMode color_mode, MienAlphaMode alpha_mode)
{
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add(tiles, TILES_ALL, below);
  tiles->set->meshes[tiles_add(tiles, TILES_ALL, above)].blending =
      (MienBlending){ .color_mode = color_mode, .alpha_mode = alpha_mode };
  return tiles_pixel(tiles, 7, 7);
}

/* (0.2, 0.6, 0.8) goes on (0.4, 0.2, 0.8). Their luminances are 0.502 and 0.326. */
Test(mesh_blending, each_color_mode_follows_its_formula)
{
  static const double expected[MIEN_COLOR_MODE_COUNT][3] = {
    [MIEN_COLOR_MODE_NORMAL] = { 0.2, 0.6, 0.8 },
    [MIEN_COLOR_MODE_ADDITIVE] = { 0.6, 0.8, 1 },
    [MIEN_COLOR_MODE_MULTIPLICATIVE] = { 0.08, 0.12, 0.64 },
    [MIEN_COLOR_MODE_ADD] = { 0.6, 0.8, 1 },
    [MIEN_COLOR_MODE_ADD_GLOW] = { 0.6, 0.8, 1 },
    [MIEN_COLOR_MODE_DARKEN] = { 0.2, 0.2, 0.8 },
    [MIEN_COLOR_MODE_MULTIPLY] = { 0.08, 0.12, 0.64 },
    [MIEN_COLOR_MODE_COLOR_BURN] = { 0, 0, 0.75 },
    [MIEN_COLOR_MODE_LINEAR_BURN] = { 0, 0, 0.6 },
    [MIEN_COLOR_MODE_LIGHTEN] = { 0.4, 0.6, 0.8 },
    [MIEN_COLOR_MODE_SCREEN] = { 0.52, 0.68, 0.96 },
    [MIEN_COLOR_MODE_COLOR_DODGE] = { 0.5, 0.5, 1 },
    [MIEN_COLOR_MODE_OVERLAY] = { 0.16, 0.24, 0.92 },
    [MIEN_COLOR_MODE_SOFT_LIGHT] = { 0.256, 0.2496, 0.8567 },
    [MIEN_COLOR_MODE_HARD_LIGHT] = { 0.16, 0.36, 0.92 },
    [MIEN_COLOR_MODE_LINEAR_LIGHT] = { 0, 0.4, 1 },
    [MIEN_COLOR_MODE_HUE] = { 0.024, 0.424, 0.624 },
    [MIEN_COLOR_MODE_COLOR] = { 0.024, 0.424, 0.624 },
  };

  for (MienColorMode mode = 0; mode < MIEN_COLOR_MODE_COUNT; mode++) {
    guint32 word = 0xff;

    for (int i = 0; i < 3; i++)
      word = word << 8 | (guint32)lround(expected[mode][i] * 255);
    expect_pixel(blend(0x6633ccff, 0x3399ccff, mode, MIEN_ALPHA_MODE_OVER), word, 1);
  }
}

Test(mesh_blending, hue_takes_the_saturation_below_and_color_stays_in_range)
{
  expect_pixel(blend(0x666666ff, 0xff0000ff, MIEN_COLOR_MODE_HUE, 0), 0xff666666, 0);
  /* Red has to reach 1 and the others 0.1 / 0.7, for a luminance of 0.4. */
  expect_pixel(blend(0x666666ff, 0xff0000ff, MIEN_COLOR_MODE_COLOR, 0), 0xffff2424, 1);
  /* Yellow's blue stops at 0, so the others are 0.4 / 0.89. */
  expect_pixel(blend(0x666666ff, 0xffff00ff, MIEN_COLOR_MODE_COLOR, 0), 0xff737300, 1);
}

Test(mesh_blending, glow_goes_past_white_before_it_is_weighed)
{
  expect_pixel(blend(0xccccccff, 0xffffff33, MIEN_COLOR_MODE_ADD, 0), 0xffd6d6d6, 1);
  expect_pixel(blend(0xccccccff, 0xffffff33, MIEN_COLOR_MODE_ADD_GLOW, 0), 0xffffffff, 1);
}

/* Yellow of alpha 0.6 multiplies cyan of 0.8. Red then shows Y, blue Z, and green X + Y + Z. */
Test(mesh_blending, each_alpha_mode_shares_the_pixel_out)
{
  static const guint32 expected[MIEN_ALPHA_MODE_COUNT] = {
    [MIEN_ALPHA_MODE_OVER] = 0xeb1feb52,     [MIEN_ALPHA_MODE_ATOP] = 0xcc00cc52,
    [MIEN_ALPHA_MODE_OUT] = 0x52005252,      [MIEN_ALPHA_MODE_CONJOINT] = 0xcc00cc33,
    [MIEN_ALPHA_MODE_DISJOINT] = 0xff33ff66,
  };

  for (MienAlphaMode mode = 0; mode < MIEN_ALPHA_MODE_COUNT; mode++)
    expect_pixel(blend(0x00ffffcc, 0xffff0099, MIEN_COLOR_MODE_MULTIPLY, mode), expected[mode], 1);
  expect_pixel(blend(0x0000ffcc, 0xff000099, 0, MIEN_ALPHA_MODE_ATOP), 0xcc7a0052, 1);
  expect_pixel(blend(0x0000ffcc, 0xff000099, 0, MIEN_ALPHA_MODE_OUT), 0x52000052, 1);
}

Test(mesh_blending, the_classic_modes_keep_the_alpha_below)
{
  expect_pixel(blend(0x0000ffcc, 0xff000099, MIEN_COLOR_MODE_ADDITIVE, MIEN_ALPHA_MODE_OUT),
               0xcc9900cc, 0);
  expect_pixel(blend(0xffffffcc, 0xff000099, MIEN_COLOR_MODE_MULTIPLICATIVE, MIEN_ALPHA_MODE_OUT),
               0xcccc5252, 1);
}

Test(mesh_blending, light_added_to_nothing_gets_the_alpha_to_show)
{
  expect_pixel(blend(0, 0x4080c0ff, MIEN_COLOR_MODE_ADDITIVE, 0), 0xc04080c0, 0);
}

Test(mesh_blending, a_tint_multiplies_then_screens_then_fades)
{
  g_autoptr(Tiles) tiles = tiles_new();

  tiles->tints[tiles_add(tiles, TILES_ALL, 0xff8000cc)] =
      (MienTint){ TRUE, 0.5F, { 0.5F, 0.5F, 1 }, { 0, 0.5F, 1 } };
  /* Straight, that is (0.5, 0.625, 1) at an alpha of 0.4. */
  expect_pixel(tiles_pixel(tiles, 7, 7), 0x66334066, 1);
  tiles->tints[0].opacity = 7;
  expect_pixel(tiles_pixel(tiles, 7, 7), 0xcc6680cc, 1);
}

Test(mesh_blending, masks_unite_by_their_textures_alpha_alone)
{
  g_autoptr(Tiles) tiles = tiles_new();
  MienBlending *blending = &tiles->set->meshes[tiles_add(tiles, TILES_ALL, 0xffffffff)].blending;

  tiles_mask(blending, tiles_add_stencil(tiles, LEFT, 0x00000080));
  tiles_mask(blending, tiles_add_stencil(tiles, TOP, 0xff000080));
  expect_pixel(tiles_pixel(tiles, 10, 10), 0xc0c0c0c0, 0);
  expect_pixel(tiles_pixel(tiles, 10, 30), 0x80808080, 0);
  expect_pixel(tiles_pixel(tiles, 30, 30), 0, 0);

  blending->inverts_mask = TRUE;
  expect_pixel(tiles_pixel(tiles, 10, 10), 0x3f3f3f3f, 0);
  expect_pixel(tiles_pixel(tiles, 30, 30), 0xffffffff, 0);

  tiles->tints[1].is_active = tiles->tints[2].is_active = FALSE;
  expect_pixel(tiles_pixel(tiles, 10, 10), 0xffffffff, 0);
  blending->inverts_mask = FALSE;
  expect_pixel(tiles_pixel(tiles, 10, 10), 0, 0);
}

Test(mesh_blending, many_lists_of_masks_can_each_be_used_again)
{
  g_autoptr(Tiles) tiles = tiles_new();

  for (guint i = 0; i < 40; i++)
    tiles_add_stencil(tiles, (MienBox){ i, 0, i + 1, 40 }, 5 * i + 9);
  for (guint i = 0; i < 80; i++) {
    guint mesh = tiles_add(tiles, (MienBox){ 0, i % 2 * 20, 40, i % 2 * 20 + 20 }, 0xff);

    tiles_mask(&tiles->set->meshes[mesh].blending, i < 40 ? i : 79 - i);
  }

  g_autofree guint32 *words = tiles_draw(tiles, MIEN_IDENTITY);
  for (guint i = 0; i < SKETCH_SIDE * SKETCH_SIDE; i++)
    cr_assert_eq(words[i] >> 24, 5 * (i % SKETCH_SIDE) + 9);
}

#define STENCILS 24
#define MASKED 40

/* Each of many meshes has half of the same masks, and a row of the sketch to itself. */
static Tiles *
share_masks(void)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  Tiles *tiles = tiles_new();

  for (int i = 0; i < STENCILS; i++)
    tiles_add_stencil(tiles, (MienBox){ i - 4, i % 7 * 2, 9 * i + 3, 40 - i },
                      i == 5 ? 255 : (guint32)g_rand_int_range(rand, 1, 60));
  for (int i = 0; i < MASKED; i++) {
    guint mesh = tiles_add(tiles, (MienBox){ i % 5, i, SKETCH_SIDE - i % 9, i + 1 }, 0xff);

    for (guint mask = 0; mask < STENCILS; mask++) {
      if (g_rand_boolean(rand))
        tiles_mask(&tiles->set->meshes[mesh].blending, mask);
    }
  }
  return tiles;
}

Test(mesh_blending, shared_masks_give_what_each_list_gives_alone)
{
  g_autoptr(Tiles) tiles = share_masks();
  g_autofree guint32 *together = tiles_draw(tiles, MIEN_IDENTITY);
  MienMesh *masked = tiles->set->meshes + STENCILS;
  guint counts[MASKED];

  for (int y = 0; y < MASKED; y++) {
    counts[y] = masked[y].blending.mask_count;
    masked[y].blending.mask_count = 0;
  }
  for (int y = 0; y < MASKED; y++) {
    masked[y].blending.mask_count = counts[y];

    g_autofree guint32 *alone = tiles_draw(tiles, MIEN_IDENTITY);
    for (int x = 0; x < SKETCH_SIDE; x++)
      cr_assert_eq(together[y * SKETCH_SIDE + x], alone[y * SKETCH_SIDE + x], "at %d, %d", x, y);
    masked[y].blending.mask_count = 0;
  }
}

static guint drawn_triangles;

static void
count_triangles(const MienBrush *brush, const MienTriangles *triangles)
{
  drawn_triangles += triangles->count;
}

Test(mesh_blending, a_mask_of_many_lists_is_drawn_once)
{
  g_autoptr(Tiles) tiles = share_masks();
  MienMeshFrame frame = tiles_frame(tiles);
  MienMeshView view = {
    &frame, MIEN_IDENTITY, { { 0, SKETCH_SIDE }, { 0, SKETCH_SIDE } }, .samples = 1
  };
  MienSpanKernels kernels = { .compose = mien_span_scalar_kernels()->compose,
                              .brush = &(MienBrushKernels){ .draw = count_triangles } };
  guint32 words[SKETCH_SIDE * SKETCH_SIDE] = { 0 };

  mien_mesh_sink_draw(&view, 1, (MienPixels){ words, SKETCH_SIDE, SKETCH_SIDE, SKETCH_SIDE }, 0, 0,
                      &kernels);
  cr_assert_gt(drawn_triangles, 0);
  cr_assert_leq(drawn_triangles, 2 * (STENCILS + MASKED));
}

Test(mesh_blending, a_layer_is_drawn_apart_and_then_laid_like_a_texture)
{
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add(tiles, TILES_ALL, 0x0000ffff);

  guint layer = tiles_begin_layer(tiles);
  tiles_add(tiles, TILES_ALL, 0x00ff00ff);
  tiles_add(tiles, TILES_ALL, 0xffff00ff);
  tiles->set->meshes[tiles_add(tiles, LEFT, 0xff)].blending.alpha_mode = MIEN_ALPHA_MODE_OUT;
  tiles_end_layer(tiles, layer);
  tiles->layer_tints[layer] = (MienTint){ TRUE, 0.4F, { 1, 0, 1 }, { 0 } };
  tiles_mask(&tiles->set->layers[layer], tiles_add_stencil(tiles, TOP, 0xff));

  expect_pixel(tiles_pixel(tiles, 30, 10), 0xff660099, 0);
  expect_pixel(tiles_pixel(tiles, 10, 10), 0xff0000ff, 0);
  expect_pixel(tiles_pixel(tiles, 30, 30), 0xff0000ff, 0);
  tiles->layer_tints[layer].is_active = FALSE;
  expect_pixel(tiles_pixel(tiles, 30, 10), 0xff0000ff, 0);
}

Test(mesh_blending, layers_nest_to_any_depth)
{
  g_autoptr(Tiles) tiles = tiles_new();

  for (int i = 0; i < 100; i++)
    tiles_begin_layer(tiles);
  tiles_add(tiles, LEFT, 0xffffffff);
  for (guint i = 100; i-- > 0;)
    tiles_end_layer(tiles, i);
  tiles_add(tiles, (MienBox){ 30, 0, 40, 40 }, 0xffffffff);
  tiles->layer_tints[0].opacity = tiles->layer_tints[20].opacity = 0.5F;

  expect_pixel(tiles_pixel(tiles, 10, 10), 0x40404040, 0);
  expect_pixel(tiles_pixel(tiles, 35, 10), 0xffffffff, 0);
}
