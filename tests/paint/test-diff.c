#include "sketch.h"

Test(diff, a_pixel_differs_when_a_channel_is_over_the_tolerance)
{
  static const struct {
    guint32 expected, actual;
    guint tolerance, largest;
    gboolean matches;
  } cases[] = {
    { 0x102030ff, 0x102030ff, 0, 0, TRUE },  { 0x102030ff, 0x111f31fe, 1, 1, TRUE },
    { 0x102030ff, 0x112030ff, 0, 1, FALSE }, { 0x102030ff, 0x101e30ff, 1, 2, FALSE },
    { 0x102030ff, 0x102032ff, 1, 2, FALSE }, { 0x102030ff, 0x102030fd, 1, 2, FALSE },
    { 0xff000000, 0x00ffff00, 0, 0, TRUE },  { 0xff000001, 0x00000000, 1, 255, FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienImage) expected = sketch_row(cases[i].expected);
    g_autoptr(MienImage) actual = sketch_row(cases[i].actual);
    g_autoptr(MienDiff) diff = mien_diff_new(expected, actual, cases[i].tolerance);

    cr_expect_eq(mien_diff_is_match(diff), cases[i].matches, "case %zu", i);
    cr_expect_eq(mien_diff_get_largest_difference(diff), cases[i].largest, "case %zu", i);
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
