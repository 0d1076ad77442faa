#include <libdeflate.h>
#include <math.h>
#include <png.h>

#include "golden/diff.h"
#include "sketch.h"

Test(diff, a_pixel_differs_when_what_shows_is_over_the_tolerance)
{
  static const struct {
    guint32 expected, actual;
    guint tolerance, largest;
    gboolean matches;
  } cases[] = {
    { 0x102030ff, 0x102030ff, 0, 0, TRUE },    { 0x102030ff, 0x111f31ff, 1, 1, TRUE },
    { 0x102030ff, 0x112030ff, 0, 1, FALSE },   { 0x102030ff, 0x101e30ff, 1, 2, FALSE },
    { 0x102030ff, 0x102032ff, 1, 2, FALSE },   { 0x102030ff, 0x102030fd, 1, 2, FALSE },
    { 0xff000000, 0x00ffff00, 0, 0, TRUE },    { 0x00000000, 0xffffff01, 1, 1, TRUE },
    { 0x80808010, 0x88808010, 1, 1, TRUE },    { 0x00000000, 0x000000ff, 1, 255, FALSE },
    { 0xffffff00, 0xffffffff, 1, 255, FALSE }, { 0x00000080, 0xff000080, 1, 128, FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienImage) expected = sketch_row(cases[i].expected);
    g_autoptr(MienImage) actual = sketch_row(cases[i].actual);
    g_autoptr(MienDiff) diff = mien_diff_new(expected, actual, cases[i].tolerance);

    cr_expect_eq(mien_diff_is_match(diff), cases[i].matches, "case %zu", i);
    cr_expect_eq(mien_diff_get_largest_difference(diff), cases[i].largest, "case %zu", i);
  }
}

static double
on_page(guint32 color, int shift, int page)
{
  double alpha = (color & 0xff) / 255.0;

  return (color >> shift & 0xff) * alpha + page * (1 - alpha);
}

Test(diff, the_difference_is_the_most_that_any_page_shows)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int i = 0; i < 200; i++) {
    guint32 a = g_rand_int(random);
    guint32 b = g_rand_int(random);
    g_autoptr(MienImage) expected = sketch_row(a);
    g_autoptr(MienImage) actual = sketch_row(b);
    g_autoptr(MienDiff) diff = mien_diff_new(expected, actual, 0);
    double most = 0;

    for (int page = 0; page <= 255; page += 15) {
      for (int shift = 8; shift < 32; shift += 8)
        most = fmax(most, fabs(on_page(a, shift, page) - on_page(b, shift, page)));
    }
    cr_assert_float_eq(mien_diff_get_largest_difference(diff), most, 1, "%08x, %08x", a, b);
  }
}

Test(diff, the_summary_counts_the_pixels)
{
  g_autoptr(MienImage) expected = sketch_row(0xff, 0xff, 0xff);
  g_autoptr(MienImage) actual = sketch_row(0x01ff, 0x02ff, 0x09ff);
  g_autoptr(MienDiff) diff = mien_diff_new(expected, actual, MIEN_DEFAULT_TOLERANCE);
  g_autofree char *summary = mien_diff_to_string(diff);

  cr_expect_eq(mien_diff_get_pixel_count(diff), 2);
  cr_expect_str_eq(summary, "2 of 3 pixels differ, by up to 9 (tolerance 1)");
}

Test(diff, two_sizes_never_match_even_when_empty_and_at_any_tolerance)
{
  g_autoptr(MienImage) wide = sketch_row(0, 0);
  g_autoptr(MienImage) tall = sketch_image((guint32[]){ 0, 0 }, 1, 2);
  g_autoptr(MienDiff) diff = mien_diff_new(wide, tall, G_MAXUINT);
  g_autofree char *summary = mien_diff_to_string(diff);
  g_autoptr(MienImage) panels = mien_diff_render(diff, NULL);

  cr_expect_not(mien_diff_is_match(diff));
  cr_expect_eq(mien_diff_get_pixel_count(diff), 2);
  cr_expect_str_eq(summary, "the sizes differ: expected 2 x 1, got 1 x 2");
  cr_expect(mien_image_get_width(panels) == 6 && mien_image_get_height(panels) == 2);
  cr_expect_eq(sketch_color_at(panels, 2, 1), 0xff0000ff);
}

