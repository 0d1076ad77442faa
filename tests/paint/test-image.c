#include <png.h>

#include "formats/png-inflate.h"
#include "sketch.h"

/* A PNG file of one row, in any form that libpng can write. */
typedef struct {
  int type, depth;
  png_byte row[16];
  guint32 colors[2];
  gboolean is_keyed; /* tRNS makes the value 0x10 clear */
  double gamma;
} Form;

static void
append_bytes(png_structp png, png_bytep data, size_t length)
{
  g_byte_array_append(png_get_io_ptr(png), data, (guint)length);
}

static png_structp
begin_png(GByteArray *file, const Form *form, png_uint_32 width, png_uint_32 height)
{
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);

  png_set_write_fn(png, file, append_bytes, NULL);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, width, height, form->depth, form->type, PNG_INTERLACE_NONE, 0, 0);
  if (form->type == PNG_COLOR_TYPE_PALETTE) {
    png_set_PLTE(png, info, (png_color[]){ { 10, 20, 30 }, { 200, 100, 50 } }, 2);
    png_set_tRNS(png, info, (png_byte[]){ 0x80 }, 1, NULL);
  }
  if (form->is_keyed)
    png_set_tRNS(png, info, NULL, 0, &(png_color_16){ 0, 0x10, 0x10, 0x10, 0x10 });
  if (form->gamma > 0)
    png_set_gAMA(png, info, form->gamma);
  png_write_info(png, info);
  png_destroy_info_struct(png, &info);
  return png;
}

static MienImage *
finish_and_decode(png_structp png, GError **error)
{
  GByteArray *file = png_get_io_ptr(png);

  png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
  png_destroy_write_struct(&png, NULL);

  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file);
  return mien_image_new_from_bytes(bytes, error);
}

Test(image, every_color_type_and_depth_is_read_as_viewers_show_it)
{
  static const Form forms[] = {
    { PNG_COLOR_TYPE_GRAY, 1, { 0x40 }, .colors = { 0x000000ff, 0xffffffff } },
    { PNG_COLOR_TYPE_GRAY, 8, { 0x10, 0x80 }, .colors = { 0x101010ff, 0x808080ff } },
    { PNG_COLOR_TYPE_GRAY, 8, { 0x10, 0x80 }, { 0x10101000, 0x808080ff }, .is_keyed = TRUE },
    { PNG_COLOR_TYPE_GRAY, 8, { 0x10, 0x80 }, { 0x101010ff, 0x808080ff }, .gamma = 0.45455 },
    { PNG_COLOR_TYPE_GRAY, 8, { 0x10, 0x80 }, { 0x484848ff, 0xbababaff }, .gamma = 1 },
    { PNG_COLOR_TYPE_GRAY, 16, { 0x10, 0x10, 0x80, 0x80 }, .colors = { 0x101010ff, 0x808080ff } },
    { PNG_COLOR_TYPE_GRAY, 16, { 0, 12, 0x80, 0 }, { 0x050505ff, 0xbababaff }, .gamma = 1 },
    { PNG_COLOR_TYPE_GRAY_ALPHA,
      8,
      { 0x10, 0x20, 0x80, 0xff },
      .colors = { 0x10101020, 0x808080ff } },
    { PNG_COLOR_TYPE_PALETTE, 4, { 0x10 }, .colors = { 0xc86432ff, 0x0a141e80 } },
    { PNG_COLOR_TYPE_RGB, 8, { 1, 2, 3, 4, 5, 6 }, .colors = { 0x010203ff, 0x040506ff } },
    { PNG_COLOR_TYPE_RGB,
      8,
      { 16, 16, 16, 16, 5, 6 },
      { 0x10101000, 0x100506ff },
      .is_keyed = TRUE },
    { PNG_COLOR_TYPE_RGBA,
      16,
      { 1, 1, 64, 64, 128, 128, 128, 128, 9, 9, 0, 0, 7, 7, 255, 255 },
      .colors = { 0x01408080, 0x090007ff } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
    png_structp png = begin_png(g_byte_array_new(), &forms[i], 2, 1);
    g_autoptr(MienImage) image = NULL;

    png_write_row(png, forms[i].row);
    assert_ok(image = finish_and_decode(png, &error));
    for (int x = 0; x < 2; x++)
      cr_expect_eq(sketch_color_at(image, x, 0), forms[i].colors[x], "form %zu has %08x", i,
                   sketch_color_at(image, x, 0));
  }
}

static MienImage *
decode_claim(png_uint_32 width, png_uint_32 height, GError **error)
{
  png_structp png = begin_png(g_byte_array_new(), &(Form){ .depth = 8 }, width, height);

  png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
  return finish_and_decode(png, error);
}

Test(image, a_huge_claim_is_refused_before_any_memory_is_taken)
{
  assert_fails(decode_claim(1, 16385, &error), MIEN_ERROR_LIMIT,
               "1 x 16385 is over the limit of 16384 px a side");
  assert_fails(decode_claim(2000000000, 2000000000, &error), MIEN_ERROR_LIMIT, "16384 px a side");
  assert_fails(decode_claim(16384, 16384, &error), MIEN_ERROR_INVALID_DATA,
               "too short for the size that it claims");
}

static MienImage *
noise(int width, int height)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autofree guint32 *colors = g_new(guint32, (gsize)width * (gsize)height);

  for (int i = 0; i < width * height; i++)
    colors[i] = g_rand_int(random);
  return sketch_image(colors, width, height);
}

