#include <float.h>

#include "tiles.h"

#define PIXELS (SKETCH_SIDE * SKETCH_SIDE)
#define NOISE_SIDE 8

static int
count_drawn(const Tiles *tiles, MienMatrix matrix)
{
  g_autofree guint32 *words = tiles_draw(tiles, matrix);
  int count = 0;

  for (int i = 0; i < PIXELS; i++)
    count += words[i] != 0;
  return count;
}

Test(mesh_triangles, a_centre_on_a_top_or_left_edge_is_inside)
{
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add(tiles, (MienBox){ 2.5, 3.5, 6.5, 7.5 }, 0xff);
  cr_expect_eq(count_drawn(tiles, MIEN_IDENTITY), 16);
  expect_pixel(tiles_pixel(tiles, 2, 3), 0xff000000, 0);
  expect_pixel(tiles_pixel(tiles, 5, 6), 0xff000000, 0);

  /* The diagonal is the right edge of the first triangle. */
  tiles->set->meshes[0].index_count = 3;
  cr_expect_eq(count_drawn(tiles, MIEN_IDENTITY), 4 + 3 + 2 + 1);
}

Test(mesh_triangles, culling_goes_by_the_winding_before_the_matrix)
{
  const MienMatrix mirror = { -1, 0, 0, 1, SKETCH_SIDE, 0 };
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add(tiles, (MienBox){ 0, 0, 2, 2 }, 0xff);
  tiles_add(tiles, (MienBox){ 13, 10, 10, 13 }, 0xff);
  cr_expect_eq(count_drawn(tiles, MIEN_IDENTITY), 4);
  cr_expect_eq(count_drawn(tiles, mirror), 4);
  tiles->set->meshes[1].is_double_sided = TRUE;
  cr_expect_eq(count_drawn(tiles, MIEN_IDENTITY), 13);
  cr_expect_eq(count_drawn(tiles, mirror), 13);
}

Test(mesh_triangles, a_mesh_without_its_texture_draws_nothing)
{
  g_autoptr(Tiles) tiles = tiles_new();

  tiles->set->meshes[tiles_add(tiles, TILES_ALL, 0xff)].texture = 1;
  cr_expect_eq(count_drawn(tiles, MIEN_IDENTITY), 0);
}

/* Half of the rounds keep to half pixels, where many centres lie on edges. */
Test(mesh_triangles, translucent_neighbours_have_no_seams)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);

  for (int round = 0; round < 60; round++) {
    g_autoptr(Tiles) tiles = tiles_new();
    int steps = round % 2 ? 2 : 997;
    MienPoint grid[8][8];

    for (int i = 0; i < 64; i++)
      grid[i / 8][i % 8] =
          mien_point((i & 7) * 8 - 8 + g_rand_int_range(rand, 0, 3 * steps) / (double)steps,
                     (i >> 3) * 8 - 8 + g_rand_int_range(rand, 0, 3 * steps) / (double)steps);
    for (int i = 0; i < 49 * 4; i++) {
      if (i % 4 == 0)
        tiles_add(tiles, TILES_ALL, 0x80);
      tiles->vertices[i] = grid[i / 4 / 7 + i % 4 / 2][i / 4 % 7 + i % 2];
    }

    g_autofree guint32 *words = tiles_draw(tiles, MIEN_IDENTITY);
    for (int i = 0; i < PIXELS; i++)
      cr_assert_eq(words[i], 0x80000000, "round %d, pixel %d: %08x", round, i, words[i]);
  }
}

Test(mesh_triangles, sampling_is_bilinear_premultiplied_and_clamped)
{
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add_picture(tiles, (MienBox){ 0, 0, 4, 1 }, (guint32[]){ 0xff0000ff, 0x00ff0000 }, 2, 1);
  expect_pixel(tiles_pixel(tiles, 0, 0), 0xffff0000, 0);
  expect_pixel(tiles_pixel(tiles, 1, 0), 0xbfbf0000, 0);
  expect_pixel(tiles_pixel(tiles, 2, 0), 0x40400000, 0);
  expect_pixel(tiles_pixel(tiles, 3, 0), 0, 0);
}

