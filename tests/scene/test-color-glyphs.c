#include "raster/pixel-sink.h"
#include "support/support.h"
#include "text/text.h"

#define ROCKET "\U0001F680"
#define STAR "\U0001F31F"
#define NOTO "NotoColorEmoji-subset.ttf"

static MienLettering *
set_in(const char *first_font, const char *second_font, const char *text)
{
  g_autofree char *first = g_build_filename(SOURCE_ROOT, "tests/fixtures/fonts", first_font, NULL);
  g_autofree char *second =
      g_build_filename(SOURCE_ROOT, "tests/fixtures/fonts", second_font, NULL);
  g_autoptr(MienFonts) one = NULL;
  g_autoptr(MienFonts) both = NULL;
  MienLettering *lettering = mien_lettering_new();

  assert_ok(one = mien_fonts_new(NULL, first, &error));
  assert_ok(both = mien_fonts_new(one, second, &error));
  mien_text_add_line(lettering, text, (MienTypeface){ both, FALSE }, 100);
  return lettering;
}

/* In green, with the baseline at the bottom of 100 pixels. */
static MienImage *
render(const MienLettering *lettering, double opacity)
{
  g_autoptr(MienScene) scene = mien_scene_new();

  mien_scene_begin_frame(scene, 100, 100);
  mien_lettering_draw(lettering, scene, &(MienMatrix){ .xx = 1, .yy = 1, .y0 = 100 },
                      mien_style_fill(mien_paint_flat(mien_color_unpack(0x00ff00ff)), opacity));
  mien_scene_end_frame(scene);
  return mien_pixel_sink_render(scene, 1, NULL);
}

static void
expect_color(const MienImage *image, int x, int y, guint32 rgba)
{
  const guint8 *pixel = support_pixel(image, x, y);

  for (int i = 0; i < 4; i++)
    cr_expect_leq(ABS(pixel[i] - (int)(rgba >> (24 - 8 * i) & 0xff)), 2, "%d, %d", x, y);
}

Test(color_glyphs, layers_and_bitmaps_stand_upright_in_their_colors)
{
  static const char *const fonts[] = { "colr.ttf", "sbix.ttf" };

  for (gsize i = 0; i < G_N_ELEMENTS(fonts); i++) {
    g_autoptr(MienLettering) lettering = set_in("DejaVuSans.ttf", fonts[i], ROCKET);
    g_autoptr(MienImage) image = render(lettering, 1);

    cr_expect_str_empty(lettering->missing->str);
    expect_color(image, 3, 23, 0xff0000ff);
    expect_color(image, 77, 97, 0x0000ffff);
    expect_color(image, 3, 17, 0);
    expect_color(image, 83, 97, 0);
  }
}

Test(color_glyphs, a_layer_can_take_the_texts_color_and_all_fade_as_one)
{
  g_autoptr(MienLettering) lettering = set_in("DejaVuSans.ttf", "colr.ttf", ROCKET);
  g_autoptr(MienImage) image = render(lettering, 0.5);

  expect_color(image, 40, 55, 0x00ff0080);
  expect_color(image, 10, 30, 0xff000080);
}

Test(color_glyphs, a_sequence_is_one_picture)
{
  static const char *const texts[] = {
    "\U0001F469\u200D" ROCKET,
    "\U0001F469\U0001F3FD\u200D" ROCKET,
    "\U0001F1EF\U0001F1F5",
    "\U0001F44D\U0001F3FD",
    "\u2764\uFE0F",
    "1\uFE0F\u20E3",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(MienLettering) lettering = set_in("DejaVuSans.ttf", NOTO, texts[i]);

    cr_expect_eq(lettering->pieces->len, 1, "text %zu", i);
    cr_expect_eq(mien_path_view(lettering->outlines).length, 0, "text %zu", i);
    cr_expect_str_empty(lettering->missing->str, "text %zu", i);
  }
}

Test(color_glyphs, an_emoji_font_that_comes_first_leaves_text_alone)
{
  g_autoptr(MienLettering) lettering = set_in(NOTO, "DejaVuSans.ttf", "1 \u2764 \u2764\uFE0E");

  cr_expect_eq(lettering->pieces->len, 0);
  cr_expect_str_empty(lettering->missing->str);
}

Test(color_glyphs, what_cannot_be_drawn_is_a_box_and_is_named)
{
  static const char *const fonts[] = { "colr.ttf", "sbix.ttf", NOTO };

  for (gsize i = 0; i < G_N_ELEMENTS(fonts); i++) {
    g_autoptr(MienLettering) lettering = set_in("DejaVuSans.ttf", fonts[i], STAR " \u200D");

    cr_expect_str_eq(lettering->missing->str, STAR, "%s", fonts[i]);
    cr_expect_gt(mien_path_view(lettering->outlines).length, 0, "%s", fonts[i]);
  }
}