Test(diff, the_panels_are_expected_then_the_difference_in_red_then_actual)
{
  g_autoptr(MienImage) expected = sketch_row(0x000000ff, 0x00ff0080);
  g_autoptr(MienImage) actual = sketch_row(0x000000ff, 0x0000ffff);
  g_autoptr(MienImage) wanted =
      sketch_row(0x000000ff, 0x00ff0080, 0xc0c0c0ff, 0xff0000ff, 0x000000ff, 0x0000ffff);
  g_autoptr(MienDiff) diff = mien_diff_new(expected, actual, 1);
  g_autoptr(MienImage) panels = mien_diff_render(diff, NULL);

  cr_expect(g_bytes_equal(mien_image_get_pixels(panels), mien_image_get_pixels(wanted)));
}

Test(diff, panels_are_told_from_other_images)
{
  g_autoptr(MienImage) expected = sketch_row(0x000000ff, 0x00ff0080);
  g_autoptr(MienImage) actual = sketch_row(0x000000ff, 0x0000ffff, 0);
  g_autoptr(MienDiff) diff = mien_diff_new(expected, actual, 1);
  g_autoptr(MienImage) panels = mien_diff_render(diff, NULL);
  g_autoptr(MienImage) white = sketch_row(0xffffffff, 0xffffffff, 0xffffffff);
  g_autoptr(MienImage) red_dot = sketch_row(0xffffffff, 0xff0000ff, 0xffffffff);

  cr_expect(mien_image_is_diff_panels(panels));
  cr_expect_not(mien_image_is_diff_panels(actual));
  cr_expect_not(mien_image_is_diff_panels(white));
  cr_expect_not(mien_image_is_diff_panels(red_dot));
}

#define RED 0xff0000ff
#define GREEN 0x00ff00ff
#define BLUE 0x0000ffff

/* One pixel of an APNG of 2 x 1, whose default image is red and is not a frame. */
typedef struct {
  guint32 color;
  guint8 hundredths, x, dispose, blend;
} Frame;

enum {
  KEEP,
  CLEAR,
  RESTORE
};

static void
append_chunk(GByteArray *png, const char *type, const guint8 *body, guint32 length)
{
  guint32 size = GUINT32_TO_BE(length);
  guint32 checksum = GUINT32_TO_BE(libdeflate_crc32(libdeflate_crc32(0, type, 4), body, length));

  g_byte_array_append(png, (const guint8 *)&size, 4);
  g_byte_array_append(png, (const guint8 *)type, 4);
  g_byte_array_append(png, body, length);
  g_byte_array_append(png, (const guint8 *)&checksum, 4);
}

static void
append_frame(GByteArray *png, Frame frame, guint8 sequence)
{
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
  guint8 control[26] = {
    [3] = sequence,       [7] = 1,           [11] = 1, [15] = frame.x, [21] = frame.hundredths,
    [24] = frame.dispose, [25] = frame.blend
  };
  guint8 data[64] = { [3] = (guint8)(sequence + 1) };
  guint8 row[5] = { 0 };

  png_save_uint_32(row + 1, frame.color);
  gsize length = libdeflate_zlib_compress(compressor, row, sizeof row, data + 4, sizeof data - 4);
  libdeflate_free_compressor(compressor);
  append_chunk(png, "fcTL", control, sizeof control);
  append_chunk(png, "fdAT", data, (guint32)length + 4);
}

