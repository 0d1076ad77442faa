#include "scene/text.h"
#include "support/support.h"

/* With an em of this size, lengths are the font's own units. */
#define EM 2048

typedef struct {
  double width;
  guint contours;
  MienBox box;
  MienBox first_contour;
} Line;

static Line
measure(const char *text, double size)
{
  g_autoptr(MienPath) path = mien_path_new();
  Line line = { .width = mien_text_add_outlines(path, text, (MienTypeface){ 0 }, size) };
  MienPathView rest = mien_path_view(path);
  MienPathView contour;

  line.box = mien_path_loose_bounds(rest);
  while (mien_path_next_subpath(&rest, &contour)) {
    cr_assert_eq(contour.segments[contour.length - 1].verb, MIEN_VERB_CLOSE);
    if (line.contours++ == 0)
      line.first_contour = mien_path_loose_bounds(contour);
  }
  return line;
}

Test(text, a_letter_stands_on_the_baseline_with_the_fonts_metrics)
{
  Line line = measure("H", EM);

  cr_expect_eq(line.contours, 1);
  cr_expect_float_eq(line.width, 1540, 0.5);
  cr_expect_float_eq(line.box.left, 201, 0.5);
  cr_expect_float_eq(line.box.top, -1493, 0.5);
  cr_expect_float_eq(line.box.bottom, 0, 0.5);
}

Test(text, spacing_is_the_same_at_every_size)
{
  cr_expect_float_eq(measure("AVATAR", 8).width * 256, measure("AVATAR", EM).width, 1e-6);
}

Test(text, empty_text_and_spaces_have_no_ink)
{
  cr_expect_eq(measure("", EM).width, 0);
  cr_expect_eq(measure("", EM).contours, 0);
  cr_expect_float_eq(measure(" ", EM).width, 651, 0.5);
  cr_expect_eq(measure(" ", EM).contours, 0);
}

Test(text, hebrew_runs_from_right_to_left)
{
  Line both = measure("\u05D5\u05DC", EM);
  Line last = measure("\u05DC", EM);

  cr_expect_gt(both.width, last.width);
  cr_expect_float_eq(both.first_contour.top, last.box.top, 0.5);
  cr_expect_float_eq(both.first_contour.right, last.box.right, 0.5);
}

Test(text, markup_is_only_text)
{
  cr_expect_eq(measure("<b>H</b>", EM).contours, 10);
  cr_expect_eq(measure("&lt;", EM).contours, measure("&", EM).contours + 4);
}

Test(text, missing_characters_and_bad_bytes_leave_a_sign)
{
  static const char *const texts[] = { "\U0010FFFD", "\U000E0FFF\U000DFFF0", "\xff" };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    Line line = measure(texts[i], EM);

    cr_expect_gt(line.contours, 0, "text %zu", i);
    cr_expect_leq(line.box.right, line.width, "text %zu", i);
  }
}

Test(text, nothing_after_a_line_break_is_lost)
{
  static const char *const texts[] = { "H\nH", "H\r\nH", "H\u2028H", "H\u2029H", "H\tH" };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    Line line = measure(texts[i], EM);

    cr_expect_geq(line.width, 2 * 1540 - 1, "text %zu", i);
    cr_expect_float_eq(line.box.right, line.width - 201, 1, "text %zu", i);
  }
}