Test(image, a_file_gives_back_every_byte)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *path = g_build_filename(folder, "a.png", NULL);
  g_autoptr(MienImage) image = noise(7, 5);

  assert_ok(mien_image_save(image, path, &error));

  g_autoptr(MienImage) loaded = sketch_load(folder, "a.png");
  cr_expect_eq(mien_image_get_width(loaded), 7);
  cr_expect(g_bytes_equal(mien_image_get_pixels(loaded), mien_image_get_pixels(image)));
}

Test(image, an_interlaced_file_of_any_depth_gives_the_same_pixels)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienImage) image = noise(19, 17);
  g_autoptr(GBytes) png = mien_image_encode(image, NULL);

  sketch_save(folder, "a.png", png);
  g_free(sketch_run(folder, "convert a.png -interlace PNG -write PNG32:8.png PNG64:16.png"));

  g_autoptr(MienImage) shallow = sketch_load(folder, "8.png");
  g_autoptr(MienImage) deep = sketch_load(folder, "16.png");
  cr_expect(support_images_match(image, shallow, 0));
  cr_expect(support_images_match(image, deep, 0));
}

/* By libpng, in many small chunks. */
static GBytes *
encode_with_filter(const MienImage *image, int filter)
{
  GByteArray *file = g_byte_array_new();
  png_structp png = begin_png(file, &(Form){ .type = PNG_COLOR_TYPE_RGBA, .depth = 8 },
                              (png_uint_32)image->width, (png_uint_32)image->height);

  png_set_filter(png, 0, filter);
  png_set_compression_buffer_size(png, 100);
  for (int y = 0; y < image->height; y++)
    png_write_row(png, mien_image_pixel(image, 0, y));
  png_write_end(png, NULL);
  png_destroy_write_struct(&png, NULL);
  return g_byte_array_free_to_bytes(file);
}

Test(image, libdeflate_reads_every_filter_and_takes_no_damage)
{
  g_autoptr(MienImage) image = noise(19, 17);

  for (int filter = PNG_FILTER_NONE; filter <= PNG_FILTER_PAETH; filter *= 2) {
    g_autoptr(GBytes) png = encode_with_filter(image, filter);
    g_autoptr(MienImage) read = mien_png_inflate(png, 19, 17);

    cr_assert(g_bytes_equal(read->pixels, image->pixels), "filter %d", filter);
    cr_assert_null(mien_png_inflate(png, 19, 18));

    gsize size;
    guint8 *data = g_bytes_unref_to_data(g_steal_pointer(&png), &size);
    data[size / 2] ^= 1;
    png = g_bytes_new_take(data, size);
    assert_fails(mien_image_new_from_bytes(png, &error), MIEN_ERROR_INVALID_DATA, "broken PNG: ");
  }
}

