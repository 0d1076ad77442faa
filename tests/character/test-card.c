#include "compose/card.h"
#include "face/catalog.h"
#include "formats/picture.h"
#include "scene/node.h"
#include "support/support.h"
#include "text/text.h"

static MienPicture *
draw(const char *words, const char *name, const char *caption)
{
  g_autofree char *pinned = g_strconcat("font=pinned ", words, NULL);
  g_autoptr(MienCharacter) character = support_character(pinned);
  g_autoptr(MienCard) card = mien_card_new(character);
  MienPicture *picture = NULL;

  assert_ok(mien_card_set_name(card, name, &error));
  assert_ok(mien_card_set_caption(card, caption, &error));
  assert_ok(picture = mien_card_snapshot(card, NULL, &error));
  return picture;
}

/* Text is drawn last: the name, and then the caption. */
static MienPathView
path_from_end(const MienPicture *picture, guint steps)
{
  MienNodeRange nodes = mien_scene_nodes(picture->scene);

  nodes.next = nodes.end - steps;
  return mien_scene_path(nodes.scene, mien_node_range_next(&nodes, NULL));
}

/* Sets each character by itself, where no markup or format can arise, and expects the same
 * outlines in the same order, at one size. */
static void
expect_spelling(MienPathView drawn, const char *text, gboolean is_bold)
{
  g_autoptr(MienFonts) fonts = mien_catalog_dup_fonts(support_pinned_catalog());
  double size = 0;

  for (const char *letter = text; *letter; letter++) {
    g_autoptr(MienLettering) lettering = mien_lettering_new();

    mien_text_add_line(lettering, (char[]){ *letter, 0 }, (MienTypeface){ fonts, is_bold }, 1);

    MienPathView expected = mien_path_view(lettering->outlines);
    cr_assert_geq(drawn.length, expected.length, "%s", letter);
    if (size == 0)
      size = mien_point_distance(drawn.segments[0].to, drawn.segments[1].to) /
             mien_point_distance(expected.segments[0].to, expected.segments[1].to);
    for (guint i = 1; i < expected.length; i++) {
      cr_assert_float_eq(drawn.segments[i].to.x - drawn.segments[0].to.x,
                         size * (expected.segments[i].to.x - expected.segments[0].to.x), 0.05, "%s",
                         letter);
      cr_assert_float_eq(drawn.segments[i].to.y - drawn.segments[0].to.y,
                         size * (expected.segments[i].to.y - expected.segments[0].to.y), 0.05, "%s",
                         letter);
    }
    drawn = (MienPathView){ drawn.segments + expected.length, drawn.length - expected.length };
  }
  cr_expect_eq(drawn.length, 0);
}

Test(card, markup_and_formats_come_out_as_text)
{
  static const char *const texts[] = { "<b>&\"", "%s", "%n%d", "&amp;", "<i>x</i>", "\\n" };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(MienPicture) picture = draw("", texts[i], texts[i]);

    expect_spelling(path_from_end(picture, 2), texts[i], TRUE);
    expect_spelling(path_from_end(picture, 1), texts[i], FALSE);
  }
}

static char *
repeat(const char *text, int count)
{
  GString *all = g_string_new(NULL);

  while (count-- > 0)
    g_string_append(all, text);
  return g_string_free(all, FALSE);
}

Test(card, any_text_stays_in_its_column)
{
  static const char *const words[] = { "W",      "word ",     "日本語", "\u05E9\u05DC\u05D5\u05DD ",
                                       "\u0628", "\U0001F680" };

  for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
    for (int count = 1; count < 400; count *= 4) {
      g_autofree char *text = repeat(words[i], count);
      g_autoptr(MienPicture) picture = draw("", text, text);
      MienBox name = mien_path_loose_bounds(path_from_end(picture, 2));
      MienBox caption = mien_path_loose_bounds(path_from_end(picture, 1));
      double left = i == 3 || i == 4 ? 56 : 600;

      cr_expect(fmin(name.left, caption.left) > left &&
                    fmax(name.right, caption.right) < left + 544,
                "%d of %s", count, words[i]);
      cr_expect(name.top > 60 && name.bottom < caption.top && caption.bottom < 570, "%d of %s",
                count, words[i]);
    }
  }
}