static guint32 *
stripes(int side, int period)
{
  guint32 *colors = g_new(guint32, (gsize)side * (gsize)side);

  for (int i = 0; i < side * side; i++)
    colors[i] = i % side % period == 0 ? 0xffffffff : 0xff;
  return colors;
}

Test(mesh_triangles, a_texture_at_its_own_size_is_not_blurred)
{
  g_autofree guint32 *colors = stripes(SKETCH_SIDE, 2);
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add_picture(tiles, TILES_ALL, colors, SKETCH_SIDE, SKETCH_SIDE);

  g_autofree guint32 *words = tiles_draw(tiles, MIEN_IDENTITY);
  for (int i = 0; i < PIXELS; i++)
    cr_assert_eq(words[i], i % 2 ? 0xff000000 : 0xffffffff);
}

Test(mesh_triangles, fine_stripes_become_an_even_grey_wherever_they_move)
{
  g_autofree guint32 *colors = stripes(512, 2);
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add_picture(tiles, TILES_ALL, colors, 512, 512);
  for (int i = 0; i < 30; i++) {
    double scale = 0.1 + 0.13 * i;
    g_autofree guint32 *words = tiles_draw(tiles, (MienMatrix){ scale, 0, 0, scale, -0.03 * i, 0 });

    expect_pixel(words[SKETCH_SIDE + 2], 0xff808080, 1);
  }
}

static double
cross(MienPoint a, MienPoint b, MienPoint c)
{
  return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

/* Alpha, red, green and blue, premultiplied. */
static void
sample_naively(const guint32 *colors, double u, double v, double *sample)
{
  double x = mien_clamp(u * NOISE_SIDE - 0.5, 0, NOISE_SIDE - 1);
  double y = mien_clamp(v * NOISE_SIDE - 0.5, 0, NOISE_SIDE - 1);

  for (int i = 0; i < NOISE_SIDE * NOISE_SIDE; i++) {
    int row = i / NOISE_SIDE;
    double alpha = fmax(1 - fabs(i % NOISE_SIDE - x), 0) * fmax(1 - fabs(row - y), 0) *
                   (colors[i] & 0xff) / 255;

    sample[0] += alpha;
    for (int channel = 1; channel < 4; channel++)
      sample[channel] += alpha * (colors[i] >> (32 - 8 * channel) & 0xff) / 255;
  }
}

static void
blend_naively(MienColorMode mode, const MienTint *tint, const double *sample, double *pixel)
{
  double alpha = sample[0] * tint->opacity;

  for (int i = 1; i < 4; i++) {
    double color = sample[i] * tint->multiply[i - 1];

    color = (color + tint->screen[i - 1] * (sample[0] - color)) * tint->opacity;
    if (mode == MIEN_COLOR_MODE_ADDITIVE)
      pixel[i] = fmin(pixel[i] + color, 1);
    else
      pixel[i] = color * (mode == MIEN_COLOR_MODE_NORMAL ? 1 : pixel[i]) + pixel[i] * (1 - alpha);
  }
  if (mode == MIEN_COLOR_MODE_NORMAL)
    pixel[0] = alpha + pixel[0] * (1 - alpha);
}

/* Each mesh is its first triangle, which has the texture's top left half. */
static guint32
draw_naively(const Tiles *tiles, const guint32 *colors, MienPoint centre)
{
  double pixel[4] = { 0 };
  guint32 word = 0;

  for (gsize mesh = 0; mesh < tiles->textures->len; mesh++) {
    const MienPoint *at = &tiles->vertices[4 * mesh];
    double u = cross(at[0], centre, at[2]) / cross(at[0], at[1], at[2]);
    double v = cross(at[0], at[1], centre) / cross(at[0], at[1], at[2]);
    double sample[4] = { 0 };

    if (u > 0 && v > 0 && u + v < 1)
      sample_naively(colors, u, v, sample);
    blend_naively(tiles->set->meshes[mesh].blending.color_mode, &tiles->tints[mesh], sample, pixel);
  }
  pixel[0] = fmax(fmax(pixel[0], pixel[1]), fmax(pixel[2], pixel[3]));
  for (int i = 0; i < 4; i++)
    word = word << 8 | (guint32)lround(pixel[i] * 255);
  return word;
}

/* It is large enough for the first mipmap, and its vertices need no rounding. */
static void
add_random_triangle(Tiles *tiles, const guint32 *colors, GRand *rand)
{
  gsize mesh = tiles_add_picture(tiles, TILES_ALL, colors, NOISE_SIDE, NOISE_SIDE);
  MienPoint *at = &tiles->vertices[4 * mesh];
  MienTint *tint = &tiles->tints[mesh];

  tiles->set->meshes[mesh].index_count = 3;
  tiles->set->meshes[mesh].is_double_sided = TRUE;
  tiles->set->meshes[mesh].blending.color_mode = (MienColorMode)g_rand_int_range(rand, 0, 3);
  do {
    for (int i = 0; i < 3; i++) {
      at[i].x = (float)g_rand_int_range(rand, -2000, 12000) / 256;
      at[i].y = (float)g_rand_int_range(rand, -2000, 12000) / 256;
    }
  } while (fabs(cross(at[0], at[1], at[2])) < 500);
  for (int i = 0; i < 3 && mesh % 2; i++) {
    tint->opacity = (float)g_rand_double(rand);
    tint->multiply[i] = (float)g_rand_double(rand);
    tint->screen[i] = (float)g_rand_double(rand);
  }
}

Test(mesh_triangles, random_triangles_match_a_naive_painter)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);

  for (int round = 0; round < 25; round++) {
    g_autoptr(Tiles) tiles = tiles_new();
    guint32 colors[NOISE_SIDE * NOISE_SIDE];

    for (gsize i = 0; i < G_N_ELEMENTS(colors); i++)
      colors[i] = g_rand_int(rand);
    for (int i = 0; i < 6; i++)
      add_random_triangle(tiles, colors, rand);

    g_autofree guint32 *words = tiles_draw(tiles, MIEN_IDENTITY);
    for (int y = 0; y < SKETCH_SIDE; y++) {
      for (int x = 0; x < SKETCH_SIDE; x++)
        expect_pixel(words[y * SKETCH_SIDE + x],
                     draw_naively(tiles, colors, mien_point(x + 0.5, y + 0.5)), 3);
    }
  }
}