static MienImage *
animation_new(guint32 count, guint8 plays, const Frame *frames, gsize length)
{
  const guint header_bytes = 33;
  const guint end_bytes = 12;
  g_autoptr(MienImage) still = sketch_row(RED, RED);
  g_autoptr(GBytes) file = mien_image_encode(still, NULL);
  const guint8 *data = g_bytes_get_data(file, NULL);
  GByteArray *png = g_byte_array_append(g_byte_array_new(), data, header_bytes);
  guint8 control[8] = { [7] = plays };

  png_save_uint_32(control, count);
  append_chunk(png, "acTL", control, sizeof control);
  g_byte_array_append(png, data + header_bytes,
                      (guint)g_bytes_get_size(file) - header_bytes - end_bytes);
  for (gsize i = 0; i < length; i++)
    append_frame(png, frames[i], (guint8)(2 * i));
  append_chunk(png, "IEND", control, 0);

  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(png);
  return mien_image_new_from_bytes(bytes, NULL);
}

#define FRAME(rgba, time, ...)                                                                     \
  {                                                                                                \
    .color = (rgba), .hundredths = (time), __VA_ARGS__                                             \
  }
#define FRAME_COUNT(...) (sizeof((Frame[]){ __VA_ARGS__ }) / sizeof(Frame))
#define animation(...)                                                                             \
  animation_new(FRAME_COUNT(__VA_ARGS__), 0, (Frame[]){ __VA_ARGS__ }, FRAME_COUNT(__VA_ARGS__))

/* Takes the images. */
static void
expect_summary(MienImage *expected, MienImage *actual, const char *text)
{
  g_autoptr(MienDiff) diff = mien_diff_new(expected, actual, 1);
  g_autofree char *summary = mien_diff_to_string(diff);

  cr_expect(strstr(summary, text), "'%s' lacks '%s'", summary, text);
  mien_image_unref(expected);
  mien_image_unref(actual);
}

Test(diff, animations_are_compared_at_every_moment)
{
  expect_summary(animation(FRAME(RED, 10), FRAME(GREEN, 10), FRAME(RED, 10)),
                 animation(FRAME(RED, 10), FRAME(BLUE, 10), FRAME(RED, 10)),
                 "1 of 2 pixels differ at 100 ms");
  expect_summary(animation(FRAME(RED, 10), FRAME(GREEN, 20)),
                 animation(FRAME(RED, 20), FRAME(GREEN, 10)), "differ at 100 ms");
  expect_summary(animation(FRAME(RED, 10)), animation(FRAME(RED, 20)),
                 "the lengths differ: expected 100 ms, got 200 ms");
  expect_summary(animation(FRAME(RED, 10)), animation_new(1, 2, &(Frame)FRAME(RED, 10), 1),
                 "the counts of plays differ");
  expect_summary(sketch_row(RED, RED), animation(FRAME(BLUE, 10)), "2 of 2 pixels differ");
}

Test(diff, one_animation_matches_however_it_is_saved)
{
  expect_summary(animation(FRAME(RED, 10), FRAME(RED, 10), FRAME(BLUE, 5)),
                 animation(FRAME(RED, 20), FRAME(BLUE, 5)), "the images match");
  expect_summary(animation(FRAME(RED, 1), FRAME(0x0000ff80, 1, .blend = TRUE)),
                 animation(FRAME(RED, 1), FRAME(0x7f0080ff, 1)), "the images match");
  expect_summary(animation(FRAME(RED, 1, .dispose = CLEAR), FRAME(0, 1, .x = 1)),
                 animation(FRAME(RED, 1), FRAME(0, 1)), "the images match");
  expect_summary(animation(FRAME(RED, 1), FRAME(BLUE, 1, .dispose = RESTORE), FRAME(0, 1, .x = 1)),
                 animation(FRAME(RED, 1), FRAME(BLUE, 1), FRAME(RED, 1)), "the images match");
}

Test(diff, a_broken_animation_never_matches)
{
  const Frame red = FRAME(RED, 1);

  expect_summary(animation(red), animation_new(2, 0, &red, 1),
                 "the actual image: broken PNG: a frame is missing");
  expect_summary(animation(FRAME(RED, 1, .x = 2)), animation(red),
                 "the expected image: broken PNG: a frame lies outside the image");
  expect_summary(animation(red), animation_new(0, 0, &red, 1), "has no frames");
  expect_summary(animation(red), animation_new(G_MAXUINT32, 0, &red, 1), "over the limit");
}
