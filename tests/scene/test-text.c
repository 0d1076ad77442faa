#include "face/catalog.h"
#include "support/support.h"
#include "text/text.h"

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
  g_autoptr(MienFonts) fonts = mien_catalog_dup_fonts(support_pinned_catalog());
  g_autoptr(MienLettering) lettering = mien_lettering_new();
  Line line = { .width =
                    mien_text_add_line(lettering, text, (MienTypeface){ fonts, FALSE }, size) };
  MienPathView rest = mien_path_view(lettering->outlines);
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

Test(text, arabic_letters_join)
{
  cr_expect_lt(measure("\u0628\u0628\u0628", EM).width, 2 * measure("\u0628", EM).width);
}

Test(text, cjk_comes_from_the_next_font)
{
  cr_expect_float_eq(measure("H日本語", EM).width, 1540 + 3 * EM, 0.5);
}

Test(text, a_missing_character_or_sequence_is_one_box)
{
  static const char *const texts[] = { "\u0CA0", "\U0001F468\u200D\U0001F469\u200D\U0001F467",
                                       "\U0001F1EF\U0001F1F5", "\uFFFC" };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    Line line = measure(texts[i], 100);

    cr_expect_eq(line.contours, 2, "text %zu", i);
    cr_expect_float_eq(line.width, 72, 0.01, "text %zu", i);
    cr_expect_float_eq(line.box.top, -73, 0.01, "text %zu", i);
  }
}

Test(text, joiners_and_direction_marks_are_not_boxes)
{
  cr_expect_eq(measure("H\u200D\u200F\uFE0F\u2066H\u2069", EM).contours, 2);
}

Test(text, the_first_letter_gives_the_direction)
{
  cr_expect(mien_text_is_right_to_left("42. \u05D0 abc"));
  cr_expect(mien_text_is_right_to_left("\u0628"));
  cr_expect(mien_text_is_right_to_left("\u200Fabc"));
  cr_expect_not(mien_text_is_right_to_left("abc \u05D0"));
  cr_expect_not(mien_text_is_right_to_left("日本 \u05D0"));
  cr_expect_not(mien_text_is_right_to_left(""));
}

static MienTextFit
wrap(MienLettering *lettering, const char *text, double width, guint max_lines,
     gboolean is_flush_right)
{
  g_autoptr(MienFonts) fonts = mien_catalog_dup_fonts(support_pinned_catalog());

  return mien_text_add_paragraph(
      lettering, text,
      &(MienParagraph){ { fonts, FALSE }, EM, 1.5, width, max_lines, is_flush_right });
}

Test(text, a_paragraph_wraps_into_even_lines)
{
  g_autoptr(MienLettering) lettering = mien_lettering_new();
  /* Five of the six letters would fit on the first line. */
  MienTextFit fit = wrap(lettering, "H H H H H H", 11000, 3, FALSE);
  MienBox box = mien_path_loose_bounds(mien_path_view(lettering->outlines));

  cr_expect(fit.lines == 2 && !fit.is_cut && !fit.splits_a_word);
  cr_expect_float_eq(box.right, 3 * 1540 + 2 * 651 - 201, 1);
  cr_expect_float_eq(box.bottom, 1.5 * EM, 0.5);
}

Test(text, lines_can_be_flush_right)
{
  g_autoptr(MienLettering) lettering = mien_lettering_new();

  wrap(lettering, "HH HH", 5000, 2, TRUE);

  MienBox box = mien_path_loose_bounds(mien_path_view(lettering->outlines));
  cr_expect_float_eq(box.right, 5000 - 201, 1);
  cr_expect_float_eq(box.left, 5000 - 2 * 1540 + 201, 1);
}

Test(text, what_does_not_fit_ends_in_an_ellipsis)
{
  g_autoptr(MienLettering) lettering = mien_lettering_new();
  Line expected = measure("HH…", EM);

  cr_expect(wrap(lettering, "HHHHHHHH", 5500, 1, FALSE).is_cut);
  cr_expect_float_eq(mien_path_loose_bounds(mien_path_view(lettering->outlines)).right,
                     expected.box.right, 1);
  cr_expect(wrap(NULL, "HHHHHHHH", 5500, 3, FALSE).splits_a_word);
  cr_expect_not(wrap(NULL, "日本語日本語", 5500, 3, FALSE).splits_a_word);
}

Test(text, a_memo_is_kept_until_its_text_or_typeface_changes)
{
  g_autoptr(MienFonts) fonts = mien_catalog_dup_fonts(support_pinned_catalog());
  MienTextMemo memo = { 0 };

  mien_text_memo_set(&memo, "H", (MienTypeface){ fonts, FALSE });

  const MienLettering *first = memo.lettering;
  mien_text_memo_set(&memo, "H", (MienTypeface){ fonts, FALSE });
  cr_expect_eq(memo.lettering, first);
  cr_expect_float_eq(memo.width * EM, 1540, 0.5);
  mien_text_memo_set(&memo, memo.text, (MienTypeface){ fonts, TRUE });
  cr_expect_float_eq(memo.width * EM, 1714, 0.5);
  mien_text_memo_set(&memo, "HH", (MienTypeface){ fonts, TRUE });
  cr_expect_float_eq(memo.width * EM, 2 * 1714, 0.5);
  mien_text_memo_clear(&memo);
}