/* Some meshes fold over themselves, and some are opaque. */
static void
add_folded_mesh(Tiles *tiles, GRand *rand)
{
  guint32 colors[4];
  guint32 opaque = g_rand_boolean(rand) ? 0xff : 0;

  for (int i = 0; i < 4; i++)
    colors[i] = g_rand_int(rand) | opaque;

  guint mesh = tiles_add_picture(tiles, TILES_ALL, colors, 2, 2);
  tiles->set->meshes[mesh].is_double_sided = TRUE;
  tiles->tints[mesh].opacity = mesh % 3 ? 1 : 0.5F;
  if (mesh % 4 == 3)
    tiles_mask(&tiles->set->meshes[mesh].blending, mesh - 1);
  for (guint i = 4 * mesh; i < 4 * mesh + 4; i++)
    tiles->vertices[i] = mien_point(g_rand_double_range(rand, -5, SKETCH_SIDE + 5),
                                    g_rand_double_range(rand, -5, SKETCH_SIDE + 5));
}

Test(mesh_triangles, drawing_from_the_front_differs_only_by_rounding)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(5);

  for (int round = 0; round < 30; round++) {
    g_autoptr(Tiles) tiles = tiles_new();

    tiles_add(tiles, TILES_ALL, 0);
    for (int i = 0; i < 12; i++)
      add_folded_mesh(tiles, rand);

    g_autofree guint32 *from_front = tiles_draw(tiles, MIEN_IDENTITY);
    /* It adds nothing, but the meshes after it must go from the back. */
    tiles->set->meshes[0].blending.color_mode = MIEN_COLOR_MODE_ADDITIVE;

    g_autofree guint32 *from_back = tiles_draw(tiles, MIEN_IDENTITY);
    for (int i = 0; i < PIXELS; i++)
      cr_assert_leq(tiles_difference(from_front[i], from_back[i]), 3);
  }
}