static MienBox
name_box(const char *name, const char *caption)
{
  g_autoptr(MienPicture) picture = draw("", name, caption);

  return mien_path_loose_bounds(path_from_end(picture, 1));
}

Test(card, a_name_alone_is_centered_and_shrinks_to_fit)
{
  MienBox short_name = name_box("HH", NULL);
  MienBox long_name = name_box("HHHHHHHH", " \n");

  cr_expect_float_eq(mien_box_centre(short_name).y, 315, 0.5);
  cr_expect_float_eq(mien_box_centre(long_name).y, 315, 0.5);
  cr_expect_lt(long_name.bottom - long_name.top, 0.8 * (short_name.bottom - short_name.top));
}

Test(card, each_trait_of_the_look_shows)
{
  static const char *const others[] = { "face=eyes", "face=line nose=none",
                                        "face=line nose=hook line-weight=1.25" };
  g_autoptr(MienPicture) base = draw("face=line nose=hook", "A", NULL);
  g_autoptr(MienImage) first = mien_picture_render(base, NULL);

  cr_expect(mien_image_get_width(first) == 1200 && mien_image_get_height(first) == 630);
  for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
    g_autoptr(MienPicture) picture = draw(others[i], "A", NULL);
    g_autoptr(MienImage) second = mien_picture_render(picture, NULL);

    cr_expect_not(support_images_match(first, second, 32), "%s", others[i]);
  }
}

static void
expect_readable(MienCardColors colors, double contrast, const char *what)
{
  for (int step = 0; step <= 8; step++) {
    MienColor page = mien_color_mix(colors.page_start, colors.page_end, step / 8.0);

    cr_assert_geq(mien_color_contrast(colors.name, page), contrast, "%s", what);
    cr_assert_geq(mien_color_contrast(colors.caption, page), contrast, "%s", what);
  }
}

Test(card, every_color_has_contrast_in_both_themes)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);

  for (guint rgb = 0; rgb < 0x1000; rgb++) {
    g_autofree char *color = g_strdup_printf("#%03x", rgb);
    MienColorSpec color_spec;

    assert_ok(mien_look_set_color(look, color, &error));
    assert_ok(mien_color_spec_parse(color, FALSE, &color_spec, &error));
    for (MienTheme theme = MIEN_THEME_LIGHT; theme <= MIEN_THEME_DARK; theme++) {
      MienCardColors colors = mien_card_colors_new(look, theme, NULL);

      expect_readable(colors, 7, color);
      cr_assert_geq(mien_color_contrast(color_spec.in_theme[theme].start, colors.stage), 1.5, "%s",
                    color);
      /* On a middle gray, neither black nor white reaches more than 4.58. */
      expect_readable(mien_card_colors_new(look, theme, &color_spec), 4.5, color);
    }
  }
}

Test(card, bad_input_is_refused_and_changes_nothing)
{
  g_autoptr(MienCharacter) character = support_character("font=pinned");
  g_autoptr(MienCard) card = mien_card_new(character);
  g_autofree char *endless = g_strnfill(4097, 'a');

  assert_ok(mien_card_set_name(card, "Ada", &error));
  assert_fails(mien_card_set_name(card, "a\xff", &error), MIEN_ERROR_INVALID_VALUE,
               "name is not valid UTF-8");
  assert_fails(mien_card_set_caption(card, endless, &error), MIEN_ERROR_LIMIT, "4096");
  assert_fails(mien_card_set_size(card, 600, 0, &error), MIEN_ERROR_INVALID_VALUE, "height");
  assert_fails(mien_card_set_size(card, 8193, 600, &error), MIEN_ERROR_LIMIT, "width");

  g_autoptr(MienPicture) picture = mien_card_snapshot(card, NULL, NULL);
  cr_expect_eq(mien_picture_get_width(picture), 1200);
  expect_spelling(path_from_end(picture, 1), "Ada", TRUE);
}
