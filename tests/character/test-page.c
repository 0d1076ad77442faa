/* High contrast, right-to-left, and the signals by which a host follows a character. */
#include "base/color.h"
#include "support/support.h"

#define SIDE 96

static MienImage *
render(const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);

  return support_render(character, SIDE);
}

Test(page, high_contrast_reaches_what_text_needs)
{
  const MienColor pages[] = { MIEN_COLOR_HEX(0xffffff), MIEN_COLOR_HEX(0x24252b) };
  const char *const colors[] = { "yellow", "black", "white", "#777777", "#00f", "#ff000020" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS(colors); i++) {
    g_autofree char *words = g_strdup_printf("face=eyes high-contrast=yes color=%s theme=%s",
                                             colors[i / 2], i % 2 ? "dark" : "light");
    g_autoptr(MienImage) image = render(words);
    const guint8 *body = support_pixel(image, SIDE / 2, SIDE * 3 / 4);
    MienColor color = { body[0] / 255.0, body[1] / 255.0, body[2] / 255.0, 1 };

    cr_expect_eq(body[3], 255, "%s", words);
    cr_expect_gt(mien_color_contrast(color, pages[i % 2]), 4.45, "%s", words);
  }
}

/* The mean difference of alpha from another image's mirror, in some rows and columns. */
static double
difference_from_mirror(const MienImage *image, const MienImage *other, int top, int bottom,
                       int right)
{
  double total = 0;

  for (int y = top; y < bottom; y++) {
    for (int x = 0; x < right; x++)
      total += abs(support_pixel(image, x, y)[3] - support_pixel(other, SIDE - 1 - x, y)[3]);
  }
  return total / (bottom - top) / right;
}

Test(page, right_to_left_mirrors_the_body_and_moves_a_sign_unmirrored)
{
  g_autoptr(MienImage) usual = render("badge=always state=confused");
  g_autoptr(MienImage) turned = render("badge=always state=confused right-to-left=yes");

  cr_expect_lt(difference_from_mirror(turned, usual, SIDE / 2, SIDE, SIDE), 0.2);
  cr_expect_gt(difference_from_mirror(turned, usual, 0, SIDE / 3, SIDE / 3), 5);
}

Test(page, right_to_left_mirrors_a_thought_with_its_thinker)
{
  g_autoptr(MienImage) usual = render("badge=always state=thinking");
  g_autoptr(MienImage) turned = render("badge=always state=thinking right-to-left=yes");

  cr_expect_lt(difference_from_mirror(turned, usual, 0, SIDE, SIDE), 0.2);
}

Test(page, right_to_left_leaves_text_and_pixels_alone)
{
  for (int i = 0; i < 2; i++) {
    const char *words = i ? "font=pinned series=kaomoji state=thinking gaze=1,0"
                          : "series=pixel state=thinking gaze=1,0";
    g_autofree char *turned_words = g_strconcat(words, " right-to-left=yes", NULL);
    g_autoptr(MienImage) usual = render(words);
    g_autoptr(MienImage) turned = render(turned_words);

    cr_expect(support_images_match(usual, turned, 0), "%s", words);
  }
}

static void
note_state(MienCharacter *character, GString *log)
{
  g_string_append_printf(log, "%s ", mien_character_get_state(character));
}

Test(page, a_change_is_announced_before_and_after_but_time_is_not)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(GString) log = g_string_new(NULL);

  g_signal_connect(character, "changing", G_CALLBACK(note_state), log);
  g_signal_connect(character, "changed", G_CALLBACK(note_state), log);
  mien_character_advance(character, 0);
  assert_ok(mien_character_set_state(character, "waking", &error));
  mien_character_advance(character, 60 * SECOND);
  cr_assert_str_eq(mien_character_get_state(character), "idle");
  cr_assert_str_eq(log->str, "idle waking ");
}

Test(page, huds_compare_by_their_fields)
{
  g_autoptr(MienHud) hud = mien_hud_new("balance", NULL);
  g_autoptr(MienHud) other = mien_hud_new_from_json("{\"kind\":\"balance\",\"value\":5}", NULL);

  cr_assert_null(mien_hud_dup_caption(hud));
  cr_assert_not(mien_hud_equal(hud, other) || mien_hud_equal(hud, NULL));
  assert_ok(mien_hud_set_number(hud, "value", 5, &error));
  cr_assert(mien_hud_equal(hud, other));
  assert_ok(mien_hud_set_text(hud, "unit", "kB", &error));
  cr_assert_not(mien_hud_equal(hud, other));

  g_autofree char *caption = mien_hud_dup_caption(hud);
  cr_assert(g_strrstr(caption, "5") && g_str_has_suffix(caption, " kB"), "%s", caption);
}