Test(image, a_file_cut_anywhere_in_its_pixels_is_an_error)
{
  const gsize end_chunk = 12;
  g_autoptr(MienImage) image = noise(7, 5);
  g_autoptr(GBytes) png = mien_image_encode(image, NULL);

  for (gsize length = 0; length < g_bytes_get_size(png) - end_chunk; length++) {
    g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(png, NULL), length);

    assert_fails(mien_image_new_from_bytes(start, &error), MIEN_ERROR_INVALID_DATA,
                 length < 8 ? "not a PNG, JPEG or WebP picture" : "broken PNG: ");
  }
}

Test(image, another_kind_of_file_is_named)
{
  g_autofree char *path = support_source_path("LICENSE");

  assert_fails(mien_image_new_from_path(path, &error), MIEN_ERROR_INVALID_DATA,
               "LICENSE: not a PNG, JPEG or WebP picture");
}

Test(image, pixels_must_agree_with_their_size)
{
  g_autoptr(GBytes) pixels = support_bytes("rgbargba");

  assert_fails(mien_image_new(2, 2, pixels, &error), MIEN_ERROR_INVALID_VALUE,
               "2 x 2 pixels are 16 bytes, not 8");
  assert_fails(mien_image_new(-2, -1, pixels, &error), MIEN_ERROR_INVALID_VALUE,
               "the width must be from 1 to 16384, not -2");
}

/* Runs, rows that repeat, and edges that differ only in alpha. */
static MienImage *
patchwork(GRand *random, int width, int height)
{
  int count = width * height;
  g_autofree guint32 *colors = g_new0(guint32, (gsize)count);
  int busyness = g_rand_int_range(random, 4, 200);

  for (int i = 1; i < count; i++) {
    guint32 dice = g_rand_int(random);
    guint32 uneven = g_bit_storage(g_rand_int(random)) * 0x01010100;
    const guint32 choices[] = { uneven | g_bit_storage(dice), colors[MAX(i - width, 0)],
                                colors[dice % (guint)i], colors[i - 1] ^ (dice & 0xff) };
    gsize choice = (gsize)g_rand_int_range(random, 0, busyness);

    colors[i] = choice < G_N_ELEMENTS(choices) ? choices[choice] : colors[i - 1];
  }
  return sketch_image(colors, width, height);
}

static void
expect_round_trip(const MienImage *image)
{
  g_autoptr(GBytes) png = mien_image_encode(image, NULL);
  g_autoptr(MienImage) decoded = NULL;

  assert_ok(decoded = mien_image_new_from_bytes(png, &error));
  cr_expect(g_bytes_equal(mien_image_get_pixels(decoded), mien_image_get_pixels(image)), "%d x %d",
            mien_image_get_width(image), mien_image_get_height(image));
}

Test(image, libpng_reads_back_any_pixels_at_any_size)
{
  static const int sizes[][2] = { { 1, 1 }, { 1, 9000 }, { 65, 3 }, { 300, 300 }, { 16384, 3 } };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
    const int *size = sizes[i % G_N_ELEMENTS(sizes)];
    g_autoptr(MienImage) image = patchwork(random, size[0], size[1]);

    expect_round_trip(image);
  }
}

Test(image, noise_that_does_not_pack_is_read_back)
{
  g_autoptr(MienImage) image = noise(200, 200);

  expect_round_trip(image);
}

Test(image, flat_color_packs_a_hundredfold)
{
  g_autofree guint32 *colors = g_new0(guint32, (gsize)256 * 256);
  g_autoptr(MienImage) image = sketch_image(colors, 256, 256);
  g_autoptr(GBytes) png = mien_image_encode(image, NULL);

  cr_expect_lt(g_bytes_get_size(png), g_bytes_get_size(mien_image_get_pixels(image)) / 100);
}