Test(mesh_triangles, only_an_unmeasured_mesh_reads_a_larger_mipmap_than_its_texture_asks_for)
{
  g_autofree guint32 *colors = stripes(SKETCH_SIDE, 2);
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add_picture(tiles, TILES_ALL, colors, SKETCH_SIDE, SKETCH_SIDE);
  mien_texture_set_area(tiles->textures->pdata[0], SKETCH_SIDE * SKETCH_SIDE / 4.0);
  expect_pixel(tiles_pixel(tiles, 4, 4), 0xff808080, 1);
  tiles->set->meshes[0].is_unmeasured = TRUE;
  expect_pixel(tiles_pixel(tiles, 4, 4), 0xffffffff, 0);
}

static float
any_float(GRand *rand, double usual)
{
  static const float odd[] = { NAN,   INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN,
                               1e20F, 1e6F,     -1e6F,     5e5F,    -5e5F,    0 };

  if (g_rand_int_range(rand, 0, 8) > 0)
    return (float)g_rand_double_range(rand, -0.2 * usual, 1.2 * usual);
  return odd[g_rand_int_range(rand, 0, G_N_ELEMENTS(odd))];
}

static void
scramble(MienBlending *blending, MienTint *tint, GRand *rand)
{
  if (g_rand_boolean(rand)) {
    blending->color_mode = (MienColorMode)g_rand_int_range(rand, 0, MIEN_COLOR_MODE_COUNT);
    blending->alpha_mode = (MienAlphaMode)g_rand_int_range(rand, 0, MIEN_ALPHA_MODE_COUNT);
  }
  blending->inverts_mask = g_rand_boolean(rand);
  while (g_rand_int_range(rand, 0, 3) == 0)
    tiles_mask(blending, (guint)g_rand_int_range(rand, 0, 16));
  for (int i = 0; i < 3 && g_rand_boolean(rand); i++) {
    tint->opacity = any_float(rand, 1);
    tint->multiply[i] = any_float(rand, 1);
    tint->screen[i] = any_float(rand, 1);
  }
}

static void
add_odd_mesh(Tiles *tiles, GRand *rand)
{
  guint32 colors[6];

  for (int i = 0; i < 6; i++)
    colors[i] = g_rand_int(rand) | (i < 4 ? 0xff : 0);

  guint mesh = tiles_add_picture(tiles, TILES_ALL, colors, 2, 3);
  scramble(&tiles->set->meshes[mesh].blending, &tiles->tints[mesh], rand);
  tiles->set->meshes[mesh].is_double_sided = TRUE;
  for (guint i = 4 * mesh; i < 4 * mesh + 4; i++) {
    tiles->vertices[i] = (MienPoint){ any_float(rand, 40), any_float(rand, 40) };
    tiles->set->uvs[i] = (MienPoint){ any_float(rand, 1), any_float(rand, 1) };
  }
}

Test(mesh_triangles, any_floats_and_unbalanced_layers_give_valid_pixels)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);
  int drawn = 0;

  for (int round = 0; round < 300; round++) {
    g_autoptr(Tiles) tiles = tiles_new();

    for (int i = 0; i < 16; i++) {
      if (g_rand_int_range(rand, 0, 6) == 0) {
        guint layer = tiles_begin_layer(tiles);

        scramble(&tiles->set->layers[layer], &tiles->layer_tints[layer], rand);
      }
      add_odd_mesh(tiles, rand);
      if (g_rand_int_range(rand, 0, 4) == 0)
        tiles_end_layer(tiles, 0);
    }

    g_autofree guint32 *words =
        tiles_draw(tiles, (MienMatrix){ any_float(rand, 2), 0, 0, 1, any_float(rand, 9), 0 });
    for (int i = 0; i < PIXELS; i++) {
      drawn += words[i] != 0;
      cr_assert_leq(tiles_difference(words[i] & 0xffffff, 0), (int)(words[i] >> 24));
    }
  }
  cr_expect_gt(drawn, 10 * PIXELS);
}
